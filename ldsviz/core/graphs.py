"""The call graph and the LDS-use graph. Every analysis and every plot starts from these two."""

from collections.abc import Iterable, Mapping
from typing import Any

import networkx as nx

from ..model import Function, Module, Opaque, per_code, per_module
from ..support.traversal import closure

INDIRECT = "<indirect call>"  # one stand-in node, so that n callers and m targets cost n + m edges


@per_code
def call_graph(module: Module) -> nx.DiGraph:
    """Caller to callee. Whatever may call an unknown function goes through `INDIRECT`."""
    graph = nodes_for(module.functions.values())
    graph.add_edges_from((name, callee) for name, function in module.functions.items() for callee in function.calls)
    for name, function in module.functions.items():
        may_call_back = module.address_taken and (function.opaque or function.calls_back)
        if may_call_back or Opaque.POINTER in function.opaque:
            graph.add_edge(name, INDIRECT)
    if INDIRECT in graph:
        graph.nodes[INDIRECT]["kind"] = "indirect"
        graph.add_edges_from((INDIRECT, name) for name in module.address_taken)
    return graph


@per_module
def use_graph(module: Module) -> nx.DiGraph:
    """Function to each variable that it names, in the order of mention. It has GDS, and no function that names none."""
    users = [function for function in module.functions.values() if function.uses]
    graph = nodes_for(users)
    for variable in module.ordered:
        graph.add_node(variable.name, kind="variable", label=variable.label, size=variable.size, align=variable.align)
    graph.add_edges_from((function.name, used) for function in users for used in function.uses)
    return graph


def nodes_for(functions: Iterable[Function]) -> nx.DiGraph:
    """A graph of these functions, with no edges yet."""
    graph = nx.DiGraph()
    for function in functions:
        graph.add_node(function.name, kind=str(function.role))
    return graph


def carry_up(graph: nx.DiGraph, own: Mapping[Any, int]) -> dict[Any, int]:
    """For each node, the union of the masks in `own` over itself and all that it leads to. A cycle is one node."""
    total: dict[Any, int] = {}
    successors = dict(graph.adjacency())
    for cycle in nx.strongly_connected_components(graph):  # Tarjan's order: successors come first
        mask = 0
        for node in cycle:
            mask |= own.get(node, 0)
            for successor in successors[node]:
                if successor not in cycle:
                    mask |= total[successor]
        for node in cycle:
            total[node] = mask
    return total


@per_code
def running(module: Module) -> frozenset[str]:
    """The nodes of the call graph that some kernel leads to."""
    return frozenset(closure(call_graph(module), module.kernels))


@per_code
def called_indirectly(module: Module) -> frozenset[str]:
    """The nodes of the call graph that a call with no known callee may lead to."""
    return frozenset(closure(call_graph(module), [INDIRECT]))


class Paths:
    """Shortest call paths from one kernel, by direct calls wherever those will do."""

    def __init__(self, module: Module, kernel: str):
        self.caller: dict[str, str | None] = {kernel: None}  # of each function, and the nearest user of each variable
        self._paths: dict[str, tuple[str, ...]] = {}
        calls, uses = call_graph(module), use_graph(module)
        indirect_caller = self._search(calls, uses, kernel)
        if indirect_caller is not None:
            self.caller[INDIRECT] = indirect_caller
            self._search(calls, uses, INDIRECT)

    def _search(self, calls: nx.DiGraph, uses: nx.DiGraph, start: str) -> str | None:
        """Breadth first, by direct calls. Gives the nearest function that makes another kind of call."""
        indirect_caller = None
        queue = [start]
        for function in queue:
            if function in uses:
                for variable in uses[function]:
                    self.caller.setdefault(variable, function)
            for callee in calls[function]:
                if callee == INDIRECT:
                    indirect_caller = indirect_caller or function
                elif callee not in self.caller:
                    self.caller[callee] = function
                    queue.append(callee)
        return indirect_caller

    def to(self, variable: str) -> tuple[str, ...]:
        """The functions from the kernel to the one that names a variable; empty if there is none."""
        user = self.caller.get(variable)
        tail = []
        function = user
        while function is not None and function not in self._paths:
            tail.append(function)
            function = self.caller[function]
        if user is not None and tail:  # a deep chain's paths grow from one another
            self._paths[user] = self._paths.get(function or "", ()) + tuple(reversed(tail))
        return self._paths.get(user or "", ())


@per_code
def paths_from(module: Module, kernel: str) -> Paths:
    return Paths(module, kernel)
