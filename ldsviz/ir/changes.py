"""The difference between two copies of a module, in time that grows with their length."""

import difflib
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from .edit import Editor
from .syntax import DEBUG_RECORD

CONTEXT = 2  # unchanged lines on each side of a change
# Numbers that LLVM reassigns whenever it prints a module would bury the real changes.
_NOISE = re.compile(r",? !(?!absolute_symbol|llvm\.amdgcn)[\w.]+ !\d+| #\d+|\s+; preds = .*")


def changes(old: Editor, new: Editor, first: Sequence[str] = ()) -> Iterator[str]:
    """Lines that start with "+", "-", " " or, between hunks, "…". The functions in `first` lead."""
    yield from between(_top(old), _top(new))
    for name in dict.fromkeys([*first, *new.functions, *old.functions]):
        yield from between(old.functions.get(name, ""), new.functions.get(name, ""))


def _top(editor: Editor) -> str:
    types = (line for line in editor.head if line.startswith("%"))
    return "\n".join([*types, *editor.globals.values(), *editor.added_metadata()])


def _lines(text: str) -> list[str]:
    lines = (line for line in text.split("\n") if line and not line.startswith(DEBUG_RECORD))
    return [_NOISE.sub("", line) if "!" in line or "#" in line or ";" in line else line for line in lines]


def between(old: str, new: str) -> Iterator[str]:
    """The hunks of one function, under its first line, or those of the globals."""
    if old == new:
        return
    marked = list(_marked(_lines(old), _lines(new)))
    changed = [index for index, line in enumerate(marked) if not line.startswith(" ")]
    if not changed:
        return
    if changed[0] > CONTEXT and marked[0].startswith(" define"):
        yield marked[0]
    shown = max(0, changed[0] - CONTEXT)  # the first line that is yet to come
    for index in changed:
        if index - CONTEXT > shown:
            yield "…"
            shown = index - CONTEXT
        yield from marked[shown : index + CONTEXT + 1]
        shown = index + CONTEXT + 1
    yield "…"


def _marked(before: list[str], after: list[str]) -> Iterator[str]:
    """Every line, with its sign. difflib is quadratic in the edits, so it gets only the stretches between anchors."""
    old_start = new_start = 0
    for anchor in _anchors(before, after):
        old_end, new_end = before.index(anchor, old_start), after.index(anchor, new_start)
        if (old_end, new_end) != (old_start, new_start):
            yield from _stretch(before[old_start:old_end], after[new_start:new_end])
        yield " " + anchor
        old_start, new_start = old_end + 1, new_end + 1
    yield from _stretch(before[old_start:], after[new_start:])


def _anchors(before: list[str], after: list[str]) -> list[str]:
    """The lines that each side has once, and in the same place among such lines."""
    in_before, in_after = Counter(before), Counter(after)
    old_order = [line for line in before if in_before[line] == in_after[line] == 1]
    new_order = [line for line in after if in_before[line] == in_after[line] == 1]
    return [old for old, new in zip(old_order, new_order, strict=True) if old == new]


def _stretch(before: list[str], after: list[str]) -> Iterator[str]:
    for tag, old_start, old_end, new_start, new_end in difflib.SequenceMatcher(None, before, after).get_opcodes():
        if tag == "equal":
            yield from (" " + line for line in before[old_start:old_end])
        else:
            yield from ("-" + line for line in before[old_start:old_end])
            yield from ("+" + line for line in after[new_start:new_end])
