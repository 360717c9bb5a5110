"""The difference between two versions of a module, piece by piece."""

import difflib
import re
from collections.abc import Iterator, Sequence

from .edit import Editor
from .syntax import DEBUG_RECORD

# Numbers that LLVM reassigns whenever it prints a module would bury the real changes.
_NOISE = re.compile(r",? !(?!absolute_symbol|llvm\.amdgcn)[\w.]+ !\d+| #\d+|\s+; preds = .*")


def _lines(text: str) -> list[str]:
    lines = (line for line in text.split("\n") if line and not line.startswith(DEBUG_RECORD))
    return [_NOISE.sub("", line) if "!" in line or "#" in line or ";" in line else line for line in lines]


def _top(editor: Editor) -> str:
    types = (line for line in editor.head if line.startswith("%"))
    return "\n".join([*types, *editor.globals.values(), *editor.added_metadata()])


def changes(old: Editor, new: Editor, first: Sequence[str] = ()) -> Iterator[str]:
    """Lines that start with "+", "-", " " or, between hunks, "…". The functions in `first` lead."""
    yield from _between(_top(old), _top(new))
    for name in dict.fromkeys([*first, *new.functions, *old.functions]):
        yield from _between(old.functions.get(name, ""), new.functions.get(name, ""))


def _between(old: str, new: str) -> Iterator[str]:
    if old == new:
        return
    before, after = _lines(old), _lines(new)
    lines = list(difflib.unified_diff(before, after, n=2, lineterm=""))[3:]
    if not lines:
        return
    title = (after or before)[0]
    if title.startswith("define") and lines[0][1:] not in (title, *before[:1]):
        yield " " + title
    for line in lines:
        yield "…" if line.startswith("@@") else line
    yield "…"
