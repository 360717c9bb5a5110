"""What goes into a run of the lanes, and what comes out: its accesses and barriers, in the order in which they ran."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...ir.function import Instruction
from ...model import Shape
from .barriers import Barrier
from .regions import Mask
from .taints import Taints
from .transfers import Transfer

INACTIVE = -1
LOOP_WORK = 4_000


class Scenario(NamedTuple):
    """All that is known about the workgroup to be run."""

    shape: Shape
    wave_size: int
    addresses: Mapping[str, int]  # of the LDS variables, and of the kernel's LDS pointer parameters
    arguments: Mapping[int, float] = {}  # those that are known, by position
    fields: Mapping[str, float] = {}  # the known fields of struct arguments, by name
    shape_known: bool = True  # if not, `shape` has all threads along x
    size_known: bool = True  # if not, the number of threads is a guess too
    group: int | None = None  # the workgroup's number on each axis; None for any
    sample: int | None = None  # stands for each unknown argument, and makes `group` a sample too; None for no samples
    as_written: bool = False  # whether to keep neighbouring accesses apart, which the back end would merge
    loop_work: int = LOOP_WORK  # a loop may be left after so many instructions, once it has made two trips


class AccessSite(NamedTuple):
    """One access, as reached through one chain of calls."""

    function: str
    calls: tuple[Instruction, ...]
    instruction: Instruction
    transfer: Transfer
    variable: str | None


@dataclass(eq=False, slots=True)
class Execution:
    """The lanes of the workgroup make one access."""

    site: AccessSite
    lanes: Mask  # those that may come
    sure: Mask  # those that no tainted branch could have turned away
    addresses: NDArray[np.int64] | None  # of each lane, or INACTIVE; None if that of some lane is unknown
    targets: dict[str | None, Mask]  # the lanes that point into each variable
    shift: int  # as in `Value`; shifted addresses can be compared only within a wave
    address_taints: Taints
    control_taints: Taints  # of the branches that led here
    splitting: Taints  # of those among them that may part the lanes of a wave
    decision: int  # the latest of them that depends on the launch or the workgroup's number; 0 if none does
    rest_of_loop: bool  # this trip stands for all that were not followed
    spans_variables: bool = False  # its addresses are plain numbers, and lie in more than the variable that it is given
    weight: float = 1  # an estimate of how many executions it stands for

    @property
    def taints(self) -> Taints:
        return self.address_taints | self.control_taints

    @property
    def is_exact(self) -> bool:
        """Whether just these lanes use just these addresses, whatever the arguments and the data."""
        return self.addresses is not None and not self.shift and not self.taints


@dataclass(eq=False, slots=True)
class Arrival:
    """Lanes come to a barrier."""

    instruction: Instruction
    calls: tuple[Instruction, ...]
    barrier: Barrier
    lanes: Mask
    sure: Mask
    control_taints: Taints


class Trace(NamedTuple):
    events: list[Execution | Arrival]
    complete: bool  # false if the work ran out, or a call was too deep to follow
    work: int  # instructions evaluated
    taints: Taints  # of all its events
    unfinished: frozenset[AccessSite]  # those that might have run again, had the work not run out
    needs_shape: bool  # the kernel asks for a lane's y or z, and the shape is not known

    @property
    def executions(self) -> list[Execution]:
        return [event for event in self.events if isinstance(event, Execution)]
