"""The long exercises draw programs that real compilers agree on, and judge answers fairly."""

from types import SimpleNamespace

import oracle
import pytest
from conftest import sizes, sweep

import ldsviz
from ldsviz import exercises

ELEMENT = {"marks": 1, "ranks": 2, "counts": 4, "means": 8, "flags": 1, "keys": 2, "sums": 4}
OWN = {"k0": "flags", "k1": "keys", "k2": "sums"}


def by_the_recipe(puzzle):
    """The first lesson's rule, as a reader follows it."""
    size = {name: length * ELEMENT[name] for name, length in puzzle.lengths.items()}
    align = {name: min(1 << (size[name] - 1).bit_length(), 16) for name in size}
    kernels = {name: {kernel for kernel in OWN if name in puzzle.calls[kernel]} for name in size}
    root = max(size, key=lambda name: (len(kernels[name]), -size[name], name))
    module = {name for name in size if kernels[name] == kernels[root]}

    def packed(names):
        waiting = sorted(names, key=lambda name: (-align[name], -size[name], name))
        end = 0
        while waiting:
            name = min(waiting, key=lambda name: -end % align[name])
            waiting.remove(name)
            end += -end % align[name] + size[name]
        return end + -end % max(ELEMENT[name] for name in names)

    result = {}
    for kernel, own in OWN.items():
        start = packed(module) if kernel in kernels[root] else 0
        rest = {own, *puzzle.calls[kernel]} - module
        start += -start % max(align[name] for name in rest)
        result[kernel] = start + packed(rest)
    return result


def test_the_first_lesson_s_rule_predicts_llvm_on_unseen_programs():
    puzzles = [exercises.Unseen(seed) for seed in range(40)]
    assert len({repr(puzzle) for puzzle in puzzles}) == 40
    for puzzle, real in zip(puzzles, oracle.sizes_of_each([puzzle.program.ir for puzzle in puzzles]), strict=True):
        assert by_the_recipe(puzzle) == real
        assert puzzle.check(**real).ok
        assert f"takes {real['k2']} bytes" in repr(puzzle.solution).splitlines()[-1]


@pytest.mark.parametrize("seed", sweep(["your name", 1, 2, 3], quick=1))
def test_the_listing_is_the_program(seed):
    listing = repr(exercises.Unseen(seed))
    program = ldsviz.parse(listing, target="gfx90a", rocm="none", clang=oracle.program("clang-22"))
    compiled = program.lower().summary.set_index("label")["lds_bytes"]
    assert compiled.to_dict() == sizes(exercises.Unseen(seed).program.lower())


def test_a_wrong_prediction_gets_a_hint_and_not_the_answer():
    puzzle = exercises.Unseen(5)
    right = by_the_recipe(puzzle)
    verdict = puzzle.check(k0=f" {right['k0']}", k1=right["k1"] + 1000, k2=1)
    assert not verdict
    assert [words.partition(":")[0] for words in verdict.table["verdict"]] == ["right", "too many", "too few"]
    assert puzzle.check(k0=[3]).table["verdict"].tolist() == ["give a whole number of bytes", *["not answered"] * 2]
    with pytest.raises(ldsviz.Error, match="no kernel k3"):
        puzzle.check(k3=1)


def test_leaving_off_the_tail_does_not_beat_llvm():
    def as_llvm_does(variables):
        waiting = sorted(variables, key=lambda v: (-v.align, -v.size, v.name))
        end = 0
        while waiting:
            variable = min(waiting, key=lambda v: -end % v.align)
            waiting.remove(variable)
            end += -end % variable.align + variable.size
            yield variable

    copy = ldsviz.Policy("copy", as_llvm_does)
    program = exercises.Unseen(0).program
    assert sum(sizes(program.lower("table", copy)).values()) < sum(sizes(program.lower("table")).values())
    verdict = exercises.beat_llvm(copy)
    assert not verdict
    assert verdict.headline.endswith("you win 0 and lose 0.")
    with pytest.raises(ldsviz.Error, match="of your own"):
        exercises.beat_llvm("optimal")


@pytest.mark.parametrize("answer", [21496, (21, 496), "21,496", " 21496 ", 21496.0])
def test_thousands_may_have_a_comma(answer, capsys):
    ldsviz.check_answer(answer, 21496, "Count again.")
    assert capsys.readouterr().out.startswith("Right: 21496")


@pytest.mark.parametrize("answer", [(214, 96), (2, 1496), "2,1496", (21, -496), (), 21.496, "9" * 5000])
def test_other_commas_make_no_answer(answer):
    with pytest.raises(ldsviz.Error, match="Count again"):
        ldsviz.check_answer(answer, 21496, "Count again.")


def test_a_lesson_s_hint_comes_only_after_a_wrong_answer(capsys):
    ldsviz.check_answer(None, lesson=1)
    assert "root" not in capsys.readouterr().out
    with pytest.raises(ldsviz.Error, match=r"^100 is not it\. Is sums still the root\? \D*$"):
        ldsviz.check_answer(100, lesson=1)
    with pytest.raises(ldsviz.Error, match="unknown lesson 14"):
        ldsviz.check_answer(100, lesson=14)


def run_magic(line, cell):
    """Gives the variables that a `%%hip` cell leaves."""
    magics = {}
    shell = SimpleNamespace(user_ns={}, register_magic_function=lambda magic, _, name: magics.update({name: magic}))
    ldsviz.load_ipython_extension(shell)
    magics["hip"](line, cell)
    return shell.user_ns


def test_a_cell_s_error_has_the_cell_s_line():
    oracle.program("clang-22")
    with pytest.raises(ldsviz.Error, match="cell:3:.*undeclared"):
        run_magic("mine", "__global__ void k(int *p) {\n  *p = missing;\n}\n")  # the magic is line 1
