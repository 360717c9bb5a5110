"""What a lowering decides, as plain data. A struct or a frame that could not work is refused when it is built."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from ...model import KernelInfo, Module, Variable
from ...support.errors import Error
from ...support.notes import Note
from ..layout import Item
from ..layout.policies import Policy
from .releases import Release

if TYPE_CHECKING:
    from .strategy import Strategy


class Options(NamedTuple):
    strategy: "Strategy"
    policy: Policy
    super_align: bool
    release: Release
    time_limit: float = 10.0  # seconds, for a policy that searches


class Home(StrEnum):
    """The object that holds a variable."""

    MODULE = auto()  # the module struct
    KERNEL = auto()  # the kernel's own struct
    LATE = auto()  # none: instruction selection places it by itself
    PROMOTED = auto()  # none: it was private until the back end moved it
    DYNAMIC = auto()
    UNPLACED = auto()  # in the picture of a step before there are homes


class Addressing(StrEnum):
    """How functions other than kernels find a variable."""

    MODULE = auto()  # at its fixed address in the module struct
    KERNEL = auto()  # at its fixed address in the one kernel that reaches it
    TABLE = auto()  # in the offset table, by the kernel's id
    ARGUMENT = auto()  # in the offset table, by an argument
    POINTER = auto()  # through a pointer that the kernel sets
    DIRECT = auto()  # they do not: only kernels name it


class Choice(NamedTuple):
    """A strategy's decision on one variable."""

    access: Addressing
    reason: str  # a clause, such as "only one kernel reaches it"


class Placement(NamedTuple):
    variable: str
    offset: int
    size: int
    align: int
    home: Home
    access: Addressing
    reason: str


@dataclass(eq=False)
class Struct:
    """Variables that are placed as one object. Kernels that hold the same ones share the struct."""

    home: Home
    members: Sequence[Item | Variable]  # by offset
    offsets: Sequence[int]  # from the struct's start
    size: int
    mask: int
    choices: Mapping[str, Choice]  # for each member, at least
    proven: bool = True  # false where the search for the best order ran out of time
    shifted: bool = False  # as in `Layout`; only then may a member be misaligned
    align: int = 1  # at least that of each member
    used: int = field(init=False)  # bytes without the padding

    def __post_init__(self) -> None:
        end = used = 0
        for offset, member in zip(self.offsets, self.members, strict=True):
            size, align = member.size, member.align
            if offset < end or (offset % align and not self.shifted):
                raise Error(f"{member.name} is misaligned, or overlaps the variable before it")
            end = offset + size
            used += size
            if align > self.align:
                self.align = align
        if end > self.size:
            raise Error(f"{member.name} runs past the end of the {self.home} struct")
        self.used = used

    @cached_property
    def placements(self) -> list[Placement]:
        """The members with their offsets. They are made on demand, as a switch of policy needs only the sizes."""
        pairs = zip(self.offsets, self.members, strict=True)
        return [Placement(m.name, at, m.size, m.align, self.home, *self.choices[m.name]) for at, m in pairs]


@dataclass(eq=False, slots=True)
class Frame:
    """All the static LDS of one kernel."""

    structs: list[tuple[int, Struct]]  # (address, struct), by address
    size: int
    dynamic: tuple[Placement, ...] = ()  # they all start at `size`
    reserved: int = 0  # leading bytes that the kernel's "amdgpu-lds-size" attribute asked for
    bounds: tuple[int, int] | None = None  # least and greatest size, where the offsets are one of several outcomes
    pulled_by: str | None = None  # the variable for whose sake it holds the module struct
    pull_rule: str = ""  # or else the rule by which it does
    unexplained: str = ""  # why only its total is known, if so

    def __post_init__(self) -> None:
        end = self.reserved
        held = 0
        for address, struct in self.structs:
            if address < end or address % struct.align or held & struct.mask:
                raise Error(f"the {struct.home} struct is misaligned, or overlaps or repeats another")
            end = address + struct.size
            held |= struct.mask
        if end > self.size:
            raise Error(f"a frame of {self.size} bytes cannot hold structs that end at {end}")

    @property
    def span(self) -> tuple[int, int]:
        """The least and greatest size, which are equal where the size is certain."""
        return self.bounds or (self.size, self.size)

    @property
    def proven(self) -> bool:
        return all(struct.proven for _, struct in self.structs)

    def __iter__(self) -> Iterator[Placement]:
        """Every placement, with its address in the frame as its offset."""
        for address, struct in self.structs:
            for placement in struct.placements:
                yield placement._replace(offset=address + placement.offset) if address else placement
        yield from self.dynamic


class Hazard(NamedTuple):
    """A function that would read an address which its kernel has not set."""

    kernel: str
    call: str
    function: str
    variable: str


class Outcome(StrEnum):
    CONFIRMED = auto()
    DIFFERS = auto()
    REPLACED = auto()  # the model does not apply, so the totals are LLVM's
    SKIPPED = auto()
    CARRIED = auto()  # the compiler ran for another lowering, and its registers are kept


class Confirmation(NamedTuple):
    """What came of running the real pass beside the model."""

    outcome: Outcome
    sentence: str
    model_bytes: Mapping[str, int] | None = None  # for the kernels on which the two differ


@dataclass(frozen=True, eq=False)
class Plan:
    module: Module  # as the user wrote it
    transformed: Module  # after inlining and the strategy's own changes; its variables extend those of `module`
    options: Options
    frames: Mapping[str, Frame] = field(default_factory=dict)
    choices: Mapping[str, Choice] = field(default_factory=dict)  # for the variables that functions must find
    through_calls: Mapping[str, int] = field(default_factory=dict)  # what each kernel was found to reach
    inlined: tuple[str, ...] = ()
    details: Any = None  # the strategy's own
    notes: tuple[Note, ...] = ()
    already_lowered: bool = False  # the file had this layout, so nothing was chosen
    compiled: bool = False  # a real back end has given the sizes, so promoted arrays are in the frames
    measured: Mapping[str, KernelInfo] | None = None  # each kernel, with its registers
    confirmation: Confirmation | None = None

    def info(self, kernel: str) -> KernelInfo:
        return self.measured[kernel] if self.measured else self.module.kernels[kernel].info

    @property
    def model_bytes(self) -> Mapping[str, int]:
        """The model's own figure for each kernel on which LLVM differs."""
        return (self.confirmation.model_bytes if self.confirmation else None) or {}

    def found_by(self, *ways: Addressing) -> list[str]:
        return [name for name, choice in self.choices.items() if choice.access in ways]

    @cached_property
    def structs(self) -> list[Struct]:
        """Each struct once, however many kernels share it."""
        return list(dict.fromkeys(struct for frame in self.frames.values() for _, struct in frame.structs))

    @cached_property
    def module_struct(self) -> Struct | None:
        return next((struct for struct in self.structs if struct.home is Home.MODULE), None)

    def describe(self) -> str:
        """The configuration in a few words."""
        if self.already_lowered:
            return "as compiled" if self.module.binary else "as already lowered"
        options = self.options
        words = [f"LLVM {options.release.number}", options.strategy.name, f"{options.policy.name} order"]
        words += options.strategy.describe_settings()
        if not options.super_align:
            words.append("no super-alignment")
        return ", ".join(words)
