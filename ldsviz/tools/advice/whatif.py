"""Changed copies of a module, made without the compiler. They answer questions of layout, and are not meant to run."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations, product
from math import gcd

from ...core.graphs import INDIRECT, call_graph
from ...core.lowering.placed import placed_and_free
from ...ir.edit import Editor
from ...ir.scan import scan
from ...model import Kind, Module, Variable, up
from ...support.errors import Error, count, whole
from ...support.notes import Caveat, Note
from ..lifetimes.pairs import Verdict, judge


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
    return _close(module, editor, f"{variable.label} takes {count(size, 'byte')}, not {variable.size}")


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


def share(module: Module, wanted: Sequence[str | Sequence[str]]) -> Module:
    """One union, under the name of its largest variable. A list among its members is a struct.

    Each pair that is not proven safe gets a warning.
    """
    editor = _open(module)
    lists = ([member] if isinstance(member, str) else member for member in wanted)
    groups = list(dict.fromkeys(tuple(_variable(module, name) for name in names) for names in lists))
    members = [member for group in groups for member in group]
    if len(groups) < 2 or not all(groups) or len(set(members)) < len(members):
        raise module.error("a union takes two or more different variables")
    for member in members:
        if member.kind is not Kind.STATIC or member.initialised:
            raise module.error(f"{member.label} is no plain static variable, so it cannot be in a union")
    host = max(members, key=lambda member: member.size)
    strictest = max(member.abi_align for member in members)
    size = 0
    addresses = {}
    for group in groups:
        end = 0
        for member in group:
            offset = up(end, member.align if member.align > 16 else member.abi_align)
            addresses[member.name] = editor.address(host.name, offset)
            end = offset + member.size
        size = max(size, up(end, strictest))
    for function in module.functions.values():
        if not addresses.keys().isdisjoint(function.uses):
            editor.replace_uses(function.name, addresses)
    guests = addresses.keys() - {host.name}
    editor.remove_variables(guests)
    for guest in guests:
        if guest in editor.globals:
            raise module.error(f"cannot share {module.label(guest)}: another global's initialiser holds its address")
    if (size, strictest) != (host.size, host.abi_align):
        editor.set_size(host.name, size, strictest)
    editor.set_alignment(host.name, max(member.align for member in members))
    apart = (pair for one, other in combinations(groups, 2) for pair in product(one, other))
    notes = [
        Note(Caveat.RUN_TIME, f"A union of {module.listing(pair[:2])} is not proven safe. {pair.reason}")
        for pair in (judge(module, one.name, other.name) for one, other in apart)
        if pair.verdict is not Verdict.SEPARATED
    ]
    changed = _close(module, editor, f"one union holds {module.listing(addresses, len(addresses))}")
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
