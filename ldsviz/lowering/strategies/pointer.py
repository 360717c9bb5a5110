"""`pointer`, review D109870: the module struct holds 16-bit pointers, and each kernel fills in those that it needs.

LLVM 13 to 16 have this as `amdgpu-replace-lds-use-with-pointer`, with the behaviour called `split-first` here. Two
departures: the pointer is zero-extended, and callees are matched on opaque pointer types, which can only add some.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import networkx as nx

from ...graphs import INDIRECT, closure
from ...ir import lookups, syntax
from ...ir.edit import Editor
from ...ir.function import Body
from ...model import Kind, Module, Role, Variable
from .. import frames, reach
from ..plan import Hazard, Move, Options, Plan
from ..variables import treatment
from .module import place

RULE = "The module struct holds only pointers, and variables too small to replace; the rest go into kernel structs."
ON_HAZARD = {
    "skip-module": "The whole pass is skipped, which is safe and saves nothing.",
    "skip-kernel": "Only such kernels are left alone, but the functions that they call are rewritten all the same.",
    "ignore": "The pointers are set after the allocas, and so after that call.",
    "split-first": "The pointers are set before everything, which is safe but makes every alloca dynamic.",
}


def plan(module: Module, options: Options) -> Plan:
    begun = frames.start(module, options)
    code, choice = begun.code, options.on_hazard
    early = {k: calls for k, f in code.kernels.items() if (calls := _calls_before_alloca(f.text))}
    finding = f"There is a call ahead of a static alloca in {module.listing(early)}. {ON_HAZARD[choice]}"
    check = Move("Look for calls ahead of allocas", lambda: finding if early else "No kernel has such a call.")
    if early and choice == "skip-module":
        return place(replace(begun, moves=(check,), notes=(*begun.notes, finding)))

    graph = _callees(code)
    through = reach.below(graph, code)
    needs = {k: [v.name for v in code.members(through[k]) if _worth_replacing(v, options)] for k in code.kernels}
    needed = {name for names in needs.values() for name in names}
    pointers = {name: _unused(code, f"{name}.ptr") for name in code.variables if name in needed}
    sets = {k: names for k, names in needs.items() if names and not (k in early and choice == "skip-kernel")}

    hazards = tuple(_hazards(code, graph, pointers, sets, early if choice == "ignore" else {}))
    notes = [
        f"{module.label(h.kernel)} reads the unset pointer to {module.label(h.variable)} in "
        f"{module.label(h.function)}, through its call to {module.label(h.call)}."
        for h in hazards
    ]
    story = (
        f"The module struct gets a 2-byte pointer in place of {module.listing(pointers)}. Functions load the pointer, "
        f"and lane 0 stores it on entry to {module.listing(sets)}. {' '.join(notes[:3])}"
    )
    edit = partial(_edit, code, pointers, sets, choice != "split-first")
    moves = (check, Move("Replace variables by pointers", story.strip, edit))
    code = _with_pointers(code, pointers, sets)
    return place(
        replace(begun, code=code, pointers=pointers, hazards=hazards, moves=moves, notes=(*begun.notes, *notes))
    )


def _worth_replacing(variable: Variable, options: Options) -> bool:
    return treatment(variable, options.release) == "static" and variable.size > 2 and not variable.named_by


def _unused(code: Module, name: str) -> str:
    return _unused(code, name + "_") if name in code.variables or name in code.functions else name


def _callees(code: Module) -> nx.DiGraph:
    """A call through a pointer leads to each function of its type that is address-taken or visible outside."""
    graph, taken = reach.direct_call_graph(code).copy(), set(code.address_taken)
    graph.add_edges_from((name, (type,)) for name, f in code.functions.items() for type in f.pointer_types)
    for name, f in code.functions.items() if len(graph) > len(code.functions) else ():
        if f.role is Role.FUNCTION and (name in taken or not f.internal):
            graph.add_edge((syntax.function_type(f.text),), name)
    return graph


def _with_pointers(code: Module, pointers: dict[str, str], sets: dict[str, list[str]]) -> Module:
    variables, functions = dict(code.variables), dict(code.functions)
    for name, pointer in pointers.items():
        variables[pointer] = Variable(pointer, f"&{code.label(name)}", 2, 2, 2, "i16", Kind.POINTER, len(variables))
    for name, f in functions.items():
        if f.role is Role.FUNCTION and f.uses:
            functions[name] = f._replace(uses=tuple(pointers.get(used, used) for used in f.uses))
        elif name in sets:
            functions[name] = f._replace(
                uses=tuple(dict.fromkeys([*sets[name], *map(pointers.__getitem__, sets[name]), *f.uses]))
            )
    return replace(code, variables=variables, functions=functions)


def _hazards(
    code: Module,
    graph: nx.DiGraph,
    pointers: dict[str, str],
    sets: dict[str, list[str]],
    early: dict[str, list[syntax.Call]],
) -> Iterator[Hazard]:
    """Reads of pointers that a kernel sets too late or never. The pass does not follow a call through a cast."""
    casts = [
        (n, m) for n, f in code.functions.items() if "cast" in f.opaque for m in f.mentions if m in code.address_taken
    ]
    graph = nx.compose(graph, nx.DiGraph(casts)) if casts else graph
    for kernel in code.kernels if casts else [k for k in code.kernels if k in early or k not in sets]:
        too_soon = {call.callee or INDIRECT for call in early.get(kernel, ())}
        for callee in graph[kernel]:
            call = callee if isinstance(callee, str) else INDIRECT
            ready = () if call in too_soon else sets.get(kernel, ())
            readers = {
                v: f for f in closure(graph, [callee])[::-1] if f in code.functions for v in code.functions[f].uses
            }
            yield from (Hazard(kernel, call, f, v) for v, f in readers.items() if v in pointers and v not in ready)


def _edit(
    code: Module, pointers: dict[str, str], sets: dict[str, list[str]], after_allocas: bool, editor: Editor
) -> None:
    if pointers:
        lookups.allow_pointer_accesses(editor)
    for pointer in pointers.values():
        editor.add_variable(pointer, "i16", 2)
    for name in editor.bodies():
        if name in sets:
            lookups.set_pointers(editor, name, {v: pointers[v] for v in sets[name]}, after_allocas)
        elif name not in code.kernels and (used := editor.named_in(name, pointers)):
            lookups.read_pointers(editor, name, {v: pointers[v] for v in used})


def _calls_before_alloca(function: str) -> list[syntax.Call]:
    calls = [i.call for i in lookups.up_to_last_alloca(Body(function)) if i.call] if "alloca" in function else []
    return [call for call in calls if call.sigil != "asm" and not call.callee.startswith("llvm.")]
