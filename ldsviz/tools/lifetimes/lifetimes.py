"""When each variable is live, phase by phase.

A variable is live from its first access to its last. Two variables that can share are never live in one phase.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from ...core.graphs import carry_up
from ...core.lowering import reach
from ...ir.debug import Place
from ...model import Kind, Module
from ...support.errors import count
from .divergence import divergence
from .pairs import Pair, Verdict, judge, judge_in
from .pointers import uses
from .timeline import Timeline, timeline

MOST_COMPARED = 24  # variables of one kernel, as the pairs grow with the square


class Phase(NamedTuple):
    """The code from one barrier to the next. The sides of a branch are apart, if their variables can share."""

    file: str | None
    first_line: int | None
    last_line: int | None  # that of its barrier, if it ends in one
    in_loop: bool  # its barrier runs more than once
    divergent: bool  # lanes may not reach its barrier together, so that it separates nothing


class Lifetime(NamedTuple):
    variable: str
    label: str
    size: int  # 0 for dynamic LDS
    live: tuple[int, ...]  # phases, counted from 0
    accessed: tuple[int, ...]
    first_line: int | None
    last_line: int | None
    escapes: str  # why it counts as live throughout; empty if it does not


@dataclass(frozen=True)
class Lifetimes:
    module: Module
    kernel: str
    phases: list[Phase]
    variables: list[Lifetime]  # by first access
    barriers: dict[int, Place]  # for each phase that ends in a barrier, its line, if that is known

    @cached_property
    def compared(self) -> list[Lifetime]:
        """The static variables, largest first, as far as their pairs are judged."""
        static = [life for life in self.variables if life.size]
        return sorted(static, key=lambda life: -life.size)[:MOST_COMPARED]

    @cached_property
    def pairs(self) -> list[Pair]:
        """The verdict on each pair, from all kernels that use both."""
        names = [life.variable for life in self.variables if life in self.compared]
        return [judge(self.module, *pair) for pair in combinations(names, 2)]

    def headline(self) -> str:
        text = f"{self.module.label(self.kernel)} has {count(len(self.variables), 'variable')}"
        text += f" in {count(len(self.phases), 'phase')}"
        if not self.pairs:
            return text + "."
        verdicts = Counter(pair.verdict for pair in self.pairs)
        text += f"; {verdicts[Verdict.SEPARATED]} of {count(len(self.pairs), 'pair')} can share their bytes"
        if verdicts[Verdict.NEEDS_BARRIER]:
            text += f", and {verdicts[Verdict.NEEDS_BARRIER]} more with another barrier"
        return text + "."

    def notes(self, most: int = 10) -> list[str]:
        """A sentence on each pair, the most hopeful first."""
        openings = {
            Verdict.SEPARATED: "can share",
            Verdict.NEEDS_BARRIER: "can share with another barrier",
            Verdict.UNPROVEN: "are not proven able to share",
        }
        pairs = sorted(self.pairs, key=lambda pair: list(Verdict).index(pair.verdict))
        notes = [f"{self.module.listing(pair[:2])} {openings[pair.verdict]}. {pair.reason}" for pair in pairs[:most]]
        if len(pairs) > most:
            notes.append(f"{count(len(pairs) - most, 'more pair')} not shown.")
        if sum(life.size > 0 for life in self.variables) > len(self.compared):
            notes.append(f"Only the {len(self.compared)} largest variables were compared.")
        return notes


def lifetimes(module: Module, kernel: str) -> Lifetimes:
    module.need_ir("finding lifetimes")
    time = timeline(module, kernel)
    accesses, escapes = uses(module, kernel)
    variables = [v for v in module.members(reach.reached(module)[kernel]) if v.kind in (Kind.STATIC, Kind.DYNAMIC)]
    variables.sort(key=lambda variable: accesses.get(variable.name, [0])[0])
    largest = sorted((v for v in variables if v.size), key=lambda variable: -variable.size)[:MOST_COMPARED]
    phases = []
    barriers = {}
    phase_of = {}
    live_phases: dict[str, list[int]] = {}
    for number, (positions, live) in enumerate(_phases(module, kernel, [variable.name for variable in largest])):
        barrier = positions[-1] if positions and time[positions[-1]].is_barrier else None
        in_loop = barrier is not None and time[barrier].in_loop
        divergent = barrier in divergence(module, kernel).out_of_step
        phases.append(Phase(*_lines(time, positions), in_loop, divergent))
        if barrier is not None and (place := time[barrier].place):
            barriers[number] = place
        phase_of.update(dict.fromkeys(positions, number))
        for variable in module.members(live):
            live_phases.setdefault(variable.name, []).append(number)
    lives = []
    for variable in variables:
        name = variable.name
        own = accesses.get(name, [])
        alive = range(len(phases)) if name in escapes else live_phases.get(name, [])
        accessed = sorted({phase_of[position] for position in own})
        _, first, last = _lines(time, own)
        escape = str(escapes.get(name, ""))
        lives.append(Lifetime(name, variable.label, variable.size, (*alive,), (*accessed,), first, last, escape))
    return Lifetimes(module, kernel, phases, lives, barriers)


def _phases(module: Module, kernel: str, compared: Sequence[str]) -> Iterator[tuple[list[int], int]]:
    """For each phase, its accesses and its barrier, and a mask of the variables that are live in it.

    Liveness is read at the accesses. The end of a loop stands after its last barrier but runs on to its start, so
    what is live only there is no part of the phase that follows the loop.
    """
    time = timeline(module, kernel)
    accesses = uses(module, kernel).positions
    live_at = _liveness(module, kernel)
    separated = _separated(module, kernel, compared)
    positions: list[int] = []
    live = live_at_start = 0
    for position, occurrence in enumerate(time.occurrences):
        if occurrence.is_barrier:
            yield [*positions, position], live if positions else live_at_start & live_at[position]
            positions, live, live_at_start = [], 0, live_at[position]
        elif position in accesses:
            joined = live | live_at[position]
            if joined != live and any(pair & joined == pair for pair in separated):  # the other side of a branch
                yield positions, live
                positions, live = [], 0
            positions.append(position)
            live |= live_at[position]
    yield positions, live


def _liveness(module: Module, kernel: str) -> dict[int, int]:
    """For each position, a mask of the variables that are accessed both up to it and from it on."""
    graph = timeline(module, kernel).graph
    accessed: dict[int, int] = {}
    for variable, positions in uses(module, kernel).accesses.items():
        for position in positions:
            accessed[position] = accessed.get(position, 0) | module.mask([variable])
    ahead = carry_up(graph, accessed)
    behind = carry_up(graph.reverse(copy=False), accessed)
    return {position: ahead[position] & behind[position] for position in graph}


def _separated(module: Module, kernel: str, variables: Sequence[str]) -> list[int]:
    """A mask for each pair of these variables that can share in this kernel."""
    pairs = combinations(variables, 2)
    return [module.mask(pair) for pair in pairs if judge_in(module, kernel, *pair).verdict is Verdict.SEPARATED]


def _lines(time: Timeline, positions: Iterable[int]) -> tuple[str | None, int | None, int | None]:
    """The file of the last of some positions, and their first and last line in it."""
    places = [place for position in positions if (place := time[position].place)]
    if not places:
        return None, None, None
    lines = [place.line for place in places if place.file == places[-1].file]
    return places[-1].file, min(lines), max(lines)
