"""Two builds side by side: lowerings, files, folders and saved JSON."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from artifacts import bundle, code_object
from conftest import DATA, ROOT, kernel, lds

import ldsviz

# Written by version 0.1.0. The survey is of out/build: staircase.ll, sub/tables.ll, IR for the host, and broken.bc.
OLD_REPORT = ROOT / "tests/programs/report-0.1.0.json"
OLD_SURVEY = ROOT / "tests/programs/survey-0.1.0.json"
STAIRS = (DATA / "staircase.ll").read_text()
GATE = "--fail-on-regression"


def program(**sizes):
    """On gfx90a, workgroups of 256 threads run 65536 // size waves, and at most 8."""
    return "".join(lds(f"{name}.v", f"[{size} x i8]") + kernel(name, f"{name}.v") for name, size in sizes.items())


def lowered(text, **arguments):
    return ldsviz.parse(text).lower(confirm=False, **arguments)


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def triton(folder, shared, stages=2):
    record = {"name": "mm", "shared": shared, "num_warps": 4, "num_stages": stages, "arch": "gfx942"}
    write(folder / "mm.json", json.dumps(record))
    pool = "@pool = external addrspace(3) global [0 x i8]\n"
    return write(folder / "mm.llir", pool + kernel("mm", "pool"))


def statuses(diff):
    return diff.kernels["status"].to_dict()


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
    assert "scan<int, 16> became scan<int, 15>" in rows.at["scan<int, 15>", "cause"]


def test_diff_of_two_configurations():
    program = ldsviz.example("tables")
    assert ldsviz.diff(program.lower(), program.lower(llvm=21)).changed["cause"].to_dict() == {
        "watch": "pairs added (+96 B, unreached)"
    }


def test_a_diff_stands_alone_with_losers_first():
    old = program(same=64, winner=32768, gone=8, grower=64, loser=16384, breaker=65536, mended=65540)
    new = program(same=64, winner=64, fresh=8, grower=128, loser=16388, breaker=65540, mended=65536)
    diff = ldsviz.diff(ldsviz.parse(old, name="before.ll").lower("table"), ldsviz.parse(new, name="after.ll").lower())
    assert list(statuses(diff).items()) == [
        ("breaker", "no longer fits"),
        ("loser", "loses waves"),
        ("grower", "grows"),
        ("mended", "now fits"),
        ("winner", "gains waves"),
        ("fresh", "added"),
        ("gone", "removed"),
        ("same", "same"),
    ]
    assert list(diff.regressions.index) == ["breaker", "loser"]
    assert diff.headline == (
        f"7 of 8 kernels changed: {32768 - 64 - 64 - 4} bytes saved in all; waves rise for 2 and fall for 2. "
        "1 no longer fits; 1 added; 1 removed."
    )
    comment = diff.to_markdown()
    assert re.search(
        r"breaker \| 65536 \| 65540 \| 4 \| 1 \| 0 \|.* no longer fits: breaker.v resized \(\+4 B", comment
    )
    assert diff.kernels.at["breaker", "cause"] == "breaker.v resized (+4 B)"
    assert "Old: before.ll (LLVM 22, table, llvm order, gfx90a (assumed), workgroups of 256 (assumed)" in comment
    assert "New: after.ll (LLVM 22, hybrid" in comment


def test_a_kernel_with_the_same_bytes_and_waves_has_not_changed():
    old = lds("a", "[64 x i8]") + kernel("_Z4scanIiEvv", "a")
    new = lds("b", "[64 x i8]") + kernel("_Z4scanIfEvv", "b", attributes='"amdgpu-flat-work-group-size"="1,512"')
    diff = ldsviz.diff(lowered(old), lowered(new))
    assert diff.headline.startswith("0 of 1 kernel changed")
    assert diff.changed.empty
    assert "scan<int> became scan<float>" in str(diff)


def test_a_what_if_is_named_among_the_settings():
    tables = ldsviz.example("tables")
    diff = ldsviz.diff(tables.lower(confirm=False), tables.resize("pairs", 8).lower(confirm=False))
    assert ("what if" in diff.old.settings, "what if pairs takes 8 bytes" in diff.new.settings) == (False, True)


def test_dynamic_lds_counts(tmp_path):
    diff = ldsviz.diff(triton(tmp_path / "old", 16384), triton(tmp_path / "new", 32768), confirm=False)
    assert "16384 bytes more" in diff.headline
    assert diff.kernels.loc["mm", ["old_waves", "new_waves"]].tolist() == [4, 2]
    assert diff.kernels.at["mm", "cause"] == "dynamic LDS from 16384 B to 32768 B"


def test_dynamic_lds_that_becomes_unknown_is_no_saving(tmp_path):
    new = triton(tmp_path / "new", 32768)
    new.with_suffix(".json").unlink()
    diff = ldsviz.diff(triton(tmp_path / "old", 16384), new, confirm=False)
    assert statuses(diff) == {"mm": "unknown"}
    assert diff.regressions["delta_bytes"].isna().tolist() == [True]


