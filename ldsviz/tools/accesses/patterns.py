"""The executions of one access as the distinct address patterns of its waves, and the bounds on its ways."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.launch import Run
from .counting import Addresses, conflicts, instruction_pieces
from .events import INACTIVE, AccessSite, Execution
from .rules import WORD
from .runs import Array
from .taints import CLEAN, Taint, Taints, of_launch
from .transfers import WIDEST, natural_align


class Patterns(NamedTuple):
    """The distinct patterns of the executions whose addresses are known, with figures for each."""

    waves: Addresses
    first_wave: list[int]  # the number of the wave that first showed it
    repeats: NDArray[np.float64]  # an estimate of how often it runs
    ways: NDArray[np.int64]
    conflict_cycles: NDArray[np.int64]


class Bounds(NamedTuple):
    """What the worst execution of an access costs, if the access runs at all."""

    least: int  # ways, whatever the launch leaves open
    most: int | None  # None if some address is unknown
    causes: Taints  # of the gap between the two
    patterns: Patterns | None


def bounds_of(executions: Sequence[Execution], array: Array | None, run: Run) -> Bounds:
    known = [execution for execution in executions if execution.addresses is not None]
    lost = CLEAN.union(*(execution.address_taints for execution in executions if execution.addresses is None))
    if not known:
        return Bounds(1, None, lost or frozenset({Taint.UNMODELLED}), None)
    patterns, spans = _count(known, array, run)
    # A branch on the launch decides whether some executions happen, so only what holds for each decision is sure.
    by_decision: dict[int, int] = {}
    for execution, (low, _) in zip(known, spans, strict=True):
        if not execution.rest_of_loop:
            ways = 1 if _is_open(execution.splitting) else low
            by_decision[execution.decision] = max(by_decision.get(execution.decision, 1), ways)
    least = by_decision.get(0) or min(by_decision.values(), default=1)
    if not by_decision and not any(execution.splitting for execution in known):  # it runs only in later trips
        least = min(low for low, _ in spans)
    causes = lost
    for execution, (low, high) in zip(known, spans, strict=True):
        if high > least:
            causes |= execution.control_taints | (execution.address_taints if high > low else CLEAN)
    if len(known) == len(executions):
        return Bounds(least, int(patterns.ways.max()), causes, patterns)
    return Bounds(least, None, causes or frozenset({Taint.UNMODELLED}), patterns)


def _is_open(taints: Taints) -> bool:
    """Whether the launch or the workgroup's number decides a branch. For loaded data, the worst case is counted."""
    return bool(of_launch(taints)) or Taint.GROUP in taints


def _count(executions: Sequence[Execution], array: Array | None, run: Run) -> tuple[Patterns, list[tuple[int, int]]]:
    """The patterns of some executions, and for each execution the least and most ways that its shift allows."""
    size = run.gpu.wave_size
    numbers: dict[bytes, int] = {}
    waves: list[NDArray[np.int64]] = []
    first_wave, repeats = [], []
    placements: list[list[list[int]]] = []  # by execution and value of its shift: the numbers of its waves' patterns
    is_weighted = any(execution.weight for execution in executions)
    for execution in executions:
        placements.append([])
        variants = _variants(execution, array)
        for addresses in variants:
            own = []
            for wave in np.flatnonzero(np.maximum.reduceat(addresses, np.arange(0, addresses.size, size)) != INACTIVE):
                pattern = addresses[wave * size : (wave + 1) * size]
                number = numbers.setdefault(pattern.tobytes(), len(waves))
                if number == len(waves):
                    idle = size - pattern.size
                    waves.append(np.pad(pattern, (0, idle), constant_values=INACTIVE) if idle else pattern)
                    first_wave.append(int(wave))
                    repeats.append(0.0)
                repeats[number] += (execution.weight if is_weighted else 1) / len(variants)
                own.append(number)
            placements[-1].append(own)
    transfer = executions[0].site.transfer
    assert transfer.size
    stacked = np.array(waves)
    ways, cycles = conflicts(stacked, transfer.kind, transfer.size, transfer.align, run)
    listed = ways.tolist()
    worst = [[max(listed[number] for number in own) for own in variants] for variants in placements]
    return Patterns(stacked, first_wave, np.array(repeats), ways, cycles), [(min(each), max(each)) for each in worst]


def _variants(execution: Execution, array: Array | None) -> list[NDArray[np.int64]]:
    """The addresses to be counted: more than one set if a shift may move them by less than a word."""
    addresses = execution.addresses
    assert addresses is not None
    if not execution.shift:
        return [_without_strays(execution, addresses, array) if array and execution.splitting else addresses]
    align = execution.site.transfer.align
    if execution.shift >= max(align, WORD):
        return [addresses]
    error = addresses[execution.lanes.argmax()] % align if execution.shift < align else 0  # the shift makes up for it
    moves = range(0, WORD, max(align, execution.shift))
    return [np.where(execution.lanes, (addresses - error + move) % 2**32, INACTIVE) for move in moves]


def _without_strays(execution: Execution, addresses: NDArray[np.int64], array: Array) -> NDArray[np.int64]:
    """The addresses without those lanes that would leave their array, and that an unknown condition may turn away."""
    inside = (addresses >= array.address) & (addresses < array.address + (array.size or 2**31))
    if len(execution.targets) > 1 or not inside.any():
        return addresses
    return np.where(inside | execution.sure, addresses, INACTIVE)


def is_wide_vector(site: AccessSite) -> bool:
    """Whether this is a vector of 16 bytes, which is meant to go as one instruction.

    A pair is none: the optimiser makes pairs from neighbours, and a two-address instruction moves one at no loss.
    """
    access = site.instruction.access
    is_vector = access is not None and access.type.startswith("<") and not access.type.startswith("<2 x")
    return is_vector and site.transfer.merged == 1 and site.transfer.size == WIDEST


def is_misaligned(executions: Sequence[Execution], run: Run) -> bool | None:
    """Whether some lane's address is no multiple of what it moves at once. None if that is not known.

    That is the width of its instruction, or the whole of a wide vector that has to be split for want of alignment.
    """
    site = executions[0].site
    size = site.transfer.size
    assert size
    needed = size if is_wide_vector(site) else natural_align(instruction_pieces(size, site.transfer.align, run)[0][1])
    if needed < WORD:
        return False
    is_known = True
    for execution in executions:
        if execution.addresses is None:
            is_known = False
            continue
        errors = execution.addresses[execution.lanes] % needed
        is_fixed = execution.shift % needed == 0
        if not execution.rest_of_loop and (errors != (0 if is_fixed else errors[0])).any():
            return True
        is_known = is_known and is_fixed and not errors.any()
    return False if is_known else None
