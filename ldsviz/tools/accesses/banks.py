"""The bank conflicts of each LDS access of a kernel, from the address of every lane.

An access gets a figure only if that holds for all that the launch leaves open. So `ways` is 1 only when every execution
was judged, and a figure that an unknown argument or shape could change is unknown.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.launch import Launch, Run
from ...core.lowering.plan import Plan
from ...ir.debug import Place
from ...model import Kind
from ...support.errors import listing
from .counting import Addresses, conflict_rate, ideal_cycles, instruction_pieces
from .events import INACTIVE, AccessSite, Execution, Trace
from .patterns import Bounds, Patterns, bounds_of, is_misaligned
from .rules import BankRule, Evidence, Groups, bank_rule
from .runs import MOST_WORK, Array, KernelRun, describe_launch, kernel_runs
from .taints import CLEAN, Taint, Taints, arguments_in, describe, of_launch
from .transfers import Form


class WavePattern(NamedTuple):
    """One wave at one instruction: all that a picture of its banks needs."""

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
    width: int | None = None  # of the widest instruction that moves them
    ways: int | None = None  # at worst
    conflict_cycles: int | None = None  # that conflicts add to one execution by one wave, at worst
    total_cycles: int | None = None  # the same over all waves and trips of a workgroup, where those are certain
    evidence: Evidence | None = None
    note: str = ""  # what was assumed, or why the ways are unknown
    most_ways: int | None = None  # that any value of what is unknown can give
    share: float | None = None  # of the kernel's LDS cycles, from 0 to 1
    conflict_rate: float | None = None  # in per cent, as rocprof-compute defines it
    misaligned: bool | None = None
    launch: str = ""  # for which these are the figures
    name: str | None = None  # the variable's name in the IR
    runs: bool = True  # false where no lane comes, so that it cannot conflict
    align: int = 1
    cycles: float = 0  # an estimate of its LDS cycles in one workgroup, with every lane that may come
    ideal_cycles: float = 0  # those of them that it would take with no conflict
    worst: WavePattern | None = None
    waves: Addresses | None = None  # each distinct pattern that may run
    repeats: NDArray[np.float64] | None = None  # an estimate of how often each does
    site: AccessSite | None = None

    @property
    def place(self) -> Place | None:
        return Place(self.file, self.line) if self.file and self.line else None

    @property
    def conflicts(self) -> bool:
        return self.ways is not None and self.ways > 1

    @property
    def has_assumed_form(self) -> bool:
        """Whether no source gives the bank rule of its instruction, so that the note says which one stands in."""
        return self.site is not None and self.site.transfer.form in _ASSUMED_RULES

    def describe(self) -> str:
        where = f" at {self.place}" if self.place else ""
        return f"the {'access' if self.kind == 'unknown' else self.kind} of {self.variable or 'LDS'}{where}"


COLUMNS = JudgedAccess._fields[: JudgedAccess._fields.index("name")]


class Banks(NamedTuple):
    kernel: str
    run: Run  # of the worst launch
    accesses: list[JudgedAccess]  # in the order in which they first run
    arrays: dict[str, Array]  # by name in the IR
    complete: bool  # false where the work ran out
    work: int  # instructions evaluated
    launches: tuple[str, ...]  # each that was judged, in words
    is_estimate: bool  # whether shares and rates rest on a guess at how often some access runs
    conflict_rate: float | None  # of the whole kernel, under its worst launch; None unless every access has a figure


def severity(access: JudgedAccess) -> tuple[bool, float, int, int]:
    """A key that sorts accesses by their ways. An unknown one may conflict, so it ranks just above the clean."""
    return access.runs, 1.5 if access.ways is None else access.ways, access.most_ways or 0, access.conflict_cycles or 0


def kernel_banks(plan: Plan, kernel: str, launch: Launch, most_work: int = MOST_WORK) -> Banks:
    """Each access of a kernel, under the launch that is worst for it."""
    different = {repr(each.scenario): each for each in kernel_runs(plan, kernel, launch, most_work)}
    results = [judge(each) for each in different.values()]
    result = results[0] if len(results) == 1 else _over_launches(results)
    promoted = [
        JudgedAccess(kernel, label, None, None, "unknown", None, note=_PROMOTED) for label in _promoted(plan, kernel)
    ]
    return result._replace(accesses=result.accesses + promoted, conflict_rate=None) if promoted else result


def _promoted(plan: Plan, kernel: str) -> list[str]:
    variables = (plan.transformed.variables.get(placement.variable) for placement in plan.frames[kernel])
    return [variable.label for variable in variables if variable and variable.kind is Kind.PROMOTED]


def _over_launches(results: list[Banks]) -> Banks:
    rows: dict[object, list[JudgedAccess]] = {}
    for result in results:
        for access in result.accesses:
            rows.setdefault(access.site, []).append(access)
    reached = {each.site.instruction for row in rows.values() for each in row if each.site and each.runs}
    accesses = [_worst_launch(row) for row in rows.values()]
    accesses = [each for each in accesses if each.runs or not each.site or each.site.instruction not in reached]
    worst = max(results, key=lambda result: max(map(severity, result.accesses), default=()))
    return worst._replace(
        accesses=accesses,
        complete=all(result.complete for result in results),
        work=sum(result.work for result in results),
        launches=tuple(launch for result in results for launch in result.launches),
        is_estimate=any(result.is_estimate for result in results),
    )


def _worst_launch(row: list[JudgedAccess]) -> JudgedAccess:
    """One access from its figures under several launches."""
    worst = max(row, key=severity)
    running = [access for access in row if access.runs]
    if any(access.misaligned for access in running):
        worst = worst._replace(misaligned=True)
    if all(access.ways == worst.ways for access in running):
        return worst
    is_bounded = all(access.most_ways for access in running)
    most = max(access.most_ways or 0 for access in running) if is_bounded else None
    note = f"when launched with {worst.launch}"
    return worst._replace(most_ways=most, note="; ".join(filter(None, [note, worst.note])))


def judge(kernel_run: KernelRun) -> Banks:
    """Each access of a kernel, under one launch."""
    trace = kernel_run.general
    judge = _Judge(kernel_run)
    accesses = [judge.access(site, executions) for site, executions in _by_site(trace).items()]
    accesses += map(judge.unreached, kernel_run.unreached(trace))
    if not trace.complete and all(access.ways for access in accesses):  # a later call may lead to more
        accesses.append(JudgedAccess(kernel_run.kernel, None, None, None, "unknown", None, note=_NOT_REACHED))
    is_estimate = any(access.runs and access.total_cycles is None for access in accesses)
    return Banks(
        kernel_run.kernel,
        kernel_run.run,
        _with_shares(accesses),
        kernel_run.arrays,
        trace.complete,
        kernel_run.work,
        (judge.launch,),
        is_estimate,
        _rate_of([access for access in accesses if access.runs]),
    )


def _rate_of(accesses: list[JudgedAccess]) -> float | None:
    if not accesses or any(access.conflict_rate is None for access in accesses):
        return None
    return conflict_rate(sum(each.cycles for each in accesses), sum(each.ideal_cycles for each in accesses))


def _by_site(trace: Trace) -> dict[AccessSite, list[Execution]]:
    sites: dict[AccessSite, list[Execution]] = {}
    for execution in trace.executions:
        sites.setdefault(execution.site, []).append(execution)
    return sites


def _with_shares(accesses: list[JudgedAccess]) -> list[JudgedAccess]:
    total = sum(access.cycles for access in accesses)
    return [each._replace(share=each.cycles / total) if each.ways and total else each for each in accesses]


class _Judge:
    def __init__(self, kernel_run: KernelRun):
        self.kernel_run = kernel_run
        self.run = kernel_run.run
        self.trace = kernel_run.general
        self.launch = describe_launch(kernel_run)
        self.other_traces: dict[int, dict[AccessSite, list[Execution]]] = {}

    def unjudged(self, site: AccessSite) -> JudgedAccess:
        kernel_run = self.kernel_run
        file, line = kernel_run.place(site) or (None, None)
        kind, size, align = site.transfer.kind, site.transfer.size, site.transfer.align
        access = JudgedAccess(kernel_run.kernel, kernel_run.label(site.variable), file, line, kind, size)
        return access._replace(launch=self.launch, name=site.variable, align=align, site=site)

    def unreached(self, site: AccessSite) -> JudgedAccess:
        access = self.unjudged(site)
        if not self.kernel_run.may_run(site, self.trace):
            return access._replace(note="no lane reaches it in a workgroup of this shape", runs=False)
        if not self.trace.complete:
            return access._replace(note=_NOT_REACHED)
        return access._replace(
            note=_NEEDS_SHAPE if self.trace.needs_shape else "calls through pointers are not followed"
        )

    def access(self, site: AccessSite, executions: list[Execution]) -> JudgedAccess:
        access = self.unjudged(site)
        if not access.bytes or access.bytes > self.run.gpu.limit:
            return access._replace(note=_not_understood(site))
        widths = [width for _, width in instruction_pieces(access.bytes, access.align, self.run)]
        rules = [bank_rule(self.run.gpu.family, self.run.gpu.wave_size, access.kind, width) for width in widths]
        measured = not access.has_assumed_form and all(r.evidence is Evidence.MEASURED for r in rules)
        access = access._replace(width=widths[0], evidence=Evidence.MEASURED if measured else Evidence.ASSUMED)
        # Until more is known, it counts towards the kernel's cycles as if it had no conflict.
        waves = -(-self.run.workgroup_size // self.run.gpu.wave_size)
        ideal = ideal_cycles(access.kind, access.bytes or 0, access.align, self.run)
        access = access._replace(cycles=ideal * waves * sum(execution.weight for execution in executions))
        if self.trace.needs_shape:
            return access._replace(note=_NEEDS_SHAPE)
        bounds = self.bounds(site, executions)
        access = access._replace(misaligned=is_misaligned(executions, self.run), most_ways=bounds.most)
        is_settled = bounds.least == bounds.most
        # A conflict that was seen stands even if a later trip or another workgroup may be worse.
        has_figure = is_settled or (bounds.least > 1 and not of_launch(bounds.causes))
        if bounds.patterns and (has_figure or bounds.most):
            access = self.with_patterns(access, bounds.patterns, rules[0], bounds.least if has_figure else None)
        remarks = [*self.remarks(access, executions, has_figure)]
        if not has_figure:
            return access._replace(note="; ".join([self.why_unknown(site, bounds), *remarks]))
        if not is_settled:
            remarks.insert(0, f"at least so many ways: more may come with {describe(bounds.causes or _UNFINISHED)}")
        elif self.trace.complete and not any(execution.control_taints for execution in executions):
            assert bounds.patterns
            total = round(float(bounds.patterns.conflict_cycles @ bounds.patterns.repeats))
            access = access._replace(total_cycles=total)
        return access._replace(note="; ".join(remarks))

    def bounds(self, site: AccessSite, executions: list[Execution]) -> Bounds:
        array = self.kernel_run.arrays.get(site.variable or "")
        bounds = bounds_of(executions, array, self.run)
        if site in self.trace.unfinished:
            bounds = bounds._replace(most=None, causes=bounds.causes | _UNFINISHED)
        if bounds.least != bounds.most and Taint.GROUP in bounds.causes and not of_launch(bounds.causes):
            first = self.bounds_in(self.kernel_run.first_workgroup, site)
            if first and first.least > bounds.least:
                return bounds._replace(least=first.least, patterns=first.patterns)
        return bounds

    def bounds_in(self, trace: Trace, site: AccessSite) -> Bounds | None:
        if id(trace) not in self.other_traces:
            self.other_traces[id(trace)] = _by_site(trace)
        executions = self.other_traces[id(trace)].get(site)
        return bounds_of(executions, self.kernel_run.arrays.get(site.variable or ""), self.run) if executions else None

    def with_patterns(self, access: JudgedAccess, patterns: Patterns, rule: BankRule, ways: int | None) -> JudgedAccess:
        """The access with its cycles, and with its figures if its `ways` are known."""
        assert access.bytes
        assert access.width
        ideal = ideal_cycles(access.kind, access.bytes, access.align, self.run) * float(patterns.repeats.sum())
        cycles = ideal + float(patterns.conflict_cycles @ patterns.repeats)
        access = access._replace(cycles=cycles, ideal_cycles=ideal, waves=patterns.waves, repeats=patterns.repeats)
        if ways is None:
            return access
        worst = np.lexsort((-patterns.conflict_cycles, np.abs(patterns.ways - ways)))[0]
        addresses = tuple(None if address == INACTIVE else address for address in patterns.waves[worst].tolist())
        return access._replace(
            ways=ways,
            conflict_cycles=int(patterns.conflict_cycles[patterns.ways <= ways].max()),
            conflict_rate=conflict_rate(cycles, ideal),
            worst=WavePattern(patterns.first_wave[worst], addresses, access.width or 0, rule.banks, rule.groups),
        )

    def why_unknown(self, site: AccessSite, bounds: Bounds) -> str:
        causes = bounds.causes
        if bounds.most:
            return f"{bounds.least} to {bounds.most} ways, depending on {describe(causes)}{_remedy(causes)}"
        if Taint.LOADED in causes:  # no launch would settle it
            return f"the address depends on {Taint.LOADED}"
        text = f"the address depends on {describe(causes)}"
        if bounds.patterns and not of_launch(causes):
            return f"no conflict is certain as far as it was followed; beyond that, {text}"
        sampled = self.bounds_in(self.kernel_run.sampled, site) if of_launch(causes) else None
        if sampled and sampled.most and sampled.most > 1:
            values = [f"{name}={self.kernel_run.sample}" for name in arguments_in(causes)]
            values += [f"{self.run.workgroup_size} threads"] if Taint.SHAPE in causes else []
            text += f" ({sampled.most} ways with {listing(values)})" if values else ""
        return text + _remedy(causes)

    def remarks(self, access: JudgedAccess, executions: Sequence[Execution], has_figure: bool) -> Iterator[str]:
        transfer = executions[0].site.transfer
        if access.misaligned:
            is_split = access.width != access.bytes
            effect = f"so it goes {access.width} bytes at a time" if is_split else "and the stall is not counted"
            yield f"misaligned for {access.bytes} bytes, {effect}"
        if transfer.form in _ASSUMED_RULES:
            yield f"{_ASSUMED_RULES[transfer.form]}, assumed to go as a plain {access.width}-byte {access.kind}"
        if not has_figure:
            return
        if transfer.merged > 1:
            yield f"{transfer.merged} accesses that the back end merges"
        if access.conflicts and (splitting := CLEAN.union(*(each.splitting for each in executions)) - {Taint.GROUP}):
            yield f"every lane that may reach it is counted, though {describe(splitting)} may turn some away"
        if access.kind == "atomic" and access.waves is not None:
            ordered = np.sort(access.waves, axis=1)
            if ((ordered[:, 1:] == ordered[:, :-1]) & (ordered[:, 1:] != INACTIVE)).any():
                yield "lanes that update one address also wait for each other, which is not counted"


_NEEDS_SHAPE = (
    "the kernel uses y or z, so this depends on the workgroup's shape; give its shape, as in --workgroup-size 16x16"
)
_PROMOTED = "the back end moves this private array into LDS, after the IR that ldsviz follows"
_NOT_REACHED = "not reached within the limits on work and on the depth of calls"
_ASSUMED_RULES = {Form.TRANSPOSING: "a transposing read", Form.DIRECT: "a copy between global memory and LDS"}
_UNFINISHED: Taints = frozenset({Taint.CUT})


def _remedy(causes: Taints) -> str:
    flags = [f"--arg {name}=..." for name in arguments_in(causes)]
    flags += ["--workgroup-size"] if Taint.SHAPE in causes else []
    return f"; give {listing(flags)}" if flags else ""


def _not_understood(site: AccessSite) -> str:
    if site.transfer.form is Form.ASSEMBLY:
        return "inline assembly that ldsviz does not understand"
    if site.transfer.kind != "unknown":
        return "its length is not a constant, or is more than all of LDS"
    return f"a call of {site.instruction.callee or 'a pointer'}, which ldsviz cannot follow, may access LDS"
