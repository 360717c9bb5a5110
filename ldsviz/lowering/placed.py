"""Modules that are already lowered, as LTO leaves them: the layout is read, not chosen."""

import re
from dataclasses import replace
from math import gcd

from ..ir import probes
from ..ir.addresses import Pointer
from ..ir.probes import MODULE_STRUCT, kernel_struct
from ..ir.types import types
from ..layout.packing import Item
from ..model import Function, Kind, Module, Variable, per_module, up
from . import reach
from .late import live_blocks
from .plan import Frame, Options, Plan, Struct

NOTE = (
    "This module is already lowered, so this is the layout that it has. Its structs no longer name their variables, "
    "and a byte array that no constant address points into is taken for padding. Other strategies and orders need an "
    "earlier file, such as the *.preopt.bc of an LTO link."
)


@per_module
def placed_and_free(module: Module) -> tuple[list[Variable], list[Variable]]:
    """Of the variables that kernels reach, those with an address and those without. Dynamic LDS needs none."""
    if all(variable.address is None for variable in module.ordered):
        return [], []
    used = 0
    for mask in reach.reached(module).values():
        used |= mask
    variables = [v for v in module.members(used) if v.kind is Kind.STATIC or v.address is not None]
    placed = [v for v in variables if v.address is not None and v.kind is not Kind.BARRIER]
    return placed or [v for v in module.ordered if v.name.startswith("llvm.amdgcn.") and v.address is not None], [
        v for v in variables if v.address is None
    ]


def plan(module: Module, options: Options) -> Plan:
    code, inside = _open_structs(module)
    frames = {}
    for name, kernel in module.kernels.items():
        used = {v.name: v for v in module.members(reach.reached(module)[name])}
        if kernel_struct(name) in module.variables:
            used[kernel_struct(name)] = module.variables[kernel_struct(name)]
        size = kernel.info.lds_size or 0
        parts: list[tuple[int, Struct]] = []
        for v in sorted(used.values(), key=lambda v: v.address or 0):
            if v.address is None or v.kind is not Kind.STATIC:
                continue
            if v.name in kernel.uses and (v.address % v.align or v.address + v.size > size):
                raise module.error(
                    f"{v.label} has the absolute address {v.address}, which is misaligned or outside of the static "
                    f'frame of {module.label(name)} ("amdgpu-lds-size" is {size}); LLVM refuses that'
                )
            if v.address + v.size <= size and (not parts or parts[-1][0] + parts[-1][1].size <= v.address):
                parts.append((v.address, _struct(code, v, inside[v.name])))
        dynamic = [v.name for v in used.values() if v.kind is Kind.DYNAMIC]
        live = {n for names in live_blocks(module, name, ()) for n in names} if dynamic else set()
        align = max((module.variables[n].align for n in dynamic if n in live), default=1)
        frames[name] = Frame(tuple(parts), up(size, align), code.mask(dynamic), align, 0 if parts else size)
    return Plan(code, code, options, frames, notes=(NOTE,), given=True)


def _struct(code: Module, whole: Variable, inside: list[tuple[int, str]]) -> Struct:
    variables = [(offset, code.variables[name]) for offset, name in inside]
    members = tuple((at, Item(v.name, v.label, v.size, v.align, v.abi_align, v.number, 0)) for at, v in variables)
    home = "module" if whole.name == MODULE_STRUCT else "kernel"
    used = sum(v.size for _, v in variables)
    return Struct(home, members, whole.size, whole.align, code.mask(name for _, name in inside), used)


Fields = dict[str, list[tuple[int, str]]]  # for each variable of the file, the (offset, name) of those inside it


@per_module
def _open_structs(module: Module) -> tuple[Module, Fields]:
    """The module with a variable for each field of the pass's structs."""
    taken = {name: probes.addresses_taken(module, name) for name, f in module.functions.items() if f.uses}
    anywhere = probes.table_addresses(module).union(*taken.values())
    owners = {kernel_struct(kernel): module.label(kernel) for kernel in module.kernels} | {MODULE_STRUCT: "module"}
    variables: dict[str, Variable] = {}
    fields: Fields = {}
    for whole in module.ordered:
        fields[whole.name] = []
        for offset, variable in _fields(module, whole, owners.get(whole.name, whole.label), anywhere):
            variables[variable.name] = variable._replace(number=len(variables))
            fields[whole.name].append((offset, variable.name))

    def uses(function: Function) -> tuple[str, ...]:
        """A kernel needs all of its own struct; of any other, a function needs the fields that it points into."""
        names = [name for _, name in fields.get(kernel_struct(function.name), [])]
        for whole in function.uses:
            offsets = [pointer.offset for pointer in taken[function.name] if pointer.variable == whole]
            for start, name in fields[whole]:
                if name == whole or any(0 <= offset - start < variables[name].size for offset in offsets):
                    names.append(name)
        return tuple(dict.fromkeys(names))

    functions = {name: function._replace(uses=uses(function)) for name, function in module.functions.items()}
    return replace(module, variables=variables, functions=functions), fields


def _fields(module: Module, whole: Variable, owner: str, taken: set[Pointer]) -> list[tuple[int, Variable]]:
    is_struct = re.fullmatch(r"llvm\.amdgcn\..*\.lds", whole.name) and whole.kind is Kind.STATIC
    layout = types(module)[whole.type]
    if not (is_struct and layout.fields):
        return [(0, whole)]
    fields = []
    for index, (offset, field) in enumerate(layout.fields):
        like_filler = index and re.fullmatch(r"\[\d+ x i8\]", field.text) and field.size < whole.align
        if like_filler and taken.isdisjoint(Pointer(whole.name, offset + byte) for byte in range(field.size)):
            continue
        name, label = f"{whole.name}.{index}", f"{owner} field {index}"
        align = gcd(whole.align, offset)
        fields.append((offset, Variable(name, label, field.size, align, field.align, field.text, Kind.STATIC, 0)))
    return fields
