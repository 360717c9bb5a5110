"""How LLVM's releases differ. A new one is a row of `_CHANGES`, and the newest row is the default."""

from enum import StrEnum, auto
from typing import Any, NamedTuple

from ...model import EarlyFeature


class SuperAlign(StrEnum):
    """Which variables get their alignment raised."""

    NONE = auto()
    MEMBERS = auto()  # of structs
    ALL = auto()


class ModuleStructIn(StrEnum):
    """Which kernels allocate the module struct."""

    NONE = auto()
    EVERY = auto()
    CALLERS = auto()  # those that call anything
    REACHING = auto()  # those whose calls lead to a member


class Ties(StrEnum):
    """The order of members that are equal in alignment and size."""

    FILE = auto()
    NAME = auto()


class JoinsRoot(StrEnum):
    """Under `hybrid`, how a variable's kernels must compare with the root's."""

    SUBSET = auto()
    EQUAL = auto()


class IndirectCalls(StrEnum):
    ERROR = auto()
    IGNORED = auto()
    SHALLOW = auto()  # followed from a kernel and its direct callees
    DEEP = auto()


class Declarations(StrEnum):
    """What becomes of LDS that is only declared, dynamic LDS included."""

    INLINED = auto()  # its users are
    LATE = auto()
    LOWERED = auto()


class EmptyIsDynamic(StrEnum):
    """When a definition of size 0 counts as dynamic LDS."""

    NEVER = auto()
    EXTERNAL = auto()
    ALWAYS = auto()


class Absolute(StrEnum):
    """What becomes of an address that the file has fixed."""

    IGNORED = auto()
    FATAL = auto()
    KEPT = auto()


class Aggregates(StrEnum):
    """What becomes of an address inside a constant struct, array or vector."""

    USED = auto()  # it is a use like any other
    TWICE = auto()  # the variable is allocated a second time
    MISSED = auto()


_EARLY = (EarlyFeature.ALIASES, EarlyFeature.ALWAYS_INLINE_CALLS)


class Release(NamedTuple):
    """The defaults are LLVM 12's."""

    number: int = 12
    strategy: str = "inline"  # the default
    strategies: tuple[str, ...] = ("inline",)  # all that its llc can be asked for
    super_align: SuperAlign = SuperAlign.NONE
    module_struct_in: ModuleStructIn = ModuleStructIn.NONE
    ties: Ties = Ties.FILE
    joins_root: JoinsRoot = JoinsRoot.SUBSET
    indirect_calls: IndirectCalls = IndirectCalls.ERROR
    declarations: Declarations = Declarations.INLINED
    empty_is_dynamic: EmptyIsDynamic = EmptyIsDynamic.NEVER
    absolute: Absolute = Absolute.IGNORED
    gds_in_frame: bool = True
    also_calls_back: tuple[str, ...] = ()  # intrinsics that lack `nocallback` here but have it in the built-in LLVM
    kernel_access_traps: bool = False  # a defect: a function cannot use a variable in its one kernel's struct
    aggregates: Aggregates = Aggregates.USED
    # Those that its early passes treat as the built-in LLVM's do.
    early_features: tuple[EarlyFeature, ...] = (*_EARLY, EarlyFeature.CONSTANT_TESTS)


_FOUR = ("hybrid", "module", "table", "kernel")
_CHANGES: dict[int, dict[str, Any]] = {
    12: {},
    13: {
        "strategy": "module",
        "strategies": ("module", "inline", "pointer"),
        "super_align": SuperAlign.MEMBERS,
        "module_struct_in": ModuleStructIn.EVERY,
        "indirect_calls": IndirectCalls.IGNORED,
        "declarations": Declarations.LATE,
        "aggregates": Aggregates.TWICE,
        "early_features": _EARLY,
    },
    14: {
        "super_align": SuperAlign.ALL,
        "declarations": Declarations.INLINED,
        "early_features": (*_EARLY, EarlyFeature.CONSTRUCTORS),
    },
    15: {
        "module_struct_in": ModuleStructIn.CALLERS,
        "gds_in_frame": False,
        "early_features": (*_EARLY, EarlyFeature.CONSTRUCTORS, EarlyFeature.NO_INLINE_CALLS),
    },
    16: {
        "strategies": (*_FOUR, "inline", "pointer"),
        "module_struct_in": ModuleStructIn.REACHING,
        "ties": Ties.NAME,
        "indirect_calls": IndirectCalls.SHALLOW,
        "kernel_access_traps": True,
        "aggregates": Aggregates.MISSED,
    },
    17: {
        "strategy": "hybrid",
        "strategies": (*_FOUR, "inline"),
        "declarations": Declarations.LOWERED,
        "empty_is_dynamic": EmptyIsDynamic.EXTERNAL,
        "absolute": Absolute.FATAL,
        "kernel_access_traps": False,
        "aggregates": Aggregates.USED,
    },
    18: {},
    19: {"empty_is_dynamic": EmptyIsDynamic.ALWAYS, "absolute": Absolute.KEPT},
    20: {
        "indirect_calls": IndirectCalls.DEEP,
        "also_calls_back": ("llvm.amdgcn.s.sendmsg",),
        "early_features": tuple(EarlyFeature),
    },
    21: {"also_calls_back": ()},
    22: {"joins_root": JoinsRoot.EQUAL},
}


def _apply_changes() -> dict[int, Release]:
    releases = {}
    release = Release()
    for number, changes in _CHANGES.items():
        release = release._replace(number=number, **changes)
        releases[number] = release
    return releases


RELEASES = _apply_changes()
DEFAULT = RELEASES[max(RELEASES)]
