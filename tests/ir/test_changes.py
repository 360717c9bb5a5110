"""The diff of a step."""

import difflib
import random

import pytest

from ldsviz.ir import changes


def diff(before, after):
    return list(changes.between("\n".join(before), "\n".join(after)))


def test_hunks_stand_under_the_header_with_two_lines_around_them():
    before = ["define void @f() {", *"abcdefghijklmnopqr", "}"]
    after = [line.upper() if line in ("d", "i", "o") else line for line in before]
    assert "|".join(diff(before, after)) == (
        " define void @f() {| b| c|-d|+D| e| f| g| h|-i|+I| j| k|…| m| n|-o|+O| p| q|…"
    )


def test_numbers_that_llvm_reassigns_are_no_change():
    assert diff(["  call void @f() #1, !dbg !7"], ["  call void @f() #2, !dbg !9"]) == []


@pytest.mark.parametrize("seed", range(20))
def test_the_signs_give_both_sides_back_whatever_repeats_or_moves(seed, monkeypatch):
    monkeypatch.setattr(changes, "CONTEXT", 1000)
    rng = random.Random(seed)
    before = [str(rng.randrange(60)) for _ in range(40)]
    after = list(before)
    for _ in range(4):
        after.insert(rng.randrange(40), after.pop(rng.randrange(40)))
        after[rng.randrange(40)] = str(rng.randrange(90))
    *lines, _ = diff(before, after)
    assert [line[1:] for line in lines if line[0] in " -"] == before
    assert [line[1:] for line in lines if line[0] in " +"] == after


def test_difflib_gets_only_the_edits_of_a_long_function(monkeypatch):
    lengths = []
    matcher = difflib.SequenceMatcher
    monkeypatch.setattr(difflib, "SequenceMatcher", lambda junk, a, b: lengths.append(len(a)) or matcher(junk, a, b))
    before = [f"  %x{n} = old" for n in range(3000)]
    after = [line.replace("old", "new") if n % 3 == 0 else line for n, line in enumerate(before)]
    assert sum(line.startswith("+") for line in diff(before, after)) == 1000
    assert max(lengths) == 1
