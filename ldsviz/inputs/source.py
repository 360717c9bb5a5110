"""HIP and OpenCL source through clang."""

import hashlib
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..gpus import GPUS, processor
from ..llvm.process import CutShort, Failure, run, scratch_folder, workers
from ..model import LaunchSite, Source
from ..support.errors import Error
from ..support.limits import DEFAULT_LIMITS, Limits
from ..support.notes import Caveat, Note
from . import toolchain
from .flags import KEEP_CALLS, values_of, without_gpus
from .launches import launches
from .toolchain import INSTALL_ROCM, STAND_IN, PathLike, Toolchain

INLINE_ALL = ("-mllvm", "-amdgpu-early-inline-all=true", "-mllvm", "-amdgpu-function-calls=false")
# Two launches must not be merged into one call, which would have no line; and a dim3 must stay in integers.
HOST_FLAGS = (
    "--cuda-host-only", "-O2", "-g0", "-gline-tables-only", "-fno-vectorize", "-fno-slp-vectorize", "-finline",
    "-mllvm", "-simplifycfg-hoist-common=false", "-mllvm", "-simplifycfg-sink-common=false", "-S",
)  # fmt: skip

_INCLUDE = re.compile(r"(?m)^[ \t\ufeff]*#\s*include\s*(\S+)")
_CLASH = re.compile(
    r"redefinition|redeclar|conflicting types|cannot (be )?overload|ambiguous|declaration of .* follows"
)
_UNKNOWN_NAME = re.compile(r"(?:identifier|type name|member named|template named|function for call to) '([^']*)'")


class Unit(NamedTuple):
    """One compiled source file."""

    source: Source
    launches: dict[str, tuple[LaunchSite, ...]]
    notes: tuple[Note, ...]
    backend_flags: tuple[str, ...]  # each value of -mllvm
    rough_registers: bool

    @property
    def content(self) -> bytes:
        return self.source.bitcode


def language(text: str) -> str | None:
    code = re.sub(r"//[^\n]*", "", text)
    if re.search(r"\b__(?:global|device|shared)__\b", code):
        return "hip"
    if re.search(r"\b(?:__)?kernel\s+(?:void|__attribute__)", code):
        return "opencl"
    if "#pragma omp" in code:
        raise Error("this is OpenMP source. Open its device IR: clang -fopenmp --offload-device-only -S -emit-llvm")
    return "hip" if re.search(r"(?m)^\s*#\s*include\b", code) else None


def _rocm_hints(flags: Sequence[str], directory: Path) -> list[Path]:
    """The prefixes that the flags name, or whose headers they include."""
    roots = [directory / root for root in values_of(flags, "--rocm-path", "--hip-path")]
    folders = [*values_of(flags, "-I", "-isystem"), *(flag[2:] for flag in flags if flag.startswith("-I"))]
    return roots + [(directory / folder).parent for folder in folders if Path(folder).name == "include"]


def compile(
    code: Path | str,
    language: str,
    target: str,
    *,
    flags: Sequence[str] = (),
    clang: PathLike | None = None,
    rocm: PathLike | None = None,
    limits: Limits = DEFAULT_LIMITS,
    directory: Path | None = None,
) -> Unit:
    """A `str` is the code itself. Paths in `flags` count from `directory`, or else from the current one."""
    tools = toolchain.find(language, target, clang, rocm, _rocm_hints(flags, directory or Path()))
    target = tools.clang.name_of(target) or target
    text = code if isinstance(code, str) else code.read_text(encoding="utf-8", errors="replace")
    job = _Job(code, text, language, target, without_gpus(flags), tools, limits, directory)
    with scratch_folder() as scratch:
        libraries, borrowed_gpu = toolchain.library_flags(tools.rocm, target, Path(scratch))
        content, launched, notes = job.compile(libraries)
    if not content.startswith(b"BC\xc0\xde"):
        raise Error("clang wrote no bitcode; check the flags")
    caveat = job.caveat(content, borrowed_gpu)
    if caveat:
        notes = (Note(Caveat.REGISTERS, caveat), *notes)
    source = Source(
        path=None if isinstance(code, str) else code.absolute(),
        text=text,
        language=language,
        target=target,
        flags=tuple(job.flags),
        clang=os.fspath(clang) if clang else None,
        rocm=os.fspath(rocm) if rocm else None,
        directory=directory or Path.cwd(),
        release=tools.clang.version,
        command=job.last_command,
        bitcode=content,
    )
    return Unit(source, launched, notes, tuple(values_of(flags, "-mllvm")), rough_registers=bool(caveat))


