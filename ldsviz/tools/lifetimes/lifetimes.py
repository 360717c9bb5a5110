"""When each variable is live between barriers, and which can therefore share their bytes.

A variable is live from its first access to its last. Two can share if every access to one comes before every access
to the other, with a barrier between them that all lanes reach together. What is not proven counts as unsafe.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from ...core.lowering import reach
from ...ir import debug
from ...ir.debug import Place
from ...model import Kind, Module, up
from ...support.errors import count, listing
from ...support.labels import demangle
from .timeline import Timeline, timeline

MOST_COMPARED = 24  # variables of one kernel, as the pairs grow with the square


class Verdict(StrEnum):
    PARTED = "parted by a barrier"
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
    points: tuple[Point, ...] = ()  # the barrier that parts them, where to add one before, or the access in the way


class Phase(NamedTuple):
    """The code from one barrier to the next."""

    file: str | None
    first_line: int | None
    last_line: int | None  # that of its barrier, if it ends in one
    in_loop: bool  # its barrier runs more than once
    divergent: bool  # lanes may not reach its barrier together, so that it parts nothing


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

    @cached_property
    def compared(self) -> list[Lifetime]:
        """The static variables, largest first, as far as their pairs are judged."""
        static = [life for life in self.variables if life.size]
        return sorted(static, key=lambda life: -life.size)[:MOST_COMPARED]

    @cached_property
    def pairs(self) -> list[Pair]:
        """Each is judged in all kernels that use both."""
        names = [life.variable for life in self.variables if life in self.compared]
        return [judge(self.module, *pair) for pair in combinations(names, 2)]

    def headline(self) -> str:
        text = f"{self.module.label(self.kernel)} has {count(len(self.variables), 'variable')}"
        text += f" in {count(len(self.phases), 'phase')}"
        if not self.pairs:
            return text + "."
        verdicts = Counter(pair.verdict for pair in self.pairs)
        text += f"; {verdicts[Verdict.PARTED]} of {count(len(self.pairs), 'pair')} can share their bytes"
        if verdicts[Verdict.NEEDS_BARRIER]:
            text += f", and {verdicts[Verdict.NEEDS_BARRIER]} more with another barrier"
        return text + "."

    def notes(self, most: int = 10) -> list[str]:
        """A sentence on each pair, the most hopeful first."""
        openings = {
            Verdict.PARTED: "can share",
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
    phases = list(_phases(time))
    phase_of = [0]
    for step in time.steps:
        phase_of.append(phase_of[-1] + step.is_barrier)
    live_phases = _live_phases(module, time, phase_of)
    lives = []
    for variable in module.members(reach.reached(module)[kernel]):
        if variable.kind not in (Kind.STATIC, Kind.DYNAMIC):
            continue
        accesses = time.accesses.get(variable.name, [])
        escapes = _escape(time, variable.name)
        live = range(len(phases)) if escapes else live_phases.get(variable.name, [])
        accessed = sorted({phase_of[step] for step in accesses})
        _, first, last = _lines(time, accesses)
        life = Lifetime(variable.name, variable.label, variable.size, (*live,), (*accessed,), first, last, escapes)
        lives.append(life)
    lives.sort(key=lambda life: time.accesses.get(life.variable, [0])[0])
    return Lifetimes(module, kernel, phases, lives)


def _live_phases(module: Module, time: Timeline, phase_of: Sequence[int]) -> dict[str, list[int]]:
    masks = [0] * (phase_of[-1] + 1)
    for step, mask in enumerate(time.live(module)):
        masks[phase_of[step]] |= mask
    phases: dict[str, list[int]] = {}
    for phase, mask in enumerate(masks):
        for variable in module.members(mask):
            phases.setdefault(variable.name, []).append(phase)
    return phases


def _phases(time: Timeline) -> Iterator[Phase]:
    accesses = {step for steps in time.accesses.values() for step in steps}
    events: list[int] = []
    for index, step in enumerate(time.steps):
        if index in accesses or step.is_barrier:
            events.append(index)
        if step.is_barrier:
            yield Phase(*_lines(time, events), step.in_loop, index not in time.barriers)
            events = []
    yield Phase(*_lines(time, events), in_loop=False, divergent=False)


def _lines(time: Timeline, steps: Iterable[int]) -> tuple[str | None, int | None, int | None]:
    """The file of the last of some steps, and their first and last line in it."""
    places = [place for step in steps if (place := time.steps[step].place)]
    if not places:
        return None, None, None
    lines = [place.line for place in places if place.file == places[-1].file]
    return places[-1].file, min(lines), max(lines)


def _escape(time: Timeline, variable: str) -> str:
    if variable not in time.escapes:
        return ""
    how, place = time.escapes[variable]
    return f"{how} at {place}" if place else how


def judge(module: Module, one: str, other: str) -> Pair:
    """Whether two variables can share. A union holds in every kernel, so each that uses both has a say."""
    for name in (one, other):
        if module.variables[name].kind is not Kind.STATIC:
            return Pair(one, other, Verdict.UNPROVEN, f"{module.label(name)} is not a static variable.")
    both = module.mask([one, other])
    kernels = [kernel for kernel, reached in reach.reached(module).items() if reached & both == both]
    if not kernels:
        return Pair(one, other, Verdict.PARTED, "No kernel uses both.")
    pairs = [_judge_in(module, kernel, one, other) for kernel in kernels]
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


def _judge_in(module: Module, kernel: str, first: str, second: str) -> Pair:
    time = timeline(module, kernel)

    def pair(verdict: Verdict, reason: str, step: int) -> Pair:
        point = Point(kernel, time.steps[step].place)
        sentence = reason.format(first=module.label(first), second=module.label(second), there=point)
        return Pair(first, second, verdict, sentence, (point,))

    for name in (first, second):
        if name in time.escapes:
            reason = f"{module.label(name)} counts as live throughout: {_escape(time, name)}."
            return Pair(first, second, Verdict.UNPROVEN, reason, (Point(kernel, time.escapes[name][1]),))
    if first not in time.accesses or second not in time.accesses:
        return Pair(first, second, Verdict.PARTED, "One of them is never accessed.")
    if time.accesses[second][0] < time.accesses[first][0]:
        first, second = second, first
    early = time.accesses[first]
    late = time.accesses[second]

    if again := time.after(second).intersection(early):
        return pair(Verdict.UNPROVEN, "{first} is accessed {there}, when {second} may already be in use.", min(again))
    for region in time.divergent:
        if not region.isdisjoint(early) and not region.isdisjoint(late):
            reason = "{second} is accessed {there}, while lanes that went another way may be using {first}."
            return pair(Verdict.UNPROVEN, reason, min(region.intersection(late)))
    if time.before_barrier(first).isdisjoint(late):
        between = time.after(first) & time.before(second) & time.barriers
        if not between:
            return pair(Verdict.PARTED, "All lanes use {first}, or else all use {second} {there}.", late[0])
        ending = min(between, key=lambda step: (step < early[-1], step))
        return pair(Verdict.PARTED, "The barrier {there} parts {first} from {second}.", ending)
    gap = _room_for_barrier(time, first, second)
    if gap is None:
        reason = "{second} is accessed {there}, and no place between it and {first} is reached by all lanes together."
        return pair(Verdict.UNPROVEN, reason, late[0])
    return pair(Verdict.NEEDS_BARRIER, "Add a barrier after the last use of {first}, before the code {there}.", gap)


def _room_for_barrier(time: Timeline, first: str, second: str) -> int | None:
    """The last step that all lanes reach together after `first` and before `second`; outside loops if one is."""
    candidates = time.on_every_way_to(second).difference(time.before(first), time.unaligned, *time.divergent)
    return max(
        candidates, key=lambda step: (not time.steps[step].in_loop, bool(time.steps[step].place), step), default=None
    )


def obstacles(module: Module, variables: Collection[str]) -> list[Pair]:
    """Why one union of these variables is not proven safe as the code stands; empty if it is."""
    pairs = (judge(module, *pair) for pair in combinations(variables, 2))
    return [pair for pair in pairs if pair.verdict is not Verdict.PARTED]


def unions(result: Lifetimes, add_barriers: bool = False) -> list[Union]:
    """Groups that can each be one union. The largest variable goes first, into the first group that will have it."""
    allowed = (Verdict.PARTED, Verdict.NEEDS_BARRIER) if add_barriers else (Verdict.PARTED,)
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
    """Whether the optimiser split it off a variable, so that the source cannot name it."""
    return debug.declaration(module, name)[0] is not None and not debug.structure(module, name, 0)[1]


def _union(module: Module, group: Sequence[str]) -> Union:
    size = union_size(module, group)
    apart = sum(module.variables[name].size for name in group)
    barriers = dict.fromkeys(point for pair in obstacles(module, group) for point in pair.points)
    return Union(tuple(group), size, apart - size, tuple(barriers))


def union_size(module: Module, names: Sequence[str]) -> int:
    """As in C++: the largest member, rounded up to the strictest member's alignment."""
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
    """Such as `float[64][65]`; empty unless debug info gives it a plain name."""
    member, from_debug = debug.structure(module, name, 0)
    is_plain = re.fullmatch(r"[\w ]+(\[\d+\])*", member.type) and member.kind in ("array", "scalar")
    return member.type if from_debug and is_plain and member.type != "pointer" else ""
