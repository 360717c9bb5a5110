"""What makes an edit safe. It is judged on unoptimised code, in every kernel that its text belongs to.

A union is safe if its members are never live together, which `lifetimes` proves for all data.

A pad or a swizzle gives an array's bytes new places. Run the lanes before and after, and pair their accesses. If each
old byte has one new place, and no two have the same, then every load reads what the same store wrote, and two lanes
meet at a byte only where they did before. A run proves that only if it knew every address. Where it did not, the array
must be safe by the form of its uses, and each last index must stay within its row.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from math import gcd
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.launch import Launch, Origin
from ...core.lowering import planner, reach
from ...core.lowering.plan import Plan
from ...ir.addresses import WIDEST
from ...model import Module
from ..accesses.events import AccessSite, Execution, Scenario
from ..accesses.runs import MOST_WORK, KernelRun, array_shape, kernel_runs
from ..lifetimes.pairs import Verdict, judge
from ..lifetimes.pointers import uses
from ..lifetimes.timeline import timeline
from .change import Baseline, Move, Proposal
from .columns import may_leave_its_row
from .extents import is_known, touching
from .source.declarations import instances
from .source.text import Obstacle

MOST_KERNELS = 32  # that are run to check one edit
KERNELS_WHEN_FLAT = 2
WORK_BY_FORM = 30_000  # instructions, where a run only looks for a counter-example
_UNSEEN = -1


class Moved(NamedTuple):
    """Where the lanes of one execution went before and after, in bytes from the array's start."""

    site: AccessSite
    old: NDArray[np.int64]
    new: NDArray[np.int64]
    is_sure: bool  # all these lanes do come


def check(baseline: Baseline, proposal: Proposal, before: Module, after: Module) -> None:
    """Raises an `Obstacle` that names the access in the way. The modules are the unoptimised ones."""
    module = baseline.module
    for one, other in proposal.apart:
        pairs = list(product(instances(module, before, one), instances(module, before, other)))
        if not pairs or any(name not in after.variables for pair in pairs for name in pair):
            raise Obstacle("its variables were not found in the edited code")
        for pair in pairs:
            if judge(after, *pair).verdict is not Verdict.SEPARATED:
                was = judge(before, *pair)  # whose lines are the user's
                raise Obstacle(was.reason if was.verdict is Verdict.UNPROVEN else _no_room(before, pair))
    for struct in proposal.structs:
        _check_struct(before, [instances(module, before, member) for member in struct])
    for move in proposal.moves:
        _check_move(baseline, move, before, after)


def _check_struct(module: Module, members: list[list[str]]) -> None:
    """On its own, an array is aligned for the widest access. In a struct it has only what its offset leaves it."""
    kept = WIDEST
    for variables in members:
        for variable, (kernel, reached) in product(variables, reach.reached(module).items()):
            align = max(kept, module.variables[variable].abi_align)
            if align < WIDEST and module.has(reached, variable):
                _need_align(module, kernel, variable, align)
        kept = gcd(kept, *(module.variables[variable].size for variable in variables))


def _need_align(module: Module, kernel: str, variable: str, align: int) -> None:
    for position in uses(module, kernel).accesses.get(variable, ()):
        _, instruction, place, *_ = timeline(module, kernel)[position]
        if instruction.access:
            asked = instruction.access.align
        else:  # a copy
            asked = max(map(instruction.argument_align, range(len(instruction.operands))), default=1)
        if asked > align:
            raise Obstacle(f"the access at {place} would lose its alignment of {asked} bytes")


def _no_room(module: Module, pair: tuple[str, str]) -> str:
    points = judge(module, *pair).points
    return f"{module.listing(pair)} are both in use {points[0] if points else ''}, with no barrier between"


def _check_move(baseline: Baseline, move: Move, before: Module, after: Module) -> None:
    reached = reach.reached(before)
    variables = instances(baseline.module, before, move.variable)
    users = [
        (kernel, variable) for variable in variables for kernel in reached if before.has(reached[kernel], variable)
    ]
    if not users or any(variable not in after.variables for variable in variables):
        raise Obstacle("it was not found in the edited code")
    if move.variable in after.variables and (size := after.variables[move.variable].size) != move.size:
        raise Obstacle(f"it would take {size} bytes, not {move.size}; a macro in its length may lack parentheses")
    has_rows = len(array_shape(before, variables[0])[0]) > 1
    if not move.doubt and not has_rows:  # one formula for every index is safe in all of them
        users = users[:KERNELS_WHEN_FLAT]
    if len(users) > MOST_KERNELS:
        raise Obstacle(f"more than {MOST_KERNELS} kernels would have to be checked")
    plans = [planner.plan(module, baseline.plan.options) for module in (before, after)]
    for kernel, variable in users:
        runs = (_runs(plan, kernel, baseline.launch_of(kernel), bool(move.doubt), has_rows) for plan in plans)
        for old, new in zip(*runs, strict=True):
            if move.doubt and (unknown := _what_is_unknown(old, variable) or _what_is_unknown(new, variable)):
                raise Obstacle(f"{move.doubt}, and {unknown}")
            _compare(old, new, variable, is_whole=bool(move.doubt))
            if has_rows and not move.doubt and (stray := next(may_leave_its_row(old, variable), None)):
                raise Obstacle(f"the last index of {_describe(*stray)} may leave its row, for some data or arguments")


