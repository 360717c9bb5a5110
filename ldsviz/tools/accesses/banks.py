"""The bank conflicts of each LDS access of a kernel, from the address of every lane."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...core.graphs import call_graph, called_indirectly
from ...core.launch import Run
from ...core.lowering.plan import Plan
from ...explain.tables import slots_of
from ...ir.debug import Place
from ...ir.function import LDS
from ...ir.types import types
from ...model import Module, Role, per_module, up
from ...support.errors import listing
from ...support.traversal import closure
from . import lanes
from .arithmetic import SAMPLED, Taint, Taints
from .counting import Addresses, conflicts, instruction_pieces
from .lanes import INACTIVE, AccessSite, Scenario, Trace
from .rules import WORD, Evidence, Groups, bank_rule
from .transfers import address_of, expanded, source_place, transfers

MOST_WORK = 150_000  # instructions evaluated for one kernel


class WavePattern(NamedTuple):
    """One wave at one instruction: all that a picture of lanes against banks needs."""

    wave: int
    addresses: tuple[int | None, ...]  # of each lane; None where it is inactive
    width: int
    banks: int
    groups: Groups


class JudgedAccess(NamedTuple):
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
    worst: WavePattern | None = None
    waves: Addresses | None = None  # each distinct pattern that ran

    @property
    def place(self) -> Place | None:
        return Place(self.file, self.line) if self.file and self.line else None

    def describe(self) -> str:
        where = f" at {self.place}" if self.place else ""
        return f"the {self.kind} of {self.variable or 'LDS'}{where}"


COLUMNS = JudgedAccess._fields[: JudgedAccess._fields.index("name")]


class Array(NamedTuple):
    """A variable as this kernel has it."""

    address: int
    size: int | None  # None for dynamic LDS
    shape: tuple[int, ...]  # its dimensions; (0,) for dynamic LDS, and none if it is no array
    element: int  # bytes


class Banks(NamedTuple):
    kernel: str
    run: Run
    accesses: list[JudgedAccess]  # in the order in which they first run
    arrays: dict[str, Array]  # by name in the IR
    complete: bool  # false where the work ran out
    work: int  # instructions evaluated


def banks(plan: Plan, kernel: str, run: Run, most_work: int = MOST_WORK) -> Banks:
    module = plan.module
    module.need_ir("finding bank conflicts")
    arrays = _arrays(plan, kernel)
    addresses = {name: array.address for name, array in arrays.items()}
    # Unknown integer arguments get a value in each run. The first is a power of two that no lane's number reaches,
    # so that a guard such as `i < n` lets all lanes through. The second is odd, as strides that avoid conflicts are.
    sample = max(64, 1 << (run.workgroup_size - 1).bit_length())
    first = Scenario(run.shape, run.shape_known, run.gpu.wave_size, addresses, argument=sample, group=0)
    second = first._replace(argument=2 * sample + 1, group=1)
    # A third run takes both sides of each branch on a sample, to reach the accesses that neither sample led to.
    both_sides = first._replace(trust_samples=False)
    missing = {site.instruction: site for site in _visible_sites(module, kernel)}
    judged: dict[AccessSite, JudgedAccess] = {}
    complete = True
    work = 0
    has_lds = bool(arrays or missing)
    for scenario in (first, second, both_sides) if has_lds else ():
        traces, finished, spent = lanes.trace(module, kernel, scenario, most_work - work)
        complete = complete and finished
        work += spent
        for site, trace in traces.items():
            if site in judged and not (scenario.trust_samples and _taints(trace) & SAMPLED):
                continue
            access = _judge(_unjudged(module, kernel, site), site, trace, arrays, run, scenario)
            judged[site] = _reconcile(judged[site], access, trace, sample) if site in judged else access
            missing.pop(site.instruction, None)
        sampled = any(_taints(trace) & SAMPLED for trace in traces.values())
        is_settled = not missing and (scenario is second or not sampled)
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


def _visible_sites(module: Module, kernel: str) -> Iterator[AccessSite]:
    """The accesses that are plainly to LDS, in all that the kernel may call."""
    for name in closure(call_graph(module), [kernel]):
        if name in module.functions and module.functions[name].role is not Role.EXTERNAL:
            yield from _sites_in(module, name)


@per_module
def _sites_in(module: Module, function: str) -> list[AccessSite]:
    sites = []
    for instruction, listed in transfers(module, function).items():
        for transfer in listed:
            base = address_of(transfer.address, expanded(module, function), types(module)).base
            variable = transfer.address._replace(value=base).symbol
            if transfer.address.space == LDS or variable in module.variables:
                sites.append(AccessSite(function, (), instruction, transfer, variable))
    return sites


def _taints(trace: Trace) -> Taints:
    return trace.address_taints | trace.branch_taints


def _place(module: Module, site: AccessSite) -> Place | None:
    """An access that the optimiser moved has no line, so it takes that of a neighbour in the data flow."""
    body = expanded(module, site.function)
    users = body.users.get(site.instruction.result or "", [])
    sources = [body.definitions[name] for name in reversed(site.instruction.locals) if name in body.definitions]
    for instruction in (site.instruction, *sources, *users):
        if source_place(module, [instruction]):
            return source_place(module, [*site.calls, instruction])
    return source_place(module, site.calls)


def _unjudged(module: Module, kernel: str, site: AccessSite) -> JudgedAccess:
    label = module.label(site.variable) if site.variable else None
    parameters = [parameter.value for parameter in expanded(module, kernel).parameters]
    if site.variable in parameters:
        label = f"argument {parameters.index(site.variable)}"
    file, line = _place(module, site) or (None, None)
    transfer = site.transfer
    return JudgedAccess(
        kernel, label, file, line, transfer.kind, transfer.size, None, name=site.variable, align=transfer.align
    )


def _unreached(module: Module, kernel: str, site: AccessSite, complete: bool) -> JudgedAccess:
    access = _unjudged(module, kernel, site)
    if not complete:
        return access._replace(note="not reached within the limits on work and on the depth of calls")
    if site.function in called_indirectly(module):
        return access._replace(note="calls through pointers are not followed")
    return access._replace(note="no lane reaches it in a workgroup of this shape", runs=False)


def _judge(
    access: JudgedAccess, site: AccessSite, trace: Trace, arrays: dict[str, Array], run: Run, scenario: Scenario
) -> JudgedAccess:
    if not access.bytes or access.bytes > run.gpu.limit:
        return access._replace(note="its length is not a constant, or it is an intrinsic that ldsviz does not model")
    size = access.bytes
    widths = [width for _, width in instruction_pieces(size, access.align, run)]
    rules = [bank_rule(run.gpu.family, run.gpu.wave_size, access.kind, width) for width in widths]
    measured = all(rule.evidence is Evidence.MEASURED for rule in rules)
    access = access._replace(width=widths[0], evidence=Evidence.MEASURED if measured else Evidence.ASSUMED)
    if not trace.known:
        causes = trace.address_taints - SAMPLED or trace.address_taints or {Taint.UNMODELLED}
        return access._replace(note=f"the address depends on {listing(sorted(causes))}")
    executions = np.array(trace.executions)
    if trace.branch_taints and not trace.address_taints and site.variable:
        executions = _within(executions, arrays[site.variable])
    idle = -executions.shape[1] % run.gpu.wave_size
    executions = np.pad(executions, ((0, 0), (0, idle)), constant_values=INACTIVE)
    waves, first_seen, repeats = _distinct(executions.reshape(-1, run.gpu.wave_size))
    ways, cycles = conflicts(waves, access.kind, size, access.align, run)
    worst = np.lexsort((-cycles, -ways))[0]
    wave = first_seen[worst] % (executions.shape[1] // run.gpu.wave_size)
    addresses = tuple(None if address == INACTIVE else address for address in waves[worst].tolist())
    certain = not trace.branch_taints and not trace.address_taints & SAMPLED
    return access._replace(
        ways=int(ways.max()),
        conflict_cycles=int(cycles.max()),
        total_cycles=int(cycles @ repeats) if certain else None,
        note="; ".join(_notes(access, site, trace, waves, scenario)),
        worst=WavePattern(wave, addresses, widths[0], rules[0].banks, rules[0].groups),
        waves=waves,
    )


def _within(executions: Addresses, array: Array) -> Addresses:
    """The executions without the lanes that leave their array, which an unknown condition presumably masks."""
    inside = (executions >= array.address) & (executions < array.address + (array.size or 2**31))
    return np.where(inside, executions, INACTIVE) if inside.any() else executions


def _distinct(waves: Addresses) -> tuple[Addresses, list[int], list[int]]:
    """The different rows, where each first stands, and how often."""
    places: dict[bytes, list[int]] = {}
    for index in np.flatnonzero((waves != INACTIVE).any(axis=1)).tolist():
        places.setdefault(waves[index].tobytes(), []).append(index)
    first = [indices[0] for indices in places.values()]
    return waves[first], first, [len(indices) for indices in places.values()]


def _notes(access: JudgedAccess, site: AccessSite, trace: Trace, waves: Addresses, scenario: Scenario) -> Iterator[str]:
    taints = _taints(trace)
    if site.transfer.merged > 1:
        yield f"{site.transfer.merged} accesses that the back end merges"
    if Taint.SHAPE in taints:
        yield f"assumes a workgroup of {scenario.shape[0]}x1x1; give its shape"
    if samples := taints & SAMPLED - {Taint.SHAPE}:
        yield f"judged on samples of {listing(sorted(samples))}"
    if shifts := trace.address_taints - SAMPLED:
        yield f"all lanes move alike with {listing(sorted(shifts))}"
    if trace.branch_taints - SAMPLED - {Taint.CUT} or not scenario.trust_samples:
        yield "every lane that may reach it is counted"
    if Taint.CUT in trace.branch_taints:
        yield "only the first trips of a loop were followed"
    if access.kind == "atomic":
        ordered = np.sort(waves, axis=1)
        if ((ordered[:, 1:] == ordered[:, :-1]) & (ordered[:, 1:] != INACTIVE)).any():
            yield "lanes that update one address also wait for each other, which is not counted"


def _reconcile(first: JudgedAccess, second: JudgedAccess, trace: Trace, sample: int) -> JudgedAccess:
    """One verdict from two samples. Where an argument decides the ways, neither is the answer."""
    if first.waves is None or second.waves is None or first.ways is None or second.ways is None:
        return first if first.ways is None else second
    if Taint.ARGUMENT in trace.address_taints and first.ways != second.ways:
        note = f"a kernel argument decides the ways: {first.ways} if it is {sample}, {second.ways} if {2 * sample + 1}"
        return first._replace(ways=None, conflict_cycles=None, total_cycles=None, note=note, worst=None, waves=None)
    worse = max(first, second, key=severity)
    return worse._replace(total_cycles=None, waves=_distinct(np.concatenate([first.waves, second.waves]))[0])


def severity(access: JudgedAccess) -> tuple[bool, float, int]:
    """A key that sorts accesses by their ways. An unknown one may conflict, so it ranks just above the clean."""
    return access.runs, 1.5 if access.ways is None else access.ways, access.conflict_cycles or 0
