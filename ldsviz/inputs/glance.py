"""What the text of a source file suggests. It tells which files to compile, and how, before any is."""

import os
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

HEAD_BYTES = 2**22  # of a file, in which to look
CXX_SUFFIXES = (".cpp", ".cc", ".cxx", ".c++", ".C")

_COMMENT_OR_STRING = re.compile(r'//.*|/\*(?s:.*?)(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"?')
_OWN_HEADER = re.compile(r'(?m)^[ \t\ufeff]*#[ \t]*include[ \t]*"([^"\n]+)"')
_CONDITION_OR_MAIN = re.compile(r"(?m)^[ \t\ufeff]*#[ \t]*(if|endif)|\b(?:int|auto)\s+(main)\s*\(")


class Glance(NamedTuple):
    has_kernel: bool
    has_chevrons: bool  # as in k<<<1, 64>>>()
    calls_launcher: bool  # of HIP's runtime, as code for any compiler can
    has_other_gpu_code: bool  # OpenMP or OpenCL
    is_program: bool  # it has a `main`, whatever the macros
    headers: tuple[Path, ...]  # that it includes in quotes, as they would be found beside it

    @property
    def is_hip(self) -> bool:
        return self.has_kernel or self.has_chevrons or self.calls_launcher


def glance(file: Path) -> Glance:
    """A file that cannot be read suggests nothing."""
    try:
        return _glance(file.absolute(), file.stat().st_ctime_ns) if file.is_file() else _of_text("", file)
    except (OSError, ValueError):
        return _of_text("", file)


def leads_to_hip(file: Path) -> bool:
    """Whether there is a kernel or a launch in a file, or in the headers that lie where it names them."""
    pending = [file]
    seen = {file}
    while pending:
        found = glance(pending.pop())
        if found.is_hip:
            return True
        pending += set(found.headers) - seen
        seen.update(found.headers)
    return False


def are_programs(files: Iterable[Path]) -> bool:
    """Whether each has a `main`, so that none can call into another."""
    return all(glance(file).is_program for file in files)


@lru_cache(maxsize=4096)  # many files include the same headers
def _glance(file: Path, changed_at: int) -> Glance:
    with file.open("rb") as stream:
        return _of_text(stream.read(HEAD_BYTES).decode(errors="replace"), file)


def _of_text(text: str, file: Path) -> Glance:
    code = _COMMENT_OR_STRING.sub(" ", text)
    return Glance(
        has_kernel=bool(re.search(r"\b__global__\b", code)),
        has_chevrons=bool(re.search(r"<<<[^<]", code)),
        calls_launcher=bool(re.search(r"\bhip(\w*Launch\w*Kernel|GraphAddKernelNode)", code)),
        has_other_gpu_code=bool(re.search(r"\bomp\s+target\b|\b(__)?kernel\s+void\b", code)),
        is_program=_always_has_main(code),
        headers=tuple(Path(os.path.normpath(file.parent / name)) for name in _OWN_HEADER.findall(text)),
    )


def _always_has_main(code: str) -> bool:
    open_conditions = 0
    for directive, main in _CONDITION_OR_MAIN.findall(code):
        if main and not open_conditions:
            return True
        open_conditions += {"if": 1, "endif": -1}.get(directive, 0)
    return False
