"""A scanned module as plain, immutable data: what every later layer reads."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, wraps
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast
from weakref import WeakKeyDictionary

from .support.errors import Error, listing
from .support.labels import demangle, labels
from .support.limits import DEFAULT_LIMITS, Limits
from .support.notes import Note


def up(value: int, align: int) -> int:
    return -(-value // align) * align


class Kind(StrEnum):
    STATIC = "static"
    DYNAMIC = "dynamic"  # no bytes of its own; sized at launch
    CONSTANT = "constant"
    ALIAS = "alias"
    BARRIER = "barrier"
    GDS = "gds"
    POINTER = "pointer"  # made by the `pointer` strategy
    PROMOTED = "promoted"  # a private array that the back end moved into LDS


class Variable(NamedTuple):
    name: str
    label: str
    size: int
    align: int  # LLVM's base alignment, before super-alignment
    abi_align: int
    type: str
    kind: Kind
    number: int  # position in the file, and its bit in a mask
    explicit_align: bool = True
    defined: bool = True  # false for a declaration
    internal: bool = True
    initialised: bool = False
    address: int | None = None  # from !absolute_symbol
    ranged: bool = False  # !absolute_symbol gives a range, which keeps it from the pass
    named_by: tuple[str, ...] = ()  # globals whose initialisers hold its address, llvm.used included
    debug: int | None = None  # its debug-info node

    @property
    def is_held(self) -> bool:
        """Whether a global of the program's own holds its address."""
        return any(not holder.startswith("llvm.") for holder in self.named_by)


class Role(StrEnum):
    KERNEL = "kernel"
    FUNCTION = "function"
    EXTERNAL = "external"
    SHADER = "shader"


Shape = tuple[int, int, int]  # threads along x, y and z


class LaunchSite(NamedTuple):
    """One place in host code that starts a kernel. A value that is not a constant there is None."""

    workgroup: Shape | None
    dynamic_lds: int | None
    line: int | None
    file: str | None = None
    arguments: tuple[float | None, ...] = ()  # of the kernel, by position; empty where they were not read


class KernelInfo(NamedTuple):
    """What a file says about running a kernel. None always means that it does not say."""

    target: str | None = None
    flat_size: tuple[int, int] | None = None
    required_shape: Shape | None = None
    launches: tuple[LaunchSite, ...] = ()
    wave_size: int | None = None
    cu_mode: bool = False
    waves_per_eu: tuple[int, int] | None = None
    lds_size: int | None = None  # recorded by an earlier lowering, or read from a binary
    dynamic_lds: int | None = None
    may_get_dynamic: bool = False  # the file cannot rule dynamic LDS out, as compiled code seldom can
    has_own_bound: bool = False  # the source spells out the upper end of `flat_size`
    lds_arguments: int = 0  # OpenCL `local` pointers
    num_warps: int | None = None  # Triton's
    num_stages: int | None = None
    vgprs: int | None = None  # AGPRs included
    sgprs: int | None = None
    padded_vgprs: int | None = None  # what the kernel descriptor asks the hardware for, where that is more
    padded_sgprs: int | None = None
    printed_waves: int | None = None  # the occupancy in a compiler's log
    agprs: int | None = None
    vgpr_spills: int | None = None
    scratch_bytes: int | None = None
    built_with_lds: int | None = None  # the static size when the registers were counted

    def with_registers_of(self, built: "KernelInfo") -> "KernelInfo":
        """This kernel, with what only code generation knows taken from `built`."""
        return self._replace(
            vgprs=built.vgprs,
            sgprs=built.sgprs,
            padded_vgprs=built.padded_vgprs,
            padded_sgprs=built.padded_sgprs,
            printed_waves=built.printed_waves,
            agprs=built.agprs,
            vgpr_spills=built.vgpr_spills,
            scratch_bytes=built.scratch_bytes,
            built_with_lds=built.built_with_lds,
        )


class Opaque(StrEnum):
    """A kind of call with no known callee."""

    POINTER = "pointer"
    CAST = "cast"  # or through an alias
    ASSEMBLY = "asm"


class EarlyFeature(StrEnum):
    """Something that a pass ahead of the lowering changes."""

    ALIASES = "aliases"  # internal ones of functions are replaced
    ALWAYS_INLINE_CALLS = "alwaysinline calls"
    NO_INLINE_CALLS = "noinline calls"  # of a function that is otherwise always inlined
    CONSTRUCTORS = "constructors"  # a new kernel calls them, and another the destructors
    CONSTANT_TESTS = "tests for constants"  # are folded, and branches with them


