"""Whether two variables can share their bytes.

They can if every access to one comes before every access to the other, with a barrier between them that all lanes reach
together. What is not proven counts as unsafe.
"""

from enum import StrEnum
from typing import NamedTuple

import networkx as nx

from ...core.lowering import reach
from ...ir.debug import Place
from ...model import Kind, Module, per_module
from ...support.traversal import closure
from .divergence import divergence
from .pointers import uses
from .timeline import timeline


class Verdict(StrEnum):
    """The verdicts on a pair, from best to worst. Tables and JSON hold their values, which are therefore fixed."""

    SEPARATED = "parted by a barrier"
    NEEDS_BARRIER = "needs a barrier"
    UNPROVEN = "not proven"


class Point(NamedTuple):
    """Where something happens in a kernel."""

    kernel: str
    place: Place | None

    def __str__(self) -> str:
        return f"at {self.place}" if self.place else "at a line that only -g would tell"


class Pair(NamedTuple):
    first: str  # the earlier, where there is an order
    second: str
    verdict: Verdict
    reason: str  # a sentence
    points: tuple[Point, ...] = ()  # the barrier that separates them, where to add one before, or the access in the way


def judge(module: Module, one: str, other: str) -> Pair:
    """The verdict on two variables. A union holds in every kernel, so each that uses both has a say."""
    for name in (one, other):
        if module.variables[name].kind is not Kind.STATIC:
            return Pair(one, other, Verdict.UNPROVEN, f"{module.label(name)} is not a static variable.")
    both = module.mask([one, other])
    kernels = [kernel for kernel, reached in reach.reached(module).items() if reached & both == both]
    if not kernels:
        return Pair(one, other, Verdict.SEPARATED, "No kernel uses both.")
    pairs = [judge_in(module, kernel, one, other) for kernel in kernels]
    worst = max(pairs, key=lambda pair: list(Verdict).index(pair.verdict))
    if worst.verdict is Verdict.NEEDS_BARRIER:
        pairs = [pair for pair in pairs if pair.verdict is Verdict.NEEDS_BARRIER]
    else:
        pairs = [worst]
    points = tuple(point for pair in pairs for point in pair.points)
    if len(kernels) == 1:
        return worst
    reasons = [f"In {module.label(kernel)}: {pair.reason}" for pair in pairs for kernel, _ in pair.points[:1]]
    return worst._replace(reason=" ".join(reasons) or worst.reason, points=points)


def judge_in(module: Module, kernel: str, first: str, second: str) -> Pair:
    """The verdict on two variables in one kernel."""
    time = timeline(module, kernel)
    accesses, escapes = uses(module, kernel)

    def pair(verdict: Verdict, reason: str, position: int) -> Pair:
        point = Point(kernel, time[position].place)
        sentence = reason.format(first=module.label(first), second=module.label(second), there=point)
        return Pair(first, second, verdict, sentence, (point,))

    for name in (first, second):
        if name in escapes:
            reason = f"{module.label(name)} counts as live throughout: {escapes[name]}."
            return Pair(first, second, Verdict.UNPROVEN, reason, (Point(kernel, escapes[name].place),))
    if first not in accesses or second not in accesses:
        return Pair(first, second, Verdict.SEPARATED, "One of them is never accessed.")
    if accesses[second][0] < accesses[first][0]:
        first, second = second, first
    early = accesses[first]
    late = accesses[second]

    if again := _after(module, kernel, second).intersection(early):
        return pair(Verdict.UNPROVEN, "{first} is accessed {there}, when {second} may already be in use.", min(again))
    regions, _, barriers = divergence(module, kernel)
    for region in regions:
        if not region.isdisjoint(early) and not region.isdisjoint(late):
            reason = "{second} is accessed {there}, while lanes that went another way may be using {first}."
            return pair(Verdict.UNPROVEN, reason, min(region.intersection(late)))
    if _until_a_barrier(module, kernel, first).isdisjoint(late):
        between = _after(module, kernel, first) & _before(module, kernel, second) & barriers
        if not between:
            return pair(Verdict.SEPARATED, "All lanes use {first}, or else all use {second} {there}.", late[0])
        ending = min(between, key=lambda position: (position < early[-1], position))
        return pair(Verdict.SEPARATED, "The barrier {there} separates {first} from {second}.", ending)
    gap = _room_for_barrier(module, kernel, first, second)
    if gap is None:
        reason = "{second} is accessed {there}, and no place between it and {first} is reached by all lanes together."
        return pair(Verdict.UNPROVEN, reason, late[0])
    for position in sorted(_after(module, kernel, first) & common_dominators(module, kernel, second)):
        if time[position].meeting and not time[position].is_barrier and position > early[-1]:
            reason = "The waves meet {there}, but with no fence for LDS, so an access to {first} may be in flight."
            return pair(Verdict.UNPROVEN, reason, position)
    return pair(Verdict.NEEDS_BARRIER, "Add a barrier after the last use of {first}, before the code {there}.", gap)


def _room_for_barrier(module: Module, kernel: str, first: str, second: str) -> int | None:
    """The last position that all lanes reach together after `first` and before `second`; outside loops if one is."""
    time = timeline(module, kernel)
    regions, out_of_step, _ = divergence(module, kernel)
    unfit = _before(module, kernel, first), out_of_step, *regions
    candidates = common_dominators(module, kernel, second).difference(*unfit)
    return max(candidates, key=lambda each: (not time[each].in_loop, bool(time[each].place), each), default=None)


@per_module
def _after(module: Module, kernel: str, variable: str) -> set[int]:
    """The accesses to a variable, and every position that can follow one."""
    return set(closure(timeline(module, kernel).successors, uses(module, kernel).accesses[variable]))


@per_module
def _before(module: Module, kernel: str, variable: str) -> set[int]:
    """The accesses to a variable, and every position that can lead to one."""
    return set(closure(timeline(module, kernel).predecessors, uses(module, kernel).accesses[variable]))


@per_module
def _until_a_barrier(module: Module, kernel: str, variable: str) -> set[int]:
    """The accesses to a variable, and every position that can follow one with no barrier between."""
    return set(closure(_edges_without_barriers(module, kernel), uses(module, kernel).accesses[variable]))


@per_module
def _edges_without_barriers(module: Module, kernel: str) -> dict[int, list[int]]:
    barriers = divergence(module, kernel).barriers
    return {
        each: [*following] for each, following in timeline(module, kernel).successors.items() if each not in barriers
    }


@per_module
def common_dominators(module: Module, kernel: str, variable: str) -> set[int]:
    """The positions that dominate every access to a variable. The latest access climbs the tree until all meet."""
    tree = _dominator_tree(module, kernel)
    climbers = set(uses(module, kernel).accesses[variable])
    for position in range(max(climbers), 0, -1):
        if position in climbers and len(climbers) > 1:
            climbers.remove(position)
            climbers.update(tree.get(position, ()))
    return set(closure(tree, climbers))


@per_module
def _dominator_tree(module: Module, kernel: str) -> dict[int, list[int]]:
    """An edge from each position to its immediate dominator."""
    dominators = nx.immediate_dominators(timeline(module, kernel).graph, 0)
    return {position: [dominator] for position, dominator in dominators.items()}
