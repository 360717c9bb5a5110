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


@per_module
def force_inline(module: Module, lds: str) -> Inlining:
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
        return Inlining(module)
    calls = nx.DiGraph((a, b) for a, b in call_graph(module).edges if a in wanted and b in wanted)
    cycles = {n for group in nx.strongly_connected_components(calls) for n in group if len(group) > 1 or n in calls[n]}
    inlined = wanted - cycles
    kept = {
        name: _absorb(module, f, inlined) if name not in inlined and not inlined.isdisjoint(f.calls) else f
        for name, f in functions.items()
    }
    # A copy stays if other modules may call it or its address is taken. It still stands for its inlined callees.
    roots = [n for n in functions if n in inlined and (not functions[n].discardable or n in module.address_taken)]
    gone = inlined.difference(closure({name: list(functions[name].calls) for name in inlined}, roots))
    return Inlining(
        replace(module, functions={name: f for name, f in kept.items() if name not in gone}),
        tuple(name for name in functions if name in inlined),
        tuple(name for name in functions if name in cycles),
    )


def _absorb(module: Module, caller: Function, inlined: Collection[str]) -> Function:
    bodies, mentions, seen = [caller], {}, set()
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
