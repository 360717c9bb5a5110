"""The entries of a compile_commands.json, each as a compiler and the words that it is given."""

import json
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from ..support.errors import Error

NAME = "compile_commands.json"
MOST_RESPONSE_FILES = 100  # for one entry

_COMPILER = re.compile(r"(.*-)?(hipcc|(amd)?clang(\+\+)?|g?cc|[gc]\+\+|nvcc)(-[\d.]+)?(\.(bin|pl|exe|bat))?")
_LAUNCHERS = ("env", "ccache", "sccache", "distcc", "icecc", "time", "nice")
_ASSIGNMENT = re.compile(r"(\w+)=(.*)", re.DOTALL)
_SEPARATORS = ("&&", "||", ";", "|")
# The variables that clang and hipcc read, each with the option that does the same for every item in it.
_VARIABLES = {
    "CPATH": "-I", "CPLUS_INCLUDE_PATH": "-isystem", "ROCM_PATH": "--rocm-path=", "HIP_PATH": "--hip-path=",
    "HIP_DEVICE_LIB_PATH": "--hip-device-lib-path=",
}  # fmt: skip


class Entry(NamedTuple):
    file: Path
    directory: Path
    compiler: str  # its name without the folder
    words: list[str]  # that follow it, with those of response files and of the environment
    responses: list[Path]
    trouble: str  # why some words are missing

    @property
    def by_hipcc(self) -> bool:
        return self.compiler.startswith("hipcc")

    @property
    def by_wrapper(self) -> bool:
        """Whether its compiler has an unknown name, as mpicxx has, and so may stand for hipcc."""
        return not _COMPILER.fullmatch(self.compiler)

    @property
    def is_inner(self) -> bool:
        """Whether clang started it for another command. Bear records those too."""
        return self.words[:1] == ["-cc1"]


def entries_in(text: str, path: Path | None) -> list[Entry] | None:
    """None if the text is no compilation database."""
    is_named_so = path is not None and path.name == NAME
    looks_so = re.match(r"\s*\[\s*\{", text) and '"directory"' in text
    if not is_named_so and not looks_so:
        return None
    try:
        records = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Error(f"this compilation database is not valid JSON: {error}") from None
    if not isinstance(records, list):
        raise Error("a compilation database is a JSON list, and this is not")
    home = path.absolute().parent if path else Path.cwd()
    entries = []
    for number, record in enumerate(records, 1):
        try:
            entries.append(_entry(record, home))
        except (Error, ValueError) as error:
            raise Error(f"entry {number} of this compilation database: {error}") from None
    return entries


def files_of(text: str, path: Path) -> Iterator[Path]:
    """The sources and response files that a database names, and the folders that its commands run in."""
    for entry in entries_in(text, path) or ():
        yield from (entry.file, *entry.responses, entry.directory)


def response_files(words: list[str], directory: Path) -> list[Path]:
    """Those that some flags lead to, as far as they can be read."""
    responses: list[Path] = []
    with suppress(Error, ValueError):
        _expand(words, directory, responses)
    return responses


def _entry(record: Any, home: Path) -> Entry:
    match record:
        case {"file": str(file), "directory": str(folder), "arguments": list(arguments)}:
            words = list(map(str, arguments))
        case {"file": str(file), "directory": str(folder), "command": str(line)}:
            words = shlex.split(line)
        case _:
            raise Error("it needs a file, a directory, and a command or arguments")
    if len(words) == 3 and Path(words[0]).name in ("sh", "bash") and words[1] == "-c":
        words = shlex.split(words[2])
    directory = home / folder
    source = directory / file
    if words[:1] == ["cd"] and words[2:3] == ["&&"]:
        directory, words = directory / words[1], words[3:]
    start = _place_of_compiler(words)
    compiler = Path(words[start]).name if words else ""
    own = list(takewhile(lambda word: word not in _SEPARATORS, words[start + 1 :]))
    own += _from_environment(words[:start], compiler)
    responses: list[Path] = []
    try:
        return Entry(source, directory, compiler, _expand(own, directory, responses), responses, "")
    except (Error, ValueError) as error:
        return Entry(source, directory, compiler, own, responses, str(error))


def _place_of_compiler(words: list[str]) -> int:
    """Launchers and their own arguments may come first. A compiler of unknown name is the first other program."""
    programs = {place: Path(word).name for place, word in enumerate(words) if not re.match(r"[-@]|\w+=", word)}
    first_file = next((place for place in programs if place and words[place - 1] in ("-c", "-o")), len(words))
    compilers = (place for place, name in programs.items() if place < first_file and _COMPILER.fullmatch(name))
    others = (place for place, name in programs.items() if name not in _LAUNCHERS)
    return next(compilers, next(others, 0))


def _from_environment(before: list[str], compiler: str) -> Iterator[str]:
    for assignment in filter(None, map(_ASSIGNMENT.fullmatch, before)):
        name, value = assignment.groups()
        if name in _VARIABLES:
            yield from (_VARIABLES[name] + item for item in value.split(":") if item)
        elif name == "HIPCC_COMPILE_FLAGS_APPEND" and compiler.startswith("hipcc"):
            yield from shlex.split(value)
        elif name == "HCC_AMDGPU_TARGET" and compiler.startswith("hipcc"):
            yield f"--offload-arch={value}"
        elif name == "CCC_OVERRIDE_OPTIONS":
            yield f"--{name}={value}"  # no such flag is known, so it is named


def _expand(words: list[str], directory: Path, responses: list[Path]) -> list[str]:
    """Put the words of each response file in place of its `@name`, and add the file to `responses`."""
    expanded = []
    pending = words[::-1]
    while pending:
        word = pending.pop()
        if not word.startswith("@"):
            expanded.append(word)
            continue
        file = directory / word[1:]
        responses.append(file)
        if len(responses) > MOST_RESPONSE_FILES:
            raise Error(f"the response file {file} includes itself")
        try:
            if not file.is_file():
                raise Error(f"the response file {file} is missing")
            pending += shlex.split(file.read_text(encoding="utf-8-sig"))[::-1]
        except OSError as error:
            raise Error(f"cannot read the response file {file}: {error.strerror}") from None
    return expanded
