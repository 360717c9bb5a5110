"""Variables that are never live together, put in one union. Those that are live together form a struct inside it."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations, product
from math import gcd
from operator import or_
from typing import NamedTuple

import networkx as nx

from ...ir import debug
from ...ir.addresses import WIDEST
from ...model import Module
from ...support.errors import listing
from ..lifetimes.lifetimes import lifetimes
from ..lifetimes.pairs import Point, Verdict, judge
from . import whatif
from .change import Baseline, Change, Proposal, Remedy, Standing
from .source.overlay import barrier_before, overlay
from .source.text import Obstacle

MOST_MEMBERS = 10  # the largest variables of a kernel, of which every subset is tried


class Union(NamedTuple):
    groups: tuple[tuple[str, ...], ...]  # they all start at its first byte
    barriers: tuple[Point, ...]  # add one before each

    @property
    def apart(self) -> tuple[tuple[str, str], ...]:
        return tuple(pair for one, other in combinations(self.groups, 2) for pair in product(one, other))


def unions(baseline: Baseline, kernel: str, flags: Sequence[Change]) -> Iterator[Change]:
    """Each union alone, and all of them together with or without the best flag, wherever that wins more waves."""
    best_flag = sorted(flags, key=lambda flag: flag.plan.frames[kernel].size)[:1]
    best_flag = [flag for flag in best_flag if flag.plan.frames[kernel].size < baseline.before[kernel].lds_bytes]
    most_won = 0
    for add_barriers in (False, True):
        found = _disjoint_unions(baseline, kernel, add_barriers)
        steps = [_change(baseline, kernel, union, number) for number, union in enumerate(found)]
        choices = [[step] for step in steps] + [steps] * (len(steps) > 1) + [best_flag + steps] * bool(steps)
        for choice in choices:
            change = choice[0] if len(choice) == 1 else _together(baseline, kernel, choice)
            if baseline.hope(change) > most_won:
                most_won = baseline.hope(change)
                yield change


def _disjoint_unions(baseline: Baseline, kernel: str, add_barriers: bool) -> list[Union]:
    """In the graph of variables that interfere, the connected parts of any subset can lie over one another."""
    module = baseline.module
    allowed = (Verdict.SEPARATED, Verdict.NEEDS_BARRIER) if add_barriers else (Verdict.SEPARATED,)
    lives = lifetimes(module, kernel).compared
    names = [life.variable for life in lives if life.accessed and not _is_fragment(module, life.variable)]
    pairs = {pair: judge(module, *pair) for pair in combinations(names[:MOST_MEMBERS], 2)}
    interference = nx.Graph(pair for pair, judged in pairs.items() if judged.verdict not in allowed)
    free = [
        name for name in module.variables if any(name in pair and not interference.has_edge(*pair) for pair in pairs)
    ]
    interference.add_nodes_from(free)

    def groups_of(subset: Sequence[str]) -> list[tuple[str, ...]]:
        parts = nx.connected_components(interference.subgraph(subset))
        return sorted(
            (tuple(name for name in subset if name in part) for part in parts), key=lambda g: free.index(g[0])
        )

    def saved(groups: list[tuple[str, ...]]) -> int:
        sizes = [sum(module.variables[name].size for name in group) for group in groups]
        return sum(sizes) - max(sizes)

    found = []
    while len(free) > 1:
        subsets = (subset for length in range(2, len(free) + 1) for subset in combinations(free, length))
        groups = max(map(groups_of, subsets), key=saved)
        if not saved(groups):
            break
        union = Union(tuple(_best_aligned(module, group) for group in groups), ())
        needs = (pairs.get(pair) or pairs[pair[::-1]] for pair in union.apart)
        points = (point for pair in needs if pair.verdict is Verdict.NEEDS_BARRIER for point in pair.points)
        found.append(union._replace(barriers=tuple(dict.fromkeys(points))))
        free = [name for name in free if not any(name in group for group in groups)]
    return found


def _best_aligned(module: Module, group: tuple[str, ...]) -> tuple[str, ...]:
    """A struct's members with the odd sizes last, where they push no other off its alignment."""
    return tuple(sorted(group, key=lambda name: -gcd(module.variables[name].size, WIDEST)))


def _is_fragment(module: Module, name: str) -> bool:
    """Whether the optimiser split this variable off another, so that the source cannot name it."""
    return debug.declaration(module, name)[0] is not None and not debug.structure(module, name, 0)[1]


def _change(baseline: Baseline, kernel: str, union: Union, number: int) -> Change:
    module = baseline.module
    named = [[baseline.name(variable) for variable in group] for group in union.groups]
    words = f"put {listing((name for group in named for name in group), MOST_MEMBERS)} in one union"
    if structs := [listing(group, MOST_MEMBERS) for group in named if len(group) > 1]:
        words += f", with a struct for {' and one for '.join(structs)}"
    if union.barriers:
        words += f", and add a barrier before the code {listing(dict.fromkeys(map(str, union.barriers)))}"
    members = (f"struct {{ {'; '.join(group)}; }}" if len(group) > 1 else group[0] for group in named)
    how = f"declare them as union {{ {'; '.join(members)}; }}, each with its present type, where all their users see it"
    variables = [list(group) if len(group) > 1 else group[0] for group in union.groups]
    plan = baseline.lowered(whatif.share(module, variables))
    is_proven = not module.sources and not union.barriers
    change = Change(kernel, Remedy.SHARE, words, how, {"variables": variables}, plan)
    if not baseline.has_source:
        return change._replace(standing=Standing.PROVEN) if is_proven else change
    return change._replace(proposal=_proposal(baseline, union, f"overlay{number + 1 if number else ''}", words))


def _proposal(baseline: Baseline, union: Union, name: str, words: str) -> Proposal:
    """Where the text cannot be edited, the proposal has no edit, and only its check is made."""
    module = baseline.module
    try:
        places = dict.fromkeys(point.place for point in union.barriers)
        barriers = tuple(dict.fromkeys(barrier_before(module, place) for place in places))
        plain, constructed = (overlay(module, union.groups, name, constructor) for constructor in (False, True))
    except Obstacle as obstacle:
        baseline.refuse(words, obstacle)
        return Proposal((), (), apart=union.apart)
    proposal = Proposal(plain + barriers, barriers, apart=union.apart, structs=union.groups)
    return proposal._replace(otherwise=proposal._replace(edit=constructed + barriers))


def _together(baseline: Baseline, kernel: str, steps: Sequence[Change]) -> Change:
    module = baseline.module
    for step in steps:
        if step.kind is Remedy.SHARE:
            module = whatif.share(module, step.arguments["variables"])
    proposals = [step.proposal for step in steps if step.proposal]
    proposal = reduce(or_, proposals) if proposals else None
    if proposal and not all(each.edit for each in proposals):
        proposal = proposal._replace(edit=())
    return Change(
        kernel,
        Remedy.COMBINED,
        "; and ".join(step.words for step in steps),
        "\n".join(step.how for step in steps if step.kind is not Remedy.SHARE or not (proposal and proposal.edit)),
        {"steps": [(str(step.kind), step.arguments) for step in steps]},
        baseline.lowered(module, steps[0].plan.options),
        Standing.PROVEN if all(step.standing.keeps_meaning for step in steps) else Standing.UNCHECKED,
        proposal=proposal,
    )
