"""Find a clang and a ROCm that suit each other and the GPU, and give the flags that make them work together."""

import difflib
import importlib.util
import os
import re
import shutil
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..gpus import GPUS, in_llvm_22, llvm_name, processor
from ..llvm.backend import BUILT_IN
from ..llvm.process import Failure
from ..support.errors import Error

STAND_IN = Path(__file__).with_name("include")
OLDEST = 15
FIRST_WITH_TODAYS_TEXT = 19  # earlier releases print constants that LLVM 22 reads only as bitcode
INSTALLED_ROCM = ("/opt/rocm", "/usr")
ROCM_WHEELS = ("_rocm_sdk_devel", "_rocm_sdk_core")  # the packages of `pip install rocm`, each a prefix
INSTALL_ROCM = "apt install hipcc libamdhip64-dev rocm-device-libs"

# Under a ROCm's prefix: AMD's own layouts, then Debian's and Fedora's.
_LIBRARY_FOLDERS = (
    "amdgcn/bitcode",
    "lib/llvm/lib/clang/*/lib/amdgcn/bitcode",
    "lib/llvm/amdgcn/bitcode",
    "lib/amdgcn/bitcode",
    "lib/*/amdgcn/bitcode",
    "lib/llvm-*/lib/clang/*/amdgcn/bitcode",
    "lib*/clang/*/amdgcn/bitcode",
    "lib64/rocm/llvm/lib/clang/*/amdgcn/bitcode",
)
_OWN_COMPILERS = ("llvm/bin/clang", "lib/llvm/bin/clang", "lib64/rocm/llvm/bin/clang", "bin/amdclang")

# Zig's clang is told nothing about the libraries beside it. These are its libc++ and musl, set up for x86-64 Linux,
# which serves on any machine because host code is only read.
_ZIG_HEADERS = (
    "libcxx/include libcxxabi/include include libc/include/x86_64-linux-musl libc/include/generic-musl "
    "libc/include/x86-linux-any libc/include/any-linux-any"
)
_ZIG_LIBCXX = (
    "ABI_NAMESPACE=__1 ABI_VERSION=1 HARDENING_MODE=_LIBCPP_HARDENING_MODE_NONE PSTL_BACKEND_SERIAL "
    "ASSERTION_SEMANTIC_DEFAULT=_LIBCPP_ASSERTION_SEMANTIC_IGNORE HAS_VENDOR_AVAILABILITY_ANNOTATIONS=0 "
    "HAS_MUSL_LIBC HAS_THREADS HAS_FILESYSTEM HAS_LOCALIZATION HAS_MONOTONIC_CLOCK HAS_RANDOM_DEVICE HAS_TERMINAL "
    "HAS_UNICODE HAS_WIDE_CHARACTERS"
)

PathLike = str | os.PathLike[str]


class Clang(NamedTuple):
    command: tuple[str, ...]
    version: int
    processors: frozenset[str]
    is_amds: bool = False

    @property
    def needs_text(self) -> bool:
        """Whether its bitcode may be beyond LLVM 22, as text can be respelled. AMD's has debug info of its own."""
        return self.version > BUILT_IN or (self.is_amds and self.version >= FIRST_WITH_TODAYS_TEXT)

    @property
    def is_zig(self) -> bool:
        return len(self.command) > 1

    def name_of(self, target: str) -> str | None:
        """How this clang spells a target, features included. None if it lacks the GPU."""
        if self.version == 15 and processor(target).startswith("gfx11"):
            return None  # it claims features that the GPU lacks, for which LLVM 22 drops every kernel
        for name in (processor(target), llvm_name(target)):
            if name in self.processors:
                return name + target.removeprefix(processor(target))
        return None

    def standard_headers(self, language: str) -> list[str]:
        """Where the language's standard headers are, for a clang that does not know."""
        if not self.is_zig:
            return []
        library = Path(self.command[0]).with_name("lib")
        if language == "opencl":
            return ["-idirafter", str(STAND_IN)]
        flags = ["--target=x86_64-linux-musl", "-nostdinc"]
        flags += [f"-isystem{library / folder}" for folder in _ZIG_HEADERS.split()]
        flags += [f"-D_LIBCPP_{setting}" for setting in _ZIG_LIBCXX.split()]
        return flags


