"""What an array's new layout does to its bank conflicts: foretold by moving the lanes' addresses, then compiled."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.launch import Run
from ...ir.addresses import WIDEST
from ...model import Variable
from ..accesses.banks import Banks, JudgedAccess, kernel_banks
from ..accesses.counting import conflicts
from ..accesses.events import INACTIVE
from ..accesses.rules import WORD
from ..accesses.transfers import Form
from .change import Baseline, Change, Shape

REAL_SHARE = 0.05  # of a kernel's LDS cycles; a change that saves less is not worth more bytes
REAL_SHARE_IF_FREE = 0.02
WAVES_SAMPLED = 48  # of each kind of access, to try a layout on

Indices = NDArray[np.int64]
Layout = Callable[[Indices], Indices]  # from each element's old position in the array to its new one


class _Pool(NamedTuple):
    """Accesses of one kind and size."""

    kind: str
    size: int
    align: int
    waves: NDArray[np.int64]  # a sample of their addresses
    weight: float  # how many executions each of those stands for

    def natural_align(self, start: int) -> int:
        """What its addresses keep, which may be more than the compiler knows."""
        return int(np.gcd.reduce([WIDEST, self.size, *(self.waves[self.waves != INACTIVE] - start)]))


class Traffic(NamedTuple):
    """A kernel's accesses to one array."""

    variable: Variable
    shape: Shape
    element: int  # bytes
    address: int
    run: Run
    pools: list[_Pool]
    worst: JudgedAccess
    all_cycles: float  # of the whole kernel

    @property
    def unit(self) -> int:
        """The elements that must stay together, so that the widest access keeps its width and its alignment."""
        widest = max(pool.natural_align(self.address) for pool in self.pools)
        return max(max(widest, WORD) // self.element, 1)

    def cost(self, layout: Layout) -> tuple[float, int]:
        """The cycles that conflicts would add, and their worst ways."""
        total, worst = 0.0, 1
        for pool in self.pools:
            index, within = np.divmod(pool.waves - self.address, self.element)
            moved = np.where(pool.waves == INACTIVE, INACTIVE, self.address + layout(index) * self.element + within)
            ways, cycles = conflicts(moved, pool.kind, pool.size, pool.align, self.run)
            total += pool.weight * float(cycles.sum())
            worst = max(worst, int(ways.max()))
        return total, worst

    def share_saved(self, cycles: float) -> float:
        return (self.cost(lambda index: index)[0] - cycles) / self.all_cycles


def traffic_of(baseline: Baseline, kernel: str, variable: Variable) -> Traffic | None:
    """None for a variable that is no array, or has no access whose addresses are known."""
    banks = baseline.banks(kernel)
    array = banks.arrays[variable.name]
    accesses = [a for a in banks.accesses if a.name == variable.name and a.waves is not None and a.bytes and a.cycles]
    if not array.shape or not accesses:
        return None
    alike: dict[tuple[str, int, int], list[JudgedAccess]] = {}
    for access in accesses:
        alike.setdefault((access.kind, access.bytes or 0, access.align), []).append(access)
    pools = [_pooled(*key, listed, banks.run) for key, listed in alike.items()]
    worst = max(accesses, key=_ways)
    return Traffic(variable, array.shape, array.element, array.address, banks.run, pools, worst, _cycles(banks))


def _pooled(kind: str, size: int, align: int, accesses: list[JudgedAccess], run: Run) -> _Pool:
    """Sample the waves by how often they run, so that trying a layout costs the same however long the kernel is."""
    waves = np.concatenate([access.waves for access in accesses])
    repeats = np.concatenate([access.repeats for access in accesses]).astype(float)
    draws = np.random.default_rng(0).choice(len(waves), WAVES_SAMPLED, p=repeats / repeats.sum())
    return _Pool(kind, size, align, waves[draws], float(repeats.sum()) / WAVES_SAMPLED)


def _ways(access: JudgedAccess) -> int:
    return access.ways or access.most_ways or 0


def _cycles(banks: Banks) -> float:
    return float(sum(access.cycles or 0 for access in banks.accesses))


def is_filled_directly(baseline: Baseline, kernel: str, variable: str) -> bool:
    """Whether a load from global memory writes straight into it. The hardware then chooses each lane's place."""
    sites = (access.site for access in baseline.banks(kernel).accesses if access.site)
    return any(site.transfer.form is Form.DIRECT and site.variable == variable for site in sites)


def effect(worst: JudgedAccess, ways: int) -> str:
    """A clause on what becomes of an array's worst conflict."""
    if _ways(worst) <= 1:
        return ", with no bank conflict" if ways <= 1 else ""
    conflict = f"the {_ways(worst)}-way bank conflict" + (f" at {worst.place}" if worst.place else "")
    if ways >= _ways(worst):
        return f", which makes fewer accesses conflict, though {conflict} remains"
    return f", which cures {conflict}" if ways <= 1 else f", which cuts {conflict} to {ways}-way"


def as_compiled(baseline: Baseline, change: Change) -> Change:
    """A pad or a swizzle with the conflicts of its compile, in which the optimiser may have merged other accesses."""
    kernel, variable = change.kernel, change.arguments["variable"]
    before = baseline.banks(kernel)
    after = kernel_banks(change.plan, kernel, baseline.launch_of(kernel), baseline.most_work)
    old, new = (_Usage.of(banks, variable) for banks in (before, after))
    if not new.bytes_moved or new.unknown_lines > old.unknown_lines:
        baseline.refuse(change.words, "the conflicts of the edited code could not be counted")
        return change._replace(cycles_saved=None)
    # Two compiles may unroll differently, and so be followed for other numbers of trips. Hence cycles are per byte.
    saved = old.cycles - new.cycles * old.bytes_moved / new.bytes_moved
    words = change.words + effect(max(old.known, key=_ways), max(map(_ways, new.known)))
    return change._replace(words=words, cycles_saved=saved / _cycles(before))


class _Usage(NamedTuple):
    """One compile's accesses to an array."""

    known: list[JudgedAccess]
    cycles: float
    bytes_moved: float
    unknown_lines: int

    @classmethod
    def of(cls, banks: Banks, variable: str) -> "_Usage":
        known = []
        unknown = set()
        moved = 0.0
        for access in (each for each in banks.accesses if each.name == variable and each.runs):
            if access.waves is None or access.repeats is None:
                unknown.add(access.place)
            else:
                known.append(access)
                moved += float((access.waves != INACTIVE).sum(axis=1) @ access.repeats) * (access.bytes or 0)
        return cls(known, sum(access.cycles for access in known), moved, len(unknown))
