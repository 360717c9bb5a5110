"""The call graph and the LDS-use graph."""

from collections.abc import Iterable, Mapping
from typing import Any

import networkx as nx

from .model import Kind, Module, per_code

INDIRECT = "<indirect call>"  # one stand-in node, so that n callers and m targets cost n + m edges


@per_code
def call_graph(module: Module) -> nx.DiGraph:
    """Caller to callee. Whatever may call an unknown function goes through `INDIRECT`."""
    graph = nx.DiGraph()
    graph.add_nodes_from((name, {"kind": f.role.value}) for name, f in module.functions.items())
    graph.add_edges_from((name, callee) for name, f in module.functions.items() for callee in f.calls)
    for name, f in module.functions.items():
        if "pointer" in f.opaque or (module.address_taken and (f.opaque or f.calls_back)):
            graph.add_edge(name, INDIRECT)
    if INDIRECT in graph:
        graph.nodes[INDIRECT]["kind"] = "indirect"
        graph.add_edges_from((INDIRECT, name) for name in module.address_taken)
    return graph


def use_graph(module: Module) -> nx.DiGraph:
    """Function to each LDS variable that it names. GDS is no LDS, and is left out."""
    lds = {name for name, v in module.variables.items() if v.kind is not Kind.GDS}
    graph = nx.DiGraph()
    graph.add_nodes_from((name, {"kind": f.role.value}) for name, f in module.functions.items())
    graph.add_nodes_from((name for name in module.variables if name in lds), kind="variable")
    graph.add_edges_from((name, used) for name, f in module.functions.items() for used in f.uses if used in lds)
    return graph


@per_code
def users(module: Module) -> dict[str, list[str]]:
    """For each variable and function, the functions that name it."""
    found: dict[str, list[str]] = {}
    for name, function in module.functions.items():
        for mentioned in function.mentions:
            found.setdefault(mentioned, []).append(name)
    return found


def closure(edges: Mapping[Any, Iterable[Any]], starts: Iterable[Any]) -> list[Any]:
    """`starts` and all that they lead to, nearest first."""
    seen = dict.fromkeys(starts)
    queue = list(seen)
    for node in queue:
        for successor in edges[node] if node in edges else ():  # noqa: SIM401 - a graph has no .get
            if successor not in seen:
                seen[successor] = None
                queue.append(successor)
    return queue


class Paths:
    """Shortest call paths from one kernel, by direct calls wherever those will do."""

    def __init__(self, module: Module, kernel: str):
        self._parent: dict[str, str | None] = {kernel: None}
        self.user: dict[str, str] = {}  # variable -> the nearest function that names it
        graph, queue, indirect_caller = call_graph(module), [kernel], None
        for position, node in enumerate(queue):
            for used in module.functions[node].uses if node != INDIRECT else ():
                self.user.setdefault(used, node)
            for callee in graph[node]:
                if callee == INDIRECT:
                    indirect_caller = indirect_caller or node
                elif callee not in self._parent:
                    self._parent[callee] = node
                    queue.append(callee)
            if position == len(queue) - 1 and indirect_caller and INDIRECT not in self._parent:
                self._parent[INDIRECT] = indirect_caller
                queue.append(INDIRECT)

    def to(self, name: str) -> list[str]:
        """The functions from the kernel to a function, or to the one that names a variable; empty if none."""
        node: str | None = name if name in self._parent else self.user.get(name)
        path = []
        while node is not None:
            path.append(node)
            node = self._parent[node]
        return path[::-1]


@per_code
def paths_from(module: Module, kernel: str) -> Paths:
    return Paths(module, kernel)
