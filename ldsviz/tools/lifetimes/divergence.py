"""Divergence analysis: where the lanes of a workgroup may go different ways, and which barriers all reach together.

A value that may differ between lanes is tainted, and so is all that it flows into. A branch on a tainted value is
divergent up to its post-dominator, and taints what is computed on the way and the phis there.
"""

from collections.abc import Iterator
from typing import NamedTuple

import networkx as nx

from ...ir.function import FLAT, PRIVATE
from ...model import Module, per_module
from ...support.traversal import closure
from .pointers import uses
from .timeline import UNIFORM_FUNCTIONS, Name, Timeline, timeline

_EXIT = -1  # a position that follows every end of the kernel


class Divergence(NamedTuple):
    regions: list[set[int]]  # for each divergent branch, the positions from it to its post-dominator
    # What follows a meeting that only some lanes reach. The hardware counts waves, whichever barrier they stand at,
    # so from there on a barrier may meet a different one.
    out_of_step: set[int]
    barriers: set[int]  # those that all lanes reach together


@per_module
def divergence(module: Module, kernel: str) -> Divergence:
    time = timeline(module, kernel)
    meetings = {position for position, occurrence in enumerate(time.occurrences) if occurrence.meeting}
    regions = _divergent_regions(time, meetings | uses(module, kernel).positions)
    out_of_step = set(closure(time.successors, (position for region in regions for position in region & meetings)))
    return Divergence(regions, out_of_step, {each for each in meetings if time[each].is_barrier} - out_of_step)


def _divergent_regions(time: Timeline, meetings_and_accesses: set[int]) -> list[set[int]]:
    post_dominators = _post_dominators(time)
    # Lanes that leave for good, with no meeting or access ahead of them, disturb nobody.
    relevant = set(closure(time.predecessors, meetings_and_accesses))
    sources = (position for position in range(len(time)) if _differs_by_lane(time, position))
    worklist = [result for position in sources for result in time.results(position)]
    tainted: set[Name] = set()
    regions = []
    in_a_region: set[int] = set()
    while worklist:
        name = worklist.pop()
        if name in tainted:
            continue
        tainted.add(name)
        for user in time.users.get(name, ()):
            worklist += time.results(user, name)
            if user not in in_a_region and len(relevant.intersection(time.successors[user])) > 1:
                end = post_dominators.get(user, _EXIT)
                regions.append(_between(time, user, end))
                in_a_region |= regions[-1]
                for position in [*regions[-1], *_phis_at(time, end)]:
                    worklist += time.results(position)
    return regions


def _differs_by_lane(time: Timeline, position: int) -> bool:
    """Whether an instruction may give each lane its own result, even from operands that all lanes share."""
    instruction = time[position].instruction
    if instruction.call:
        return position not in time.inlined and not instruction.callee.startswith(UNIFORM_FUNCTIONS)
    if not instruction.access:
        return False
    may_be_private = instruction.access.address.space in (FLAT, PRIVATE)
    return may_be_private or instruction.has_effect  # an atomic or a volatile load has one


def _post_dominators(time: Timeline) -> dict[int, int]:
    backwards = time.graph.reverse()
    backwards.add_node(_EXIT)
    backwards.add_edges_from((_EXIT, position) for position, following in time.successors.items() if not following)
    return nx.immediate_dominators(backwards, _EXIT)


def _between(time: Timeline, branch: int, end: int) -> set[int]:
    """The positions that can follow a branch before `end`."""
    found = {end}
    worklist = list(time.successors[branch])
    while worklist:
        position = worklist.pop()
        if position not in found:
            found.add(position)
            worklist += time.successors[position]
    return found - {end}


def _phis_at(time: Timeline, position: int) -> Iterator[int]:
    while position != _EXIT and time[position].instruction.opcode == "phi":
        yield position
        position += 1
