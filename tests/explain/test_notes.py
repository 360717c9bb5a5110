"""A caveat reaches every view of the figure that it affects, and no other."""

import html

import pytest
from conftest import kernel, lds

import ldsviz

IR = lds("v", "[64 x i8]") + "declare void @elsewhere()\n" + kernel("open", "v", "elsewhere()") + kernel("whole", "v")
LOW = "The figure for open may be low"


@pytest.fixture(scope="module")
def lowering():
    return ldsviz.parse(IR).lower()


def test_it_reaches_every_result(lowering):
    changed = lowering.program.resize("v", 128).lower()
    difference = ldsviz.diff(lowering, changed)
    for result in (lowering.overview(), lowering.why("open"), lowering.advise(), lowering.check(), difference):
        for shown in (repr(result), result.to_markdown(), result.to_json(), result._repr_html_()):
            assert LOW in shown
            assert "Sizes confirmed" not in shown
    for page in (lowering.to_html(), difference.to_html()):
        assert LOW in html.unescape(page)


def test_it_stays_away_from_other_kernels(lowering):
    notes = lowering.why("whole").notes
    assert not any(LOW in note for note in notes)
    assert notes[-1] == "Sizes confirmed by LLVM 22."


@pytest.mark.parametrize("command", ["report", "compare", "survey", "diff"])
def test_it_is_in_the_markdown_of_each_command(command, cli, tmp_path):
    (tmp_path / "k.ll").write_text(IR)
    assert LOW in cli(command, tmp_path / "k.ll", "--format", "markdown")[1]


def test_a_gate_decides_by_its_kind(cli, tmp_path):
    (tmp_path / "cut.ll").write_text(lds("v", "i32") + kernel("k", "v", attributes="#7"))
    budget = ["report", tmp_path / "cut.ll", "--max-lds", 4]
    assert cli(*budget)[0] == 0
    status, _, err = cli(*budget, "--fail-on-unknown")
    assert (status, "it may be cut off" in err, "budget: the size of k is not certain" in err) == (1, True, True)


def test_an_error_keeps_its_file_apart_from_its_cause(lowering):
    with pytest.raises(ldsviz.Error) as caught:
        lowering.why("nothing")
    assert (caught.value.origin, caught.value.cause[:16]) == ("the text", "no kernel called")
