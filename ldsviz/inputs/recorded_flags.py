"""The flags of a recorded command, sorted into those that shape the code, those that cannot, and the unknown.

A compilation database may come from anyone. So a flag is passed on only if it is known to shape the code: none of those
writes a file, loads a plug-in or picks a program.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..gpus import processor
from .flags import GPU_FLAGS

# Each takes a value: as the next word, or joined to it. The long spellings take theirs after "=".
_PREPROCESSOR = (
    "-iwithprefixbefore", "-iwithprefix", "-iprefix", "-isystem-after", "-isystem", "-cxx-isystem", "-isysroot",
    "-iquote", "-idirafter", "-include", "-imacros", "-I", "-D", "-U",
)  # fmt: skip
_LONG_SPELLINGS = {
    "--include": "-include", "--imacros": "-imacros", "--define-macro": "-D", "--undefine-macro": "-U",
    "--include-directory": "-I", "--include-directory-after": "-idirafter", "--include-prefix": "-iprefix",
    "--include-with-prefix": "-iwithprefix", "--include-with-prefix-after": "-iwithprefix",
    "--include-with-prefix-before": "-iwithprefixbefore", "--sysroot": "--sysroot", "-mllvm": "-mllvm",
    "--std": "-std", "--stdlib": "-stdlib",
}  # fmt: skip
_FOLDERS = (
    "--rocm-path", "--hip-path", "--rocm-device-lib-path", "--hip-device-lib-path", "--gcc-toolchain",
    "--gcc-install-dir",
)  # fmt: skip
_KEPT = re.compile(
    r"""-std=.* | -stdlib=.* | -O\w* | -Wno-[\w+=-]+ | -pthread | -ansi | -undef | -trigraphs | -nostdinc(\+\+)?
    | --gpu-max-threads-per-block=\d+ | --hipcc-(no-)?func-supp | -march=(?!gfx)[\w.+-]+
    | -m(no-)?(wavefrontsize64|cumode|tgsplit|unsafe-fp-atomics|amdgpu-ieee|amdgpu-precise-memory-op|ms-bitfields
        |code-object-version=\d|printf-kind=\w+|avx\w*|s?sse[\d.]*|fma|f16c|bmi2?|popcnt)
    | -f(no-)?(fast-math|finite-math-only|unsafe-math-optimizations|math-errno|signed-zeros|reciprocal-math
        |associative-math|approx-func|honor-\w+|fp-(contract|model)=[\w-]+|denormal-fp-math[\w=,-]+|trapping-math
        |rounding-math|gpu-(rdc|sanitize|flush-denormals-to-zero|approx-transcendentals|defer-diag|allow-device-init
            |exclude-wrong-side-overloads|default-stream=[\w-]+|inline-threshold=\d+)
        |cuda-(flush-denormals-to-zero|host-device-constexpr)|hip-(fp32-correctly-rounded-divide-sqrt|new-launch-api)
        |offload-uniform-block|atomic-(remote-memory|fine-grained-memory|ignore-denormal-mode)
        |inline(-functions)?|unroll-loops|(slp-|tree-)?vectorize|(cxx-)?exceptions|rtti|strict-(aliasing|overflow|enums)
        |wrapv|(un)?signed-char|short-(enums|wchar)|pack-struct(=\d+)?|max-type-align=\d+|ms-extensions|declspec
        |char8_t|builtin(-\w+)?|operator-names|delayed-template-parsing|sized-deallocation|aligned-(new|allocation)
        |gnu-keywords|enable-matrix|jump-tables|delete-null-pointer-checks|trivial-auto-var-init=\w+|lax-vector-[\w=-]+
        |(template|constexpr|bracket)-(depth|steps)[=-]\d+|clang-abi-compat=\w+|sanitize=address|openmp(-simd|=libomp)?)
    """,
    re.VERBOSE,
)
_KEPT_FOR_LLVM = re.compile(
    r"(?!.*(dump|print|file|output))--?(amdgpu|unroll|pragma-unroll|inline|enable|disable|greedy|lsr)-[\w-]+(=[\w.-]+)?"
)
_HARMLESS_FOR_LLVM = re.compile(r"--?(print-|debug|stats|time-passes|pass-remarks|info-output-file).*")

# These choose outputs, messages, debug information, linking and the host's code generation. GPUs are read apart.
_HARMLESS_WITH_VALUE = {
    "-o", "--output", "-x", "--language", "-MF", "-MT", "-MQ", "-MJ", "-L", "-l", "-B", "-Xlinker", "-Xassembler",
    "-rpath", "-z", "-u", "--serialize-diagnostics", "-dumpdir", "-dependency-file", *GPU_FLAGS,
}  # fmt: skip
_HARMLESS = re.compile(
    r"""-[cSEvw] | -- | -pipe | -M\w* | -M[FTQJ].+ | -o(?!bj|ffload).+ | -x\w[\w+]* | -[LB].+ | -l(?!oad).+
    | -[WR].* | -g[\w=-]*
    | -pedantic(-errors)? | -Qunused-arguments | --?save-temps(=\w+)? | --(output|language|driver-mode|hip-version)=.*
    | --(no-)?(offload-arch|amdgpu-target|cuda-gpu-arch)=.*
    | --(cuda|offload)-(device-only|host-only|compile-host-device)
    | --(no-)?(offload-(compress|new-driver)|gpu-bundle-output) | --offload-(compression-level|jobs)=\w+
    | -parallel-jobs=\d+ | -cuid=.* | -emit-(llvm|pch) | -nogpu(lib|inc) | --no-offload(lib|-inc)
    | --(start|end)-no-unused-arguments | --hip-link | -no-hip-rt | -shared.* | -static.* | -rdynamic | -(no-)?pie
    | --?(rtlib|unwindlib|ld-path)=.* | -no-canonical-prefixes | --target=(x86_64|aarch64|powerpc64le)-[\w-]*linux.*
    | -m(64|tune=.*|cmodel=\w+|(no-)?omit-leaf-frame-pointer)
    | -f(no-)?(pic|PIC|pie|PIE|plt|common|visibility.*|(function|data)-sections|omit-frame-pointer|lto(=\w+)?
        |stack-(protector.*|clash-protection)|cf-protection.*|(asynchronous-)?unwind-tables|semantic-interposition
        |(color|caret|crash)-diagnostics.*|diagnostics-.*|show-.*|message-length=\d+|(error|[\w-]+-backtrace)-limit=\d+
        |(debug|file|macro)-(prefix-map|compilation-dir)=.*|(standalone|limit)-debug.*|debug-.*|time-(trace|report).*
        |save-optimization-record.*|use-(ld|cuid)=.*|pch-.*|permissive|ident|addrsig|threadsafe-statics
        |allow-half-arguments-and-returns|integrated-(cc1|as))""",
    re.VERBOSE,
)
_PRECOMPILED = "-include-pch"


class RecordedFlags:
    """`kept` is for clang, and `unknown` has the rest that may matter. Paths count from `directory`."""

    def __init__(self, words: Iterable[str], directory: Path):
        self.directory = directory
        self.kept: list[str] = []
        self.unknown: list[str] = []
        passed_on: dict[str, list[str]] = {"-Xpreprocessor": [], "-Xclang": []}  # clang puts these last, in this order
        remaining = iter(words)
        for word in remaining:
            if word in passed_on:
                passed_on[word].append(next(remaining, ""))
            elif word.startswith("-Wp,"):
                passed_on["-Xpreprocessor"] += word.split(",")[1:]
            elif word.startswith("-Xarch_"):
                self._for_one_side(word, next(remaining, ""))
            else:
                self.kept += self._option(word, remaining)
        for prefix, own in passed_on.items():
            remaining = iter(own)
            for word in remaining:
                self._keep_behind(prefix, self._option(word, remaining))
        if _PRECOMPILED in self.unknown and "-include" in self.kept:  # CMake names the header itself as well
            self.unknown.remove(_PRECOMPILED)

    def _for_one_side(self, prefix: str, word: str) -> None:
        """Clang takes only a single word after -Xarch_, so an option and its value stay joined."""
        if prefix == "-Xarch_host" and not word.startswith((*_PREPROCESSOR, *_LONG_SPELLINGS, "-Wp,", "-fpack")):
            return  # the host's code is read for its launches alone, and under flags of our own
        own = RecordedFlags([word], self.directory)
        self.unknown += [f"{prefix} {flag}" for flag in own.unknown]
        if own.kept and not (prefix == "-Xarch_host" and "-mllvm" in own.kept):
            self.kept += [prefix, word] if not word.startswith("-Wp,") else _each_behind(prefix, own.kept)

    def _keep_behind(self, prefix: str, option: list[str]) -> None:
        if option[:1] == ["-mllvm"]:
            self.kept += option
        else:
            self.kept += [part for word in option for part in (prefix, word)]

    def _option(self, word: str, remaining: Iterator[str]) -> list[str]:
        """What to keep of the option that starts with `word`. Its value is taken from `remaining`."""
        name, equals, value = word.partition("=")
        if name in _LONG_SPELLINGS:
            return self._with_value(_LONG_SPELLINGS[name], value if equals else next(remaining, ""))
        if name in _FOLDERS and (self.directory / value).is_dir():
            return [f"{name}={(self.directory / value).absolute()}"]
        if word == _PRECOMPILED:
            next(remaining, None)
        elif short := next((option for option in _PREPROCESSOR if word.startswith(option)), None):
            return self._with_value(short, word.removeprefix(short) or next(remaining, ""))
        elif _KEPT.fullmatch(word):
            return [word]
        elif word in _HARMLESS_WITH_VALUE:
            next(remaining, None)
            return []
        elif word == "-target":
            return self._option(f"--target={next(remaining, '')}", remaining)
        elif not word.startswith("-") or _HARMLESS.fullmatch(word):
            return []
        self.unknown.append(word)
        return []

    def _with_value(self, option: str, value: str) -> list[str]:
        if option == "-mllvm" and not _KEPT_FOR_LLVM.fullmatch(value):
            if not _HARMLESS_FOR_LLVM.fullmatch(value):
                self.unknown.append(f"-mllvm {value}")
            return []
        if value.startswith(("@", "-")) and option != "-mllvm":  # it could be read as more flags
            self.unknown.append(f"{option} {value}")
            return []
        if option in ("-std", "-stdlib"):
            return [f"{option}={value}"]
        return [option, value] if value else []


def _each_behind(prefix: str, kept: list[str]) -> list[str]:
    """What is kept of a `-Wp,` list, as one word again."""
    words = [word for word in kept if word != "-Xpreprocessor"]
    return [prefix, ",".join(["-Wp", *words])]


def for_gpu(flags: list[str], target: str) -> list[str]:
    """Without those that -Xarch_ gives to other GPUs."""
    own = []
    remaining = iter(flags)
    for flag in remaining:
        if flag.startswith("-Xarch_gfx") and processor(flag.removeprefix("-Xarch_")) != processor(target):
            next(remaining, None)
        else:
            own.append(flag)
    return own
