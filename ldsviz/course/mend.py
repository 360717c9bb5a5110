"""The exercise "Mend a kernel": more waves and no bank conflict, for a kernel that must still be right."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..api.load import parse
from ..api.lowering import Lowering
from ..api.program import Program
from ..core.launch import Launch
from ..support.errors import Error, count, listing, whole
from ..tools.accesses.barriers import Barrier
from ..tools.accesses.events import Arrival, Trace
from ..tools.accesses.lint import lint
from ..tools.accesses.runs import KernelRun, kernel_runs
from ..tools.accesses.transfers import expanded
from .execution import WORD, Buffer, Mistake, execute, line_of, subject
from .grade import Grade

_TARGET = "gfx90a"
_SHAPE = (256, 1, 1)
_THREADS = _SHAPE[0]
_SIDE = 64
_ELEMENTS = _SIDE * _SIDE
# For each element of each output, the element of `in` that it must get.
_WANTED = {"turned": np.arange(_ELEMENTS).reshape(_SIDE, _SIDE).T.ravel(), "reversed": np.arange(_ELEMENTS)[::-1]}
_MOST_REASONS = 3  # for one goal
_MOST_WORK = 20_000  # instructions in one run, which is many times what the job needs


class Goal(NamedTuple):
    goal: str
    yours: str
    faults: list[str]  # a sentence for each; none if the goal is met


def reach_waves(source: str | Program, waves: int = 4) -> Grade:
    """Judge one kernel `(const float *in, float *turned, float *reversed)`, as one workgroup of 256 on a gfx90a.

    It must transpose and reverse 64 x 64 floats through LDS, run `waves`, and have no conflict, race or overrun.
    `source` is HIP text, or the program of a `%%hip` cell. The launch gives it as much dynamic LDS as it touches.
    """
    whole("waves", waves, 1)
    lowering = _compiled(source).lower()
    (kernel,) = lowering.plan.frames
    run, *_ = kernel_runs(lowering.plan, kernel, Launch(_TARGET, _SHAPE), _MOST_WORK, as_written=True, every_trip=True)
    launch = Launch(_TARGET, _SHAPE, dynamic_lds=_dynamic_bytes(run))
    results, trace = _results(run)
    goals = [*_size(lowering, launch, waves), _conflicts(lowering, launch), results, _safety(lowering, launch, trace)]
    table = pd.DataFrame([(each.goal, each.yours, not each.faults) for each in goals], columns=["goal", "yours", "met"])
    faults = [fault for goal in reversed(goals) for fault in goal.faults[:_MOST_REASONS]]  # being right comes first
    return Grade("Not yet." if faults else "Done: every goal is met.", table, faults, ok=not faults)


def _compiled(source: str | Program) -> Program:
    program = source if isinstance(source, Program) else parse(source, name="your kernel", target=_TARGET, rocm="none")
    program.module.need_ir("this exercise")
    if len(program.kernels) != 1:
        raise Error(f"your source must have one kernel, and it has {len(program.kernels)}")
    (kernel,) = program.module.kernels.values()
    if kernel.info.target != _TARGET:
        raise Error(f"this exercise is for {_TARGET}; compile with --offload-arch {_TARGET}")
    return program


def _dynamic_bytes(run: KernelRun) -> int:
    """How far into `extern __shared__` the kernel goes."""
    ends = [0]
    for execution in run.first_workgroup.executions:
        for variable, lanes in execution.targets.items():
            array = run.arrays.get(variable or "")
            if array and not array.size and execution.addresses is not None:
                end = int(execution.addresses[lanes].max()) + (execution.site.transfer.size or 0)
                ends.append(min(end - array.address, run.run.gpu.limit))
    return max(ends)


def _size(lowering: Lowering, launch: Launch, waves: int) -> Iterator[Goal]:
    row = lowering.occupancy(**launch.given()).iloc[0]
    (kernel,) = lowering.module.kernels.values()
    faults = []
    fewest, most = kernel.info.flat_size or (_THREADS, _THREADS)
    if not fewest <= _THREADS <= most:
        bound = f"bound of {most}" if most < _THREADS else f"minimum of {fewest}"
        faults.append(f"Its {bound} threads does not allow a workgroup of {_THREADS}.")
    elif "vgprs" in row["assumed"]:
        faults.append("Its registers could not be counted, so its waves are not known.")
    elif row["waves_per_simd"] < waves:
        dynamic = f", {row['dynamic_lds']} of them in extern __shared__," if row["dynamic_lds"] else ""
        takes = f"{row['total_bytes']} bytes of LDS{dynamic} and {row['vgprs']} VGPRs"
        faults.append(f"It takes {takes}, which allow {count(row['waves_per_simd'], 'wave')}.")
    yield Goal(f"at least {count(waves, 'wave')}", str(row["waves_per_simd"]), faults)
    no_room = [] if row["total_bytes"] else ["It takes no LDS, which the tile must pass through, whole or in parts."]
    yield Goal("room for the tile", f"{row['total_bytes']} bytes", no_room)


def _conflicts(lowering: Lowering, launch: Launch) -> Goal:
    accesses = lowering.banks(**launch.given()).table
    goal = "no bank conflict"
    if accesses.empty:
        return Goal(goal, "unknown", ["No access to LDS is left in the compiled kernel."])
    accesses["line"] = accesses["line"].fillna(0)
    unknown = accesses[accesses["ways"].isna()]
    if len(unknown):
        lines = unknown["line"].unique()
        return Goal(goal, "unknown", [f"{subject(line)} has an access whose banks are not known." for line in lines])
    worst = accesses.groupby(["line", "kind"])["ways"].max()
    faults = [f"{subject(line)} has a {kind} of {ways} ways." for (line, kind), ways in worst.items() if ways > 1]
    return Goal(goal, count(worst.max(), "way"), faults)


def _results(run: KernelRun) -> tuple[Goal, Trace | None]:
    """Whether the outputs are right on one random input, and would be wrong without LDS."""
    goal = "the same results, through LDS"
    parameters = expanded(run.module, run.kernel).parameters
    if len(parameters) != 1 + len(_WANTED) or any(parameter.space not in (0, 1) for parameter in parameters):
        return Goal(
            goal, "not run", ["Its parameters must be (const float *in, float *turned, float *reversed)."]
        ), None
    # No two are equal, so each value in an output tells where it came from. All sizes occur, so that a clamp shows.
    sizes = np.geomspace(1e-37, 1e38, _ELEMENTS // 2, dtype=np.float32)
    values = np.random.default_rng(0).permutation(np.concatenate([sizes, -sizes])).view(np.uint32)
    try:
        outputs, trace = _outputs(run, values)
        faults = [fault for output in outputs for fault in _wrong_values(output, values)]
        if faults:
            return Goal(goal, "wrong", faults), trace
        faults = [fault for output in _outputs(run, values, lds_forgets=True)[0] for fault in _bypasses(output, values)]
    except Mistake as mistake:
        return Goal(goal, "stopped", [str(mistake)]), None
    return Goal(goal, "not through LDS" if faults else "right", faults), trace


def _outputs(run: KernelRun, values: NDArray, lds_forgets: bool = False) -> tuple[list[Buffer], Trace]:
    outputs = [Buffer(name, np.zeros(_ELEMENTS * WORD, np.uint8), is_output=True) for name in _WANTED]
    return outputs, execute(run, [Buffer("in", values.view(np.uint8), is_output=False), *outputs], lds_forgets)


def _wrong_values(output: Buffer, values: NDArray) -> Iterator[str]:
    wanted, got = _WANTED[output.name], output.data.view(np.uint32)
    if (missing := np.unique(np.flatnonzero(~output.is_stored) // WORD)).size:
        yield f"Nothing is stored in {missing.size} of the elements of {output.name}, from {output.name}[{missing[0]}]."
    elif (wrong := np.flatnonzero(got != values[wanted])).size:
        first = wrong[0]
        origins = np.flatnonzero(values == got[first])
        value = f"in[{origins[0]}]" if origins.size else "a value that is not in the input"
        yield (
            f"{subject(output.lines[first * WORD])} puts {value} in {output.name}[{first}], which must get "
            f"in[{wanted[first]}]. In all, {wrong.size} of its {_ELEMENTS} elements are wrong."
        )


def _bypasses(output: Buffer, values: NDArray) -> Iterator[str]:
    """What is still right when LDS keeps nothing did not pass through it."""
    if (right := np.flatnonzero(output.data.view(np.uint32) == values[_WANTED[output.name]])).size:
        yield f"{subject(output.lines[right[0] * WORD])} fills {output.name}[{right[0]}] without going through LDS."


def _safety(lowering: Lowering, launch: Launch, trace: Trace | None) -> Goal:
    """What `lint` did not judge fully is not taken to be safe."""
    goal = "no race or overrun"
    (kernel,) = lowering.plan.frames
    result, *_ = lint(lowering.plan, launch, kernel, _MOST_WORK)
    faults = [f"{finding.kind.capitalize()}: {finding.message}" for finding in result.findings]
    arrivals = [event for event in trace.events if isinstance(event, Arrival)] if trace else []
    for arrival in arrivals:
        if arrival.barrier is Barrier.FULL and not arrival.lanes.all():
            line = line_of(lowering.module, arrival.instruction)
            faults.append(f"{subject(line)} has a barrier that only {arrival.lanes.sum()} of the threads come to.")
    if faults:
        kinds = listing(dict.fromkeys(finding.kind for finding in result.findings)) if result.findings else "barrier"
        return Goal(goal, kinds, list(dict.fromkeys(faults)))
    if result.coverage.partly or result.coverage.unjudged:
        return Goal(goal, "unknown", ["Some of its addresses or branches depend on data, so races cannot be judged."])
    return Goal(goal, "none found", [])
