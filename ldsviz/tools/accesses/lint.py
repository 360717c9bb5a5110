"""Faults in a kernel's LDS accesses, found from the address of every lane in one workgroup.

A finding is certain only if nothing sampled or unknown led to it. No finding is no proof: few workgroups are run, and
only the accesses whose addresses are known are judged.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ...core.launch import Launch
from ...core.lowering.plan import Plan
from ...ir.function import Instruction
from ...support.errors import count
from .barriers import Barrier
from .events import AccessSite, Execution, Scenario, Trace
from .lanes import trace
from .lint_races import races
from .lint_touches import OF_GROUP, Doubt, Fault, Finding, Touch, at, can_be_judged, touches
from .patterns import is_wide_vector
from .regions import Mask
from .rules import WORD
from .runs import MOST_WORK, KernelRun, kernel_runs
from .taints import Taint
from .transfers import Form

_Tracer = Callable[[Scenario], Trace]
_SAMPLED = frozenset([Doubt("samples of the kernel's arguments", "--arg")])
_MAY_BE_MEANT = Doubt("a cast in the source, as a copy or a packed member may lie there by right")


class Coverage(NamedTuple):
    """How much of a kernel was judged, in instructions that access LDS."""

    fully: int  # in every execution, with nothing sampled or unknown
    partly: int  # on samples, in the first trips of a loop, or on both sides of a branch
    unjudged: tuple[AccessSite, ...]  # their addresses are unknown, or the run did not come to them


class Lint(NamedTuple):
    """What one launch of a kernel shows."""

    run: KernelRun
    findings: list[Finding]
    coverage: Coverage
    open_dynamic: int  # the bytes of dynamic LDS that it touches, where the launch is not known to give any


def findings(plan: Plan, launch: Launch, kernel: str, most_work: int = MOST_WORK) -> list[Finding]:
    """The findings of one kernel over all its launches, the certain ones first."""
    return distinct(finding for result in lint(plan, launch, kernel, most_work) for finding in result.findings)


def lint(plan: Plan, launch: Launch, kernel: str, most_work: int = MOST_WORK) -> list[Lint]:
    """A result for each different launch of a kernel."""
    traces: dict[str, Trace] = {}  # launches that differ only in their dynamic LDS run alike

    def trace_of(scenario: Scenario) -> Trace:
        key = repr(scenario)
        if key not in traces:
            traces[key] = trace(plan.module, kernel, scenario, most_work)
        return traces[key]

    return [_lint(run, trace_of) for run in kernel_runs(plan, kernel, launch, most_work, as_written=True)]


def _lint(run: KernelRun, trace_of: _Tracer) -> Lint:
    """Run the first workgroup on samples of the unknown arguments, which is all that most kernels need."""
    first = trace_of(run.scenario._replace(group=0, sample=run.sample)) if run.arrays else run.general
    touched = list(touches(run, first))
    found = _confirmed(run, trace_of, _faults(run, touched))
    if any(Taint.GROUP in execution.address_taints for execution in first.executions):
        # The larger sample lets the second workgroup through a guard such as `i < n`.
        second = trace_of(run.scenario._replace(group=1, sample=2 * run.sample))
        found += [each for each in _faults(run, list(touches(run, second))) if OF_GROUP in each.doubts]
    traces = [first]
    if run.arrays and run.unreached(first):  # with nothing sampled, a branch on a sample goes both ways
        traces.append(trace_of(run.scenario))
        reached = {touch.site.instruction for touch in touched}
        general = _faults(run, list(touches(run, traces[-1])))
        found += [each for each in general if any(site.instruction not in reached for site in each.sites)]
    open_ends = (_end(touch) for touch in touched if _size(run, touch.variable) is None)
    return Lint(run, distinct(found), _coverage(run, traces), max(open_ends, default=0))


def _confirmed(run: KernelRun, trace_of: _Tracer, sampled: list[Finding]) -> list[Finding]:
    """The findings of the first workgroup, which every launch has. One is certain if a run with no samples shows it.

    A sample can lead to a finding and leave no taint on it, as when it skips a barrier.
    """
    found = [each._replace(doubts=each.doubts - {OF_GROUP} or _SAMPLED) for each in sampled]
    if all(each.doubts != _SAMPLED for each in found):
        return found
    subjects = {each.subject for each in found}
    again = _faults(run, list(touches(run, trace_of(run.scenario._replace(group=0)))))
    return [*(each for each in again if each.certain or each.subject in subjects), *found]


def _faults(run: KernelRun, touched: list[Touch]) -> list[Finding]:
    found = []
    inside = []
    for touch in touched:
        size = _size(run, touch.variable)
        strays = (touch.offsets < 0) | (touch.offsets + touch.size > (run.run.gpu.limit if size is None else size))
        if strays.any():
            found.append(_out_of_bounds(run, _only(touch, strays), touched))
            touch = _only(touch, ~strays)  # where a stray lands is chance, and no race of its own
        misaligned = (run.arrays[touch.variable].address + touch.offsets) % _alignment(touch.site) != 0
        if misaligned.any():
            found.append(_misaligned(run, _only(touch, misaligned)))
        if touch.threads.size:
            inside.append(touch)
    return [*found, *races(run, inside)]


def _size(run: KernelRun, variable: str) -> int | None:
    """The bytes of a variable. Dynamic LDS has those that the launch gives, which may be unknown."""
    # Where a launch computes both sizes, the bytes of one branch may go with other threads than those that are run.
    may_go_with_threads = any(site.workgroup != run.run.shape for site in run.run.sites)
    is_open = "dynamic_lds" in run.run.assumed and (may_go_with_threads or not run.run.dynamic)
    return run.arrays[variable].size or (None if is_open else run.run.dynamic)


def _alignment(site: AccessSite) -> int:
    """What the address of an access must be a multiple of.

    That is what the code promises. But clang promises less for a cast from an array than its type asks for, so a
    vector of 16 bytes needs 16, and a scalar that would cross a word needs its size.
    """
    transfer, access = site.transfer, site.instruction.access
    if transfer.form is Form.DIRECT:
        return WORD
    if access is None or transfer.size is None:
        return transfer.align
    crosses_words = transfer.size in (4, 8) and transfer.align < WORD
    return (
        transfer.size if is_wide_vector(site) or (crosses_words and not access.type.startswith("<")) else transfer.align
    )


def _out_of_bounds(run: KernelRun, strays: Touch, touched: list[Touch]) -> Finding:
    size = _size(run, strays.variable)
    if strays.offsets[0] < 0:
        return _finding(run, Fault.OUT_OF_BOUNDS, strays, "before its start")
    if size is None:
        return _finding(run, Fault.OUT_OF_BOUNDS, strays, f"past all {run.run.gpu.limit} bytes of LDS")
    if run.arrays[strays.variable].size:
        return _finding(run, Fault.OUT_OF_BOUNDS, strays, f"past its {count(size, 'byte')}")
    needed = max(
        _end(touch) for touch in touched if touch.variable == strays.variable and touch.doubts <= strays.doubts
    )
    fault = f"but the launch gives {count(size, 'byte')} of dynamic LDS, and the kernel touches {needed}"
    return _finding(run, Fault.OUT_OF_BOUNDS, strays, fault)


def _misaligned(run: KernelRun, touch: Touch) -> Finding:
    address = run.arrays[touch.variable].address + touch.offsets[0]
    fault = f"and its address, {address}, is no multiple of {_alignment(touch.site)}"
    if touch.site.transfer.form is not Form.DIRECT and address % touch.site.transfer.align == 0:
        touch = touch._replace(doubts=touch.doubts | {_MAY_BE_MEANT})
    return _finding(run, Fault.MISALIGNED, touch, fault)


def _finding(run: KernelRun, kind: Fault, touch: Touch, fault: str) -> Finding:
    """The finding that the first thread of a touch shows."""
    thread, offset, place = int(touch.threads[0]), int(touch.offsets[0]), run.place(touch.site)
    what = f"{count(touch.size, 'byte')} at offset {offset} of {run.label(touch.variable)}"
    message = f"Thread {thread} {touch.verb} {what}{at(place)}, {fault}."
    if touch.threads.size > 1:
        is_range = touch.threads[-1] - thread + 1 == touch.threads.size
        who = f"threads {thread} to {touch.threads[-1]}" if is_range else f"{touch.threads.size} threads"
        message += f" This affects {who} of {run.run.workgroup_size}."
    return Finding(run.kernel, kind, touch.variable, (touch.site,), (place,), (thread,), offset, message, touch.doubts)


def _only(touch: Touch, lanes: Mask) -> Touch:
    return touch._replace(threads=touch.threads[lanes], offsets=touch.offsets[lanes])


def _end(touch: Touch) -> int:
    return int(touch.offsets.max()) + touch.size


def distinct(found: Iterable[Finding]) -> list[Finding]:
    """One finding for each faulty line or pair of lines: the one with the fewest doubts. Certain ones come first."""
    best: dict[object, Finding] = {}
    for finding in sorted(found, key=lambda finding: len(finding.doubts)):
        best.setdefault(finding.subject, finding)
    return list(best.values())


def _coverage(run: KernelRun, traces: list[Trace]) -> Coverage:
    judged: set[Instruction] = set()
    inexact: dict[Instruction, AccessSite] = {}
    for each in traces:
        for execution in each.executions:
            if can_be_judged(execution):
                judged.add(execution.site.instruction)
            if not (can_be_judged(execution) and execution.is_exact and run.scenario.size_known):
                inexact[execution.site.instruction] = execution.site
        inexact |= {site.instruction: site for site in (*each.unfinished, *_beside_doubtful_barriers(each))}
    inexact |= {site.instruction: site for site in run.unreached(traces[-1]) if run.may_run(site, traces[-1])}
    unjudged = tuple(site for instruction, site in inexact.items() if instruction not in judged)
    return Coverage(len(judged - inexact.keys()), len(judged & inexact.keys()), unjudged)


def _beside_doubtful_barriers(trace: Trace) -> Iterator[AccessSite]:
    """The accesses that may race if a barrier is skipped. The run passed it, and so did not compare them."""
    since_sure_barrier: list[AccessSite] = []
    is_doubtful = False
    for event in trace.events:
        if isinstance(event, Execution):
            since_sure_barrier.append(event.site)
        elif event.barrier is Barrier.FULL and event.control_taints:
            is_doubtful = True
        elif event.barrier is Barrier.FULL:
            yield from since_sure_barrier if is_doubtful else ()
            since_sure_barrier, is_doubtful = [], False
    yield from since_sure_barrier if is_doubtful else ()