def test_triton_caches_pair_although_their_folders_are_hashes(tmp_path):
    for folder, shared, stages in [("old/a", 8192, 1), ("old/b", 16384, 2), ("new/c", 16384, 2), ("new/d", 32768, 1)]:
        triton(tmp_path / folder, shared, stages)
    diff = ldsviz.diff(tmp_path / "old", tmp_path / "new", confirm=False)
    assert diff.changed[["file", "old_bytes", "new_bytes"]].values.tolist() == [["d/mm.llir", 8192, 32768]]


def test_an_unknown_gpu_still_has_sizes_and_passes_only_if_nothing_grew():
    old = lowered(program(up=64, down=64, same=64), target="gfx700")
    diff = ldsviz.diff(old, lowered(program(up=96, down=32, same=64), target="gfx700"))
    assert statuses(diff) == {"up": "unknown", "down": "shrinks", "same": "same"}
    assert diff.kernels["delta_bytes"].tolist() == [32, -32, 0]
    assert diff.kernels["new_waves"].isna().all()
    assert list(diff.regressions.index) == ["up"]


def test_an_added_kernel_regresses_only_if_it_does_not_fit():
    diff = ldsviz.diff(lowered(program(k=4)), lowered(program(k=4, large=65536, huge=65540)))
    assert list(diff.regressions.index) == ["huge"]


def test_folders_pair_by_relative_path(cli, tmp_path):
    for path, size in [("old/a.ll", 16384), ("old/sub/a.ll", 32768), ("new/a.ll", 32768), ("new/sub/a.ll", 16384)]:
        write(tmp_path / path, program(k=size))
    write(tmp_path / "old/gone.ll", program(gone=4))
    write(tmp_path / "new/fresh.ll", program(fresh=4))
    status, out, err = cli("diff", tmp_path / "old", tmp_path / "new", GATE, "--no-confirm", "--format=json")
    assert [(row["file"], row["status"]) for row in json.loads(out)["rows"]] == [
        ("a.ll", "loses waves"),
        ("sub/a.ll", "gains waves"),
        ("fresh.ll", "added"),
        ("gone.ll", "removed"),
    ]
    assert status == 1
    assert err.endswith("ldsviz: regression: a.ll: k falls from 4 to 2 waves: k.v resized (+16384 B)\n")


def test_every_gpu_of_a_file_or_folder_is_compared(cli, tmp_path):
    first = code_object(tmp_path, "gfx1030")
    for side, size in [("old", 16384), ("new", 32768)]:
        second = code_object(tmp_path, "gfx942", size=size)
        write(tmp_path / side / "fat.hipfb", bundle({"gfx1030": first, "gfx942": second}))
    for inner in ("", "fat.hipfb"):
        sides = tmp_path / "old" / inner, tmp_path / "new" / inner
        status, _, err = cli("diff", *sides, GATE)
        assert (status, "k on gfx942 falls from 4 to 2 waves" in err) == (1, True)
        assert "also has" not in err
        assert cli("diff", *sides)[0] == cli("diff", *sides, GATE, "--target=gfx1030")[0] == 0


@pytest.mark.parametrize("broken", ["old", "new"])
def test_an_unread_file_fails_the_gate_and_its_kernels_are_not_called_removed(broken, cli, tmp_path):
    for side in ("old", "new"):
        write(tmp_path / side / "a.co", code_object(tmp_path, "gfx942", "a"))
        write(tmp_path / side / "b.co", code_object(tmp_path, "gfx942", "b"))
    write(tmp_path / broken / "b.co", b"\x7fELF")
    sides = tmp_path / "old", tmp_path / "new"
    status, out, err = cli("diff", *sides, GATE)
    assert (status, "b.co could not be read" in err) == (1, True)
    assert out.startswith("0 of 1 kernel changed")
    assert "1 file could not be read" in out.splitlines()[0]
    assert cli("diff", *sides, GATE, "--allow-unread")[0] == 0


def test_a_gate_that_compared_nothing_fails(cli, tmp_path):
    (tmp_path / "empty").mkdir()
    for sides in [(OLD_REPORT, tmp_path / "empty"), (tmp_path / "empty", OLD_REPORT), (OLD_REPORT, DATA / "tables.ll")]:
        assert cli("diff", *sides, GATE)[0] == 1


def test_against_a_report_of_the_first_release(cli, tmp_path):
    assert cli("diff", OLD_REPORT, DATA / "staircase.ll", GATE)[0] == 0
    grown = write(tmp_path / "grown.ll", STAIRS.replace("[4096 x float]", "[4097 x float]"))
    diff = ldsviz.diff(OLD_REPORT, ldsviz.load(grown).lower())
    assert diff.regressions["cause"].to_dict() == {"on_the_edge": "exact resized (+4 B)"}
    assert diff.old.settings.startswith("a saved report, LLVM 22, hybrid, llvm order, gfx90a")


