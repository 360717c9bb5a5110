"""Races: two waves touch one byte with no barrier between, and one of them writes it.

The lanes of one wave run in step, so they do not race. Nor do two atomics.
"""

from collections.abc import Iterator
from itertools import product
from math import gcd
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...ir.function import LDS
from .lint_excuses import Values, may_be_speculated, other_synchronisation, stored_by_one, stored_by_two
from .lint_touches import Doubt, Fault, Finding, Touch, at
from .runs import KernelRun
from .transfers import expanded

Numbers = NDArray[np.int64]
_MAY_AGREE = Doubt("the values, as it does no harm if both store the same")


class _Visit(NamedTuple):
    """One thread at one cell."""

    order: int  # of its touch, among those of the interval
    thread: int
    touch: Touch


def races(run: KernelRun, touched: list[Touch]) -> Iterator[Finding]:
    """A finding for each pair of instructions that race."""
    # Each `extern __shared__` array names the same bytes, but each of OpenCL's `local` arguments has its own.
    arguments = {each.value for each in expanded(run.module, run.kernel).parameters if each.space == LDS}
    rivals: dict[object, list[Touch]] = {}
    for touch in touched:
        storage = touch.variable if run.arrays[touch.variable].size or touch.variable in arguments else None
        rivals.setdefault((storage, touch.interval.barriers, touch.interval.last_doubtful), []).append(touch)
    seen = set()
    for together in rivals.values():
        for offset, visits in _contested(together, run.scenario.wave_size):
            for first, second, doubts in _racing_pairs(run, visits):
                pair = first.touch.site, second.touch.site, doubts
                if pair not in seen:
                    seen.add(pair)
                    yield _finding(run, first, second, offset, doubts)


