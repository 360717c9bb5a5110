"""When each variable is live, phase by phase, and the unions that this allows.

A variable is live from its first access to its last. Two variables that can share are never live in one phase.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from ...core.graphs import carry_up
from ...core.lowering import reach
from ...ir import debug
from ...ir.debug import Place
from ...model import Kind, Module, up
from ...support.errors import count, listing
from ...support.labels import demangle
from .divergence import divergence
from .pairs import Pair, Point, Verdict, judge, judge_in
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


class Union(NamedTuple):
    variables: tuple[str, ...]  # largest first
    size: int
    saved: int
    barriers: tuple[Point, ...]  # add one before each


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


def obstacles(module: Module, variables: Collection[str]) -> list[Pair]:
    """Why one union of these variables is not proven safe as the code stands; empty if it is."""
    pairs = (judge(module, *pair) for pair in combinations(variables, 2))
    return [pair for pair in pairs if pair.verdict is not Verdict.SEPARATED]


def unions(result: Lifetimes, add_barriers: bool = False) -> list[Union]:
    """Groups that can each be one union. The largest variable goes first, into the first group that will have it."""
    allowed = (Verdict.SEPARATED, Verdict.NEEDS_BARRIER) if add_barriers else (Verdict.SEPARATED,)
    groups: list[list[str]] = []
    accessed = [life.variable for life in result.compared if life.accessed]
    for name in (name for name in accessed if not _is_fragment(result.module, name)):
        for group in groups:
            if all(judge(result.module, member, name).verdict in allowed for member in group):
                group.append(name)
                break
        else:
            groups.append([name])
    return [_union(result.module, group) for group in groups if len(group) > 1]


def _is_fragment(module: Module, name: str) -> bool:
    """Whether the optimiser split this variable off another, so that the source cannot name it."""
    return debug.declaration(module, name)[0] is not None and not debug.structure(module, name, 0)[1]


def _union(module: Module, group: Sequence[str]) -> Union:
    size = union_size(module, group)
    apart = sum(module.variables[name].size for name in group)
    barriers = dict.fromkeys(point for pair in obstacles(module, group) for point in pair.points)
    return Union(tuple(group), size, apart - size, tuple(barriers))


def union_size(module: Module, names: Sequence[str]) -> int:
    """A union's size as in C++: the largest member, rounded up to the strictest member's alignment."""
    members = [module.variables[name] for name in names]
    return up(max(member.size for member in members), max(member.abi_align for member in members))


def declaration(module: Module, names: Sequence[str]) -> str:
    """The source code for a union of these variables."""
    separator = "." if module.language == "opencl" else "::"  # between a function and its variable
    in_one_scope = len({module.label(name).rpartition(separator)[0] for name in names}) == 1
    place = "in place of their declarations" if in_one_scope else "where all their users can see it"
    members: dict[str, str] = {}
    renamings = []
    for name in names:
        original = debug.declaration(module, name)[0] or module.label(name).rpartition(separator)[2]
        member = re.sub(r"\W", "_", original)
        while member in members:
            member += "_"
        element, bracket, lengths = _source_type(module, name).partition("[")
        in_template = "<" in demangle(name)  # so that its size may differ from one instance to the next
        if element and not (in_template and in_one_scope):
            members[member] = f"{element} {member}{bracket}{lengths};"
        elif in_one_scope:
            members[member] = f"__typeof__({original}) {member};"
            place = "after their declarations, which take no LDS once unused"
        else:
            members[member] = f"/* declared as it is now: */ {member};"
        renamings.append(f"overlay.{member} for {original}")
    qualifier = "local" if module.language == "opencl" else "__shared__"
    code = f"{qualifier} union {{ {' '.join(members.values())} }} overlay;"
    return f"// {place}:\n{code}\n// then write {listing(renamings, len(renamings))}"


def _source_type(module: Module, name: str) -> str:
    """A variable's type, such as `float[64][65]`; empty unless debug info gives it a plain name."""
    member, from_debug = debug.structure(module, name, 0)
    is_plain = re.fullmatch(r"[\w ]+(\[\d+\])*", member.type) and member.kind in ("array", "scalar")
    return member.type if from_debug and is_plain and member.type != "pointer" else ""