class Rocm(NamedTuple):
    root: Path
    hip_version: str | None  # None without HIP's headers
    libraries: Path | None  # the folder of the device libraries
    llvm: int  # the release that wrote them. An older clang cannot read them

    @property
    def hip_release(self) -> tuple[int, ...]:
        """The major and minor numbers."""
        return tuple(int(number) for number in (self.hip_version or "0").split(".")[:2])

    def serves(self, language: str) -> bool:
        return bool(self.hip_version if language == "hip" else self.libraries)


class Toolchain(NamedTuple):
    clang: Clang
    rocm: Rocm | None  # None for the stand-in headers
    passed_over: str = ""  # why an installed ROCm is not used

    def how_to_get_rocm(self) -> str:
        if self.passed_over:
            return f"ROCm was not used: {self.passed_over}"
        return f"For ROCm's own, name it with --rocm, or: {INSTALL_ROCM}"


def find(language: str, target: str, clang: PathLike | None, rocm: PathLike | None, hints: Sequence[Path]) -> Toolchain:
    """`hints` are the prefixes that the source's flags point into. They give headers, but never a compiler to run."""
    if rocm and os.fspath(rocm) != "none":
        named = _named_rocm(Path(rocm).expanduser().absolute(), language)
        return Toolchain(_clang_for(named, target, clang, _own_compilers(named.root)), named)
    passed_over = ""
    installed = [Path(root) for root in (os.environ.get("ROCM_PATH"), *_in_wheels(), *INSTALLED_ROCM) if root]
    roots = [] if rocm else [*hints, *installed]
    for root in roots:
        detected = _rocm_at(root.absolute())
        if not detected.serves(language):
            continue
        own = _own_compilers(root) if root in installed else []
        try:
            return Toolchain(_clang_for(detected, target, clang, own), detected)
        except Error as error:
            passed_over = passed_over or str(error)
    return Toolchain(_newest_clang(target, clang), None, passed_over)


def has_clang(target: str) -> bool:
    """Whether HIP compiles for a GPU with what is installed."""
    try:
        find("hip", target, None, None, [])
    except Error:
        return False
    return True


def _in_wheels() -> Iterator[str]:
    for package in filter(None, map(importlib.util.find_spec, ROCM_WHEELS)):
        yield from package.submodule_search_locations or ()


def _named_rocm(folder: Path, language: str) -> Rocm:
    if not folder.is_dir():
        raise Error(f"the ROCm folder {folder} does not exist. Name a prefix such as /opt/rocm, or none.")
    for root in (folder, folder / "usr"):
        rocm = _rocm_at(root)
        if rocm.serves(language):
            return rocm
    missing = "include/hip/hip_runtime.h and hip_version.h" if language == "hip" else "amdgcn/bitcode/ocml.bc"
    raise Error(f"{folder} is not a whole ROCm: it lacks {missing}. Name a prefix such as /opt/rocm, or none.")


def _rocm_at(root: Path) -> Rocm:
    folders = (folder for pattern in _LIBRARY_FOLDERS for folder in sorted(root.glob(pattern), reverse=True))
    libraries = next((folder for folder in folders if (folder / "ocml.bc").is_file()), None)
    try:
        return Rocm(root, _hip_version(root / "include" / "hip"), libraries, _written_by(libraries))
    except OSError as error:
        raise Error(f"cannot read {error.filename}: {error.strerror}") from None


def _hip_version(headers: Path) -> str | None:
    if not (headers / "hip_runtime.h").is_file() or not (headers / "hip_version.h").is_file():
        return None
    numbers = re.findall(rb"#define HIP_VERSION_(?:MAJOR|MINOR|PATCH) +(\d+)", (headers / "hip_version.h").read_bytes())
    return b".".join(numbers).decode() or None


def _written_by(libraries: Path | None) -> int:
    """Bitcode ends with its strings, where the writer's release, and perhaps its commit, precede the triple."""
    producer = rb"(\d\d)\.\d+\.\d+[\w +~-]{0,99}?amd(?:gcn|gpu)[\w.]*-amd-amdhsa"
    release = libraries and re.search(producer, (libraries / "ocml.bc").read_bytes())
    return int(release[1]) if release else OLDEST


