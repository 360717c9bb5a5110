"""What a lowering decides, as plain data."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ..ir.edit import Editor
from ..kernels import KernelInfo
from ..layout.packing import Item
from ..layout.policies import Order
from ..model import Module
from .releases import Release


class Options(NamedTuple):
    strategy: str
    order: Order
    super_align: bool
    release: Release
    on_hazard: str = "skip-module"
    base_pointer: bool = True
    time_limit: float = 10.0

    @property
    def order_name(self) -> str:
        return self.order if isinstance(self.order, str) else "custom"


class Struct(NamedTuple):
    """Variables that are placed as one object."""

    home: str  # "module", "kernel", "late" (one variable, placed by instruction selection) or "promoted"
    members: tuple[tuple[int, Item], ...]
    size: int
    align: int
    mask: int
    used: int  # bytes without the padding
    proven: bool = True


class Frame(NamedTuple):
    """All the static LDS of one kernel."""

    parts: tuple[tuple[int, Struct], ...]  # (address, struct), by address
    size: int
    dynamic: int = 0  # mask of the variables that start at `size`
    dynamic_align: int = 1
    reserved: int = 0  # leading bytes that the kernel's "amdgpu-lds-size" attribute asked for
    bounds: tuple[int, int] | None = None  # least and greatest size, where the offsets are one of several outcomes

    @property
    def span(self) -> tuple[int, int]:
        """The least and greatest size, which are equal where the size is certain."""
        return self.bounds or (self.size, self.size)

    def slots(self) -> Iterator[tuple[int, Item, Struct]]:
        return ((start + offset, item, struct) for start, struct in self.parts for offset, item in struct.members)


class Move(NamedTuple):
    """One step: what to say, and what to do to the IR."""

    title: str
    explanation: Callable[[], str]
    edit: Callable[[Editor], None] | None = None


class Hazard(NamedTuple):
    """A read of a pointer that its kernel has not set."""

    kernel: str
    call: str
    function: str
    variable: str


@dataclass(frozen=True, eq=False)
class Plan:
    module: Module  # as the user wrote it
    code: Module  # after inlining and pointer replacement; its variables extend those of `module`
    options: Options
    frames: Mapping[str, Frame]
    # How functions other than kernels find each variable: "module", "kernel", "table", "argument" or "dynamic".
    access: Mapping[str, str] = field(default_factory=dict)
    root: str | None = None  # of `hybrid`
    inlined: tuple[str, ...] = ()
    pointers: Mapping[str, str] = field(default_factory=dict)  # variable -> its pointer
    hazards: tuple[Hazard, ...] = ()
    moves: tuple[Move, ...] = ()  # steps that only this strategy has
    notes: tuple[str, ...] = ()
    given: bool = False  # the file already had this layout
    measured: Mapping[str, KernelInfo] | None = None

    def info(self, kernel: str) -> KernelInfo:
        return self.measured[kernel] if self.measured else self.module.kernels[kernel].info

    @cached_property
    def items(self) -> dict[str, Item]:
        """Every variable that some frame holds. A struct that kernels share is read once."""
        structs = {id(struct): struct for frame in self.frames.values() for _, struct in frame.parts}
        return {item.name: item for struct in structs.values() for _, item in struct.members}

    @cached_property
    def module_struct(self) -> Struct | None:
        return next((s for frame in self.frames.values() for _, s in frame.parts if s.home == "module"), None)
