"""Lanes that are at one place in the code, how two such paths join, and how one is widened at a loop's header."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial, reduce
from typing import NamedTuple

from . import values
from .private import Cells, Memory
from .regions import Mask, region_of
from .taints import CLEAN, Taint, Taints
from .values import EVERY_LANE, Datum, Value, by_part, leaves, unknown

Meeting = tuple[int, str | None]  # a depth of calls, and a block or the end of the call


@dataclass(frozen=True, eq=False)
class Branch:
    """One side of a tainted branch, or of several in a row, until the sides meet again at its post-dominator."""

    meeting: Meeting
    taints: Taints
    splitting: Taints  # those of its taints that may send the lanes of one wave different ways
    lanes: Mask  # for which it is not decided
    number: int  # rises with each branch that is taken both ways; 0 if a sample chose the side
    decision: int  # the same, for branches on the launch or the workgroup's number only

    def merged(self, other: "Branch") -> "Branch":
        return Branch(
            self.meeting,
            self.taints | other.taints,
            self.splitting | other.splitting,
            self.lanes | other.lanes,
            max(self.number, other.number),
            max(self.decision, other.decision),
        )


class Path(NamedTuple):
    """Lanes that are at the same place. In other lanes its values mean nothing."""

    lanes: Mask
    values: dict[str, Datum]
    memory: Memory
    branches: tuple[Branch, ...]  # the open ones, oldest first

    @property
    def sure(self) -> Mask:
        """The lanes that come here whatever the open branches decide."""
        return reduce(lambda lanes, branch: lanes & ~branch.lanes, self.branches, self.lanes)


def taints_of(branches: Iterable[Branch]) -> Taints:
    return CLEAN.union(*(branch.taints for branch in branches))


def splitting_of(branches: Iterable[Branch]) -> Taints:
    return CLEAN.union(*(branch.splitting for branch in branches))


def opened(branches: tuple[Branch, ...], new: Branch) -> tuple[Branch, ...]:
    """The branches with one more. The exits of all trips of a loop become one, so that the list stays short."""
    if branches and branches[-1].meeting == new.meeting:
        return (*branches[:-1], branches[-1].merged(new))
    return (*branches, new)


def join(first: Path, second: Path) -> Path:
    """One path for the lanes of two. A lane that is in both knows only what they agree on."""
    shared = tuple(branch for branch in first.branches if branch in second.branches)
    parting: dict[Meeting, Branch] = {}  # the branches since the two paths were one
    for branch in (*first.branches, *second.branches):
        if branch not in shared:
            parting[branch.meeting] = parting.get(branch.meeting, branch).merged(branch)
    lanes = first.lanes | second.lanes
    both = first.lanes & second.lanes
    overlap = both.any()
    taints = taints_of(parting.values())
    whole_waves_choose = overlap and (both == lanes).all() and not splitting_of(parting.values())

    def meet(one: Value, other: Value) -> Value:
        if whole_waves_choose:
            return values.either(one, other, lanes, taints)
        value = values.blend(first.lanes, one, other)
        return values.undecided(value, both, one, other, taints) if overlap else value

    joined = {}
    for name, one in first.values.items():
        other = second.values.get(name)
        if other is not None:
            joined[name] = one if one is other else by_part(meet, one, other)
    memory = second.memory | first.memory
    for region, cells in second.memory.items():
        if memory[region] is not cells:
            memory[region] = _joined_cells(memory[region], cells, meet)
    return Path(lanes, joined, memory, (*shared, *parting.values()))


def _joined_cells(first: Cells, second: Cells, meet: Callable[[Value, Value], Value]) -> Cells:
    def value(cells: Cells, offset: int, size: int) -> Value:
        return cells[offset][1] if offset in cells and cells[offset][0] == size else unknown(Taint.LOADED)

    # A cell that only `second` has is left out where it would overlap one of `first`.
    taken = {offset + byte for offset, (size, _) in first.items() for byte in range(size)}
    sizes = {at: size for at, (size, _) in second.items() if taken.isdisjoint(range(at, at + size))}
    sizes |= {at: size for at, (size, _) in first.items()}
    return {at: (size, meet(value(first, at, size), value(second, at, size))) for at, size in sizes.items()}


def widen(path: Path, other: Path, phis: Iterable[str], coarsely: bool = False) -> Path | None:
    """A path at a loop's header that stands for both `path` and `other`. None if `path` does so already.

    What all lanes change alike becomes shifted, and the rest unknown. `coarsely` gives up on the size of a shift.
    """
    cover = partial(_cover, path.lanes & other.lanes, coarsely)
    changed = False
    widened = dict(path.values)
    for name in phis:
        widened[name] = by_part(cover, path.values[name], other.values[name])
        changed |= any(
            new is not old for new, old in zip(leaves(widened[name]), leaves(path.values[name]), strict=False)
        )
    memory = dict(path.memory)
    for region, cells in path.memory.items():
        others = other.memory.get(region, {})
        if others is not cells:
            kept = {at: cell for at, cell in cells.items() if at in others and others[at][0] == cell[0]}
            memory[region] = {at: (size, cover(value, others[at][1])) for at, (size, value) in kept.items()}
            changed |= len(kept) < len(cells) or any(memory[region][at][1] is not cells[at][1] for at in kept)
    return path._replace(values=widened, memory=memory) if changed else None


def _cover(lanes: Mask, coarsely: bool, value: Value, other: Value) -> Value:
    """A value that stands for both: `value` itself if it does."""
    if value is other or not lanes.any():
        return value
    both = values.either(value, other, lanes, frozenset({Taint.CUT}))
    is_same_region = ((region_of(both.bits) == region_of(value.bits)) | ~lanes).all()
    if both.unknown is not None:
        was_unknown = value.unknown is not None and (value.unknown | ~lanes).all()
        return value if was_unknown and is_same_region else Value(both.bits, both.taints, EVERY_LANE)
    if both.shift == value.shift and is_same_region:
        return value
    return both._replace(shift=1) if coarsely else both
