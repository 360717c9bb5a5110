"""The command lines with which clang compiles a source file, as the user's own build would."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..gpus import GPUS, processor
from ..ir.scan import OWN_BOUND_MARK
from . import toolchain
from .flags import KEEP_CALLS, values_of
from .toolchain import STAND_IN, Libraries, Toolchain

DROP_CALLS = "--hipcc-no-func-supp"  # the opposite of KEEP_CALLS
INLINE_ALL = ("-mllvm", "-amdgpu-early-inline-all=true", "-mllvm", "-amdgpu-function-calls=false")
FIRST_HIP_WITH_CALLS = (6, 1)  # before it, hipcc added INLINE_ALL unasked
FIRST_HIP_WITHOUT_WAVE_MACRO = (7, 0)
WAVE_MACRO = "__AMDGCN_WAVEFRONT_SIZE"  # which clang 22 no longer defines

# Two launches must not be merged into one call, which would have no line; a dim3 must stay in integers; and the
# constants of a switch must not move into a table.
HOST_FLAGS = (
    "--cuda-host-only", "-O2", "-g0", "-gline-tables-only", "-fno-vectorize", "-fno-slp-vectorize", "-finline",
    "-mllvm", "-simplifycfg-hoist-common=false", "-mllvm", "-simplifycfg-sink-common=false",
    "-fno-jump-tables", "-S",
)  # fmt: skip

# Clang gives a kernel with no bound the same IR as one with __launch_bounds__(1024). This tells them apart.
_MARK_BOUNDS = f"-Damdgpu_flat_work_group_size(...)=amdgpu_flat_work_group_size(__VA_ARGS__),{OWN_BOUND_MARK}"
_INCLUDE = re.compile(r"(?m)^[ \t\ufeff]*#\s*include\s*(\S+)")
_PATH_FLAGS = ("-I", "-isystem", "-iquote", "-idirafter", "--rocm-path", "--hip-path")
_MOST_FLAGS_SHOWN = 6


@dataclass(frozen=True)
class Recipe:
    """What to compile, and with what."""

    code: Path | str  # a `str` is the code itself
    text: str
    language: str
    target: str
    flags: list[str]  # the user's
    tools: Toolchain
    directory: Path | None
    libraries: Libraries
    adds_header: bool = True  # HIP's header goes in unasked, unless the source clashes with it
    adds_wave_macro: bool = False  # for source that does not compile without

    def device_command(self, more_flags: Sequence[str] = ()) -> list[str]:
        """For IR with debug info."""
        output = "-S" if self.tools.clang.needs_text else "-c"
        return self._for_device(["-g"], [output, "-emit-llvm", *more_flags])

    def assembly_command(self) -> list[str]:
        """Without ldsviz's -g, which can change a kernel's registers."""
        return self._for_device([], ["-S", "-ferror-limit=0"])

    def object_command(self) -> list[str]:
        """For the bitcode that a linker takes, also without ldsviz's -g."""
        return self._for_device([], ["-c", "-emit-llvm"])

    def host_command(self, more_flags: Sequence[str] = ()) -> list[str]:
        return self._command(["-nogpulib", *self.unasked_header()], [*HOST_FLAGS, "-emit-llvm", *more_flags])

    def standard_input(self) -> bytes:
        return f'#line 1 "cell"\n{self.code}'.encode() if isinstance(self.code, str) else b""

    def summary(self) -> str:
        """The compiler, the flags that shape the code, and the headers, in a few words."""
        flags = [flag for flag in self._flags_without_paths() if not flag.startswith(("-O", "-W"))]
        if len(flags) > _MOST_FLAGS_SHOWN:
            flags = [*flags[:_MOST_FLAGS_SHOWN], "..."]
        parts = [" ".join([f"clang {self.tools.clang.version}", self._level(), *flags])]
        rocm = self.tools.rocm
        if not rocm:
            parts.append("stand-in headers")
        elif self.language == "hip":
            parts.append(f"HIP {'.'.join(map(str, rocm.hip_release))}")
        else:
            parts.append("ROCm's device libraries")
        if self.inlines_all():
            parts.append("all calls inlined")
        return ", ".join(parts)

    def inlines_all(self) -> bool:
        """Whether the hipcc of the ROCm in use would force inlining. Without a ROCm, today's counts."""
        if self.language != "hip" or self._level() == "-O0":
            return False
        chosen = [flag for flag in self.flags if flag in (KEEP_CALLS, DROP_CALLS)]
        if chosen:
            return chosen[-1] == DROP_CALLS
        return self._hip_is_before(FIRST_HIP_WITH_CALLS)

    def unasked_header(self) -> list[str]:
        if not self.adds_header:
            return []
        if self.language == "opencl":
            return [] if self.tools.rocm else ["-include", str(STAND_IN / "opencl.h")]
        # Macros ahead of the source's own #include configure ROCm's header, so that one must not come earlier.
        if self.tools.rocm and "hip/hip_runtime.h" in self.text:
            return []
        return ["-include", "hip/hip_runtime.h"]

    def may_launch(self) -> bool:
        if self.language != "hip":
            return False
        return bool(self._other_includes() or re.search("<<<|Launch", " ".join([self.text, *self.flags])))

    def _other_includes(self) -> list[str]:
        """The headers that the source asks for, besides HIP's own."""
        named = [*_INCLUDE.findall(self.text), *values_of(self.flags, "-include", "-imacros")]
        return [name for name in named if not name.startswith(("<hip/", '"hip/'))]

    def _hip_is_before(self, release: tuple[int, int]) -> bool:
        return self.tools.rocm is not None and self.tools.rocm.hip_release < release

    def _default_level(self) -> str:
        return "-O3" if self.language == "hip" else "-O2"

    def _level(self) -> str:
        return next((flag for flag in reversed(self.flags) if flag.startswith("-O")), self._default_level())

    def _flags_without_paths(self) -> list[str]:
        pairs = zip(["", *self.flags], self.flags, strict=False)
        kept = [flag for previous, flag in pairs if previous not in _PATH_FLAGS and not flag.startswith(_PATH_FLAGS)]
        return [flag for flag in kept if flag not in (KEEP_CALLS, DROP_CALLS)]

    def _for_device(self, defaults: Sequence[str], overrides: Sequence[str]) -> list[str]:
        if self.language == "opencl":
            return self._command([*defaults, *self.libraries.flags, *self.unasked_header()], overrides)
        fences = toolchain.fence_flags(self.tools.rocm, self.tools.clang)
        inlining = INLINE_ALL if self.inlines_all() else ()
        defaults = [*defaults, *self.libraries.flags, *fences, *self.unasked_header(), *inlining, _MARK_BOUNDS]
        return self._command(defaults, ["--cuda-device-only", "--no-gpu-bundle-output", *overrides])

    def _command(self, defaults: Sequence[str], overrides: Sequence[str]) -> list[str]:
        """The user's flags come after the defaults, and before what must hold."""
        clang = self.tools.clang
        command = [*clang.command, "-fdebug-compilation-dir=.", "-w", "-ferror-limit=1", self._default_level()]
        if self.directory and self.directory.is_dir():
            command += ["-working-directory", str(self.directory.absolute())]
        if self.language == "opencl":
            command += ["-x", "cl", "-cl-std=CL2.0", "--target=amdgcn-amd-amdhsa", f"-mcpu={self.target}"]
        else:
            command += self._hip_flags()
        command += [*clang.standard_headers(self.language), *defaults]
        command += [flag for flag in self.flags if flag not in (KEEP_CALLS, DROP_CALLS)]
        file = "-" if isinstance(self.code, str) else str(self.code.absolute())
        return [*command, *overrides, "-fno-color-diagnostics", "-o", "-", file]

    def _hip_flags(self) -> list[str]:
        flags = ["-x", "hip", f"--offload-arch={self.target}", "-std=c++17", "-Wno-register"]
        # Clang puts this number in the names of static kernels. Left to itself, it derives one from all its flags.
        identity = self.code if isinstance(self.code, str) else self.code.absolute()
        flags += [f"-cuid={hashlib.sha256(str(identity).encode(errors='replace')).hexdigest()[:16]}"]
        if self.adds_wave_macro or self._hip_is_before(FIRST_HIP_WITHOUT_WAVE_MACRO):
            flags += [f"-D{WAVE_MACRO}={self._wave_size()}"]
        if self.tools.rocm:
            return flags + toolchain.header_flags(self.tools.rocm, self.tools.clang)
        # Told of a HIP this old, clang adds none of its own wrappers, whatever ROCm is installed.
        flags += ["-nogpuinc", "--hip-version=3.5.0", "-isystem", str(STAND_IN)]
        flags += [f"-DLDSVIZ_WAVE_SIZE={self._wave_size()}"]
        uses_library = self._other_includes() or re.search(r"\bstd\b", self.text)
        return [*flags, "-DLDSVIZ_STANDARD_LIBRARY"] if uses_library else flags

    def _wave_size(self) -> int:
        gpu = GPUS.get(processor(self.target))
        return gpu.wave_size if gpu and "-mwavefrontsize64" not in self.flags else 64
