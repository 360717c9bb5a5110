"""A call that brings a kernel much LDS and does none of its work, such as one for logging."""

from collections import Counter
from collections.abc import Iterator

import networkx as nx

from ...core.graphs import INDIRECT, call_graph
from ...core.lowering.plan import Home, Plan
from ...ir.function import PRIVATE
from ...model import Module, Role
from ...support.errors import Error
from ...support.traversal import closure
from ..accesses.transfers import expanded
from . import whatif
from .change import Baseline, Change, Remedy


def cuts(baseline: Baseline, kernel: str) -> Iterator[Change]:
    module = baseline.module
    for caller, callee in _side_calls(baseline.plan, kernel, most=3):
        try:
            plan = baseline.lowered(whatif.cut(module, caller, callee))
        except Error:
            continue
        if baseline.waves_won(kernel, plan) > 0:
            words = f"remove the call from {module.label(caller)} to {module.label(callee)}"
            yield Change(kernel, Remedy.CUT, words, "", {"caller": caller, "callee": callee}, plan)
            return


def _side_calls(plan: Plan, kernel: str, most: int) -> Iterator[tuple[str, str]]:
    """Of the `most` calls that bring a kernel the most bytes, those that do not do its work."""
    module = plan.module
    for caller, callee in _costliest_calls(plan, kernel)[:most]:
        if not _gives_back(module, caller, callee) and _writes_without(module, kernel, (caller, callee)):
            yield caller, callee


def _costliest_calls(plan: Plan, kernel: str) -> list[tuple[str, str]]:
    """Calls by the bytes that they dominate: those to which every path from the kernel takes that call."""
    module = plan.module
    calls = call_graph(module)
    struct_of = {p.variable: struct for _, struct in plan.frames[kernel].structs for p in struct.placements}
    graph = nx.DiGraph()  # of functions, of calls as pairs, and of what they keep in the frame
    graph.add_node(kernel)
    weight: Counter[object] = Counter()
    for function in closure(calls, [kernel]):
        for callee in calls[function]:
            nx.add_path(graph, [function, (function, callee), callee])
        uses = () if function == INDIRECT else module.functions[function].uses
        for name in (name for name in uses if name in struct_of):
            pulls_struct = struct_of[name].home is Home.MODULE and function != kernel
            kept = struct_of[name] if pulls_struct else name
            graph.add_edge(function, kept)
            weight[kept] = struct_of[name].size if pulls_struct else module.variables[name].size
    dominator = nx.immediate_dominators(graph, kernel)
    deepest_first = closure(graph, [kernel])[:0:-1]
    for node in deepest_first:
        weight[dominator[node]] += weight[node]
    costly = [node for node in deepest_first if isinstance(node, tuple) and node[0] != INDIRECT and weight[node]]
    return sorted(costly, key=lambda call: -weight[call])  # among equals, the deepest removes least code


def _gives_back(module: Module, caller: str, callee: str) -> bool:
    """Whether the caller uses the result, or lends memory that may hold one."""
    body = expanded(module, caller)
    wanted = "" if callee == INDIRECT else callee
    for instruction in body:
        if instruction.call and instruction.callee == wanted:
            pointers = [argument for argument in instruction.operands if argument.space is not None]
            lends = any(p.value in instruction.locals or p.symbol in module.variables for p in pointers)
            if lends or body.users.get(instruction.result or ""):
                return True
    return False


def _writes_without(module: Module, kernel: str, call: tuple[str, str]) -> bool:
    """Whether the kernel would still store anything outside its private memory."""
    remaining = nx.restricted_view(call_graph(module), [INDIRECT] if call[1] == INDIRECT else [], [call])
    for function in closure(remaining, [kernel]):
        if function == INDIRECT or module.functions[function].role is Role.EXTERNAL:
            continue
        accesses = (instruction.access for instruction in expanded(module, function))
        if any(access and access.kind != "load" and access.address.space != PRIVATE for access in accesses):
            return True
    return False
