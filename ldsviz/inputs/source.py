"""HIP and OpenCL source, through the user's clang."""

import os
import re
import shutil
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import Error
from ..kernels import Launch
from ..limits import DEFAULT_LIMITS, Limits
from ..llvm.process import Failure, run

INCLUDE = Path(__file__).with_name("include")
OLDEST, NEWEST = 15, 22  # LLVM 22 cannot read what a later clang writes


def language(text: str) -> str | None:
    code = re.sub(r"//[^\n]*", "", text)
    if re.search(r"\b__(?:global|device|shared)__\b", code):
        return "hip"
    if re.search(r"\b(?:__)?kernel\s+(?:void|__attribute__)", code):
        return "opencl"
    if "#pragma omp" in code:
        raise Error("this is OpenMP source. Open its device IR: clang -fopenmp --offload-device-only -S -emit-llvm")
    return "hip" if re.search(r"(?m)^\s*#\s*include\b", code) else None


@cache
def _newest_clang(search_path: str) -> str | None:
    found = []
    paths = (path for folder in search_path.split(os.pathsep) for path in Path(folder).glob("*clang*"))
    for path in dict.fromkeys(p for p in paths if re.fullmatch(r"(amd)?clang(-\d+)?(\.exe)?", p.name)):
        try:
            version = re.search(
                rb"clang version (\d+)", run([str(path), "--version"], b"", Limits(seconds=20), "clang")
            )
            targets = run([str(path), "--print-targets"], b"", Limits(seconds=20), "clang")
            if version and OLDEST <= int(version[1]) <= NEWEST and b"amdgcn" in targets:
                found.append((int(version[1]), str(path)))
        except (Failure, OSError):
            continue
    return max(found, key=lambda pair: pair[0])[1] if found else None


def find_clang(named: str | os.PathLike[str] | None) -> str:
    path = shutil.which(named) if named else _newest_clang(os.environ.get("PATH", ""))
    if not path:
        missing = (
            f"cannot run the clang {os.fspath(named)!r}"
            if named
            else "this is source code, and PATH has no clang for it"
        )
        raise Error(
            f"{missing}. Install clang {OLDEST} to {NEWEST} with the AMDGPU target (apt install clang-22, or "
            "conda install -c conda-forge clang=22), or name one with clang= or --clang."
        )
    return path


def _has_rocm(flags: Sequence[str]) -> bool:
    roots = [os.environ.get("ROCM_PATH", "/opt/rocm"), "/usr"]
    named = any(flag.startswith(("--rocm-path", "--hip-path")) for flag in flags)
    return named or any(Path(root, "include/hip/hip_runtime.h").exists() for root in roots)


def _bitcode(source: Path | str, kind: str, target: str, flags: Sequence[str], clang: str, limits: Limits) -> bytes:
    """Bitcode, optimised and with debug info unless `flags` say otherwise. A `str` is the code itself."""
    if kind == "opencl":
        options = ["-x", "cl", "-cl-std=CL2.0", "--target=amdgcn-amd-amdhsa", f"-mcpu={target}", "-nogpulib"]
        attempts: list[list[str]] = [["-include", str(INCLUDE / "opencl.h")], []]
    else:
        options = ["-x", "hip", f"--offload-arch={target}", "--cuda-device-only"]
        ours = ["-nogpuinc", "-nogpulib", "-idirafter", str(INCLUDE)]
        # Our header goes in unasked, as ROCm's does, unless the source brings definitions of its own.
        attempts = [[]] if _has_rocm(flags) else [[*ours, "-include", "hip/hip_runtime.h"], ours]
    code = f'#line 1 "cell"\n{source}'.encode() if isinstance(source, str) else b""
    failures = []
    for extra in attempts:
        command = [clang, *options, "-O2", "-g", "-fdebug-compilation-dir=.", "-w", *extra, *flags, "-c", "-emit-llvm"]
        try:
            return run(
                [*command, "-o", "-", "-" if code else str(Path(source).absolute())], code, limits, "running clang"
            )
        except OSError as error:
            raise Error(f"cannot run {clang}: {error.strerror}") from None
        except Failure as failure:
            failures.append(failure)
            if str(INCLUDE) not in failure.raw:
                break
    raise Error(
        f"clang could not compile it: {failures[-1]}\nGive include paths and macros with flags= or --clang-flags."
    )


class Unit(NamedTuple):
    """One compiled source file."""

    content: bytes
    launches: dict[str, tuple[Launch, ...]]
    warnings: tuple[str, ...]
    backend_flags: tuple[str, ...]
    rough_registers: bool


class Command(NamedTuple):
    """How a build compiles one HIP file."""

    file: Path
    directory: Path
    flags: list[str]
    targets: list[str]


def compile(
    code: Path | str,
    language: str,
    target: str,
    *positional: Any,
    flags: Sequence[str] = (),
    clang: str | os.PathLike[str] | None = None,
    rocm: str | os.PathLike[str] | None = None,
    limits: Limits = DEFAULT_LIMITS,
    directory: Path | None = None,
) -> Any:
    if positional:
        return _bitcode(code, language, target, *positional)
    return Unit(_bitcode(code, language, target, flags, find_clang(clang), limits), {}, (), (), False)


def target_in(flags: Sequence[str]) -> str | None:
    return next((flag.partition("=")[2] for flag in flags if flag.startswith("--offload-arch=")), None)


def commands(text: str, path: Path | None) -> list[Command] | None:
    return None