def _runs(plan: Plan, kernel: str, launch: Launch, must_prove: bool, has_rows: bool) -> list[KernelRun]:
    """The runs for each launch in the files, and for the user's. A proof holds for all arguments.

    Form alone cannot show that an index stays within its row, so for an array with rows, loops are also run in full.
    """
    own = replace(launch, workgroup_size=None)
    is_launched = any(site.workgroup for site in plan.info(kernel).launches)
    work = MOST_WORK if must_prove else WORK_BY_FORM
    every_trip = [True] if must_prove else [False, True] if has_rows else [False]
    launches = dict.fromkeys([launch, own] if is_launched else [launch])
    runs = [
        run for each in launches for trips in every_trip for run in kernel_runs(plan, kernel, each, work, True, trips)
    ]
    if must_prove:
        runs = [replace(run, scenario=_for_all_launches(run)) for run in runs]
    return list({repr(run.scenario): run for run in runs}.values())


def _for_all_launches(run: KernelRun) -> Scenario:
    """A launch bound admits smaller workgroups too, whose lanes are among these but see another `blockDim`."""
    is_only_bound = run.run.workgroup_from is Origin.ATTRIBUTE and not run.run.shape_known
    return run.scenario._replace(arguments={}, size_known=run.scenario.size_known and not is_only_bound)


def _what_is_unknown(run: KernelRun, variable: str) -> str:
    """Why a run does not show every access to a variable; empty if it does."""
    if escape := uses(run.module, run.kernel).escapes.get(variable):
        return str(escape)
    if run.run.workgroup_from is Origin.ASSUMED or run.run.open_launch or run.general.needs_shape:
        return f"the workgroup of {run.module.label(run.kernel)} is not known"
    if not run.general.complete:
        return f"{run.module.label(run.kernel)} is too long to follow"
    for execution in touching(run, variable):
        if not is_known(execution) or None in execution.targets:
            return f"the address of {_describe(run, execution.site)} is not known for all data and arguments"
    return ""


def _describe(run: KernelRun, site: AccessSite) -> str:
    place = run.place(site)
    return f"the {site.transfer.kind.replace('unknown', 'access')}" + (f" at {place}" if place else "")


def _compare(old: KernelRun, new: KernelRun, variable: str, is_whole: bool) -> None:
    old_size, new_size = (run.arrays[variable].size or 0 for run in (old, new))
    new_place = np.full(old_size, _UNSEEN)
    old_place = np.full(new_size, _UNSEEN)
    for site, before, after, is_sure in _paired(old, new, variable, is_whole):
        size, align = site.transfer.size or 0, site.transfer.align
        inside = before + size <= old_size
        if is_sure and not inside.all():
            raise Obstacle(f"{_describe(old, site)} is out of bounds already")
        before, after = before[inside], after[inside]
        if (after + size > new_size).any():
            raise Obstacle(f"{_describe(old, site)} would run out of bounds")
        if ((after % align != 0) & (before % align == 0)).any():
            raise Obstacle(f"{_describe(old, site)} would lose its alignment of {align} bytes")
        before, after = ((start[:, None] + np.arange(size)).ravel() for start in (before, after))
        for places, keys, values in ((new_place, before, after), (old_place, after, before)):
            fresh = places[keys] == _UNSEEN
            places[keys[fresh]] = values[fresh]
            if (places[keys] != values).any():
                raise Obstacle(
                    f"{_describe(old, site)} would no longer meet the same data as {_rival(old, site, variable)}"
                )


def _rival(run: KernelRun, site: AccessSite, variable: str) -> str:
    """The first access of the other kind, which is where to look next."""
    others = (each.site for each in touching(run, variable) if each.site.transfer.kind != site.transfer.kind)
    other = next(others, None)
    return _describe(run, other) if other else "the others"


def _paired(old: KernelRun, new: KernelRun, variable: str, is_whole: bool) -> Iterator[Moved]:
    """An edit changes only addresses, so the two runs make the same accesses in the same order."""
    befores, afters = (_by_site(run, variable) for run in (old, new))
    if is_whole and list(map(len, befores)) != list(map(len, afters)):
        raise Obstacle("the edited code makes other accesses")
    for executions, counterparts in zip(befores, afters, strict=False):
        site = executions[0].site
        if (site.transfer.kind, site.transfer.size) != (
            counterparts[0].site.transfer.kind,
            counterparts[0].site.transfer.size,
        ):
            raise Obstacle(f"{_describe(old, site)} would move another number of bytes")
        for before, after in zip(executions, counterparts, strict=False):
            if not is_whole and (before.rest_of_loop or after.rest_of_loop):
                break  # the edit changes the work of a trip, so the runs may leave a long loop at different ones
            if not (is_known(before) and is_known(after) and variable in before.targets.keys() & after.targets.keys()):
                continue
            lanes = before.targets[variable]
            if not np.array_equal(lanes, after.targets[variable]):
                raise Obstacle(f"other lanes would come to {_describe(old, site)}")
            yield Moved(
                site, _offsets(old, before, variable), _offsets(new, after, variable), bool(before.sure[lanes].all())
            )


def _by_site(run: KernelRun, variable: str) -> list[list[Execution]]:
    found: dict[AccessSite, list[Execution]] = {}
    for execution in touching(run, variable):
        found.setdefault(execution.site, []).append(execution)
    return list(found.values())


def _offsets(run: KernelRun, execution: Execution, variable: str) -> NDArray[np.int64]:
    assert execution.addresses is not None
    return (execution.addresses[execution.targets[variable]] - run.arrays[variable].address) % 2**32