def _contested(touched: list[Touch], wave_size: int) -> Iterator[tuple[int, list[_Visit]]]:
    """The cells that one wave writes and another touches, with their visits. Of cells that are alike, only the first.

    A cell is the largest run of bytes that no access splits.
    """
    kinds = {touch.site.transfer.kind for touch in touched}
    if kinds in ({"load"}, {"atomic"}):
        return
    orders = np.repeat(np.arange(len(touched)), [touch.threads.size for touch in touched])
    threads = np.concatenate([touch.threads for touch in touched])
    offsets = np.concatenate([touch.offsets for touch in touched])
    sizes = np.array([touch.size for touch in touched])
    width = gcd(int(np.gcd.reduce(sizes)), int(np.gcd.reduce(offsets)))
    lengths = (sizes // width)[orders]
    within = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths)
    cells, orders, threads = (np.repeat(each, lengths) for each in (offsets // width, orders, threads))
    cells += within
    waves = threads // wave_size

    some_wave = np.zeros(cells.max() + 1, np.int64)
    some_wave[cells] = waves
    shared = np.bincount(cells, waves != some_wave[cells]) > 0
    written = np.bincount(cells, np.array([touch.site.transfer.kind != "load" for touch in touched])[orders]) > 0
    kept = (shared & written)[cells]
    if kept.any():
        for cell, visits in _by_cell(touched, cells[kept], orders[kept], threads[kept], waves[kept]):
            yield cell * width, visits


def _by_cell(
    touched: list[Touch], cells: Numbers, orders: Numbers, threads: Numbers, waves: Numbers
) -> Iterator[tuple[int, list[_Visit]]]:
    """Each cell's visits, without those that only repeat an earlier trip of a loop or another lane of the wave."""
    roles = np.array(list(_roles(touched)))
    visitors = roles[orders] * (waves.max() + 1) + waves
    _, firsts = np.unique(cells * (visitors.max() + 1) + visitors, return_index=True)
    seen = set()
    for own in np.split(firsts, np.diff(cells[firsts]).nonzero()[0] + 1):
        pattern = visitors[own].tobytes(), (orders[own] - orders[own[0]]).tobytes()
        if pattern not in seen:
            seen.add(pattern)
            visits = zip(orders[own].tolist(), threads[own].tolist(), strict=True)
            yield int(cells[own[0]]), [_Visit(order, thread, touched[order]) for order, thread in sorted(visits)]


def _roles(touched: list[Touch]) -> Iterator[int]:
    """A number for each touch, which the trips of a loop share. A store that overwrites its own cells gets a second."""
    numbers: dict[object, int] = {}
    stored = set()
    for touch in touched:
        role = touch.site, touch.doubts, touch.interval
        cells = role, touch.offsets.tobytes()
        yield numbers.setdefault((role, cells in stored), len(numbers))
        if touch.site.transfer.kind == "store":
            stored.add(cells)


def _racing_pairs(run: KernelRun, visits: list[_Visit]) -> Iterator[tuple[_Visit, _Visit, frozenset[Doubt]]]:
    """The pairs of visits to one cell that race, the earlier first, with what their race rests on."""
    wave_size = run.scenario.wave_size
    by_touch: dict[int, dict[int, _Visit]] = {}
    for visit in visits:
        by_touch.setdefault(visit.order, {})[visit.thread // wave_size] = visit
    writers = [order for order in by_touch if _kind(by_touch[order]) != "load"]
    for writer, other in product(writers, by_touch):
        writes, others = by_touch[writer], by_touch[other]
        if (_is_atomic(writes) and _is_atomic(others)) or (other < writer and other in writers):
            continue
        pairs = ((writes[one], others[two]) for one, two in product(writes, others) if one != two)
        # A wave that has not itself made the store shows a race best.
        write, rival = min(pairs, key=lambda pair: pair[1].thread // wave_size in writes, default=(None, None))
        if write is None or rival is None:
            continue
        values = Values.DIFFER
        if _kind(writes) == _kind(others) == "store" and other != writer:
            values = stored_by_two(run.module, write.touch.site, rival.touch.site)
        elif (
            _kind(writes) == "store"
            and _kind(others) != "atomic"
            and other >= writer
            and rival.thread // wave_size in writes
        ):
            values = stored_by_one(run.module, write.touch.site)  # the rival's wave has made this very store too
            if _start(write) != _start(writes[rival.thread // wave_size]):  # different parts of two vectors meet
                values = Values.UNKNOWN
        if values is not Values.SAME:
            first, second = (write, rival) if writer <= other else (rival, write)
            doubts = {*_doubts(run, first.touch, second.touch), *[_MAY_AGREE] * (values is Values.UNKNOWN)}
            yield first, second, frozenset(doubts)


def _kind(visits: dict[int, _Visit]) -> str:
    return next(iter(visits.values())).touch.site.transfer.kind


def _is_atomic(visits: dict[int, _Visit]) -> bool:
    """Whether this is an atomic update, load or store."""
    return _kind(visits) == "atomic" or "atomic" in next(iter(visits.values())).touch.site.instruction.flags


def _start(visit: _Visit) -> int:
    return int(visit.touch.offsets[visit.touch.threads.searchsorted(visit.thread)])


def _doubts(run: KernelRun, first: Touch, second: Touch) -> Iterator[Doubt]:
    yield from first.doubts | second.doubts
    yield from other_synchronisation(run.module, run.kernel)
    if may_be_speculated(run.module, first.site) or may_be_speculated(run.module, second.site):
        yield Doubt("a load that the optimiser may have taken out of a branch")
    if first.interval.partial != second.interval.partial:
        yield Doubt("fences or waits that are written by hand")
    elif first.interval.bare != second.interval.bare:
        earlier = first if first.interval.bare < second.interval.bare else second
        if earlier.site.transfer.kind == "load":  # a wave waits for a load before it uses the value
            yield Doubt("whether the load has finished when the waves meet")


def _finding(run: KernelRun, first: _Visit, second: _Visit, offset: int, doubts: frozenset[Doubt]) -> Finding:
    sites = first.touch.site, second.touch.site
    places = tuple(map(run.place, sites))
    variable = first.touch.variable
    one, other = (f"{each.thread} (wave {each.thread // run.scenario.wave_size})" for each in (first, second))
    between = "no barrier" if first.touch.interval == second.touch.interval else "only a barrier that has no LDS fence"
    message = (
        f"Thread {one} {first.touch.verb} byte {offset} of {run.label(variable)}{at(places[0])}, "
        f"and thread {other} {second.touch.verb} it{at(places[1])}, with {between} between."
    )
    threads = first.thread, second.thread
    return Finding(run.kernel, Fault.RACE, variable, sites, places, threads, offset, message, doubts)
