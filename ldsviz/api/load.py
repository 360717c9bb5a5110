"""The ways to get a program: from files, from text, or from the bundled examples."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..inputs.reader import Reader
from ..support.errors import Error, choose
from ..support.limits import DEFAULT_LIMITS, Limits
from .program import Program

PathLike = str | os.PathLike[str]
LOAD_ARGUMENTS = ("clang", "flags", "optimize", "limits", "rocm")  # besides `target`, which a launch has too


def load(
    *paths: PathLike | Iterable[PathLike],
    target: str | None = None,
    clang: PathLike | None = None,
    flags: str | Sequence[str] = (),
    optimize: bool = False,
    limits: Limits = DEFAULT_LIMITS,
    rocm: PathLike | None = None,
) -> Program:
    """Read IR, bitcode, HIP or OpenCL source, a bundle or a code object. Several files are linked.

    `target` picks a GPU from a bundle, or compiles source for it. `clang`, `flags` and `rocm` apply to source;
    `rocm="none"` asks for the stand-in headers. `optimize` runs LLVM's -O2 first.
    """
    files = [
        file
        for path in paths
        for file in (path if isinstance(path, Iterable) and not isinstance(path, str) else [path])
    ]
    if not files or not all(isinstance(file, str | os.PathLike) for file in files):
        raise Error("load takes one or more paths; for IR or source in a string, use parse")
    reader = Reader(target, clang, flags, optimize, limits, rocm, linking=len(files) > 1)
    for file in files:
        reader.add_file(file)
    given = {"target": target, "clang": clang and os.fspath(clang), "flags": flags, "optimize": optimize}
    given["rocm"] = rocm and os.fspath(rocm)
    arguments = [*(repr(os.fspath(file)) for file in files), *(f"{k}={v!r}" for k, v in given.items() if v)]
    return Program(reader.module(), f"ldsviz.load({', '.join(arguments)})")


def parse(
    text: str | bytes,
    *,
    name: str = "the text",
    target: str | None = None,
    clang: PathLike | None = None,
    flags: str | Sequence[str] = (),
    optimize: bool = False,
    limits: Limits = DEFAULT_LIMITS,
    rocm: PathLike | None = None,
) -> Program:
    """Like `load`, for a file's content. `name` stands for it in messages."""
    if not isinstance(text, str | bytes):
        raise Error("parse takes a string or bytes; for a path, use load")
    reader = Reader(target, clang, flags, optimize, limits, rocm)
    reader.add(name, text.encode(errors="replace") if isinstance(text, str) else text)
    return Program(reader.module())


def examples() -> list[str]:
    return sorted(path.stem for path in folder("data").glob("*.ll"))


def example(name: str) -> Program:
    choose("example", name, examples())
    return Program(parse((folder("data") / f"{name}.ll").read_bytes(), name=name).module, f"ldsviz.example({name!r})")


def example_path(name: str = "") -> Path:
    """A bundled file, such as `imaging.hip`, or without a name their folder."""
    if name:
        choose("example file", name, sorted(path.name for path in folder("data").iterdir()))
    return folder("data") / name


def folder(name: str) -> Path:
    """`data` or `notebooks`: inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / name if (package / name).is_dir() else package.with_name(name)
