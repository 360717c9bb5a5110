"""Read a layout back out of IR that the real pass has lowered.

The pass erases the variables' names. So before it runs, each function gets a marked store for each variable that it
uses anyway; afterwards the stores' addresses say where the variables went.
"""

import re

from ..model import Kind, Module
from . import syntax
from .addresses import Pointer, Tracer, trace
from .edit import LDS, Editor
from .function import Body, Operand
from .types import types

MODULE_STRUCT = "llvm.amdgcn.module.lds"
OFFSET_TABLE = "llvm.amdgcn.lds.offset.table"
_MARK = "!ldsviz.probe"


def kernel_struct(kernel: str) -> str:
    return f"llvm.amdgcn.kernel.{kernel}.lds"


def plant(editor: Editor, module: Module) -> None:
    mark = f"{_MARK} {editor.node('')}"
    for name, function in module.functions.items():
        used = (module.variables[variable] for variable in function.uses)
        static = [variable for variable in used if variable.kind is Kind.STATIC]
        if static:
            stores = [f"store volatile i32 {v.number}, {LDS} {editor.symbol(v.name)}, {mark}" for v in static]
            editor.prepend(name, stores)


def harvest(lowered: Module) -> dict[str, dict[int, int]]:
    """For each kernel, the address of each variable by its `number`."""
    in_struct, columns = _read_probes(lowered)
    rows = [[_address(lowered, cell) for cell in row] for row in _table(lowered)]
    ids = dict(re.findall(r"\n(!\d+) = !\{i32 (\d+)\}", lowered.text))
    addresses: dict[str, dict[int, int]] = {}
    for name, kernel in lowered.kernels.items():
        addresses[name] = {}
        for struct in (kernel_struct(name), *kernel.uses):
            addresses[name] |= in_struct.get(struct, {})
        node = re.search(r"!llvm.amdgcn.lds.kernel.id (!\d+)", kernel.text)
        if rows and node:
            row = rows[int(ids[node[1]])]
            addresses[name] |= {number: at for number, column in columns.items() if (at := row[column]) is not None}
    return addresses


def _read_probes(lowered: Module) -> tuple[dict[str, dict[int, int]], dict[int, int]]:
    """By variable number: the addresses inside each struct, and the columns of those that are looked up."""
    in_struct: dict[str, dict[int, int]] = {}
    columns: dict[int, int] = {}
    for name, function in lowered.functions.items():
        if _MARK not in function.text:
            continue
        tracer = trace(lowered, name)
        for probe in (instruction for instruction in tracer.body if _MARK in instruction.text):
            number, address = probe.operands
            pointer = tracer.pointer(address)
            if pointer and (at := _address(lowered, pointer)) is not None:
                in_struct.setdefault(pointer.variable, {})[int(number.value)] = at
            elif (column := _column(tracer.body, address)) is not None:
                columns[int(number.value)] = column
    return in_struct, columns


def _address(lowered: Module, pointer: Pointer | None) -> int | None:
    if pointer is None:
        return None
    base = lowered.variables[pointer.variable].address
    return None if base is None else base + pointer.offset


def _column(body: Body, address: Operand) -> int | None:
    """Follow a pointer back through `inttoptr` and `load` to the table entry that it came from."""
    definition = body.definitions.get(address.value)
    while definition and definition.opcode in ("inttoptr", "load"):
        definition = body.definitions.get(definition.operands[0].value)
    if definition and definition.opcode == "getelementptr" and definition.operands[0].symbol == OFFSET_TABLE:
        return definition.operands[-1].integer
    return None


def _table(lowered: Module) -> list[list[Pointer | None]]:
    """The entries of the offset table. None is poison."""
    table = re.search(rf"\n@{OFFSET_TABLE} = [^[]*(\[\d+ x \[(\d+) x i32\]\]) (\[.*)", lowered.text)
    if not table:
        return []
    rows: list[list[Pointer | None]] = []
    for row in syntax.split(table[3][1 : syntax.closing(table[3], 0)]):
        cells = syntax.take_type(row)[1]
        if cells.startswith("["):
            rows.append([_entry(lowered, cell) for cell in syntax.split(cells[1:-1])])
        else:
            rows.append([None] * int(table[2]))
    return rows


def _entry(lowered: Module, cell: str) -> Pointer | None:
    names = syntax.globals_in(cell)
    field = re.search(r"getelementptr [a-z ]*\((.*)\) to i32", cell)
    if not field:
        return Pointer(names[0]) if names else None
    function = f"define void @entry() {{\n  %at = getelementptr {field[1]}\n}}"
    return Tracer(function, names, types(lowered)).pointers["%at"]


def table_addresses(lowered: Module) -> set[Pointer]:
    return {entry for row in _table(lowered) for entry in row if entry}


def addresses_taken(lowered: Module, function: str) -> set[Pointer]:
    """The start of each address that a function's code takes. The mark of a kernel's structs takes none."""
    tracer = trace(lowered, function)
    taken = {Pointer(pointer.variable, pointer.offset) for pointer in tracer.pointers.values()}
    for instruction in tracer.body:
        if instruction.callee != "llvm.donothing" and instruction.result not in tracer.pointers:
            taken.update(Pointer(name) for name in instruction.globals if name in lowered.variables)
    return taken
