"""The order with the lowest end, found exactly."""

import time
from collections import defaultdict

import networkx as nx

from . import Item, Layout, in_order

FEW = 9  # up to here, trying every subset is quicker than starting the solver
MOST_ARCS = 200_000


def improve(best: Layout, deadline: float) -> Layout:
    """The optimal layout of the same items, or the best one found by `deadline`, marked as unproven."""
    first: list[Item] = []
    rest = list(best.members)
    while rest:  # an item whose size is a multiple of every alignment can go first at no cost
        period = max(item.align for item in rest)
        free = [item for item in rest if item.size % period == 0]
        if not free:
            break
        first += free
        rest = [item for item in rest if item.size % period]
    if best.size - sum(item.size for item in best.members) <= _least_padding(rest):
        return best
    order, proven = (_by_subsets(rest), True) if len(rest) <= FEW else _by_flow(rest, deadline)
    found = in_order(first + order) if order else best
    return min(best, found, key=lambda layout: layout.size)._replace(proven=proven)


def _least_padding(items: list[Item]) -> int:
    """A lower bound: all but one of the gaps after items of an alignment can be filled only by laxer items."""
    bound = 0
    for align in {item.align for item in items}:
        gaps = [-item.size % align for item in items if item.align >= align]
        bound = max(bound, sum(gaps) - max(gaps) - sum(item.size for item in items if item.align < align))
    return bound


def _by_subsets(items: list[Item]) -> list[Item]:
    """A lower end never hurts what follows, so each subset needs only its best order."""
    ends, lasts = [0] * 2 ** len(items), [0] * 2 ** len(items)
    choices = [(1 << index, item.align, item.size, index) for index, item in enumerate(items)]
    for subset in range(1, len(ends)):
        ends[subset], lasts[subset] = min(
            (-(-ends[subset ^ bit] // align) * align + size, index)
            for bit, align, size, index in choices
            if subset & bit
        )
    order, subset = [], len(ends) - 1
    while subset:
        order.append(items[lasts[subset]])
        subset ^= 1 << lasts[subset]
    return order[::-1]


def _by_flow(items: list[Item], deadline: float) -> tuple[list[Item], bool]:
    """An integer program over offsets modulo the largest alignment.

    A layout is a walk from offset 0: an item is an arc that leaves an aligned offset, and a byte of padding is an arc
    of cost 1. The cheapest flow that uses every item is such a walk once it is connected; cuts make it so.
    """
    period = max(item.align for item in items)
    classes: dict[tuple[int, int] | None, list[Item]] = defaultdict(list)
    for item in items:
        classes[item.size % period, item.align].append(item)
    if time.monotonic() >= deadline or period * (len(classes) + 2) > MOST_ARCS:
        return [], False
    import highspy

    solver = highspy.Highs()
    solver.silent()
    solver.setOptionValue("mip_rel_gap", 0.0)
    arcs: list[tuple[int, int, tuple[int, int] | None]] = [(at, (at + 1) % period, None) for at in range(period)]
    arcs += [(at, (at + key[0]) % period, key) for key in classes if key for at in range(0, period, key[1])]
    flow = [solver.addIntegral(0, len(items), obj=key is None) for _, _, key in arcs]
    stops = [solver.addBinary() for _ in range(period)]
    leaving, entering, taking = defaultdict(list), defaultdict(list), defaultdict(list)
    for (source, target, key), amount in zip(arcs, flow, strict=True):
        leaving[source].append(amount)
        entering[target].append(amount)
        taking[key].append(amount)
    for at in range(period):
        solver.addConstr(solver.qsum(leaving[at]) + stops[at] - solver.qsum(entering[at]) == int(at == 0))
    for key, members in classes.items():
        solver.addConstr(solver.qsum(taking[key]) == len(members))

    while (left := deadline - time.monotonic()) > 0:
        solver.setOptionValue("time_limit", solver.getRunTime() + left)
        solver.run()
        if solver.getInfo().primal_solution_status != highspy.kSolutionStatusFeasible:
            break
        walk = nx.MultiDiGraph()
        walk.add_node(0)
        for (source, target, key), value in zip(arcs, solver.getSolution().col_value, strict=False):
            walk.add_edges_from([(source, target, {"class": key})] * round(value))
        islands = [nodes for nodes in nx.weakly_connected_components(walk) if 0 not in nodes]
        if not islands:
            keys = [walk.edges[edge]["class"] for edge in nx.eulerian_path(walk, 0, keys=True)]
            proven = solver.getModelStatus() == highspy.HighsModelStatus.kOptimal
            return [classes[key].pop() for key in keys if key], proven
        for nodes in islands:  # an item may start in here only if the walk comes in
            inside = [x for (source, _, key), x in zip(arcs, flow, strict=True) if key and source in nodes]
            into = [x for (source, to, _), x in zip(arcs, flow, strict=True) if to in nodes and source not in nodes]
            solver.addConstr(len(items) * solver.qsum(into) - solver.qsum(inside) >= 0)
    return [], False