@dataclass
class _Job:
    code: Path | str
    text: str
    language: str
    target: str
    flags: list[str]
    tools: Toolchain
    limits: Limits
    directory: Path | None
    last_command: tuple[str, ...] = ()  # for the device code

    def compile(self, libraries: list[str]) -> tuple[bytes, dict[str, tuple[LaunchSite, ...]], tuple[Note, ...]]:
        """HIP's header goes in unasked. If the source has definitions of its own that clash, it is left out."""
        header = self.unasked_header()
        try:
            return self.both_sides(libraries, header)
        except Failure as failure:
            if not header or not self.clashes(failure):
                raise self.explain(failure) from None
        try:
            return self.both_sides(libraries, [])
        except Failure as failure:
            raise self.explain(failure) from None

    def unasked_header(self) -> list[str]:
        if self.language == "opencl":
            return [] if self.tools.rocm else ["-include", str(STAND_IN / "opencl.h")]
        # Macros ahead of the source's own #include configure ROCm's header, so that one must not come earlier.
        if self.tools.rocm and "hip/hip_runtime.h" in self.text:
            return []
        return ["-include", "hip/hip_runtime.h"]

    def clashes(self, failure: Failure) -> bool:
        in_header = "include/hip/" in str(failure).partition("error:")[0].replace("\\", "/")
        if self.language == "opencl":
            return str(STAND_IN) in failure.raw
        return in_header or bool(_CLASH.search(failure.raw.partition("\n")[0]) and "include/hip/" in failure.raw)

    def both_sides(
        self, libraries: list[str], header: list[str]
    ) -> tuple[bytes, dict[str, tuple[LaunchSite, ...]], tuple[Note, ...]]:
        device = self.device_command(libraries, header)
        self.last_command = tuple(device)
        if not self.may_launch():
            return self.run(device), {}, ()
        with workers(1) as pool:
            host = pool.submit(self.run, self.command(["-nogpulib", *header], HOST_FLAGS))
            content = self.run(device)
            try:
                return content, launches(host.result().decode(errors="replace")), ()
            except Failure as failure:
                text = f"No launch was read, because clang failed on the host code: {_said(failure)}"
                return content, {}, (Note(Caveat.LAUNCH, text),)

    def run(self, command: list[str]) -> bytes:
        given = f'#line 1 "cell"\n{self.code}'.encode() if isinstance(self.code, str) else b""
        try:
            return run(command, given, self.limits, "running clang")
        except OSError as error:
            raise Error(f"cannot run {command[0]}: {error.strerror}") from None

    def other_includes(self) -> list[str]:
        """The headers that the source asks for, besides HIP's own."""
        named = [*_INCLUDE.findall(self.text), *values_of(self.flags, "-include", "-imacros")]
        return [name for name in named if not name.startswith(("<hip/", '"hip/'))]

    def may_launch(self) -> bool:
        if self.language != "hip":
            return False
        return bool(self.other_includes() or re.search("<<<|Launch", " ".join([self.text, *self.flags])))

    def device_command(self, libraries: list[str], header: list[str]) -> list[str]:
        if self.language == "opencl":
            return self.command([*libraries, *header], ["-c"])
        levels = [flag for flag in self.flags if flag.startswith("-O")]
        keeps_calls = KEEP_CALLS in self.flags or levels[-1:] == ["-O0"]
        inlining = () if keeps_calls else INLINE_ALL
        fences = toolchain.fence_flags(self.tools.rocm, self.tools.clang)
        defaults = [*libraries, *fences, *header, *inlining]
        return self.command(defaults, ["--cuda-device-only", "--no-gpu-bundle-output", "-c"])

    def command(self, defaults: Sequence[str], overrides: Sequence[str]) -> list[str]:
        """The user's flags come after the defaults, and before what must hold."""
        clang = self.tools.clang
        command = [*clang.command, "-g", "-fdebug-compilation-dir=.", "-w", "-ferror-limit=1"]
        if self.directory and self.directory.is_dir():
            command += ["-working-directory", str(self.directory.absolute())]
        if self.language == "opencl":
            command += ["-x", "cl", "-cl-std=CL2.0", "--target=amdgcn-amd-amdhsa", f"-mcpu={self.target}", "-O2"]
        else:
            command += self.hip_flags()
        command += [*clang.standard_headers(self.language), *defaults]
        command += [flag for flag in self.flags if flag != KEEP_CALLS]
        file = "-" if isinstance(self.code, str) else str(self.code.absolute())
        return [*command, *overrides, "-fno-color-diagnostics", "-emit-llvm", "-o", "-", file]

    def hip_flags(self) -> list[str]:
        flags = ["-x", "hip", f"--offload-arch={self.target}", "-O3", "-std=c++17", "-Wno-register"]
        # Clang puts this number in the names of static kernels. Left to itself, it derives one from all its flags.
        identity = self.code if isinstance(self.code, str) else self.code.absolute()
        flags += [f"-cuid={hashlib.sha256(str(identity).encode(errors='replace')).hexdigest()[:16]}"]
        # Clang 22 no longer defines the macro that ROCm up to 6, and the stand-in, take warpSize from.
        gpu = GPUS.get(processor(self.target))
        wave_size = gpu.wave_size if gpu and "-mwavefrontsize64" not in self.flags else 64
        flags += [f"-D__AMDGCN_WAVEFRONT_SIZE={wave_size}"]
        if self.tools.rocm:
            return flags + toolchain.header_flags(self.tools.rocm, self.tools.clang)
        # Told of a HIP this old, clang adds none of its own wrappers, whatever ROCm is installed.
        flags += ["-nogpuinc", "--hip-version=3.5.0", "-isystem", str(STAND_IN)]
        uses_library = self.other_includes() or re.search(r"\bstd\b", self.text)
        return [*flags, "-DLDSVIZ_STANDARD_LIBRARY"] if uses_library else flags

    def caveat(self, content: bytes, borrowed_gpu: str | None) -> str | None:
        """Why registers measured on this code would not be those of a real build."""
        rocm = self.tools.rocm
        unreliable = "so measured registers are unreliable"
        if rocm and not rocm.libraries:
            return f"The ROCm in {rocm.root} has no device libraries, {unreliable}. To get them: {INSTALL_ROCM}"
        if rocm and borrowed_gpu:
            linked = f"Its libraries for {borrowed_gpu} were linked"
            return f"The ROCm in {rocm.root} predates {self.target}. {linked}, {unreliable}."
        if rocm:
            return None
        if self.language == "hip":
            return f"Compiled with ldsviz's stand-in for ROCm's headers, {unreliable}. {self.how_to_get_rocm()}"
        calls_built_ins = re.search(rb"_Z\d+[a-z]", content)  # only they have mangled names
        if calls_built_ins:
            return f"OpenCL's built-in functions were left unlinked, {unreliable}. {self.how_to_get_rocm()}"
        return None

    def how_to_get_rocm(self) -> str:
        if self.tools.passed_over:
            return f"ROCm was not used: {self.tools.passed_over}"
        return f"For ROCm's own, name it with --rocm, or: {INSTALL_ROCM}"

    def explain(self, failure: Failure) -> Error:
        """Clang's first error, and what may cure it."""
        if isinstance(failure, CutShort):
            return Error(str(failure))
        said = _said(failure)
        advice = self.advice(said.partition("\n")[0])
        return Error(f"clang could not compile it: {said}\n{advice}".rstrip())

    def advice(self, error: str) -> str:
        rocm, clang = self.tools.rocm, self.tools.clang
        place = error.partition("error:")[0]
        missing_file = re.search(r"'([^']*)' file not found", error)
        unknown = _UNKNOWN_NAME.search(error)
        if rocm and ("/include/hip/" in place or "__clang_hip" in place or "device librar" in error):
            return (
                f"The ROCm in {rocm.root} may not suit clang {clang.version}. Name its own compiler with --clang, or "
                "use the stand-in headers with --rocm none."
            )
        if not rocm and self.language == "hip":
            lacks_file = missing_file and missing_file[1].startswith(("hip", "roc", "thrust"))
            is_typo = "did you mean '__" in error
            lacks_name = unknown and not is_typo and re.match(r"hip|HIP_|__|atomic|make_|tex|surf", unknown[1])
            if lacks_file or lacks_name or str(STAND_IN) in place:
                return f"ldsviz's stand-in for ROCm's headers was used, and may lack this. {self.how_to_get_rocm()}"
        if missing_file or (unknown and unknown[1].isupper()):
            return "Give include paths and macros with flags= or --clang-flags."
        return ""


def _said(failure: Failure) -> str:
    """Clang's first error, without its count of errors."""
    lines = str(failure).split("\n")
    return "\n".join(line for line in lines if not re.search(r"too many errors|\d errors? generated", line))
