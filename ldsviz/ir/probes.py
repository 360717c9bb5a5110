"""Read a layout back out of IR that the real pass has lowered.

The pass erases the variables' names. So before it runs, each function gets a marked store for each variable that it
uses anyway; afterwards the stores' addresses say where the variables went.
"""

import re
from collections.abc import Iterator

from ..model import Kind, Module
from . import syntax
from .accesses import Pointer, Tracer, trace
from .edit import LDS, Editor
from .syntax import NAME
from .types import types

MODULE_STRUCT = "llvm.amdgcn.module.lds"
OFFSET_TABLE = "llvm.amdgcn.lds.offset.table"
_PROBE = re.compile(r"  store volatile i32 (\d+), (.*), align \d+.*!ldsviz.probe")


def kernel_struct(kernel: str) -> str:
    return f"llvm.amdgcn.kernel.{kernel}.lds"


def plant(editor: Editor, module: Module) -> None:
    mark = editor.node("")
    for name, function in module.functions.items():
        used = [module.variables[used] for used in function.uses if module.variables[used].kind is Kind.STATIC]
        if used:
            stores = [
                f"store volatile i32 {v.number}, {LDS} {editor.symbol(v.name)}, !ldsviz.probe {mark}" for v in used
            ]
            editor.prepend(name, stores)


def harvest(lowered: Module) -> dict[str, dict[int, int]]:
    """For each kernel, the address of each variable by its `number`."""
    in_struct: dict[str, dict[int, int]] = {}
    columns: dict[int, int] = {}
    for name, function in lowered.functions.items():
        if "!ldsviz.probe" in function.text:
            tracer = trace(lowered, name)
            for match in filter(None, map(_PROBE.match, tracer.lines)):
                if pointer := tracer.operand(match[2]):
                    if (address := _address(lowered, pointer)) is not None:
                        in_struct.setdefault(pointer.variable, {})[int(match[1])] = address
                elif (column := _column(function.text, match[2])) is not None:
                    columns[int(match[1])] = column
    editor = Editor(lowered.text)
    rows, found = list(_rows(lowered, editor.globals.get(OFFSET_TABLE))), {}
    for name, kernel in lowered.kernels.items():
        structs = {kernel_struct(name), *kernel.uses}
        found[name] = {number: at for struct in structs for number, at in in_struct.get(struct, {}).items()}
        if rows and (node := re.search(r"!llvm.amdgcn.lds.kernel.id (!\d+)", kernel.text)):
            row = rows[int(re.findall(rf"\n{node[1]} = !\{{i32 (\d+)", "\n" + editor.metadata)[0])]
            found[name] |= {number: at for number, column in columns.items() if (at := row[column]) is not None}
    return found


def _address(lowered: Module, pointer: Pointer) -> int | None:
    base = lowered.variables[pointer.variable].address
    return None if base is None else base + pointer.offset


def _column(function: str, operand: str) -> int | None:
    """Follow a pointer back through `inttoptr` and `load` to the table entry that it came from."""
    for _ in range(3):
        value = re.findall(rf"%{NAME}", operand)
        definition = re.search(rf"\n  {re.escape(value[0])} = ([^\n]*)", function) if value else None
        operand = definition[1] if definition else ""
    column = re.search(rf"@{OFFSET_TABLE}, i32 0, i32 %{NAME}, i32 (\d+)", operand)
    return int(column[1]) if column else None


def _rows(lowered: Module, table: str | None) -> Iterator[list[int | None]]:
    if table is None:
        return
    type, value = syntax.take_type(table.partition(" constant ")[2])
    width = types(lowered)[type].size // 4 // int(type[1:].split()[0])
    for row in syntax.split(value[1 : syntax.closing(value, 0)]) if value.startswith("[") else ():
        cells = syntax.take_type(row)[1]
        yield [_cell(lowered, cell) for cell in syntax.split(cells[1:-1])] if cells[0] == "[" else [None] * width


def _cell(lowered: Module, cell: str) -> int | None:
    field = re.search(r"getelementptr [a-z ]*\((.*)\) to i32", cell)
    names = syntax.globals_in(cell)
    if not field:
        return _address(lowered, Pointer(names[0])) if names else None
    return _address(lowered, Tracer(f"  %at = getelementptr {field[1]}", names, types(lowered)).known["at"])
