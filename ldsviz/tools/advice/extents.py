"""How far into an array the lanes go. Only a run in which nothing was sampled can tell."""

from collections.abc import Iterator
from dataclasses import replace

from ...core.launch import MOST_THREADS, Launch
from ...core.lowering import reach
from ...core.lowering.plan import Plan
from ..accesses.events import Execution
from ..accesses.runs import KernelRun, kernel_runs
from ..lifetimes.pointers import uses
from .change import Baseline

MOST_USERS = 8  # kernels that are run to find the extent of one variable


def is_known(execution: Execution) -> bool:
    """Whether each lane that may come has just this address, whatever the data and the arguments."""
    has_size = execution.site.transfer.size is not None
    return has_size and execution.addresses is not None and not execution.shift and not execution.address_taints


def touching(run: KernelRun, variable: str) -> Iterator[Execution]:
    """The executions that may go to a variable."""
    return (each for each in run.general.executions if variable in each.targets or None in each.targets)


def extent_in(run: KernelRun, variable: str) -> int | None:
    """The end of the last byte that a lane may touch, counted from the variable's start; None if that is unknown."""
    if not run.general.complete or run.general.needs_shape or variable in uses(run.module, run.kernel).escapes:
        return None
    end = 0
    for execution in touching(run, variable):
        if not is_known(execution) or None in execution.targets:
            return None
        assert execution.addresses is not None
        offsets = (execution.addresses[execution.targets[variable]] - run.arrays[variable].address) % 2**32
        end = max(end, int(offsets.max(initial=0)) + (execution.site.transfer.size or 0))
    return end


def _runs(baseline: Baseline, kernel: str) -> list[KernelRun]:
    """Where the size of a workgroup is only assumed, the largest one is run too."""
    runs = baseline.runs(kernel)
    if all(run.scenario.size_known for run in runs):
        return runs
    largest = replace(baseline.launch_of(kernel), workgroup_size=MOST_THREADS)
    return runs + kernel_runs(baseline.plan, kernel, largest, baseline.most_work)


def _greatest(ends: Iterator[int | None]) -> int | None:
    known = [0]
    for end in ends:
        if end is None:
            return None
        known.append(end)
    return max(known)


def extent(baseline: Baseline, variable: str) -> int | None:
    """Over all kernels that use it."""
    module = baseline.module
    users = [kernel for kernel, reached in reach.reached(module).items() if module.has(reached, variable)]
    if len(users) > MOST_USERS:
        return None
    return _greatest(extent_in(run, variable) for kernel in users for run in _runs(baseline, kernel))


def dynamic_extent(baseline: Baseline, kernel: str) -> int | None:
    """OpenCL's `local` arguments lie one after another, so of several nothing is known."""
    if baseline.module.binary or baseline.plan.info(kernel).lds_arguments > 1:
        return None
    runs = _runs(baseline, kernel)
    return _greatest(extent_in(run, name) for run in runs for name, array in run.arrays.items() if array.size is None)


def stays_in_bounds(run: KernelRun) -> bool:
    """Whether every access is known to."""
    ends = ((extent_in(run, name), array.size or run.run.dynamic) for name, array in run.arrays.items())
    return all(end is not None and end <= size for end, size in ends)


def runs_out_of_bounds(plan: Plan, kernel: str, launch: Launch, most_work: int) -> bool:
    """Whether some access is known not to stay in bounds."""
    for run in kernel_runs(plan, kernel, launch, most_work):
        for execution in filter(is_known, run.general.executions):
            assert execution.addresses is not None
            for name, lanes in execution.targets.items():
                if name and (size := run.arrays[name].size):
                    offsets = (execution.addresses[lanes & execution.sure] - run.arrays[name].address) % 2**32
                    if (offsets >= size).any():
                        return True
    return False
