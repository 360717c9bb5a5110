"""Modules that are already lowered, as LTO leaves them: the layout is read, not chosen."""

import re
from dataclasses import replace
from functools import reduce
from math import gcd
from operator import or_

from ...ir import probes
from ...ir.addresses import Pointer
from ...ir.probes import MODULE_STRUCT, kernel_struct
from ...ir.types import types
from ...model import Function, Kind, Module, Variable, per_code, per_module, up
from ...support.notes import Caveat, Note
from . import reach
from .late import dynamic_placement, live_blocks
from .plan import Addressing, Choice, Frame, Home, Options, Plan, Struct

_ALREADY_LOWERED = (
    "This module is already lowered, so this is the layout that it has. Its structs no longer name their variables, "
    "and a byte array that no constant address points into is taken for padding. Other strategies and orders need an "
    "earlier file, such as the *.preopt.bc of an LTO link."
)


@per_code
def placed_and_free(module: Module) -> tuple[list[Variable], list[Variable]]:
    """The variables that kernels reach: those with an address, and those without. Dynamic LDS needs none."""
    if all(variable.address is None for variable in module.ordered):
        return [], []
    used = module.members(reduce(or_, reach.reached(module).values(), 0))
    free = [v for v in used if v.address is None and v.kind is Kind.STATIC]
    placed = [v for v in used if v.address is not None and v.kind is not Kind.BARRIER]
    made_by_pass = [v for v in module.ordered if v.address is not None and v.name.startswith("llvm.amdgcn.")]
    return placed or made_by_pass, free


def plan(module: Module, options: Options) -> Plan:
    transformed, fields = _open_structs(module)
    frames = {name: _frame(module, transformed, fields, kernel) for name, kernel in module.kernels.items()}
    return Plan(
        transformed, transformed, options, frames, notes=(Note(Caveat.REMARK, _ALREADY_LOWERED),), already_lowered=True
    )


def _frame(module: Module, transformed: Module, fields: "Fields", kernel: Function) -> Frame:
    used = module.members(reach.reached(module)[kernel.name])
    own_struct = module.variables.get(kernel_struct(kernel.name))
    if own_struct and own_struct not in used:
        used.append(own_struct)
    size = kernel.info.lds_size or 0
    structs: list[tuple[int, Struct]] = []
    end = 0
    for variable in sorted(used, key=lambda variable: variable.address or 0):
        address = variable.address
        if address is None or variable.kind is not Kind.STATIC:
            continue
        is_inside = address % variable.align == 0 and address + variable.size <= size
        if variable.name in kernel.uses and not is_inside:
            raise module.error(
                f"{variable.label} has the absolute address {address}, which is misaligned or outside of the static "
                f'frame of {module.label(kernel.name)} ("amdgpu-lds-size" is {size}); LLVM refuses that'
            )
        if is_inside and address >= end:
            structs.append((address, _struct(transformed, variable, fields[variable.name])))
            end = address + variable.size

    dynamic = [variable for variable in used if variable.kind is Kind.DYNAMIC]
    live = {name for names in live_blocks(module, kernel.name) for name in names} if dynamic else set()
    align = max((variable.align for variable in dynamic if variable.name in live), default=1)
    placements = tuple(dynamic_placement(variable, up(size, align), align) for variable in dynamic)
    frame = Frame(structs, up(size, align), placements, reserved=0 if structs else size)
    shared = transformed.mask(name for _, name in fields.get(MODULE_STRUCT, []))
    if pulling := transformed.members(reach.reached(transformed)[kernel.name] & shared):
        frame.pulled_by = pulling[-1].name
    return frame


def _struct(module: Module, whole: Variable, fields: list[tuple[int, str]]) -> Struct:
    home = Home.MODULE if whole.name == MODULE_STRUCT else Home.KERNEL
    members = [module.variables[name] for _, name in fields]
    choices = {name: Choice(Addressing.DIRECT, "the file has it so") for _, name in fields}
    return Struct(home, members, [offset for offset, _ in fields], whole.size, module.mask(choices), choices)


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
