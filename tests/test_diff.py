"""Two builds side by side: lowerings, files, folders and saved JSON."""

from conftest import kernel, lds

import ldsviz


def test_diff_pairs_kernels_whose_template_arguments_changed():
    def build(items, extra=""):
        names = [
            (f"_Z4scanI{type}Li{items}EEvv", f"_ZZ4scanI{type}Li{items}EEvvE7storage", size)
            for type, size in [("i", 1056), ("c", 4)]
        ]
        return ldsviz.parse(
            "".join(lds(v, f"[{items * size} x i8]") + kernel(k, v) for k, v, size in names) + extra
        ).lower()

    diff = ldsviz.diff(build(16, kernel("old")), build(15, kernel("new")))
    rows = diff.kernels.set_index("label")
    assert rows.loc["scan<int, 15>", ["delta_bytes", "old_waves", "new_waves"]].tolist() == [-1056, 3, 4]
    assert rows.loc[["old", "new"], "cause"].tolist() == ["removed", "new"]
    assert diff.variables["delta_bytes"].tolist() == [-1056, -4]
    assert "| scan&#60;int, 15&#62; | 16896 | 15840 | -1056 | 3 | 4 |" in diff.to_markdown()


def test_diff_of_two_configurations():
    program = ldsviz.example("tables")
    assert ldsviz.diff(program.lower(), program.lower(llvm=21)).changed["cause"].to_dict() == {
        "watch": "pairs added (+96 B, unreached)"
    }
