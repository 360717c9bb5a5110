"""The files that a survey finds under the paths that it is given."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from ..api.load import PathLike
from ..inputs import database, kinds, triton
from ..support.errors import Error
from ..support.limits import DEFAULT_LIMITS


def given_paths(paths: PathLike | Iterable[PathLike]) -> list[str]:
    several = list(paths) if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
    for path in several:
        if not isinstance(path, str | os.PathLike):
            raise Error(f"survey takes paths of files and folders, not {path!r}")
    return [os.fspath(path) for path in several]


def files_under(paths: list[str]) -> Iterator[str]:
    for path in paths:
        folder = os.path.expanduser(path)
        if os.path.isdir(folder):
            yield from map(str, sorted(_walk(folder)))
        else:
            yield path


def _walk(top: str) -> Iterator[Path]:
    """The build outputs under a folder, and the folders that cannot be listed. Links to folders are not followed."""
    failures: list[OSError] = []
    for folder, subfolders, names in os.walk(top, onerror=failures.append):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        paths = [Path(folder, name) for name in names if not name.startswith(".")]
        yield from (path for path in paths if _is_wanted(path))
    yield from (Path(failure.filename) for failure in failures)


def _is_wanted(path: Path) -> bool:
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


def inputs_of(paths: list[str]) -> Iterator[Path]:
    """The files that opening some paths leads to, except the headers that source includes."""
    for file in files_under(paths):
        path = Path(os.path.expanduser(file))
        yield path
        if not os.path.isfile(path):
            continue
        with suppress(Error):  # it is reported when the file is opened
            if triton.record_beside(path):
                yield path.with_suffix(".json")
            if path.suffix == ".json":
                text = kinds.read(path, DEFAULT_LIMITS).decode("utf-8-sig", errors="replace")
                yield from (command.file for command in database.commands(text, path) or ())