def test_against_a_survey_of_the_first_release(tmp_path):
    write(tmp_path / "staircase.ll", STAIRS.replace("[4096 x float]", "[4097 x float]"))
    write(tmp_path / "sub/tables.ll", (DATA / "tables.ll").read_text())
    diff = ldsviz.diff(OLD_SURVEY, tmp_path, confirm=False)
    assert diff.headline.startswith("2 of 7 kernels changed: 8 bytes more")
    assert diff.regressions[["file", "label", "cause"]].values.tolist() == [
        ["staircase.ll", "on_the_edge", "needed bytes (+4 B)"]
    ]
    assert [sentence.split()[0] for sentence in diff.unread] == ["out/build/broken.bc"]  # and not the host's IR


def test_a_saved_survey_knows_its_folder_and_a_table_will_do(cli, tmp_path):
    write(tmp_path / "old/sub/a.ll", program(k=16384))
    assert cli("survey", tmp_path / "old", "--no-confirm", "--format=json", "-o", tmp_path / "base.json")[0] == 0
    write(tmp_path / "base.json", b"\xef\xbb\xbf\r\n" + (tmp_path / "base.json").read_bytes())
    write(tmp_path / "new/a.ll", program(k=16384))
    write(tmp_path / "new/sub/a.ll", program(k=32768))
    diff = ldsviz.diff(tmp_path / "base.json", ldsviz.survey(tmp_path / "new", confirm=False))
    assert diff.kernels[["file", "status"]].values.tolist() == [["sub/a.ll", "loses waves"], ["a.ll", "added"]]
    assert diff.old.settings.startswith("a saved survey, LLVM 22, hybrid")


def test_a_baseline_may_come_through_a_pipe():
    command = [sys.executable, "-m", "ldsviz", "diff", "-", OLD_REPORT, GATE]
    run = subprocess.run(command, input=OLD_REPORT.read_bytes(), capture_output=True)
    assert (run.returncode, run.stdout.startswith(b"0 of 4 kernels changed")) == (0, True)


@pytest.mark.parametrize(
    "text",
    [
        '{"schema": 1, "kernels": [{"name": "k", "lds_b',
        '{"schema": 2, "kernels": []}',
        '{"schema": 1, "kernels": 7}',
        '{"schema": 1, "kernels": [{"name": "k", "lds_bytes": "many"}]}',
        '{"schema": 1, "kernels": [{"name": "k", "lds_bytes": -1}]}',
        '{"schema": 1, "kernels": [{"name": "k", "lds_bytes": 4, "variables": [{"name": "v"}]}]}',
        '{"schema": 1, "rows": [{"kernel": "k", "delta_bytes": 4}]}',
        '{"name": "mm", "shared": 4}',
    ],
)
def test_other_json_is_refused_by_name(text, tmp_path):
    with pytest.raises(ldsviz.Error, match="base.json: this is no JSON report or survey"):
        ldsviz.diff(write(tmp_path / "base.json", text), OLD_REPORT)


def test_old_flags_mirror_new_ones(cli):
    def row(*flags):
        out = cli("diff", DATA / "tables.ll", *flags, "--no-confirm", "--format=json")[1]
        return next((r["old_bytes"], r["new_bytes"]) for r in json.loads(out)["rows"] if r["kernel"] == "watch")

    assert row("--new-strategy=module") == row("--old-llvm=21")[::-1] == (16 + 32, 16 + 96 + 32)
    assert row("--dynamic-lds=100", "--old-dynamic-lds=0") == (48, 148)


def test_flags_that_cannot_apply_are_refused(cli, tmp_path):
    shutil.copy(DATA / "tables.ll", tmp_path)
    assert cli("diff", OLD_REPORT, DATA / "staircase.ll", "--old-llvm=21")[0] == 2
    assert cli("diff", OLD_REPORT, "--resize=exact=4")[0] == 2
    assert cli("diff", tmp_path, "--drop=pairs")[0] == 2
    for arguments in ({"stratgy": "table"}, {"strategy": ["table", "module"]}):
        with pytest.raises(ldsviz.Error):
            ldsviz.diff(tmp_path, tmp_path, **arguments)
    with pytest.raises(ldsviz.Error, match="no file or folder to apply 'strategy'"):
        ldsviz.diff(lowered(program(k=4)), lowered(program(k=4)), strategy="table")


def test_registers_on_one_side_only_are_pointed_out(tmp_path):
    compiled = write(tmp_path / "k.co", code_object(tmp_path, "gfx90a"))
    assert "Registers are counted on one side only for k" in str(ldsviz.diff(compiled, lowered(program(k=4))))
