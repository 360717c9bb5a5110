"""The difference between two versions of a module, piece by piece."""

import difflib
import re
from collections.abc import Iterator, Sequence

from .edit import Editor

# Numbers that LLVM reassigns whenever it prints a module would bury the real changes.
_NOISE = re.compile(r",? !(?!absolute_symbol|llvm\.amdgcn)[\w.]+ !\d+| #\d+|\s+; preds = .*")


def _lines(text: str) -> list[str]:
    return [_NOISE.sub("", line) for line in text.split("\n") if line and not line.startswith("    #dbg_")]


def _top(editor: Editor) -> str:
    types = (line for line in editor.head if line.startswith("%"))
    return "\n".join([*types, *editor.globals.values(), *editor.added_metadata()])


def changes(old: Editor, new: Editor, first: Sequence[str] = ()) -> Iterator[str]:
    """Lines that start with "+", "-", " " or, between hunks, "…". The functions in `first` lead."""
    names = dict.fromkeys([*first, *new.functions, *old.functions])
    pairs = [(_top(old), _top(new)), *((old.functions.get(n, ""), new.functions.get(n, "")) for n in names)]
    for before, after in pairs:
        lines = (
            list(difflib.unified_diff(_lines(before), _lines(after), n=2, lineterm=""))[3:] if before != after else []
        )
        if lines:
            title = _lines(after or before)[0]
            if title.startswith("define") and lines[0][1:] not in (title, *_lines(before)[:1]):
                yield " " + title
            yield from ("…" if line.startswith("@@") else line for line in lines)
            yield "…"
