"""The files that a survey finds under the paths that it is given."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..api.load import PathLike
from ..inputs import database, entries, kinds, triton
from ..inputs.glance import CXX_SUFFIXES, glance, leads_to_hip
from ..support.errors import Error
from ..support.limits import DEFAULT_LIMITS

GPU_SUFFIXES = (".hip", ".cu", ".cl")
# These keep earlier versions or other projects. Any other hidden folder may be part of the build, as libtool's is.
NOT_OF_THE_BUILD = {".git", ".hg", ".svn", ".jj", ".ccache", ".cache", ".ipynb_checkpoints", ".venv", ".tox"}


class Folder(NamedTuple):
    """What is under a folder, at any depth."""

    outputs: list[str]  # what builds leave, and the folders that cannot be listed
    sources: list[str]
    databases: list[str]
    links: list[str]  # to folders outside it, which are not followed

    def without_output(self, sources: list[str], with_kernels: Collection[str]) -> list[str]:
        """Those that no output is named after, as scan.hip.o, scan-gfx942.s and libfoo_la-scan.o are after scan.hip.

        For a source with a kernel, that output must be among those `with_kernels`, and its namesakes need their own.
        """
        stems = {output: _stems_in(Path(output).name) for output in self.outputs}
        built = set().union(*stems.values())
        spare = Counter(stem for output, own in stems.items() if output in with_kernels for stem in own)
        needing_kernels = {source for source in sources if glance(Path(source)).has_kernel}
        spare.subtract(Path(source).stem for source in needing_kernels)
        return [
            source
            for source in sources
            if Path(source).stem not in built or (source in needing_kernels and spare[Path(source).stem] < 0)
        ]


def _stems_in(name: str) -> set[str]:
    """Each part that starts with the name or after a dash, and ends with it or before a dash or a dot."""
    starts = [0, *(dash.end() for dash in re.finditer("-", name))]
    ends = [mark.start() for mark in re.finditer(r"[.-]|$", name)]
    return {name[start:end] for start in starts for end in ends if start < end}


def given_paths(paths: PathLike | Iterable[PathLike]) -> list[str]:
    several = list(paths) if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
    for path in several:
        if not isinstance(path, str | os.PathLike):
            raise Error(f"survey takes paths of files and folders, not {path!r}")
    return [os.fspath(path) for path in several]


def folder_at(path: str) -> Folder | None:
    top = os.path.expanduser(path)
    if not os.path.isdir(top):
        return None
    failures: list[OSError] = []
    files: list[Path] = []
    links: list[Path] = []
    for folder, subfolders, names in os.walk(top, onerror=failures.append):
        subfolders[:] = [name for name in subfolders if name not in NOT_OF_THE_BUILD]
        files += [Path(folder, name) for name in names if not name.startswith(".")]
        links += filter(Path.is_symlink, (Path(folder, name) for name in subfolders))
    sources = set(filter(is_source, files))
    outputs = [file for file in files if file not in sources and _is_output(file)]
    outputs += [Path(failure.filename) for failure in failures]
    databases = {os.path.realpath(file): file for file in files if file.name == entries.NAME}
    leading_out = [link for link in links if not link.resolve().is_relative_to(Path(top).resolve())]
    return Folder(*(list(map(str, sorted(found))) for found in (outputs, sources, databases.values(), leading_out)))


def is_source(path: Path) -> bool:
    if "CMakeFiles" in path.parts:  # CMake tries its compilers out there
        return False
    if path.suffix in CXX_SUFFIXES:
        return leads_to_hip(path)
    return path.suffix in GPU_SUFFIXES


def _is_output(path: Path) -> bool:
    if not os.path.isfile(path):
        is_broken_link = not os.path.exists(path)
        return is_broken_link and path.suffix in kinds.BUILT_SUFFIXES
    return kinds.is_build_output(path)


def is_superseded(file: str, named: list[str]) -> bool:
    """A Triton cache keeps each kernel as IR, as assembly and as a binary, and the last of them will do."""
    path = Path(file)
    if path.suffix not in triton.STAGES or file in named:
        return False
    later = triton.STAGES[: triton.STAGES.index(path.suffix)]
    return any(os.path.isfile(path.with_suffix(suffix)) for suffix in later)


def database_text(path: Path) -> str:
    return kinds.read(path, DEFAULT_LIMITS).decode("utf-8-sig", errors="replace")


def sources_in(databases: Iterable[str]) -> set[str]:
    """The real paths of the sources that some compile databases have compiled."""
    listed: set[str] = set()
    for path in map(Path, databases):
        with suppress(Error):  # it is reported when the file is opened
            commands = database.commands(database_text(path), path) or ()
            listed.update(os.path.realpath(command.file) for command in commands)
    return listed


def inputs_of(paths: list[str]) -> Iterator[Path]:
    """The files that some paths lead to, except headers; and the folders that a database runs clang in."""
    for given in paths:
        folder = folder_at(given)
        for file in [*folder.outputs, *folder.sources, *folder.databases] if folder else [given]:
            path = Path(os.path.expanduser(file))
            yield path
            if not os.path.isfile(path):
                continue
            with suppress(Error):  # it is reported when the file is opened
                if triton.record_beside(path):
                    yield path.with_suffix(".json")
                if path.suffix == ".json":
                    yield from entries.files_of(database_text(path), path)
