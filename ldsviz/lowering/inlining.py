"""Forced inlining (`AMDGPUAlwaysInlinePass`), on the graphs: a caller takes over the uses and calls of its callee."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

import networkx as nx

from ..graphs import call_graph, closure, users
from ..model import Function, Kind, Module, Role, per_module


class Inlining(NamedTuple):
    code: Module
    inlined: tuple[str, ...] = ()
    recursive: tuple[str, ...] = ()  # should be inlined, and cannot be


def force_inline(module: Module, lds: str) -> Inlining:
    return _inline(module, lds) or Inlining(module)


@per_module
def _inline(module: Module, lds: str) -> Inlining | None:
    """Inline the functions that lead to GDS, those marked `alwaysinline`, and those that lead to some of the LDS.

    `lds` is "all", "declarations" or "none". GDS is inlined whatever it says: that is the point of review D100481.
    """
    functions = module.functions
    triggers = [
        v.name
        for v in module.ordered
        if v.kind is Kind.GDS or (v.kind is not Kind.ALIAS and (lds == "all" or (lds != "none" and not v.defined)))
    ]
    wanted = {name for name, f in functions.items() if f.always_inline and f.role is Role.FUNCTION}
    if triggers:
        wanted.update(
            n for n in closure(users(module), triggers) if n in functions and functions[n].role is Role.FUNCTION
        )
    if not wanted:
        return None
    calls = nx.DiGraph((a, b) for a, b in call_graph(module).edges if a in wanted and b in wanted)
    cycles = {n for group in nx.strongly_connected_components(calls) for n in group if len(group) > 1 or n in calls[n]}
    inlined = wanted - cycles
    # A copy stays if other modules may call it, or its address is taken. The inliner of LLVM 16 and before never
    # visits a function that nothing leads to, so what such a function calls stays too.
    visited = set(
        closure(call_graph(module), [*(n for n, f in functions.items() if not f.internal), *module.address_taken])
    )
    staying = {*module.address_taken, *(callee for n, f in functions.items() if n not in visited for callee in f.calls)}
    gone = {name for name in inlined if functions[name].discardable and name not in staying}
    # A copy that nothing can call only has to keep its variables in the module, which its callees' copies can do.
    callable_copies = staying if not any(f.pointer_types for f in functions.values()) else inlined
    idle = inlined.difference(gone, callable_copies)
    gone.difference_update(closure({name: list(functions[name].calls) for name in inlined}, list(idle)))
    kept = {
        name: f if name in idle or inlined.isdisjoint(f.calls) or name not in visited else _absorb(module, f, inlined)
        for name, f in functions.items()
        if name not in gone
    }
    return Inlining(
        replace(module, functions=kept),
        tuple(name for name in functions if name in inlined),
        tuple(name for name in functions if name in cycles),
    )


def _absorb(module: Module, caller: Function, inlined: Collection[str]) -> Function:
    bodies, seen = [caller], set()
    mentions: dict[str, None] = {}
    stack = [(caller, iter(caller.mentions))]
    while stack:
        function, remaining = stack[-1]
        name = next(remaining, None)
        if name is None:
            stack.pop()
        elif name not in inlined or name not in function.calls:
            mentions[name] = None
        elif name not in seen:
            seen.add(name)
            bodies.append(module.functions[name])
            stack.append((bodies[-1], iter(bodies[-1].mentions)))

    def merged(field: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(value for body in bodies for value in getattr(body, field)))

    return caller._replace(
        uses=tuple(name for name in mentions if name in module.variables),
        calls=tuple(name for name in merged("calls") if name not in inlined),
        mentions=tuple(mentions),
        opaque=merged("opaque"),
        pointer_types=merged("pointer_types"),
        intrinsics=merged("intrinsics"),
        calls_back=any(body.calls_back for body in bodies),
    )