def _own_compilers(root: Path) -> list[tuple[str, ...]]:
    return [(str(root / name),) for name in _OWN_COMPILERS if (root / name).is_file()]


def _clang_for(rocm: Rocm, target: str, named: PathLike | None, own: list[tuple[str, ...]]) -> Clang:
    """The ROCm's own clang, else the one nearest in age to its libraries, which is likeliest to accept its headers."""
    oldest = max(OLDEST, rocm.llvm)
    if named:
        candidates = [_named_clang(named)]
    else:
        candidates = [*_working(own), *sorted(_working(_on_path()), key=lambda clang: clang.version)]
    for clang in candidates:
        if oldest <= clang.version and clang.name_of(target) and not clang.is_zig:
            return clang
    _refuse_a_misspelled(target)
    instead = f"{named} is not one" if named else "PATH has none"
    raise Error(
        f"the ROCm in {rocm.root} needs clang {oldest} or later that knows {processor(target)}, and {instead}. "
        f"Install one (apt install clang-{max(oldest, BUILT_IN)}), or choose with --clang and --rocm."
    )


def _refuse_a_misspelled(target: str) -> None:
    """For a GPU that no clang here knows. If ldsviz does not know it either, another clang is unlikely to help."""
    name = processor(target)
    if name not in GPUS:
        near = difflib.get_close_matches(name, GPUS, n=1)
        hint = f"did you mean {near[0]}?" if near else f"choose a target from {', '.join(GPUS)}"
        raise Error(f"neither clang nor ldsviz knows a GPU called {name}; {hint}")


def _newest_clang(target: str, named: PathLike | None) -> Clang:
    if named:
        candidates = [_named_clang(named)]
    else:
        candidates = sorted(_working(_on_path()), key=lambda clang: -clang.version)
        if not any(clang.name_of(target) for clang in candidates):
            candidates += _working(_in_ziglang())
    for clang in candidates:
        if clang.name_of(target):
            return clang
    _refuse_a_misspelled(target)
    problem = "this is source code, and PATH has no clang for it"
    wanted = max([OLDEST, *(clang.version + 1 for clang in candidates)])
    if candidates:
        problem = f"clang {candidates[0].version} does not know the GPU {processor(target)}"
    sources = f"apt install clang-{BUILT_IN}, or pip install 'ldsviz[clang]'"
    if not in_llvm_22(target):
        wanted, sources = max(wanted, BUILT_IN + 1), "from ROCm or from LLVM"
    raise Error(
        f"{problem}. Install clang {wanted} or later with the AMDGPU target ({sources}), or name one with clang= or "
        "--clang."
    )


def _named_clang(named: PathLike) -> Clang:
    path = shutil.which(named)
    if not path:
        raise Error(f"cannot run the clang {os.fspath(named)!r}: there is no such program")
    clang = _probe((path, "clang") if Path(path).stem == "zig" else (path,))
    if not clang:
        raise Error(f"cannot run the clang {os.fspath(named)!r}: it does not answer as a clang with the AMDGPU target")
    if clang.version < OLDEST:
        raise Error(f"{named} is clang {clang.version}, and ldsviz needs {OLDEST} or later")
    return clang


def _on_path() -> Iterator[tuple[str, ...]]:
    paths = (path for folder in os.get_exec_path() for path in sorted(Path(folder).glob("*clang*")))
    clangs = (path for path in paths if re.fullmatch(r"(amd)?clang(-\d+)?(\.exe)?", path.name))
    for path in {path.resolve(): path for path in clangs}.values():
        yield (str(path),)


def _in_ziglang() -> Iterator[tuple[str, ...]]:
    package = importlib.util.find_spec("ziglang")
    if package and package.origin:
        yield (str(Path(package.origin).with_name("zig")), "clang")


def _working(commands: Iterable[tuple[str, ...]]) -> list[Clang]:
    return [clang for clang in map(_probe, commands) if clang and clang.version >= OLDEST]


