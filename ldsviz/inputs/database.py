"""A compile_commands.json: which entries are HIP, and how each is compiled."""

import json
import re
import shlex
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from ..support.errors import Error
from .bundles import NoGpuCode
from .flags import KEEP_CALLS, targets_in, values_of
from .recorded_flags import RecordedFlags

NAME = "compile_commands.json"
MOST_RESPONSE_FILES = 100  # for one entry
HEAD_BYTES = 2**22  # of a source file, in which to look for kernels
CXX_SUFFIXES = (".cpp", ".cc", ".cxx", ".c++", ".C")
KERNEL_OR_LAUNCH = re.compile(r"\b__global__\b|<<<[^<]|\bhip\w*LaunchKernel")

_COMPILER = re.compile(r"(.*-)?(hipcc|(amd)?clang(\+\+)?|g?cc|[gc]\+\+|nvcc)(-[\d.]+)?(\.(bin|pl|exe|bat))?")
_LAUNCHERS = ("env", "ccache", "sccache", "distcc", "icecc", "time", "nice")
_ASSIGNMENT = re.compile(r"(\w+)=(.*)", re.DOTALL)
_SEPARATORS = ("&&", "||", ";", "|")
_OTHER_GPU_CODE = re.compile(r"\b__global__\b|\bomp\s+target\b|\b(__)?kernel\s+void\b")
# The variables that clang and hipcc read, each with the option that does the same for every item in it.
_VARIABLES = {
    "CPATH": "-I", "CPLUS_INCLUDE_PATH": "-isystem", "ROCM_PATH": "--rocm-path=", "HIP_PATH": "--hip-path=",
    "HIP_DEVICE_LIB_PATH": "--hip-device-lib-path=",
}  # fmt: skip


class Command(NamedTuple):
    """How a build compiles one file that has GPU code."""

    file: Path
    directory: Path
    flags: list[str]
    targets: list[str]
    unknown: tuple[str, ...] = ()  # what else the command has that may change the code
    alone: bool = True  # each file of the build is a program of its own
    refusal: str = ""  # why it cannot be compiled here


class _Entry(NamedTuple):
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
    def is_inner(self) -> bool:
        """Whether clang started it for another command. Bear records those too."""
        return self.words[:1] == ["-cc1"]


def commands(text: str, path: Path | None) -> list[Command] | None:
    """The entries of a compile_commands.json that have GPU code. None if the text is something else."""
    entries = _entries(text, path)
    if entries is None:
        return None
    alone = are_programs(entry.file for entry in entries)
    listed: dict[str, Command] = {}
    for number, entry in _outermost(entries):
        if entry.trouble and _is_hip(entry):
            raise Error(f"entry {number} of this compilation database: {entry.trouble}")
        if command := _command(entry):
            listed.setdefault(repr(command), command._replace(alone=alone))
    if not listed:
        raise NoGpuCode("this compilation database compiles no HIP: no entry has hipcc, -x hip or a .hip file")
    return list(listed.values())


def files_of(text: str, path: Path) -> Iterator[Path]:
    """The sources and response files that a database names, and the folders that its commands run in."""
    for entry in _entries(text, path) or ():
        yield from (entry.file, *entry.responses, entry.directory)


def response_files(words: list[str], directory: Path) -> list[Path]:
    """Those that some flags lead to, as far as they can be read."""
    responses: list[Path] = []
    with suppress(Error, ValueError):
        _expand(words, directory, responses)
    return responses


def are_programs(files: Iterable[Path]) -> bool:
    """Whether each has a `main`, so that none can call into another."""
    return all(re.search(r"\bmain\s*\(", head_of(file)) for file in files)


def head_of(file: Path) -> str:
    """The start of a source file, or nothing if it cannot be read."""
    try:
        if not file.is_file():
            return ""
        with file.open("rb") as stream:
            return stream.read(HEAD_BYTES).decode(errors="replace")
    except (OSError, ValueError):
        return ""


def _entries(text: str, path: Path | None) -> list[_Entry] | None:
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


def _entry(record: Any, home: Path) -> _Entry:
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
        return _Entry(source, directory, compiler, _expand(own, directory, responses), responses, "")
    except (Error, ValueError) as error:
        return _Entry(source, directory, compiler, own, responses, str(error))


def _place_of_compiler(words: list[str]) -> int:
    """Launchers and their own arguments may come first. A compiler of unknown name is the first other program."""
    programs = {place: Path(word).name for place, word in enumerate(words) if not re.match(r"[-@]|\w+=", word)}
    before_source = dict(takewhile(lambda pair: words[pair[0] - 1] not in ("-c", "-o"), programs.items()))
    compilers = (place for place, name in before_source.items() if _COMPILER.fullmatch(name))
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


def _outermost(entries: list[_Entry]) -> Iterator[tuple[int, _Entry]]:
    """The numbered entries, with each run of a compiler once: Bear also records what hipcc and clang start.

    Of hipcc and the clang that it starts, clang's command is the one with all the flags.
    """

    def job(entry: _Entry) -> tuple[Path, ...]:
        return entry.file.resolve(), *(entry.directory / output for output in values_of(entry.words, "-o"))

    with_driver = {entry.file.resolve() for entry in entries if not entry.is_inner}
    by_clang = {job(entry) for entry in entries if "clang" in entry.compiler and not entry.is_inner and _is_hip(entry)}
    for number, entry in enumerate(entries, 1):
        if entry.is_inner and (entry.file.resolve() in with_driver or entry.file.suffix == ".hipi"):
            continue
        if not (entry.by_hipcc and "-o" in entry.words and job(entry) in by_clang):
            yield number, entry


def _languages(words: list[str]) -> list[str]:
    joined = (word[2:] for word in words if re.fullmatch(r"-x(hip|c|c\+\+|cuda|cl)", word))
    return [*values_of(words, "-x", "--language"), *joined]


def _is_hip(entry: _Entry) -> bool:
    languages = _languages(entry.words)
    if languages or entry.file.suffix == ".hip":
        return "hip" in languages or not languages
    if entry.file.suffix not in (".cu", *CXX_SUFFIXES):
        return False
    is_wrapper = not _COMPILER.fullmatch(entry.compiler)  # such as mpicxx, which may stand for hipcc
    return entry.by_hipcc or (is_wrapper and bool(KERNEL_OR_LAUNCH.search(head_of(entry.file))))


def _command(entry: _Entry) -> Command | None:
    targets = targets_in(entry.words)
    if entry.is_inner or not _is_hip(entry):
        is_for_amd = entry.by_hipcc or re.search(r"gfx\d|amdgcn", " ".join(entry.words))
        if not is_for_amd or not (_is_hip(entry) or _OTHER_GPU_CODE.search(head_of(entry.file))):
            return None
        how = "only as clang's inner -cc1 command" if entry.is_inner else "with GPU code that is not HIP"
        refusal = f"the compile database lists it {how}, so it is not compiled here; open what the build makes of it"
        return Command(entry.file, entry.directory, [], targets, refusal=refusal)
    flags = RecordedFlags(entry.words, entry.directory)
    unknown = flags.unknown
    if not _COMPILER.fullmatch(entry.compiler):
        unknown = [f"whatever {entry.compiler} adds", *unknown]
    as_clang_does = [] if entry.by_hipcc else ["-O0", KEEP_CALLS]
    removed = set(values_of(entry.words, "--no-offload-arch"))
    targets = [target for target in targets if target not in removed]
    return Command(entry.file, entry.directory, [*as_clang_does, *flags.kept], targets, tuple(dict.fromkeys(unknown)))
