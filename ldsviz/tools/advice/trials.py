"""Compile and check many edits. Those that concern different kernels share a compile, and compiles run side by side."""

import os
from collections.abc import Iterable
from concurrent.futures import as_completed
from functools import reduce
from operator import or_

from ...core.lowering import planner
from ...core.lowering.plan import Options, Plan
from ...core.lowering.preparation import prepared
from ...llvm.process import CutShort, Timeout, workers
from ...model import Module
from ...support.errors import Error
from ...support.progress import progress
from ..confirm.judge import Judge
from .change import Baseline, Change, Proposal, Standing
from .checks import check
from .source.compiles import as_written, rebuilt
from .source.declarations import declaration_of, instances
from .source.text import File, Obstacle, overlaps

Outcome = tuple[Proposal, Plan | None] | Obstacle  # the proposal that compiled; there is no plan where it has no edit


def plan_of(baseline: Baseline, module: Module, options: Options) -> Plan:
    """An edited module's figures, from the compilers that gave the baseline's."""
    judge = Judge(module)
    model = planner.plan(prepared(module, options.release), options)
    if baseline.plan.measured is not None:
        return judge.measured(model, baseline.launch.target)
    return judge.sized(model, baseline.launch.target) if baseline.plan.compiled else model


def kernels_of(baseline: Baseline, proposal: Proposal) -> set[str]:
    """Those that hold a variable of the edited text."""
    module = baseline.module
    held = module.mask(name for variable in proposal.variables for name in instances(module, module, variable))
    return {name for name, frame in baseline.plan.frames.items() if any(each.mask & held for _, each in frame.structs)}


def _files(baseline: Baseline, proposal: Proposal) -> frozenset[File]:
    if proposal.edit:
        return frozenset(part.file for part in proposal.edit)
    return frozenset(declaration_of(baseline.module, variable).file for variable in proposal.variables)


def attempt(baseline: Baseline, proposals: list[Proposal], options: Options) -> dict[Proposal, Outcome]:
    """Check each proposal, and compile those that pass together."""
    try:
        return _together(baseline, proposals, options)
    except Obstacle as obstacle:
        failure = obstacle
    except Error as error:
        if isinstance(error, CutShort) and not isinstance(error, Timeout):
            raise
        failure = Obstacle(_first_complaint(error))
    if len(proposals) > 1:
        return {proposal: attempt(baseline, [proposal], options)[proposal] for proposal in proposals}
    (proposal,) = proposals
    if proposal.otherwise:
        outcome = attempt(baseline, [proposal.otherwise], options)[proposal.otherwise]
        return {proposal: failure if isinstance(outcome, Obstacle) else outcome}
    return {proposal: failure}


def _first_complaint(error: Error) -> str:
    return "the edited copy failed, as " + error.cause.partition("\n")[0]


def _together(baseline: Baseline, proposals: list[Proposal], options: Options) -> dict[Proposal, Outcome]:
    module = baseline.module
    files = _files(baseline, proposals[0])
    before = as_written(module, files, ())
    after = as_written(module, files, reduce(or_, proposals).checked)
    outcomes: dict[Proposal, Outcome] = {}
    for proposal in proposals:
        try:
            check(baseline, proposal, before, after)
            outcomes[proposal] = proposal, None
        except Obstacle as obstacle:
            outcomes[proposal] = obstacle
    passed = [proposal for proposal in proposals if proposal.edit and not isinstance(outcomes[proposal], Obstacle)]
    if passed:
        whole = reduce(or_, passed)
        plan = plan_of(baseline, rebuilt(module, whole.edit), options)
        if missing := kernels_of(baseline, whole) - plan.frames.keys():
            raise Obstacle(f"{module.listing(missing)} was not found in the edited code")
        outcomes |= {proposal: (proposal, plan) for proposal in passed}
    return outcomes


def _batches(baseline: Baseline, changes: Iterable[Change]) -> list[tuple[Options, list[Proposal]]]:
    batches: list[tuple[Options, list[Proposal]]] = []
    for proposal, options in {change.proposal: change.plan.options for change in changes if change.proposal}.items():
        for batch_options, batch in batches:
            whole = reduce(or_, batch)
            is_alike = batch_options == options and _files(baseline, batch[0]) == _files(baseline, proposal)
            is_apart = kernels_of(baseline, whole).isdisjoint(kernels_of(baseline, proposal))
            if is_alike and is_apart and not overlaps(whole.edit + proposal.edit):
                batch.append(proposal)
                break
        else:
            batches.append((options, [proposal]))
    return batches


def tried(baseline: Baseline, changes: list[Change]) -> list[Change]:
    """The changes that pass, with the figures of their compiles. The baseline is told why the others do not."""
    batches = _batches(baseline, changes)
    outcomes: dict[Proposal, Outcome] = {}
    with workers(os.cpu_count()) as pool, progress("compiling and checking edits", len(batches)) as bar:
        for done in as_completed([pool.submit(attempt, baseline, batch, options) for options, batch in batches]):
            outcomes |= done.result()
            bar.update()
    passed = []
    for change in changes:
        assert change.proposal
        outcome = outcomes[change.proposal]
        if isinstance(outcome, Obstacle):
            baseline.refuse(change.words, outcome)
            continue
        proposal, plan = outcome
        if plan:
            change = change._replace(plan=plan, proposal=proposal, standing=Standing.CHECKED)
        passed.append(change)
    return passed