@cache
def _probe(command: tuple[str, ...]) -> Clang | None:
    question = [*command, "--target=amdgcn-amd-amdhsa", "-nogpulib", "-print-supported-cpus"]
    try:
        answer = subprocess.run(question, stdin=subprocess.DEVNULL, capture_output=True, timeout=60, check=False)
    except (OSError, subprocess.TimeoutExpired):
        return None
    said = (answer.stdout + answer.stderr).decode(errors="replace")
    version = re.search(r"clang version (\d+)", said)
    processors = frozenset(re.findall(r"(?m)^\t([\w-]+)", said))
    if not version or "gfx900" not in processors:
        return None
    return Clang(command, int(version[1]), processors, is_amds="AMD clang version" in said)


def linker_of(clang: str) -> tuple[str, ...]:
    """The lld that belongs to a clang. That of another release may not read its bitcode."""
    if Path(clang).stem == "zig":
        return clang, "ld.lld"
    linker = shutil.which("ld.lld", path=Path(clang).resolve().parent)
    if not linker:
        raise Failure("there is no ld.lld beside clang")
    return (linker,)


def header_flags(rocm: Rocm, clang: Clang) -> list[str]:
    """Flags for ROCm's HIP headers."""
    headers = rocm.root / "include"
    holds_c_library = (headers / "stdlib.h").exists()  # which has to stay behind the C++ library's headers
    flags = [f"--rocm-path={rocm.root}", f"--hip-version={rocm.hip_version}"]
    flags += ["-idirafter" if holds_c_library else "-isystem", str(headers)]
    if clang.version > rocm.llvm == OLDEST:  # headers of that age use two helpers that later clangs dropped
        flags += ["-D__llvm_amdgcn_rcp_f16=__builtin_amdgcn_rcph"]
        flags += ["-D__llvm_amdgcn_rcp_2f16(x)=((_Float16)1 / (__2f16)(x))"]
    return flags


def fence_flags(rocm: Rocm | None, clang: Clang) -> list[str]:
    """An old ROCm's barriers call into hip.bc, which later clangs do not link."""
    if not rocm or not rocm.libraries or clang.version == rocm.llvm:
        return []
    library = rocm.libraries / "hip.bc"
    return ["-Xclang", "-mlink-builtin-bitcode", "-Xclang", str(library)] if library.is_file() else []


class Libraries(NamedTuple):
    flags: list[str]  # that link the device libraries
    borrowed_gpu: str | None = None  # whose libraries stand in, where the ROCm is older than the target


def libraries_for(rocm: Rocm | None, target: str, scratch: Path) -> Libraries:
    """The device libraries for a GPU.

    Clang asks for one small file that names the GPU and one that names the code object version. Where an old ROCm
    lacks them, `scratch` becomes a copy of its folder in which the nearest earlier ones take their place.
    """
    if not rocm or not rocm.libraries:
        return Libraries(["-nogpulib"])
    files = {path.name: path for path in rocm.libraries.glob("*.bc")}
    gpu_file = f"oclc_isa_version_{processor(target).removeprefix('gfx')}.bc"
    missing = [name for name in (gpu_file, "oclc_abi_version_600.bc") if name not in files]
    if not missing:
        return Libraries([f"--rocm-device-lib-path={rocm.libraries}"])
    substitutes = {name: _nearest_earlier(name, list(files)) for name in missing}
    files |= {name: files[substitute] for name, substitute in substitutes.items() if substitute}
    for name, path in files.items():
        (scratch / name).symlink_to(path)
    borrowed = substitutes.get(gpu_file)
    borrowed_gpu = borrowed and f"gfx{Path(borrowed).stem.rpartition('_')[2]}"
    return Libraries([f"--rocm-device-lib-path={scratch}"], borrowed_gpu)


def _nearest_earlier(wanted: str, names: list[str]) -> str | None:
    stem = wanted.rpartition("_")[0]
    numbered = [name for name in names if name.startswith(stem) and "generic" not in name]
    earlier = [name for name in numbered if _number_in(name) <= _number_in(wanted)]
    return max(earlier, key=_number_in, default=None)


def _number_in(name: str) -> int:
    """The order of a library's version. A generic target, such as 9-4-generic, counts as the first of its GPUs."""
    number = name.rpartition("_")[2].removesuffix(".bc")
    generic = re.fullmatch(r"(\d+)(?:-(\d))?-generic", number)
    if generic:
        number = f"{generic[1]}{generic[2] or 0}0"
    return int(number, 16) if re.fullmatch(r"[\da-f]+", number) else 0
