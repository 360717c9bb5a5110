"""Results go to standard output or a file, and messages to standard error."""

import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from ..errors import Error


def warn(messages: Iterable[str]) -> None:
    for message in messages:
        print(f"ldsviz: warning: {message}", file=sys.stderr)


def write(content: str | bytes, output: str | None, inputs: Iterable[str]) -> None:
    """A file is replaced only once its new content is whole, and an input never is."""
    data = content if isinstance(content, bytes) else (content.rstrip("\n") + "\n").encode(errors="backslashreplace")
    if output in (None, "-"):
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
        return
    path = Path(output or "")
    try:
        if path.exists() and any(Path(name).exists() and path.samefile(name) for name in inputs):
            raise Error(f"{output}: this is an input file; choose another output")
        if path.exists() and not path.is_file():  # a device or a pipe
            path.write_bytes(data)
            return
        path = path.resolve()
        draft = path.with_name(f".{path.name}.{os.getpid()}")
        try:
            draft.write_bytes(data)
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Error(f"{output}: cannot write it: {error.strerror}") from None
