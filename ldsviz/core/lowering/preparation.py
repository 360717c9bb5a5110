"""What happens to a module ahead of the lowering.

Real LLVM runs its early passes where a module has something that they change. Forced inlining
(`AMDGPUAlwaysInlinePass`) differs between releases and strategies, so that is done here, on the graphs.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

import networkx as nx

from ...gpus import DEFAULT_TARGET, in_llvm_22
from ...ir.edit import Editor
from ...llvm import backend
from ...llvm.process import Failure
from ...model import Function, Kind, Module, Role, Variable, per_code, per_module
from ...support.notes import Caveat, Note
from ...support.traversal import closure
from ..graphs import call_graph
from ..launch import target_of
from .releases import Release


def prepared(module: Module, release: Release) -> Module:
    """The module as the release's lowering meets it."""
    if module.is_prepared or module.early_features.isdisjoint(release.early_features):
        return module
    return _run_early_passes(module)


@per_module
def _run_early_passes(module: Module) -> Module:
    first = next(iter(module.kernels.values()), None)
    target = target_of(first.info) if first else ""
    try:
        after = backend.stop(
            Editor(module.text), module, target if in_llvm_22(target) else DEFAULT_TARGET, backend.BEFORE_LOWERING
        )
    except Failure as failure:
        return _unprepared(module, str(failure).partition("\n")[0])
    if dropped := [name for name in module.kernels if name not in after.kernels]:
        return _unprepared(module, f"it drops {module.listing(dropped)}")
    return replace(module.rescanned(after), is_prepared=True, as_read=module.as_read)


def _unprepared(module: Module, cause: str) -> Module:
    text = (
        f"LLVM could not run its passes ahead of the lowering ({cause}). They would change this module's "
        f"{' and '.join(sorted(module.early_features))}, so the sizes may be wrong."
    )
    return replace(module, notes=(*module.notes, Note(Caveat.UNCERTAIN_SIZE, text)), early_features=frozenset())


class Trigger(Enum):
    """Which variables get their users inlined. GDS always does: that is the point of review D100481."""

    GDS = auto()
    DECLARATIONS = auto()
    ALL = auto()

    def fires_on(self, variable: Variable) -> bool:
        if variable.kind in (Kind.GDS, Kind.ALIAS):
            return variable.kind is Kind.GDS
        return self is Trigger.ALL or (self is Trigger.DECLARATIONS and not variable.defined)


class Inlining(NamedTuple):
    transformed: Module
    inlined: tuple[str, ...] = ()
    recursive: tuple[str, ...] = ()  # should be inlined, and cannot be


def force_inline(module: Module, trigger: Trigger) -> Inlining:
    """Inline the functions that lead to a trigger variable, and those marked `alwaysinline`."""
    inlining = _inline(module, trigger)
    if inlining is None:
        return Inlining(module)
    if inlining.transformed.variables is not module.variables:  # it was worked out before a change of size
        return inlining._replace(
            transformed=replace(inlining.transformed, variables=module.variables, made_from=inlining.transformed)
        )
    return inlining


@per_code
def _inline(module: Module, trigger: Trigger) -> Inlining | None:
    wanted = _wanted(module, trigger)
    if not wanted:
        return None
    graph = call_graph(module)
    recursive = _in_cycles(graph.subgraph(wanted))
    inlined = wanted - recursive

    # The inliner of LLVM 16 and before never visits a function that nothing leads to, so its callees stay.
    visible = [name for name, function in module.functions.items() if not function.internal]
    visited = set(closure(graph, [*visible, *module.address_taken]))
    still_called = set(module.address_taken)
    for name, function in module.functions.items():
        if name not in visited:
            still_called.update(function.calls)
    gone = {name for name in inlined if module.functions[name].discardable and name not in still_called}

    # An inlined function that is visible outside the module stays, though nothing calls it any more. It matters only in
    # that its variables stay used. So its callees are kept to hold those, which spares copying them into it.
    has_pointer_calls = any(function.pointer_types for function in module.functions.values())
    uncalled = set() if has_pointer_calls else inlined - gone - still_called
    gone.difference_update(closure({name: module.functions[name].calls for name in inlined}, uncalled))

    functions = {}
    for name, function in module.functions.items():
        if name in gone:
            continue
        changes = name in visited and name not in uncalled and not inlined.isdisjoint(function.calls)
        functions[name] = _absorb(module, function, inlined) if changes else function
    return Inlining(
        replace(module, functions=functions),
        tuple(name for name in module.functions if name in inlined),
        tuple(name for name in module.functions if name in recursive),
    )


def _wanted(module: Module, trigger: Trigger) -> set[str]:
    wanted = {name for name, function in module.functions.items() if function.always_inline and not module.is_prepared}
    if variables := [variable.name for variable in module.ordered if trigger.fires_on(variable)]:
        mentioned_by: dict[str, list[str]] = {}  # taking a function's address counts here as a call does
        for name, function in module.functions.items():
            for mentioned in function.mentions:
                mentioned_by.setdefault(mentioned, []).append(name)
        wanted.update(closure(mentioned_by, variables)[len(variables) :])
    return {name for name in wanted if module.functions[name].role is Role.FUNCTION}


def _in_cycles(graph: nx.DiGraph) -> set[str]:
    graph = nx.DiGraph(graph.edges)  # quicker to walk than a view
    cycles = [group for group in nx.strongly_connected_components(graph) if len(group) > 1]
    return set(nx.nodes_with_selfloops(graph)).union(*cycles)


def _absorb(module: Module, caller: Function, inlined: Collection[str]) -> Function:
    """The caller with each inlined callee's mentions in the place of its first call."""
    bodies = {caller.name: caller}
    mentions: dict[str, None] = {}
    calls: dict[str, None] = {}
    stack = [(caller, iter(caller.mentions))]
    while stack:
        function, remaining = stack[-1]
        name = next(remaining, None)
        if name is None:
            stack.pop()
        elif name not in inlined or name not in function.calls:
            mentions[name] = None
            if name in function.calls:
                calls[name] = None
        elif name not in bodies:
            bodies[name] = module.functions[name]
            stack.append((bodies[name], iter(bodies[name].mentions)))
    return caller._replace(
        uses=tuple(name for name in mentions if name in module.variables),
        calls=tuple(calls),
        mentions=tuple(mentions),
        opaque=_union(body.opaque for body in bodies.values()),
        pointer_types=_union(body.pointer_types for body in bodies.values()),
        intrinsics=_union(body.intrinsics for body in bodies.values()),
        calls_back=any(body.calls_back for body in bodies.values()),
    )


def _union(groups: Iterable[tuple]) -> tuple:
    return tuple(dict.fromkeys(value for group in groups for value in group))
