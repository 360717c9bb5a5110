"""Why, inside, what-if and compare."""

import re

import oracle
import pytest
from artifacts import by_label
from conftest import DATA, lds, sizes

import ldsviz

SOURCE = (DATA / "imaging.hip").read_text().splitlines()
STORAGE, JOURNAL, PARTIAL = 8 + 80 * 80 * 8, 512 * 32, 256 * 8  # of denoise<double>


def line_of(text):
    return next(number for number, line in enumerate(SOURCE, 1) if text in line)


@pytest.fixture(scope="module")
def imaging():
    return ldsviz.example("imaging")


def test_why_gives_source_lines_and_the_way_to_fit(imaging):
    why = imaging.lower().why("denoise<double>")
    assert why.table["bytes"].tolist() == [STORAGE, JOURNAL, PARTIAL, 8]
    journal = why.table.iloc[1]
    assert journal["source"] == f"journal at imaging.hip:{line_of('Event journal')}"
    assert re.findall(r":(\d+)\)", journal["calls"]) == [
        str(line_of("= plausible(in[")),
        str(line_of("record(value, bound, slot);")),
    ]
    assert "partial is aligned to 16" in why.table.iloc[3]["cause"]
    assert f"{STORAGE + JOURNAL + PARTIAL + 8 - 65536} bytes over" in str(why)


def test_why_explains_unreached_bytes_and_indirect_calls():
    row = ldsviz.example("tables").lower(llvm=21).why("watch").table.iloc[0]
    assert (row["label"], row["kind"], row["path"]) == ("pairs", "unreached", ("watch", "report"))
    assert "status pulls in" in row["cause"]
    assert "dispatch → an indirect call → smooth, whose address is taken" in str(
        ldsviz.example("reachability").lower().why("dispatch")
    )


def test_inside_with_and_without_debug_info(imaging):
    table = imaging.inside("denoise<double>::storage").table
    assert table[["name", "kind", "offset", "size"]].values.tolist()[1:] == [
        ["outliers", "scalar", 0, 4], ["padding", "padding", 4, 4], ["(anonymous)", "union", 8, 80 * 80 * 8],
        ["halo", "array", 8, 80 * 80 * 8], ["results", "array", 8, 256 * 8],
    ]  # fmt: skip
    plain = ldsviz.parse(lds("v", "{ i8, i64, i16 }")).inside("v")
    assert plain.table[["offset", "size"]].values.tolist()[1:] == [[0, 1], [1, 7], [8, 8], [16, 2], [18, 6]]
    assert "compile with -g" in plain.headline


def test_what_ifs_match_llvm_and_leave_the_original():
    program = ldsviz.example("shared-helper")
    before = program.ir
    for changed, k1 in [
        (program.resize("tile", 100), 32 + 100),
        (program.realign("tile", 64), 64 + 64),
        (program.drop("sums"), 64),
        (program.cut("k1", "stage"), 20),
    ]:
        assert sizes(changed.lower())["k1"] == k1
        assert sizes(changed.lower()) == oracle.sizes(changed.ir)
    assert (program.ir, sizes(program.lower())["k1"]) == (before, 96)
    assert sizes(ldsviz.example("reachability").cut("dispatch", ldsviz.INDIRECT).lower())["dispatch"] == 0
    for bad in (
        lambda: program.resize("tile", 0),
        lambda: program.realign("tile", 3),
        lambda: program.drop("x"),
        lambda: program.cut("k0", "total"),
    ):
        with pytest.raises(ldsviz.Error):
            bad()


def test_compare():
    table = ldsviz.example("tables").compare().set_index("lowering")
    assert "multiple kernels" in table.at["kernel", "error"]
    watch = table.query("kernel == 'watch'")
    assert watch.loc[["hybrid", "module", "table"], "lds_bytes"].tolist() == [16 + 32, 16 + 96 + 32, 16 + 32]
    assert watch.loc[["hybrid", "module", "table"], "table_bytes"].tolist() == [2 * 1 * 4, 0, 3 * 3 * 4]


def test_the_review_s_decision_holds_when_recompiled(imaging):
    oracle.program("clang-22")
    predicted = imaging.cut("plausible<double>", "record").resize("denoise<double>::storage", 8 + 48 * 48 * 8)
    rebuilt = ldsviz.load(DATA / "imaging.hip", flags=["-DJOURNAL=0", "-DDENOISE_TILE=40"])
    assert by_label(predicted)["denoise<double>"] == by_label(rebuilt)["denoise<double>"]
