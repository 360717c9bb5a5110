"""A log of the files that clang reads, so that no output replaces one of them.

Each clang adds its own headers to it, even one that fails or runs in another process.
"""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from ..llvm.process import scratch_folder

_LOG = "CC_PRINT_HEADERS_FILE"
_folders: ContextVar[Collection[Path]] = ContextVar("the folders that clang may run in", default=())


@contextmanager
def kept(folders: Collection[Path]) -> Iterator[None]:
    """Keep a log during the block. Clang names files from the folder that it runs in, which is one of `folders`."""
    with scratch_folder() as scratch, _environment({"CC_PRINT_HEADERS": "1", _LOG: f"{scratch}/headers"}):
        token = _folders.set(folders)
        try:
            yield
        finally:
            _folders.reset(token)


def add(files: Iterable[Path]) -> None:
    """For files that clang reads and does not log, as with #embed."""
    if _LOG in os.environ:
        with open(os.environ[_LOG], "ab") as log:
            log.write(b"".join(os.fsencode(file).replace(b"\\", b"\\\\") + b"\n" for file in files))


def files() -> Iterator[Path]:
    """Those read so far, each of which is spelled as in a C string."""
    folders = _folders.get()
    if folders and os.path.isfile(os.environ[_LOG]):
        for line in set(Path(os.environ[_LOG]).read_bytes().splitlines()):
            name = os.fsdecode(re.sub(rb"\\(.)", rb"\1", line))
            yield from {folder / name for folder in folders}


@contextmanager
def _environment(variables: dict[str, str]) -> Iterator[None]:
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            del os.environ[name]
        os.environ.update(before)