class Function(NamedTuple):
    name: str
    role: Role
    text: str = ""
    uses: tuple[str, ...] = ()  # variables, by first mention
    calls: tuple[str, ...] = ()  # direct callees, without intrinsics
    mentions: tuple[str, ...] = ()  # variables and functions together, by first mention
    opaque: tuple[Opaque, ...] = ()
    pointer_types: tuple[str, ...] = ()  # the function types called through pointers
    intrinsics: tuple[str, ...] = ()
    calls_back: bool = False  # calls a declaration that lacks `nocallback`
    internal: bool = False
    discardable: bool = False
    always_inline: bool = False
    unoptimised: bool = False  # built for -O0
    info: KernelInfo = KernelInfo()


class Source(NamedTuple):
    """A source file as it was compiled, with all that it takes to compile it again."""

    path: Path | None  # None for code that was given as text
    text: str
    language: str
    target: str
    flags: tuple[str, ...]  # the user's
    clang: str | None  # as the user named it, and so for `rocm`
    rocm: str | None
    directory: Path | None  # that the paths in `flags` count from
    release: int  # of the clang that was used
    command: tuple[str, ...]  # with which that clang compiled the device code
    bitcode: bytes  # what it gave: text from clang 23 on, whose bitcode LLVM 22 cannot read
    made_with: str = ""  # in a few words, such as "clang 22 -O3, stand-in headers"
    is_copy: bool = False  # `text` is an edited copy, which the flags make clang read in the place of `path`
    headers: tuple[tuple[Path, int], ...] = ()  # the user's own, each with the time of its last change in ns

    @property
    def is_linked_later(self) -> bool:
        """Whether its build leaves the last optimisation, and the back end, to the linker."""
        lto = "lto" if self.language == "opencl" else "offload-lto"  # in HIP, -flto is for the host code alone
        for option in ("gpu-rdc", lto):
            given = [flag for flag in self.flags if flag.partition("=")[0] in (f"-f{option}", f"-fno-{option}")]
            if given and not given[-1].startswith("-fno-"):
                return True
        return False

    def has_changed(self) -> bool:
        """Whether its file, or a header, is no longer the one that was compiled."""
        path = None if self.is_copy else self.path
        try:
            if any(header.stat().st_mtime_ns != time for header, time in self.headers):
                return True
            return bool(path and path.read_text(encoding="utf-8", errors="replace") != self.text)
        except OSError:
            return True


