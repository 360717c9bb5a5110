"""The best set of checked edits, as one edit that is checked and compiled again."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import NamedTuple

from ...core.lowering.plan import Plan
from ...ir import debug
from .change import Baseline, Change, Standing
from .source.text import Edit, Obstacle, overlaps
from .trials import attempt, kernels_of

MOST_ATTEMPTS = 3  # each with one edit fewer, before the single best one is taken


class Best(NamedTuple):
    changes: list[Change]
    edit: Edit


def best_set(baseline: Baseline, ranked: Iterable[Change]) -> Best | None:
    """No kernel may end with fewer waves than it has, or than any one of these edits gives it."""
    chosen: list[Change] = []
    for change in ranked:
        if _is_harmless(baseline, change) and all(_go_together(baseline, change, other) for other in chosen):
            chosen.append(change)
    for _ in range(MOST_ATTEMPTS):
        if len(chosen) < 2:
            break
        whole = reduce(or_, (change.proposal for change in chosen if change.proposal))
        outcome = attempt(baseline, [whole], baseline.plan.options)[whole]
        plan = None if isinstance(outcome, Obstacle) else outcome[1]
        losers = [change for change in chosen if not plan or _loses(baseline, change, plan)]
        if plan and not losers:
            return Best(chosen, whole.edit)
        chosen = [change for change in chosen if change is not losers[-1]]
    return Best(chosen[:1], chosen[0].proposal.edit) if chosen and chosen[0].proposal else None


def _is_harmless(baseline: Baseline, change: Change) -> bool:
    """Whether it is a checked edit that needs no flag, and costs no kernel a wave."""
    if change.standing is not Standing.CHECKED or change.plan.options != baseline.plan.options or not change.proposal:
        return False
    return all(baseline.waves_won(kernel, change.plan) >= 0 for kernel in kernels_of(baseline, change.proposal))


def _go_together(baseline: Baseline, one: Change, other: Change) -> bool:
    """No array is moved twice, and no variable is in two unions."""

    def touched(change: Change) -> set[object]:
        assert change.proposal
        moved = {("moved", debug.declaration(baseline.module, move.variable)) for move in change.proposal.moves}
        return moved | {
            ("shared", debug.declaration(baseline.module, v)) for pair in change.proposal.apart for v in pair
        }

    assert one.proposal
    assert other.proposal
    return touched(one).isdisjoint(touched(other)) and not overlaps(one.proposal.edit + other.proposal.edit)


def _loses(baseline: Baseline, change: Change, plan: Plan) -> bool:
    assert change.proposal
    kernels = kernels_of(baseline, change.proposal)
    return any(baseline.waves_won(kernel, plan) < baseline.waves_won(kernel, change.plan) for kernel in kernels)
