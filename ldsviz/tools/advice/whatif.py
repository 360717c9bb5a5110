"""Changed copies of a module, made without the compiler. They answer questions of layout, and are not meant to run."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import gcd

import networkx as nx

from ...core.graphs import INDIRECT, call_graph
from ...core.lowering.placed import placed_and_free
from ...core.lowering.plan import Home, Plan
from ...ir.edit import Editor
from ...ir.function import PRIVATE
from ...ir.scan import scan
from ...model import Kind, Module, Role, Variable
from ...support.errors import Error, whole
from ...support.notes import Caveat, Note
from ...support.traversal import closure
from ..accesses.transfers import expanded
from ..lifetimes.lifetimes import obstacles, union_size


def _open(module: Module) -> Editor:
    module.need_ir("a what-if")
    if placed_and_free(module)[0]:
        raise module.error("it is already lowered, so a what-if needs an earlier file")
    return Editor(module.text)


def _variable(module: Module, name: str) -> Variable:
    return module.variables[module.find("variable", name, module.variables)]


def _close(module: Module, editor: Editor, change: str) -> Module:
    changed = module.rescanned(scan(editor.text(), module.origin))
    return replace(changed, made_from=module, changes=(*module.changes, change))


def resize(module: Module, name: str, size: int) -> Module:
    editor, variable = _open(module), _variable(module, name)
    whole("size", size, 1)
    if variable.kind not in (Kind.STATIC, Kind.CONSTANT) or variable.initialised:
        raise module.error(f"{variable.label} is no plain static variable; for dynamic LDS pass dynamic_lds instead")
    editor.set_size(variable.name, size, gcd(size, variable.abi_align))
    editor.set_alignment(variable.name, variable.align)
    return _close(module, editor, f"{variable.label} takes {size} bytes, not {variable.size}")


def resized_data(module: Module, sizes: Mapping[str, int]) -> Module:
    """What planning sees of `resize`, for many quick trials. It shares the graphs, which a size cannot change."""
    variables = dict(module.variables)
    for name, size in sizes.items():
        abi_align = gcd(size, variables[name].abi_align)
        variables[name] = variables[name]._replace(size=size, abi_align=abi_align, explicit_align=True)
    return replace(module, variables=variables, made_from=module)


def realign(module: Module, name: str, align: int) -> Module:
    editor, variable = _open(module), _variable(module, name)
    whole("align", align, 1)
    if align & align - 1 or variable.kind is Kind.ALIAS:
        raise Error(f"cannot align {variable.label} to {align}: it takes a variable and a power of two")
    editor.set_alignment(variable.name, align)
    return _close(module, editor, f"{variable.label} is aligned to {align}, not {variable.align}")


def drop(module: Module, name: str) -> Module:
    editor, variable = _open(module), _variable(module, name)
    for function in module.functions.values():
        if variable.name in function.uses:
            editor.replace_uses(function.name, {variable.name: "poison"})
    editor.remove_variables({variable.name})
    if variable.name in editor.globals:
        raise module.error(f"cannot drop {variable.label}: another global's initialiser holds its address")
    return _close(module, editor, f"{variable.label} takes no bytes")


def share(module: Module, wanted: Sequence[str]) -> Module:
    """One union, under the name of its largest member. Each pair that is not proven safe gets a warning."""
    editor = _open(module)
    members = list(dict.fromkeys(_variable(module, name) for name in wanted))
    if len(members) < 2:
        raise module.error("a union takes two or more different variables")
    for member in members:
        if member.kind is not Kind.STATIC or member.initialised:
            raise module.error(f"{member.label} is no plain static variable, so it cannot be in a union")
    names = [member.name for member in members]
    host = max(members, key=lambda member: member.size)
    guests = {name: editor.symbol(host.name) for name in names if name != host.name}
    for function in module.functions.values():
        if not guests.keys().isdisjoint(function.uses):
            editor.replace_uses(function.name, guests)
    editor.remove_variables(guests)
    for guest in guests:
        if guest in editor.globals:
            raise module.error(f"cannot share {module.label(guest)}: another global's initialiser holds its address")
    size = union_size(module, names)
    strictest = max(member.abi_align for member in members)
    if (size, strictest) != (host.size, host.abi_align):
        editor.set_size(host.name, size, strictest)
    editor.set_alignment(host.name, max(member.align for member in members))
    notes = [
        Note(Caveat.RUN_TIME, f"A union of {module.listing(pair[:2])} is not proven safe. {pair.reason}")
        for pair in obstacles(module, names)
    ]
    changed = _close(module, editor, f"one union holds {module.listing(names, len(names))}")
    return replace(changed, notes=(*module.notes, *notes))


def cut(module: Module, caller: str, callee: str) -> Module:
    editor, graph = _open(module), call_graph(module)
    caller = module.find("function", caller, module.functions)
    callee = module.find(f"callee of {module.label(caller)}", callee, graph[caller])
    editor.cut_calls(caller, None if callee == INDIRECT else callee)
    changed = _close(module, editor, f"{module.label(caller)} does not call {module.label(callee)}")
    if call_graph(changed).has_edge(caller, callee):
        raise module.error(
            f"cannot cut that call of {module.label(caller)}: it is an alias, a cast, a trap or external"
        )
    return changed


def side_calls(plan: Plan, kernel: str, most: int) -> Iterator[tuple[str, str]]:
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
