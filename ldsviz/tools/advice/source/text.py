"""A source file as tokens, an edit of it, and the edit as a unified diff.

Text is decoded as Latin-1. So an offset counts bytes, as clang's do, and any encoding comes back as it was.
"""

import difflib
import os
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

CELL = "cell"  # what clang calls code that was given as text
_TOKEN = re.compile(
    r"""(?P<blank> //(?:\\\r?\n|[^\n])* | /\*.*?\*/ | \\\r?\n | [^\S\n]+ | ^\xef\xbb\xbf)
      | R"(?P<fence>\w*)\(.*?\)(?P=fence)" | "(?:\\.|[^"\\\n])*" | \d[\w.']* | '(?:\\.|[^'\\\n])*'
      | [\w$\x80-\xff]+ | -> | :: | \+\+ | -- | && | [=!<>]= | .""",
    re.DOTALL | re.VERBOSE | re.ASCII,
)
OPENING = {"(", "[", "{"}
CLOSING = {")", "]", "}"}


class Obstacle(Exception):
    """Why an edit cannot be made, or is not safe, as a clause."""


class Token(NamedTuple):
    text: str
    start: int
    end: int
    directive: str  # such as "define", if it stands on a line of the preprocessor's


@dataclass(frozen=True)
class File:
    path: Path | None  # as clang opened it; None for code that was given as text
    text: str = field(repr=False)

    @property
    def name(self) -> str:
        return self.path.name if self.path else CELL

    @cached_property
    def tokens(self) -> list[Token]:
        tokens = []
        line: list[re.Match[str]] = []
        for match in _TOKEN.finditer(self.text + "\n"):
            if match[0] == "\n":
                directive = line[1][0] if len(line) > 1 and line[0][0] == "#" else ""
                tokens += [Token(word[0], word.start(), word.end(), directive) for word in line]
                line = []
            elif not match["blank"]:
                line.append(match)
        return tokens

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def line_of(self, offset: int) -> int:
        return bisect_left(self._line_starts, offset + 1)

    def place(self, offset: int) -> str:
        return f"{self.name}:{self.line_of(offset)}"

    def index_at(self, offset: int) -> int:
        """Of the first token that starts there or later."""
        return bisect_left(self.tokens, offset, key=lambda token: token.start)

    def on_line(self, line: int) -> range:
        start, end = [*self._line_starts[line - 1 : line + 1], len(self.text), len(self.text)][:2]
        return range(self.index_at(start), self.index_at(end))

    def word(self, index: int) -> str:
        return self.tokens[index].text if 0 <= index < len(self.tokens) else ""

    def spelling(self, tokens: range) -> str:
        return self.text[self.tokens[tokens[0]].start : self.tokens[tokens[-1]].end] if tokens else ""

    def closing(self, start: int) -> int:
        """The first bracket from token `start` on that closes one from before it; at file scope, the file's end."""
        depth = 0
        for index in range(start, len(self.tokens)):
            depth += (self.word(index) in OPENING) - (self.word(index) in CLOSING)
            if depth < 0:
                return index
        return len(self.tokens)

    def opening(self, start: int) -> int:
        """The bracket that token `start` stands in; -1 at file scope."""
        depth = 0
        for index in range(start - 1, -1, -1):
            depth += (self.word(index) in CLOSING) - (self.word(index) in OPENING)
            if depth < 0:
                return index
        return -1

    def subscripts(self, name: int) -> list[range]:
        """The tokens inside each pair of square brackets after a name."""
        found = []
        while self.word(name + 1) == "[":
            end = self.closing(name + 2)
            found.append(range(name + 2, end))
            name = end
        return found

    def statement_start(self, index: int) -> int:
        """The first token of the statement that holds this one. The body of an `if` with no braces is part of it."""
        while self.word(bracket := self.opening(index)) in ("(", "["):
            index = bracket
        first = index
        while index > 0 and (self.word(index - 1) not in (";", "{", "}") or self.tokens[index - 1].directive):
            index -= 1
            if not self.tokens[index].directive:
                first = index = max(self.opening(index), 0) if self.word(index) in CLOSING else index
        return first

    def line_break(self, index: int) -> str:
        """What sets a new statement apart beside this token's: a new line with its indent, or within a line a space."""
        start = self.tokens[index].start
        before = self.text[self._line_starts[self.line_of(start) - 1] : start]
        return " " if before.strip() else "\n" + before

    def unused_name(self, wanted: str) -> str:
        while re.search(rf"\b{re.escape(wanted)}\b", self.text):
            wanted += "_"
        return wanted

    def replace(self, tokens: range, text: str) -> "Replacement":
        return Replacement(self, self.tokens[tokens[0]].start, self.tokens[tokens[-1]].end, text)

    def insert(self, offset: int, text: str) -> "Replacement":
        return Replacement(self, offset, offset, text)


class Replacement(NamedTuple):
    file: File
    start: int
    end: int
    text: str


Edit = tuple[Replacement, ...]


def readable(text: str) -> str:
    return text.encode("latin-1").decode(errors="replace").replace("\r\n", "\n")


def operand(expression: str) -> str:
    """The expression, in parentheses unless it is one name."""
    return expression if re.fullmatch(r"[\w.]+", expression) else f"({expression})"


def overlaps(edit: Iterable[Replacement]) -> bool:
    pairs = combinations(edit, 2)
    return any(one.file == other.file and one.start < other.end and other.start < one.end for one, other in pairs)


def applied(edit: Edit) -> dict[File, str]:
    """The new text of each file. New lines end as the file's first line does."""
    texts: dict[File, str] = {}
    for file, start, end, new in reversed(sorted(edit, key=lambda part: (part.start, part.end))):  # noqa: C413
        text = texts.get(file, file.text)
        if file.text.partition("\n")[0].endswith("\r"):
            new = re.sub(r"\r?\n", "\r\n", new)
        texts[file] = text[:start] + new + text[end:]
    return texts


def folder_for(edit: Edit) -> Path:
    """Where its diff applies: the current folder, unless a file lies outside, as `patch` refuses paths with `..`."""
    here = Path.cwd().resolve()
    folders = [part.file.path.resolve().parent for part in edit if part.file.path]
    return here if all(folder.is_relative_to(here) for folder in folders) else Path(os.path.commonpath(folders))


def unified_diff(edit: Edit) -> bytes:
    folder = folder_for(edit)
    lines: list[str] = []
    for file, text in sorted(applied(edit).items(), key=lambda pair: str(pair[0].path)):
        name = file.path.resolve().relative_to(folder).as_posix() if file.path else CELL
        lines += _hunks(os.fsencode(name).decode("latin-1"), file.text, text)
    return "".join(lines).encode("latin-1")


def _hunks(name: str, old: str, new: str) -> Iterator[str]:
    ending = "\t" if " " in name else ""  # or `patch` would end the name at the space
    sides = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (old, new))
    for line in difflib.unified_diff(next(sides), next(sides), f"a/{name}{ending}", f"b/{name}{ending}"):
        yield line if line.endswith("\n") else line + "\n\\ No newline at end of file\n"
