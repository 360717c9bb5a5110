"""A compile_commands.json: which entries are HIP, and the flags that each is compiled with."""

import json
import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..support.errors import Error
from .flags import KEEP_CALLS, targets_in, values_of


class Command(NamedTuple):
    """How a build compiles one HIP file."""

    file: Path
    directory: Path
    flags: list[str]
    targets: list[str]


# A compilation database may come from anyone. So only flags that are known to shape the code are kept: none of them
# writes a file, loads a plug-in or picks a program.
_KEPT_WITH_VALUE = {"-I", "-D", "-U", "-isystem", "-iquote", "-idirafter", "-include", "-imacros", "--sysroot"}
_KEPT = re.compile(
    r"""-[IDU].+ | -i(system|quote|dirafter)[^-].* | --sysroot=.* | -std=.* | -O\w* | -Wno-[\w+=-]+ | -pthread
    | --gpu-max-threads-per-block=\d+ | --hipcc-func-supp
    | -m(no-)?(wavefrontsize64|cumode|tgsplit|unsafe-fp-atomics|amdgpu-ieee|code-object-version=\d
        |avx\w*|sse[\d.]*|fma|f16c)
    | -f(no-)?(fast-math|finite-math-only|unsafe-math-optimizations|math-errno|signed-zeros|reciprocal-math
        |associative-math|approx-func|honor-\w+|fp-(contract|model)=[\w-]+|denormal-fp-math[\w=,-]+
        |gpu-(rdc|flush-denormals-to-zero|approx-transcendentals|defer-diag|allow-device-init|inline-threshold=\d+)
        |cuda-flush-denormals-to-zero|hip-fp32-correctly-rounded-divide-sqrt|offload-uniform-block
        |inline(-functions)?|unroll-loops|(slp-)?vectorize|exceptions|rtti|strict-aliasing|wrapv|(un)?signed-char
        |short-enums|ms-extensions|char8_t|(template|constexpr|bracket)-(depth|steps)=\d+|sanitize=address|openmp)""",
    re.VERBOSE,
)
_KEPT_FOR_LLVM = re.compile(
    r"(?!.*(dump|print|file|output))--?(amdgpu|unroll|pragma-unroll|inline|enable|disable|greedy|lsr)-[\w-]+(=[\w.-]+)?"
)
MOST_RESPONSE_FILES = 100  # for one entry


def commands(text: str, path: Path | None) -> list[Command] | None:
    """The HIP entries of a compile_commands.json. None if the text is something else."""
    is_named_so = path is not None and path.name == "compile_commands.json"
    looks_so = re.match(r"\s*\[\s*\{", text) and '"directory"' in text
    if not is_named_so and not looks_so:
        return None
    try:
        entries = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Error(f"this compilation database is not valid JSON: {error}") from None
    if not isinstance(entries, list):
        raise Error("a compilation database is a JSON list, and this is not")
    home = path.absolute().parent if path else Path.cwd()
    listed = []
    for number, entry in enumerate(entries, 1):
        try:
            command = _command(entry, home)
        except (Error, ValueError) as error:
            raise Error(f"entry {number} of this compilation database: {error}") from None
        if command:
            listed.append(command)
    if not listed:
        raise Error("this compilation database compiles no HIP: no entry has hipcc, -x hip or a .hip file")
    return listed


def _command(entry: Any, home: Path) -> Command | None:
    match entry:
        case {"file": str(file), "directory": str(folder), "arguments": list(arguments)}:
            words = list(map(str, arguments))
        case {"file": str(file), "directory": str(folder), "command": str(line)}:
            words = shlex.split(line)
        case _:
            raise Error("it needs a file, a directory, and a command or arguments")
    directory = home / folder
    by_hipcc = any(Path(word).stem == "hipcc" for word in words[:2])  # ccache may come first
    try:
        words = _expand(words, directory)
    except Error:
        if _is_hip(Path(file), words, by_hipcc):
            raise
        return None
    if not _is_hip(Path(file), words, by_hipcc):
        return None
    as_clang_does = [] if by_hipcc else ["-O0", KEEP_CALLS]
    return Command(directory / file, directory, [*as_clang_does, *_harmless(words[1:])], targets_in(words))


def _is_hip(file: Path, words: list[str], by_hipcc: bool) -> bool:
    languages = [*values_of(words, "-x"), *(word[2:] for word in words if re.fullmatch(r"-x(hip|c|c\+\+|cuda)", word))]
    if "hip" in languages:
        return True
    if by_hipcc and not languages:
        return file.suffix in (".hip", ".cu", ".cpp", ".cc", ".cxx")
    return file.suffix == ".hip" and not languages


def _expand(words: list[str], directory: Path) -> list[str]:
    """Put the words of each response file in place of its `@name`."""
    expanded = []
    pending = words[::-1]
    files_read = 0
    while pending:
        word = pending.pop()
        if not word.startswith("@"):
            expanded.append(word)
            continue
        file = directory / word[1:]
        files_read += 1
        if files_read > MOST_RESPONSE_FILES:
            raise Error(f"the response file {file} includes itself")
        try:
            if not file.is_file():
                raise Error(f"the response file {file} is missing")
            pending += shlex.split(file.read_text(encoding="utf-8-sig"))[::-1]
        except OSError as error:
            raise Error(f"cannot read the response file {file}: {error.strerror}") from None
    return expanded


def _harmless(words: list[str]) -> Iterator[str]:
    remaining = (word for word in words if word not in ("-Xclang", "-Xarch_device"))
    for word in remaining:
        option, equals, value = word.partition("=")
        if option == "-mllvm":
            value = value if equals else next(remaining, "")
            if _KEPT_FOR_LLVM.fullmatch(value):
                yield from (option, value)
        elif word == "-Xarch_host":
            next(remaining, None)
        elif word in _KEPT_WITH_VALUE:
            value = next(remaining, "")
            if value:
                yield from (word, value)
        elif _KEPT.fullmatch(word):
            yield word
