"""Bank conflicts, from the address of every lane in every LDS access.

LDS is a row of banks, each one word wide. The lanes of a wave are served in groups, and in one cycle a bank gives one
word to any number of lanes. So a group takes as many cycles as its busiest bank has distinct words: its `ways`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import gcd, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.graphs import call_graph, called_indirectly
from ...core.launch import Run
from ...core.lowering.plan import Plan
from ...explain.tables import slots_of
from ...ir.debug import Place
from ...ir.function import LDS
from ...ir.types import types
from ...model import Module, Role, per_module, up
from ...support.errors import count, listing
from ...support.traversal import closure
from . import lanes
from .arithmetic import SAMPLED, Doubt, Doubts
from .lanes import INACTIVE, Launch, Site, Trace
from .rules import WORD, BankRule, Evidence, Groups, bank_rule
from .transfers import address_of, expanded, pieces, source_place, transfers

Addresses = NDArray[np.int64]  # a row for each wave and a column for each lane
MOST_WORK = 150_000  # instructions evaluated for one kernel


# Counting


def ways_of_groups(addresses: Addresses, width: int, rule: BankRule) -> NDArray[np.int64]:
    """For each wave and lane group, the most distinct words in one bank; 0 where no lane is active."""
    grouped = addresses[:, np.array(rule.groups)].reshape(-1, len(rule.groups[0]), 1)
    touched = [*range(0, width, WORD)]
    if (addresses[addresses != INACTIVE] % min(width, WORD)).any():
        touched.append(width - 1)
    words = np.where(grouped == INACTIVE, INACTIVE, (grouped + touched) // WORD).reshape(len(grouped), -1)
    words.sort(axis=1)
    distinct = np.diff(words, axis=1, prepend=INACTIVE) != 0
    bank_of_group = np.arange(len(words))[:, None] * rule.banks + words % rule.banks
    load = np.bincount(bank_of_group[distinct], minlength=len(words) * rule.banks)
    return load.reshape(len(addresses), len(rule.groups), rule.banks).max(axis=2)


def conflicts(addresses: Addresses, kind: str, size: int, align: int, run: Run) -> tuple[NDArray, NDArray]:
    """For each wave, the ways of an access and the cycles that they add, over the instructions that it becomes."""
    ways = np.zeros(len(addresses), np.int64)
    cycles = np.zeros(len(addresses), np.int64)
    # To move all lanes by whole words only renames the banks, so such pieces cost the same.
    alike = Counter((offset % WORD, width) for offset, width in _pieces(size, align, run))
    for (offset, width), copies in alike.items():
        moved = np.where(addresses == INACTIVE, INACTIVE, addresses + offset)
        groups = ways_of_groups(moved, width, bank_rule(run.gpu.family, run.gpu.wave_size, kind, width))
        ways = np.maximum(ways, groups.max(axis=1))
        cycles += copies * np.maximum(groups - 1, 0).sum(axis=1)
    return ways, cycles


def _pieces(size: int, align: int, run: Run) -> list[tuple[int, int]]:
    return pieces(size, align, unaligned_mode=not run.target.startswith("gfx8"))


# The accesses of a kernel


class Execution(NamedTuple):
    """One wave at one instruction: all that a picture of lanes against banks needs."""

    wave: int
    addresses: tuple[int | None, ...]  # of each lane; None where it is inactive
    width: int
    banks: int
    groups: Groups


class Access(NamedTuple):
    kernel: str
    variable: str | None  # its label
    file: str | None
    line: int | None
    kind: str
    bytes: int | None  # for each lane, after the back end has merged neighbours
    width: int | None  # of the widest instruction that moves them
    ways: int | None = None  # at worst
    conflict_cycles: int | None = None  # that conflicts add to one execution by one wave, at worst
    total_cycles: int | None = None  # the same over all waves and trips of a workgroup, where those are certain
    evidence: Evidence | None = None
    note: str = ""  # what was assumed, or why the ways are unknown
    name: str | None = None  # the variable's name in the IR
    runs: bool = True  # false where no lane comes, so that it cannot conflict
    align: int = 1
    worst: Execution | None = None
    waves: Addresses | None = None  # each distinct pattern that ran

    @property
    def place(self) -> Place | None:
        return Place(self.file, self.line) if self.file and self.line else None

    def describe(self) -> str:
        where = f" at {self.place}" if self.place else ""
        return f"the {self.kind} of {self.variable or 'LDS'}{where}"


COLUMNS = Access._fields[: Access._fields.index("name")]


class Array(NamedTuple):
    """A variable as this kernel has it."""

    address: int
    size: int | None  # None for dynamic LDS
    shape: tuple[int, ...]  # its dimensions; (0,) for dynamic LDS, and none if it is no array
    element: int  # bytes


class Banks(NamedTuple):
    kernel: str
    run: Run
    accesses: list[Access]  # in the order in which they first run
    arrays: dict[str, Array]  # by name in the IR
    complete: bool  # false where the work ran out
    work: int  # instructions evaluated


def banks(plan: Plan, kernel: str, run: Run, most_work: int = MOST_WORK) -> Banks:
    module = plan.module
    module.need_ir("finding bank conflicts")
    arrays = _arrays(plan, kernel)
    addresses = {name: array.address for name, array in arrays.items()}
    # One sample is a power of two that keeps every lane inside `i < n`, and the other is odd.
    sample = max(64, 1 << (run.workgroup_size - 1).bit_length())
    first = Launch(run.shape, run.shape_known, run.gpu.wave_size, addresses, argument=sample, group=0)
    second = first._replace(argument=2 * sample + 1, group=1)
    missing = {site.instruction: site for site in _visible_sites(module, kernel)}
    judged: dict[Site, Access] = {}
    complete = True
    work = 0
    has_lds = bool(arrays or missing)
    for launch in (first, second, first._replace(trust_samples=False)) if has_lds else ():
        traces, finished, spent = lanes.trace(module, kernel, launch, most_work - work)
        complete = complete and finished
        work += spent
        for site, trace in traces.items():
            if site in judged and not (launch.trust_samples and _doubts(trace) & SAMPLED):
                continue
            access = _judge(_unjudged(module, kernel, site), site, trace, arrays, run, launch)
            judged[site] = _reconcile(judged[site], access, trace, sample) if site in judged else access
            missing.pop(site.instruction, None)
        sampled = any(_doubts(trace) & SAMPLED for trace in traces.values())
        is_settled = not missing and (launch is second or not sampled)
        if is_settled or work > most_work:
            break
    unreached = [_unreached(module, kernel, site, complete) for site in missing.values()]
    accesses = [*judged.values(), *unreached]
    if not complete:
        accesses = [access._replace(total_cycles=None) for access in accesses]
    return Banks(kernel, run, accesses, arrays, complete, work)


def _arrays(plan: Plan, kernel: str) -> dict[str, Array]:
    module = plan.module
    arrays = {}
    for slot in slots_of(plan, kernel):
        if slot.variable in module.variables:
            arrays[slot.variable] = Array(slot.offset, slot.size or None, *array_shape(module, slot.variable))
    # The runtime puts OpenCL's `local` arguments after the static variables.
    for parameter in expanded(module, kernel).parameters:
        if parameter.space == LDS:
            arrays[parameter.value] = Array(up(plan.frames[kernel].size, 16), None, (0,), WORD)
    return arrays


def array_shape(module: Module, variable: str) -> tuple[tuple[int, ...], int]:
    """The dimensions of a variable, and the bytes of one element."""
    layout = types(module)[module.variables[variable].type]
    shape = []
    while layout.element and not layout.bits:
        shape.append(layout.size // max(layout.element.size, 1))
        layout = layout.element
    return tuple(shape), layout.size


def _visible_sites(module: Module, kernel: str) -> Iterator[Site]:
    """The accesses that are plainly to LDS, in all that the kernel may call."""
    for name in closure(call_graph(module), [kernel]):
        if name in module.functions and module.functions[name].role is not Role.EXTERNAL:
            yield from _sites_in(module, name)


@per_module
def _sites_in(module: Module, function: str) -> list[Site]:
    sites = []
    for instruction, listed in transfers(module, function).items():
        for transfer in listed:
            base = address_of(transfer.address, expanded(module, function), types(module)).base
            variable = transfer.address._replace(value=base).symbol
            if transfer.address.space == LDS or variable in module.variables:
                sites.append(Site(function, (), instruction, transfer, variable))
    return sites


def _doubts(trace: Trace) -> Doubts:
    return trace.address_doubts | trace.branch_doubts


def _place(module: Module, site: Site) -> Place | None:
    """An access that the optimiser moved has no line, so it takes that of a neighbour in the data flow."""
    body = expanded(module, site.function)
    users = body.users.get(site.instruction.result or "", [])
    sources = [body.definitions[name] for name in reversed(site.instruction.locals) if name in body.definitions]
    for instruction in (site.instruction, *sources, *users):
        if source_place(module, [instruction]):
            return source_place(module, [*site.calls, instruction])
    return source_place(module, site.calls)


def _unjudged(module: Module, kernel: str, site: Site) -> Access:
    label = module.label(site.variable) if site.variable else None
    parameters = [parameter.value for parameter in expanded(module, kernel).parameters]
    if site.variable in parameters:
        label = f"argument {parameters.index(site.variable)}"
    file, line = _place(module, site) or (None, None)
    transfer = site.transfer
    return Access(
        kernel, label, file, line, transfer.kind, transfer.size, None, name=site.variable, align=transfer.align
    )


def _unreached(module: Module, kernel: str, site: Site, complete: bool) -> Access:
    access = _unjudged(module, kernel, site)
    if not complete:
        return access._replace(note="not reached within the limits on work and on the depth of calls")
    if site.function in called_indirectly(module):
        return access._replace(note="calls through pointers are not followed")
    return access._replace(note="no lane reaches it in a workgroup of this shape", runs=False)


def _judge(access: Access, site: Site, trace: Trace, arrays: dict[str, Array], run: Run, launch: Launch) -> Access:
    if not access.bytes or access.bytes > run.gpu.limit:
        return access._replace(note="its length is not a constant, or it is an intrinsic that ldsviz does not model")
    size = access.bytes
    widths = [width for _, width in _pieces(size, access.align, run)]
    rules = [bank_rule(run.gpu.family, run.gpu.wave_size, access.kind, width) for width in widths]
    measured = all(rule.evidence is Evidence.MEASURED for rule in rules)
    access = access._replace(width=widths[0], evidence=Evidence.MEASURED if measured else Evidence.ASSUMED)
    if not trace.known:
        causes = trace.address_doubts - SAMPLED or trace.address_doubts or {Doubt.UNMODELLED}
        return access._replace(note=f"the address depends on {listing(sorted(causes))}")
    executions = np.array(trace.executions)
    if trace.branch_doubts and not trace.address_doubts and site.variable:
        executions = _within(executions, arrays[site.variable])
    idle = -executions.shape[1] % run.gpu.wave_size
    executions = np.pad(executions, ((0, 0), (0, idle)), constant_values=INACTIVE)
    waves, first_seen, repeats = _distinct(executions.reshape(-1, run.gpu.wave_size))
    ways, cycles = conflicts(waves, access.kind, size, access.align, run)
    worst = np.lexsort((-cycles, -ways))[0]
    wave = first_seen[worst] % (executions.shape[1] // run.gpu.wave_size)
    addresses = tuple(None if address == INACTIVE else address for address in waves[worst].tolist())
    certain = not trace.branch_doubts and not trace.address_doubts & SAMPLED
    return access._replace(
        ways=int(ways.max()),
        conflict_cycles=int(cycles.max()),
        total_cycles=int(cycles @ repeats) if certain else None,
        note="; ".join(_notes(access, site, trace, waves, launch)),
        worst=Execution(wave, addresses, widths[0], rules[0].banks, rules[0].groups),
        waves=waves,
    )


def _within(executions: Addresses, array: Array) -> Addresses:
    """A lane that only may be active is not, where it would run off its array."""
    inside = (executions >= array.address) & (executions < array.address + (array.size or 2**31))
    return np.where(inside, executions, INACTIVE) if inside.any() else executions


def _distinct(waves: Addresses) -> tuple[Addresses, list[int], list[int]]:
    """The different rows, where each first stands, and how often."""
    places: dict[bytes, list[int]] = {}
    for index in np.flatnonzero((waves != INACTIVE).any(axis=1)).tolist():
        places.setdefault(waves[index].tobytes(), []).append(index)
    first = [indices[0] for indices in places.values()]
    return waves[first], first, [len(indices) for indices in places.values()]


def _notes(access: Access, site: Site, trace: Trace, waves: Addresses, launch: Launch) -> Iterator[str]:
    doubts = _doubts(trace)
    if site.transfer.merged > 1:
        yield f"{site.transfer.merged} accesses that the back end merges"
    if Doubt.SHAPE in doubts:
        yield f"assumes a workgroup of {launch.shape[0]}x1x1; give its shape"
    if samples := doubts & SAMPLED - {Doubt.SHAPE}:
        yield f"judged on samples of {listing(sorted(samples))}"
    if shifts := trace.address_doubts - SAMPLED:
        yield f"all lanes move alike with {listing(sorted(shifts))}"
    if trace.branch_doubts - SAMPLED - {Doubt.CUT} or not launch.trust_samples:
        yield "every lane that may reach it is counted"
    if Doubt.CUT in trace.branch_doubts:
        yield "only the first trips of a loop were followed"
    if access.kind == "atomic":
        ordered = np.sort(waves, axis=1)
        if ((ordered[:, 1:] == ordered[:, :-1]) & (ordered[:, 1:] != INACTIVE)).any():
            yield "lanes that update one address also wait for each other, which is not counted"


def _reconcile(first: Access, second: Access, trace: Trace, sample: int) -> Access:
    """One verdict from two samples. Where an argument decides the ways, neither is the answer."""
    if first.waves is None or second.waves is None or first.ways is None or second.ways is None:
        return first if first.ways is None else second
    if Doubt.ARGUMENT in trace.address_doubts and first.ways != second.ways:
        note = f"a kernel argument decides the ways: {first.ways} if it is {sample}, {second.ways} if {2 * sample + 1}"
        return first._replace(ways=None, conflict_cycles=None, total_cycles=None, note=note, worst=None, waves=None)
    worse = max(first, second, key=_severity)
    return worse._replace(total_cycles=None, waves=_distinct(np.concatenate([first.waves, second.waves]))[0])


def _severity(access: Access) -> tuple[bool, float, int]:
    """An unknown may be a conflict, so it ranks between those and the clean."""
    return access.runs, 1.5 if access.ways is None else access.ways, access.conflict_cycles or 0


# For reading


class Line(NamedTuple):
    """The accesses of one kind to one variable on one source line, such as the copies in an unrolled loop."""

    worst: Access
    accesses: list[Access]
    ways: int | None  # None if some are unknown and none is seen to conflict
    conflict_cycles: int | None  # summed; None if any is unknown
    unknown: int


def by_line(accesses: Iterable[Access]) -> list[Line]:
    """Worst first."""
    groups: dict[tuple[object, ...], list[Access]] = {}
    for access in accesses:
        groups.setdefault((access.kernel, access.file, access.line, access.name, access.kind), []).append(access)
    lines = []
    for group in groups.values():
        worst = max(group, key=_severity)
        unknown = sum(access.runs and access.ways is None for access in group)
        cycles = None if unknown or not worst.runs else sum(access.conflict_cycles or 0 for access in group)
        lines.append(Line(worst, group, worst.ways, cycles, unknown))
    return sorted(lines, key=lambda line: (_severity(line.worst), line.conflict_cycles or 0), reverse=True)


def worst_ways(accesses: Iterable[Access]) -> int | None:
    """None if no access runs, or if some are unknown and none is seen to conflict."""
    worst = max(accesses, key=_severity, default=None)
    return worst.ways if worst else None


def running(results: Iterable[Banks]) -> list[Access]:
    """Code that no lane reaches accesses nothing."""
    return [access for result in results for access in result.accesses if access.runs]


def headline(accesses: Sequence[Access]) -> str:
    if not accesses:
        return "No lane accesses LDS."
    conflicting = [access for access in accesses if access.ways and access.ways > 1]
    unknown = sum(access.ways is None for access in accesses)
    text = (
        f"{len(accesses)} LDS {'access' if len(accesses) == 1 else 'accesses'}: {len(conflicting)} with bank conflicts"
    )
    if unknown:
        text += f", {unknown} unknown"
    if conflicting:
        worst = max(conflicting, key=_severity)
        text += f". The worst is {worst.describe()}, {worst.ways}-way"
    return text + "."


def notes(module: Module, results: Sequence[Banks]) -> Iterator[str]:
    """How to read the figures, and where they stop."""
    if not any(result.accesses for result in results):
        return
    targets = listing(dict.fromkeys(result.run.target for result in results))
    shapes = listing(dict.fromkeys(_workgroup(result.run) for result in results if result.accesses))
    yield (
        f"On {targets}, for workgroups of {shapes}. Ways are the most distinct words in one bank at once, so 1 is no "
        "conflict. Evidence says whether that GPU's rule was measured on hardware."
    )
    unfinished = [result.kernel for result in results if not result.complete]
    if unfinished:
        yield f"The limit on work was reached in {module.listing(unfinished)}, so later accesses are unknown."
    idle = [access for result in results for access in result.accesses if not access.runs]
    if idle:
        places = dict.fromkeys(str(access.place) for access in idle if access.place)
        where = f", at {listing(places)}" if places else ""
        yield f"Left out: {count(len(idle), 'instruction')} that no lane of such a workgroup reaches{where}."


def _workgroup(run: Run) -> str:
    sides = "x".join(map(str, run.shape)) if run.shape_known else str(run.workgroup_size)
    return f"{sides} (assumed)" if "workgroup_size" in run.assumed else sides


# What another shape would do

_POOLED_WAVES = 48


class Pad(NamedTuple):
    """Some unused elements after every `row` elements."""

    variable: str  # its name in the IR
    element: int  # bytes
    row: int
    pad: int
    shape: tuple[int, ...] | None  # the new dimensions; None where the declaration has no such rows
    extra_bytes: int | None  # None for dynamic LDS of unknown size
    line: Access  # the worst access that it helps
    line_ways: int  # what becomes of that access's line
    ways: int  # the variable's worst afterwards


def with_shape(
    result: Banks, variable: str, shape: Sequence[int], old_shape: Sequence[int] | None = None
) -> list[Access]:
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
            width = _pieces(access.bytes, align, result.run)[0][1]
            access = access._replace(ways=max(1, int(ways.max())), conflict_cycles=int(cycles.max()), width=width)
            access = access._replace(total_cycles=None, align=align, worst=None, waves=waves)
        accesses.append(access)
    return accesses


def worsened(result: Banks, variable: str, shape: Sequence[int]) -> Access | None:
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
    return max(worse, key=_severity, default=None)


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


def _pooled(line: Line) -> Access:
    """One access with patterns from all over a line, so that to try a pad costs the same however far it is unrolled."""
    worst = line.worst
    alike = [access for access in line.accesses if (access.bytes, access.align) == (worst.bytes, worst.align)]
    waves = np.concatenate([access.waves for access in alike if access.waves is not None])
    assert worst.worst
    worst_wave = [INACTIVE if address is None else address for address in worst.worst.addresses]
    spread = np.unique(np.linspace(0, len(waves) - 1, _POOLED_WAVES).astype(int))
    return worst._replace(waves=np.vstack([worst_wave, waves[spread]]))


def _padded_shapes(array: Array, worst: Access) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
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


def _lane_stride(execution: Execution) -> int:
    """A flat array's row, as the code implies it: the commonest long step from one lane to the next."""
    active = [address for address in execution.addresses if address is not None]
    steps = Counter(later - earlier for earlier, later in pairwise(active) if later - earlier > 4 * WORD)
    return max(steps, key=steps.__getitem__, default=0)
