"""From a variable in the IR to the text that declares it."""

import re
from pathlib import Path
from typing import NamedTuple

from ....inputs.flags import values_of
from ....ir import debug
from ....model import Module, Source, per_module
from .compiles import REMAP
from .text import CELL, CLOSING, OPENING, File, Obstacle, readable

MOST_BYTES = 4_000_000  # of a file to edit


class Declaration(NamedTuple):
    """Positions count tokens. All instances of a template have the same declaration."""

    file: File
    position: int  # of the name
    statement: range  # with its semicolon

    @property
    def name(self) -> str:
        return self.file.word(self.position)

    @property
    def place(self) -> str:
        return self.file.place(self.file.tokens[self.position].start)

    @property
    def dimensions(self) -> list[range]:
        return self.file.subscripts(self.position)

    @property
    def scope(self) -> range:
        """The tokens that can name the variable."""
        return range(self.statement.stop, self.file.closing(self.statement.stop))

    @property
    def mentions(self) -> list[int]:
        """Where its name stands in its scope."""
        file = self.file
        return [at for at in self.scope if file.word(at) == self.name and file.word(at - 1) not in (".", "->")]

    def under_if(self) -> list[int]:
        """The tokens of its scope that another GPU or other macros may leave out or bring in."""
        file, depth, found = self.file, 0, []
        for index in self.scope:
            if file.word(index - 1) == "#":
                depth += file.word(index).startswith("if") - (file.word(index) == "endif")
            found += [index] * (depth > 0)
        return found

    def macros_under_if(self) -> list[int]:
        """Where those tokens are a macro of this file that spells the variable's name."""
        file, macro, naming = self.file, "", set()
        for index, token in enumerate(file.tokens):
            if token.directive == "define":
                macro = token.text if file.word(index - 1) == "define" else macro
                if token.text == self.name or token.text in naming:
                    naming.add(macro)
        return [index for index in self.under_if() if file.word(index) in naming]

    def quoted(self) -> str:
        return f"{self.place}: {' '.join(readable(self.file.spelling(self.statement)).split())}"

    def parts(self) -> tuple[range, list[range]]:
        """The specifiers, such as `__shared__ float`, and each declarator, such as `*rows[64]`."""
        file = self.file
        pieces = []
        start = self.statement.start
        first_name = None
        brackets = angles = 0
        for index in self.statement:
            word = file.word(index)
            if not brackets:
                angles += (word == "<") - (word == ">")
            if not brackets and not angles:
                if first_name is None and (index == self.position or file.word(index + 1) in ("[", ",", ";")):
                    first_name = index
                if word in (",", ";"):
                    pieces.append(range(start, index))
                    start = index + 1
            brackets += (word in OPENING) - (word in CLOSING)
        if first_name is None or not pieces or not re.match(r"\w", file.word(first_name)):
            raise Obstacle(f"ldsviz cannot take the declaration at {self.place} apart")
        while file.word(first_name - 1) == "*":
            first_name -= 1
        return range(self.statement.start, first_name), [range(first_name, pieces[0].stop), *pieces[1:]]


def has_source(module: Module) -> bool:
    """Whether all of it was compiled here, and it is no what-if."""
    return bool(module.sources) and not module.changes and len(module.sources) >= len(module.files)


def declaration_of(module: Module, variable: str) -> Declaration:
    name, place = debug.declaration(module, variable)
    if not name or not place:
        raise Obstacle(f"no debug info tells where {module.label(variable)} is declared")
    file = file_named(module, place.file)
    for index in file.on_line(place.line):
        if readable(file.word(index)) == name and not file.tokens[index].directive:
            if file.word(file.opening(index)) == "(":
                break
            end = index
            while file.word(end) not in (";", ""):
                end = (file.closing(end + 1) if file.word(end) in OPENING else end) + 1
            return Declaration(file, index, range(file.statement_start(index), min(end + 1, len(file.tokens))))
    raise Obstacle(f"a macro declares {name} at {place}")


def instances(module: Module, other: Module, variable: str) -> list[str]:
    """The variables of `other` that the same text declares as `variable` of `module`."""
    name, place = debug.declaration(module, variable)
    return _by_declaration(other).get((name, place), []) if name and place else [variable]


@per_module
def _by_declaration(module: Module) -> dict[tuple[str | None, debug.Place | None], list[str]]:
    found: dict[tuple[str | None, debug.Place | None], list[str]] = {}
    for variable in module.variables:
        found.setdefault(debug.declaration(module, variable), []).append(variable)
    return found


@per_module
def file_named(module: Module, name: str) -> File:
    """The file that debug info calls so. In a program that was patched here, it has the text of the copy."""
    for source in module.sources:
        if source.path is None and name == CELL:
            return File(None, source.text.encode(errors="replace").decode("latin-1"))
        path = (source.directory or Path()) / name
        copies = dict(pair.rpartition(";")[::2] for pair in values_of(list(values_of(source.flags, "-Xclang")), REMAP))
        if path.is_file():
            return _read(path, Path(copies.get(str(path), path)), module.sources)
    raise Obstacle(f"{name} was not found")


def _read(path: Path, content: Path, sources: tuple[Source, ...]) -> File:
    try:
        if content.stat().st_size > MOST_BYTES:
            raise Obstacle(f"{path.name} is too large to edit")
        data = content.read_bytes()
    except OSError as error:
        raise Obstacle(f"{path.name} cannot be read: {error.strerror}") from None
    if any(source.path == path and source.has_changed() for source in sources):
        raise Obstacle(f"{path.name} is not as it was compiled; load it again")
    return File(path, data.decode("latin-1"))
