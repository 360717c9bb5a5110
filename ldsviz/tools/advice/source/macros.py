"""The macros that size an array, and how to give one another value."""

import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ....model import Module
from ....support.errors import listing
from .declarations import Declaration, file_named
from .text import CELL, Edit, File, Obstacle


class Macro(NamedTuple):
    """A macro whose value is a plain number."""

    name: str
    value: int
    file: File | None = None  # None where a flag defines it
    position: int = 0  # of the value's token

    @property
    def yields_to_flags(self) -> bool:
        """Whether `-D` can set it, as a flag does already or `#ifndef` guards its definition."""
        guard = rf"#\s*(ifndef\s+|if\s+!\s*defined\W*){self.name}\b"
        return not self.file or bool(re.search(guard, self.file.text))

    def set_to(self, value: int) -> tuple[Edit, tuple[str, ...]]:
        """The edit, or else the flags."""
        if not self.file:
            return (), (f"-U{self.name}", f"-D{self.name}={value}")
        return (self.file.replace(range(self.position, self.position + 1), str(value)),), ()


def macros_of(module: Module, declaration: Declaration) -> list[Macro]:
    """Those in its dimensions, and in the macros that they use, as far as its own file and the sources define them."""
    files = [declaration.file]
    for source in module.sources[:1]:
        with suppress(Obstacle):
            files.append(file_named(module, str(source.path or CELL)))
    flags = " ".join(flag for source in module.sources for flag in source.flags)
    given = dict(re.findall(r"(?:^| )-D ?(\w+)=(\d+)(?= |$)", flags))
    names = [declaration.file.word(index) for dimension in declaration.dimensions for index in dimension]
    found = []
    for name in names:
        bodies = [(file, body) for file in dict.fromkeys(files) for body in _definitions(file, name)]
        if name in given:
            found.append(Macro(name, int(given[name])))
        elif len(bodies) == 1:
            file, body = bodies[0]
            words = [index for index in body if file.word(index) not in "()"]
            if len(words) == 1 and file.word(words[0]).isdigit():
                found.append(Macro(name, int(file.word(words[0])), file, words[0]))
            names += [file.word(index) for index in words if file.word(index) not in names]
    return [macro for macro in dict.fromkeys(found) if macro.value >= 4]  # a smaller one is a pad or a flag


def _definitions(file: File, name: str) -> Iterator[range]:
    for index, token in enumerate(file.tokens):
        if token.text == name and token.directive == "define" and file.word(index - 1) == "define":
            yield range(index + 1, file.on_line(file.line_of(token.start)).stop)


def sweep_command(module: Module, macros: list[Macro]) -> str:
    """The command that compiles some smaller values of each."""
    source = module.sources[0]
    words = ["ldsviz", "sweep", module.files[0] if source.path else "FILE", "--target", source.target]
    for macro in macros:
        values = dict.fromkeys(max(macro.value * quarters // 4, 1) for quarters in (2, 3, 4))
        words += ["-D", f"{macro.name}={','.join(map(str, values))}"]
    swept = tuple(f"-D{macro.name}=" for macro in macros)
    if flags := [flag for flag in source.flags if not flag.startswith(swept)]:
        words.append(f"--clang-flags={shlex.join(flags)}")
    words += [f"--{option}={value}" for option, value in (("clang", source.clang), ("rocm", source.rocm)) if value]
    fixed = [macro.name for macro in macros if not macro.yields_to_flags]
    return shlex.join(words) + (f"  # once #ifndef guards the #define of {listing(fixed)}" if fixed else "")
