"""Which variables each kernel reaches through calls (`getTransitiveUsesOfLDS`), in one pass over the call graph."""

from collections.abc import Hashable, Mapping

import networkx as nx

from ..graphs import INDIRECT, call_graph
from ..model import Module, bits, per_code
from .releases import LATEST, Release


@per_code
def direct(module: Module) -> dict[str, int]:
    """The variables that each function names itself."""
    return {name: module.mask(function.uses) for name, function in module.functions.items()}


def carry_up(graph: nx.DiGraph, own: Mapping[str, int]) -> dict[Hashable, int]:
    """For each node, the union of `own` over itself and all that it leads to. A cycle counts as one node."""
    total: dict[Hashable, int] = {}
    successors = dict(graph.adjacency())
    for cycle in nx.strongly_connected_components(graph):  # Tarjan's order: callees come before their callers
        mask = 0
        for name in cycle:
            mask |= own.get(name, 0)
            for callee in successors[name]:
                mask |= 0 if callee in cycle else total[callee]
        for name in cycle:
            total[name] = mask
    return total


def below(graph: nx.DiGraph, module: Module) -> dict[str, int]:
    """For each kernel, the variables that the functions under it in `graph` name. Nothing can call a kernel."""
    total = carry_up(graph, {name: mask for name, mask in direct(module).items() if name not in module.kernels})
    return {kernel: total[kernel] for kernel in module.kernels}


@per_code
def direct_call_graph(module: Module) -> nx.DiGraph:
    graph = call_graph(module)
    return graph.subgraph(module.functions).copy() if INDIRECT in graph else graph


@per_code
def through_direct_calls(module: Module) -> dict[str, int]:
    return below(direct_call_graph(module), module)


@per_code
def _through(module: Module, deep: bool, also_calls_back: tuple[str, ...]) -> dict[str, int]:
    functions, graph = module.functions, call_graph(module)
    if deep:
        if extra := [name for name, f in functions.items() if any(i in f.intrinsics for i in also_calls_back)]:
            graph = graph.copy()
            graph.add_edges_from([(name, INDIRECT) for name in extra] + [(INDIRECT, t) for t in module.address_taken])
        return below(graph, module)
    # The shallow rule looks for opaque calls only one level down, and not at the callees of their targets.
    found = dict(through_direct_calls(module))
    targets = module.mask(name for target in module.address_taken for name in functions[target].uses)
    for name, kernel in module.kernels.items():
        if kernel.opaque or any(functions[callee].opaque for callee in kernel.calls):
            found[name] |= targets
    return found


def through_calls(module: Module, release: Release = LATEST) -> dict[str, int]:
    """For each kernel, the variables that the release finds through its calls."""
    deep = release.indirect_calls != "shallow" or not module.address_taken
    return _through(module, deep, release.also_calls_back if module.address_taken else ())


@per_code
def reached(module: Module) -> dict[str, int]:
    """Every variable that each kernel may touch, whatever the release."""
    own = direct(module)
    return {kernel: mask | own[kernel] for kernel, mask in through_calls(module).items()}


@per_code
def reachers(module: Module, release: Release) -> dict[str, int]:
    """For each variable that calls lead to, the kernels that reach it so, as a mask over `module.kernels`."""
    alike: dict[int, int] = {}
    for index, mask in enumerate(through_calls(module, release).values()):
        alike[mask] = alike.get(mask, 0) | 1 << index
    found: dict[int, int] = {}
    for mask, kernels in alike.items():
        for index in bits(mask):
            found[index] = found.get(index, 0) | kernels
    return {module.ordered[index].name: found[index] for index in sorted(found)}


def kernel_names(module: Module, mask: int) -> list[str]:
    return [name for index, name in enumerate(module.kernels) if mask >> index & 1]