@dataclass(frozen=True, eq=False)
class Module:
    """Sets of variables are bit masks, with one bit for each in the order of `variables`."""

    origin: str  # the file, for messages
    text: str  # as LLVM prints it; empty for a binary
    variables: Mapping[str, Variable]
    functions: Mapping[str, Function]
    address_taken: tuple[str, ...] = ()
    unnamed: frozenset[str] = frozenset()  # @0, @1, ...
    flat_addresses: tuple[tuple[str, str], ...] = ()  # (global, variable) where an initialiser casts an LDS address
    other_globals: frozenset[str] = frozenset()  # the names of those outside LDS
    early_features: frozenset[EarlyFeature] = frozenset()
    is_prepared: bool = False  # the passes ahead of the lowering have run
    sanitized: bool = False  # by AddressSanitizer
    producer: int | None = None  # the release of the clang that made it
    notes: tuple[Note, ...] = ()  # from loading it, and from what-ifs
    limits: Limits = DEFAULT_LIMITS
    language: str = ""  # "hip", "opencl" or "triton", where the file tells
    backend_flags: tuple[str, ...] = ()  # what its build passes with -mllvm
    sources: tuple[Source, ...] = ()  # the files that were compiled here
    files: tuple[str, ...] = ()  # all of them, where `origin` names the first few
    other_targets: tuple[str, ...] = ()  # GPUs that the files also have code for, where the user chose none
    as_read: str | bytes | None = None  # the IR in its file's own spelling, for an older llc
    made_from: "Module | None" = None  # for a what-if, the module that was changed
    changes: tuple[str, ...] = ()  # and each way in which it differs from the file, as a clause

    @property
    def binary(self) -> bool:
        return not self.text

    @property
    def own_release(self) -> int | None:
        """The release of the clang that compiled the source here, and would lower it."""
        return self.sources[0].release if self.sources else None

    @cached_property
    def kernels(self) -> dict[str, Function]:
        return {name: f for name, f in self.functions.items() if f.role is Role.KERNEL}

    @cached_property
    def kernel_labels(self) -> dict[str, str]:
        return labels(self.kernels)

    @cached_property
    def helper_labels(self) -> dict[str, str]:
        return labels((name for name in self.functions if name not in self.kernels), set(self.kernel_labels.values()))

    @cached_property
    def ordered(self) -> tuple[Variable, ...]:
        return tuple(self.variables.values())

    @cached_property
    def kernel_order(self) -> tuple[str, ...]:
        return tuple(self.kernels)

    @property
    def everything(self) -> int:
        return (1 << len(self.variables)) - 1

    def mask(self, names: Iterable[str]) -> int:
        mask = 0
        for name in names:
            mask |= 1 << self.variables[name].number
        return mask

    def members(self, mask: int) -> list[Variable]:
        """The variables in a mask, in file order."""
        ordered = self.ordered
        return [ordered[index] for index in bits(mask)][::-1]

    def has(self, mask: int, name: str) -> bool:
        return name in self.variables and bool(mask >> self.variables[name].number & 1)

    def unused_name(self, wanted: str) -> str:
        while wanted in self.variables or wanted in self.functions or wanted in self.other_globals:
            wanted += "_"
        return wanted

    def label(self, name: str) -> str:
        if name in self.variables:
            return self.variables[name].label
        if name in self.kernels:
            return self.kernel_labels[name]
        return self.helper_labels.get(name, name)

    def listing(self, names: Iterable[str], most: int = 4) -> str:
        return listing(map(self.label, names), most)

    def find(self, what: str, wanted: str, among: Iterable[str]) -> str:
        """The name in `among` that a user means by a name, a label, a demangled name or a name in the source.

        For a kernel, a part of its label will do, if no other has it.
        """
        names = list(among)
        for spell in (str, self.label, demangle, lambda name: self.label(name).rpartition("::")[2]):
            matches = [name for name in names if spell(name) == wanted]
            if len(matches) == 1:
                return matches[0]
        near = [name for name in names if str(wanted).lower() in self.label(name).lower()]
        if what == "kernel" and len(near) == 1:
            return near[0]
        hint = f"did you mean {self.listing(near)}?" if near else f"it has {self.listing(names)}"
        raise self.error(f"no {what} called {wanted!r}; {hint}")

    def matching_kernels(self, words: str) -> list[str]:
        """The kernel of that very name or label, or else all whose names have each of the words."""
        matches = [name for name in self.kernels if words in (name, self.label(name))]
        for spell in (self.label, lambda name: f"{name} {demangle(name)}"):
            wanted = str(words).lower().split()
            matches = matches or [name for name in self.kernels if all(word in spell(name).lower() for word in wanted)]
        if not matches:
            raise self.error(f"no kernel matches {words!r}; it has {self.listing(self.kernels)}")
        return matches

    def rescanned(self, scanned: "Module") -> "Module":
        """The scan of this module's changed text, with the labels and all that the loader knew."""
        variables = {
            name: variable._replace(label=self.variables[name].label) if name in self.variables else variable
            for name, variable in scanned.variables.items()
        }
        functions = {
            name: function._replace(info=self.functions[name].info) if name in self.functions else function
            for name, function in scanned.functions.items()
        }
        return replace(
            scanned,
            variables=variables,
            functions=functions,
            is_prepared=self.is_prepared,
            notes=self.notes,
            limits=self.limits,
            language=self.language,
            sources=self.sources,
            files=self.files,
            other_targets=self.other_targets,
            backend_flags=self.backend_flags,
            changes=self.changes,
        )

    def error(self, message: str) -> Error:
        return Error(message, self.origin)

    def need_ir(self, purpose: str) -> None:
        if self.binary:
            raise self.error(f"{purpose} needs IR. {NO_VARIABLES}")


NO_VARIABLES = (
    "Compiled code records totals but no variables or calls; "
    "to get IR, compile with --cuda-device-only -S -emit-llvm, or open the source."
)


def bits(mask: int) -> Iterator[int]:
    """The positions of the set bits, highest first."""
    while mask:
        index = mask.bit_length() - 1
        yield index
        mask ^= 1 << index


F = TypeVar("F", bound=Callable[..., Any])


def per_module(function: F) -> F:
    """Remember a pure `function(module, *arguments)` while the module lives. Its results must not hold the module."""
    results: WeakKeyDictionary[Module, dict[Hashable, Any]] = WeakKeyDictionary()

    @wraps(function)
    def remembered(module: Module, *arguments: Hashable) -> Any:
        known = results.get(module)
        if known is None:
            known = results[module] = {}
        if arguments not in known:
            known[arguments] = function(module, *arguments)
        return known[arguments]

    return cast(F, remembered)


def per_code(function: F) -> F:
    """`per_module` for what no size can change: a what-if that keeps the functions shares the result."""
    remembered = per_module(function)

    @wraps(function)
    def shared(module: Module, *arguments: Hashable) -> Any:
        while module.made_from and module.made_from.functions is module.functions:
            module = module.made_from
        return remembered(module, *arguments)

    return cast(F, shared)
