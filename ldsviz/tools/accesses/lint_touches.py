"""What `lint` looks at and what it gives: the touches of a run, each in its barrier interval, and findings."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...ir.debug import Place
from .barriers import Barrier
from .events import AccessSite, Arrival, Execution, Trace
from .regions import Mask
from .runs import KernelRun
from .taints import Argument, Taint, Taints


class Doubt(NamedTuple):
    """Something sampled or unknown that led to a finding."""

    cause: str
    option: str = ""  # the option that would settle it, if there is one


OF_GROUP = Doubt(Taint.GROUP)
_WHICH_VARIABLE = Doubt("which variable is meant by an address that was computed as a number")


class Fault(StrEnum):
    OUT_OF_BOUNDS = "out-of-bounds"
    RACE = "race"
    MISALIGNED = "misaligned"


class Finding(NamedTuple):
    kernel: str
    kind: Fault
    variable: str  # its name in the IR
    sites: tuple[AccessSite, ...]  # the access, or the two that race, the earlier first
    places: tuple[Place | None, ...]  # one for each site
    threads: tuple[int, ...]  # one for each site, which shows the fault
    offset: int  # of the byte that shows it, from the start of the variable
    message: str
    doubts: frozenset[Doubt]

    @property
    def certain(self) -> bool:
        return not self.doubts

    @property
    def subject(self) -> tuple[object, ...]:
        """What the findings of all trips, launches and unrolled copies of one faulty line have in common."""
        lines = (place or site.instruction for place, site in zip(self.places, self.sites, strict=True))
        return self.kernel, self.kind, self.variable, frozenset(lines)


class Interval(NamedTuple):
    """How far a wave has come. Accesses of two waves can race only if the waves agree in the first two fields."""

    barriers: int = 0
    last_doubtful: int = -1  # the number in the trace of the last barrier that it may or may not have passed
    bare: int = 0  # how many meetings that are no barriers it has passed, of each kind
    partial: int = 0


class Touch(NamedTuple):
    """The lanes of one execution that go to one variable in one interval, and that are equally sure to."""

    site: AccessSite
    variable: str
    size: int
    threads: NDArray[np.int64]
    offsets: NDArray[np.int64]  # for each of those threads, from the start of the variable
    interval: Interval
    doubts: frozenset[Doubt]

    @property
    def verb(self) -> str:
        return {"load": "loads", "store": "stores", "atomic": "updates"}[self.site.transfer.kind]


def can_be_judged(execution: Execution) -> bool:
    """Whether it is known which bytes of which variables each lane goes to."""
    transfer = execution.site.transfer
    is_understood = transfer.kind != "unknown" and transfer.size is not None
    return is_understood and execution.addresses is not None and not execution.shift and None not in execution.targets


def intervals(trace: Trace, threads: int, wave_size: int) -> Iterator[tuple[Execution, Mask, Interval]]:
    """Each execution with the interval that its lanes are in; more than once, if its waves are in different ones."""
    wave_of = np.arange(threads) // wave_size
    cohorts = {Interval(): np.ones(threads, bool)}  # the threads in each interval
    for number, event in enumerate(trace.events):
        if not isinstance(event, Arrival):
            yield from ((event, event.lanes & members, interval) for interval, members in cohorts.items())
            continue
        may_come, comes = (np.bincount(wave_of, lanes)[wave_of] > 0 for lanes in (event.lanes, event.sure))
        is_sure = bool((may_come == comes).all())
        moved: dict[Interval, Mask] = {}
        for interval, members in cohorts.items():
            following = _past(interval, event.barrier, interval.last_doubtful if is_sure else number)
            for new, lanes in ((interval, members & ~may_come), (following, members & may_come)):
                if lanes.any():
                    moved[new] = moved.get(new, False) | lanes
        cohorts = moved


def _past(interval: Interval, meeting: Barrier, last_doubtful: int) -> Interval:
    if meeting is Barrier.FULL:
        return interval._replace(barriers=interval.barriers + 1, last_doubtful=last_doubtful)
    if meeting is Barrier.BARE:
        return interval._replace(bare=interval.bare + 1)
    return interval._replace(partial=interval.partial + 1)


def touches(run: KernelRun, trace: Trace) -> Iterator[Touch]:
    """The touches of every execution that can be judged, in the order in which they ran."""
    assumed = frozenset(_size_doubts(run))
    for execution, lanes, interval in intervals(trace, run.run.workgroup_size, run.scenario.wave_size):
        if not can_be_judged(execution):
            continue
        site = execution.site
        assert execution.addresses is not None
        assert site.transfer.size is not None
        of_address = assumed | _doubts(execution.address_taints)
        if execution.spans_variables:
            of_address |= {_WHICH_VARIABLE}
        shares = [(lanes & execution.sure, of_address)]
        if execution.control_taints:
            shares.append((lanes & ~execution.sure, of_address | _doubts(execution.control_taints)))
        for variable, going_there in execution.targets.items():
            assert variable is not None
            for share, doubts in shares:
                threads = (share & going_there).nonzero()[0]
                if threads.size:  # LDS addresses have 32 bits, so one just below zero comes back as a large one
                    offsets = (execution.addresses[threads] - run.arrays[variable].address).astype(np.int32)
                    yield Touch(site, variable, site.transfer.size, threads, offsets.astype(np.int64), interval, doubts)


def _size_doubts(run: KernelRun) -> Iterator[Doubt]:
    workgroup = f"a workgroup of {run.run.workgroup_size} threads"
    if not run.scenario.size_known:
        yield Doubt(f"{workgroup}, which is assumed", "--workgroup-size")


def _doubts(taints: Taints) -> frozenset[Doubt]:
    return frozenset(Doubt(str(taint), _option_for(taint)) for taint in taints)


def _option_for(taint: Taint | Argument) -> str:
    if isinstance(taint, Argument):
        return f"--arg {taint.name}=VALUE"
    return "--workgroup-size" if taint is Taint.SHAPE else ""


def at(place: Place | None) -> str:
    """A place as the end of a clause."""
    return f" at {place}" if place else ""
