"""What another shape of an array would do to its conflicts, and the smallest pad that helps."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import gcd, prod
from typing import NamedTuple

import numpy as np

from .banks import Array, Banks, JudgedAccess, WavePattern, severity
from .counting import conflicts, instruction_pieces
from .events import INACTIVE
from .rules import WORD
from .summary import Line, by_line, worst_ways

_POOLED_WAVES = 48


class Pad(NamedTuple):
    """Some unused elements after every `row` elements."""

    variable: str  # its name in the IR
    element: int  # bytes
    row: int
    pad: int
    shape: tuple[int, ...] | None  # the new dimensions; None where the declaration has no such rows
    extra_bytes: int | None  # None for dynamic LDS of unknown size
    line: JudgedAccess  # the worst access that it helps
    line_ways: int  # what becomes of that access's line
    ways: int  # the variable's worst afterwards


def with_shape(
    result: Banks, variable: str, shape: Sequence[int], old_shape: Sequence[int] | None = None
) -> list[JudgedAccess]:
    """The variable's accesses if each index stayed and its dimensions were `shape`. Indices past them drop out.

    `old_shape` reads a flat array as one with rows. The outermost dimension may be 0, for any number.
    """
    array = result.arrays[variable]
    old = _strides(old_shape or array.shape, array.element)
    new = _strides(shape, array.element)
    accesses = []
    for access in result.accesses:
        if access.name != variable:
            continue
        if access.waves is not None and access.bytes:
            rest = access.waves - array.address
            moved = np.full_like(rest, array.address)
            active = access.waves != INACTIVE
            for length, old_stride, new_stride in zip(shape, old, new, strict=True):
                index, rest = np.divmod(rest, old_stride)
                moved += index * new_stride
                if length:
                    active &= index < length
            waves = np.where(active, (moved + rest) % 2**32, INACTIVE)
            align = gcd(access.align, *(after - before for before, after in zip(old, new, strict=True)))
            ways, cycles = conflicts(waves, access.kind, access.bytes, align, result.run)
            width = instruction_pieces(access.bytes, align, result.run)[0][1]
            access = access._replace(ways=max(1, int(ways.max())), conflict_cycles=int(cycles.max()), width=width)
            access = access._replace(total_cycles=None, align=align, worst=None, waves=waves)
        accesses.append(access)
    return accesses


def worsened(result: Banks, variable: str, shape: Sequence[int]) -> JudgedAccess | None:
    """The worst access that a smaller shape gives more ways. A flat array loses its elements from each row."""
    array = result.arrays[variable]
    known = [access for access in result.accesses if access.name == variable and access.worst]
    trial = result._replace(accesses=[_pooled(line) for line in by_line(known)])
    views: list[tuple[Sequence[int], Sequence[int]]] = [(array.shape, shape)]
    if len(shape) == 1:
        strides = {_lane_stride(access.worst) // array.element for access in trial.accesses if access.worst}
        after_each_turn = {access.worst.banks * WORD // array.element + 1 for access in trial.accesses if access.worst}
        rows = [
            row for row in sorted(strides | after_each_turn) if 1 < row < array.shape[0] and array.shape[0] % row == 0
        ]
        views = [((0, row), (0, max(row * shape[0] // array.shape[0], 1))) for row in rows]
    worse = []
    for old_shape, new_shape in views:
        for old, new in zip(trial.accesses, with_shape(trial, variable, new_shape, old_shape), strict=True):
            if (new.ways or 1) > (old.ways or 1):
                worse.append(new)
    return max(worse, key=severity, default=None)


def _strides(shape: Sequence[int], element: int) -> list[int]:
    return [element * prod(shape[depth + 1 :]) for depth in range(len(shape))]


def smallest_pad(result: Banks, variable: str) -> Pad | None:
    """The pad that cures the variable's conflicts, or else leaves the least. None if no pad helps."""
    array = result.arrays[variable]
    lines = by_line(access for access in result.accesses if access.name == variable and access.ways)
    if not array.shape or not lines or lines[0].ways == 1:
        return None
    before = [line.ways or 1 for line in lines]
    trial = result._replace(accesses=[_pooled(line) for line in lines])
    best = None
    least = before
    for old_shape, shape in _padded_shapes(array, lines[0].worst):
        after = [access.ways or 1 for access in with_shape(trial, variable, shape, old_shape)]
        if sorted(after, reverse=True) < least:
            least = sorted(after, reverse=True)
            best = (old_shape, shape)
        if least[0] == 1:
            break
    if best is None:
        return None
    old_shape, shape = best
    # The search pooled each line's accesses. The figures come from all of them.
    padded = [with_shape(result._replace(accesses=line.accesses), variable, shape, old_shape) for line in lines]
    after = [worst_ways(accesses) or 1 for accesses in padded]
    if sorted(after, reverse=True) >= before:
        return None
    helped = next(index for index, ways in enumerate(after) if ways < before[index])
    depth = next(depth for depth, length in enumerate(shape) if length != old_shape[depth])
    row = prod(old_shape[depth:])
    pad = prod(shape[depth:]) - row
    size = array.size or result.run.dynamic
    return Pad(
        variable=variable,
        element=array.element,
        row=row,
        pad=pad,
        shape=(array.shape[0], *shape[1:]) if old_shape[1:] == array.shape[1:] else None,
        extra_bytes=-(-size // (row * array.element)) * pad * array.element if size else None,
        line=lines[helped].worst,
        line_ways=after[helped],
        ways=max(after),
    )


def _pooled(line: Line) -> JudgedAccess:
    """One access with patterns from all over a line, so that to try a pad costs the same however far it is unrolled."""
    worst = line.worst
    alike = [access for access in line.accesses if (access.bytes, access.align) == (worst.bytes, worst.align)]
    waves = np.concatenate([access.waves for access in alike if access.waves is not None])
    assert worst.worst
    worst_wave = [INACTIVE if address is None else address for address in worst.worst.addresses]
    spread = np.unique(np.linspace(0, len(waves) - 1, _POOLED_WAVES).astype(int))
    return worst._replace(waves=np.vstack([worst_wave, waves[spread]]))


def _padded_shapes(array: Array, worst: JudgedAccess) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Each way to see the array as rows, with each pad up to one turn of the banks, from the smallest."""
    assert worst.worst
    turn = worst.worst.banks * WORD
    if len(array.shape) > 1:
        views = [((0, *array.shape[1:]), depth) for depth in range(len(array.shape) - 1, 0, -1)]
    else:
        rows = dict.fromkeys([_lane_stride(worst.worst), turn])
        views = [((0, row // array.element), 1) for row in rows if row >= turn // 4 and row % array.element == 0]
    step = max(1, WORD // array.element)
    for shape, depth in views:
        for pad in range(step, max(turn // array.element, 2), step):
            yield shape, (*shape[:depth], shape[depth] + pad, *shape[depth + 1 :])


def _lane_stride(execution: WavePattern) -> int:
    """A flat array's row, as the code implies it: the commonest long step from one lane to the next."""
    active = [address for address in execution.addresses if address is not None]
    steps = Counter(later - earlier for earlier, later in pairwise(active) if later - earlier > 4 * WORD)
    return max(steps, key=steps.__getitem__, default=0)
