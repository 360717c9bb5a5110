"""A compile_commands.json: which entries are HIP, and how each is compiled."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..support.errors import Error, listing
from ..support.labels import printable
from ..support.notes import Caveat, Note
from .bundles import NoGpuCode
from .entries import Entry, entries_in
from .flags import KEEP_CALLS, targets_in, values_of
from .glance import CXX_SUFFIXES, are_programs, glance, leads_to_hip
from .recorded_flags import RecordedFlags


class Command(NamedTuple):
    """How a build compiles one file that has GPU code."""

    file: Path
    directory: Path
    flags: list[str]
    targets: list[str]
    unknown: tuple[str, ...] = ()  # what else the command has that may change the code
    alone: bool = True  # each file of the build is a program of its own
    refusal: str = ""  # why it cannot be compiled here
    unread_launchers: tuple[str, ...] = ()  # the build's files that launch kernels, and are not compiled as HIP

    def doubts(self, given: list[str]) -> Iterator[Note]:
        """What is still left out when it is compiled with the flags that the user has `given`."""
        if unknown := [flag for flag in self.unknown if flag.split()[-1] not in given]:
            text = (
                f"{self.file.name} is compiled here without {listing(unknown, 99)}, which may change its code. A flag "
                "that is safe to run can be added with flags= or --clang-flags."
            )
            yield Note(Caveat.UNCERTAIN_SIZE, printable(text))
        if self.unread_launchers:
            text = f"The launches in {listing(self.unread_launchers)} are not read, as that is not compiled as HIP."
            yield Note(Caveat.LAUNCH, printable(text))


def commands(text: str, path: Path | None) -> list[Command] | None:
    """The entries of a compile_commands.json that have GPU code. None if the text is something else."""
    entries = entries_in(text, path)
    if entries is None:
        return None
    listed: dict[str, Command] = {}
    for number, entry in _outermost(entries):
        if entry.trouble and _is_hip(entry):
            raise Error(f"entry {number} of this compilation database: {entry.trouble}")
        if command := _command(entry):
            listed.setdefault(repr(command), command)
    if not listed:
        raise NoGpuCode("this compilation database compiles no HIP: no entry has hipcc, -x hip or a .hip file")
    files = dict.fromkeys(entry.file.resolve() for entry in entries)
    compiled = {command.file.resolve() for command in listed.values() if not command.refusal}
    launchers = tuple(file.name for file in files if file not in compiled and glance(file).calls_launcher)
    alone = are_programs(files)
    return [command._replace(alone=alone, unread_launchers=launchers) for command in listed.values()]


def _outermost(entries: list[Entry]) -> Iterator[tuple[int, Entry]]:
    """The numbered entries, with each run of a compiler once: Bear also records what hipcc and clang start.

    Of hipcc and the clang that it starts, clang's command is the one with all the flags.
    """

    def job(entry: Entry) -> tuple[Path, ...]:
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


def _is_hip(entry: Entry) -> bool:
    languages = _languages(entry.words)
    if languages or entry.file.suffix == ".hip":
        return "hip" in languages or not languages
    if entry.file.suffix not in (".cu", *CXX_SUFFIXES):
        return False
    if entry.by_hipcc:
        return True
    if not (entry.by_wrapper or entry.trouble):  # either may hide -x hip
        return False
    names_gpu = bool(targets_in(entry.words)) and not glance(entry.file).has_other_gpu_code
    return names_gpu or leads_to_hip(entry.file)


def _command(entry: Entry) -> Command | None:
    targets = targets_in(entry.words)
    if entry.is_inner or not _is_hip(entry):
        is_for_amd = entry.by_hipcc or re.search(r"gfx\d|amdgcn", " ".join(entry.words))
        source = glance(entry.file)
        if not is_for_amd or not (_is_hip(entry) or source.has_kernel or source.has_other_gpu_code):
            return None
        how = "only as clang's inner -cc1 command" if entry.is_inner else "with GPU code that is not HIP"
        refusal = f"the compile database lists it {how}, so it is not compiled here; open what the build makes of it"
        return Command(entry.file, entry.directory, [], targets, refusal=refusal)
    flags = RecordedFlags(entry.words, entry.directory)
    unknown = flags.unknown
    if entry.by_wrapper:
        unknown = [f"whatever {entry.compiler} adds", *unknown]
    as_clang_does = [] if entry.by_hipcc else ["-O0", KEEP_CALLS]
    removed = set(values_of(entry.words, "--no-offload-arch"))
    targets = [target for target in targets if target not in removed]
    return Command(entry.file, entry.directory, [*as_clang_does, *flags.kept], targets, tuple(dict.fromkeys(unknown)))
