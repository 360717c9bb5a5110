"""The code by which a function finds a variable whose address differs between kernels.

The name of each local that it adds starts with `prefix`, which the module must not use.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from . import syntax
from .edit import LDS, Editor
from .function import Body, Instruction
from .syntax import encode

_MEMORY_PROMISE = r"\bmemory\([^)]*\)"
_CONVERGENCE_ENTRY = "llvm.experimental.convergence.entry"


class Column(NamedTuple):
    table: str
    type: str  # of the whole table
    number: int


def _local(prefix: str, *words: str) -> str:
    return "%" + encode(".".join([prefix, *words]))


def add_table(editor: Editor, name: str, rows: Sequence[Mapping[int, str]], width: int) -> Column:
    """A table of LDS addresses in constant memory, from each row's filled columns. Gives its first column."""
    row_type = f"[{width} x i32]"
    spelled = []
    for row in rows:
        cells = ["i32 poison"] * width
        for number, address in row.items():
            cells[number] = f"i32 ptrtoint ({LDS} {address} to i32)"
        spelled.append(f"{row_type} [{', '.join(cells)}]")
    name = editor.fresh(name)
    type = f"[{len(rows)} x {row_type}]"
    editor.globals[name] = f"@{name} = internal addrspace(4) constant {type} [{', '.join(spelled)}]"
    return Column(f"@{name}", type, 0)


def number_kernels(editor: Editor, kernels: Sequence[str]) -> None:
    """Give each kernel the id that `llvm.amdgcn.lds.kernel.id` returns while it runs."""
    editor.declare("llvm.amdgcn.lds.kernel.id", "i32")
    editor.forget_attributes('"amdgpu-no-lds-kernel-id"')
    for number, kernel in enumerate(kernels):
        first, _, body = editor.functions[kernel].partition("\n")
        first = re.sub(r" !llvm.amdgcn.lds.kernel.id !\d+", "", first.removesuffix(" {"))
        editor.functions[kernel] = f"{first} !llvm.amdgcn.lds.kernel.id {editor.node(f'i32 {number}')} {{\n{body}"


def read_table(
    editor: Editor,
    function: str,
    columns: Mapping[str, Column],
    prefix: str,
    by_argument: bool = False,
    with_base: bool = False,
) -> None:
    """Look each variable up on entry, by the kernel's id or by what `add_arguments` passes."""
    row, base = _local(prefix, "kernel"), _local(prefix, "base")
    code = [] if by_argument else [f"{row} = call i32 @llvm.amdgcn.lds.kernel.id()"]
    for variable, (table, type, number) in columns.items():
        entry, offset = _local(prefix, "entry", variable), _local(prefix, "offset", variable)
        address = f"getelementptr i8, {LDS} {base}, i32 {offset}" if with_base else f"inttoptr i32 {offset} to {LDS}"
        code += [
            f"{entry} = getelementptr inbounds {type}, ptr addrspace(4) {table}, i32 0, i32 {row}, i32 {number}",
            f"{offset} = load i32, ptr addrspace(4) {entry}, align 4",
            f"{_local(prefix, 'at', variable)} = {address}",
        ]
    editor.replace_uses(function, {variable: _local(prefix, "at", variable) for variable in columns})
    editor.prepend(function, code)


def add_arguments(
    editor: Editor, functions: Collection[str], kernels: Sequence[str], prefix: str, with_base: bool
) -> None:
    """Pass each kernel's number down through `functions`, and if asked the start of its frame, which is always 0."""
    editor.forget_attributes(_MEMORY_PROMISE)

    def arguments(base: str, number: object) -> list[str]:
        return [f"{LDS} {base}", f"i32 {number}"] if with_base else [f"i32 {number}"]

    parameters = arguments(_local(prefix, "base"), _local(prefix, "kernel"))
    positions = {}  # the new arguments follow the fixed ones, ahead of any variadic ones
    for name in functions:
        text = editor.functions[name]
        positions[name] = len(Body(text).parameters)
        editor.functions[name] = _insert(text, syntax.header(text).end() - 1, positions[name], parameters)

    passed = dict.fromkeys(functions, parameters)
    passed |= {kernel: arguments("null", number) for number, kernel in enumerate(kernels)}
    for name in editor.bodies():
        if not editor.named_in(name, positions):
            continue
        body = Body(editor.functions[name])
        lines = list(body.lines)
        for instruction in body.containing("@"):
            callee = instruction.callee
            if callee in positions:
                added = passed.get(name) or arguments("poison", "poison")  # code that no kernel runs
                lines[instruction.line] = _with_arguments(instruction, positions[callee], added)
        editor.functions[name] = "\n".join(lines)


def _insert(text: str, opening: int, position: int, added: list[str]) -> str:
    """Add to the list whose bracket stands at `opening`."""
    end = syntax.closing(text, opening)
    items = syntax.split(text[opening + 1 : end])
    items[position:position] = added
    return text[: opening + 1] + ", ".join(items) + text[end:]


def _with_arguments(instruction: Instruction, position: int, added: list[str]) -> str:
    assert instruction.call
    rest = instruction.rest
    start = instruction.text.removesuffix(rest).replace("musttail ", "")  # that needs equal signatures
    result = rest[: instruction.call.start]
    if result.endswith("...) "):  # a variadic call spells out the function's type
        parameters = syntax.take_type(syntax.skip_to_type(result))[1]
        types = [syntax.take_type(argument)[0] for argument in added]
        result = _insert(result, len(result) - len(parameters), position, types)
    call = rest[instruction.call.start :]
    return start + result + _insert(call, instruction.call.opening - instruction.call.start, position, added)


def read_pointers(editor: Editor, function: str, pointers: Mapping[str, str], prefix: str) -> None:
    """Replace each variable by what its 16-bit pointer holds on entry."""
    code = []
    for variable, pointer in pointers.items():
        short = _local(prefix, "short", variable)
        code += [
            f"{short} = load i16, {LDS} {editor.symbol(pointer)}, align 2",
            f"{_local(prefix, 'at', variable)} = inttoptr i16 {short} to {LDS}",
        ]
    editor.replace_uses(function, {variable: _local(prefix, "at", variable) for variable in pointers})
    editor.prepend(function, code)


def allow_pointer_accesses(editor: Editor) -> None:
    editor.forget_attributes(_MEMORY_PROMISE)
    editor.declare("llvm.amdgcn.mbcnt.lo", "i32", "i32, i32")
    editor.declare("llvm.amdgcn.wave.barrier", "void")


def up_to_last_alloca(body: Body) -> list[Instruction]:
    """The start of the entry block, as far as its last static alloca."""
    entry = body.blocks[body.entry]
    ends = [index + 1 for index, instruction in enumerate(entry) if instruction.is_static_alloca]
    return entry[: max(ends, default=0)]


def set_pointers(editor: Editor, kernel: str, pointers: Mapping[str, str], prefix: str, after_allocas: bool) -> None:
    """Split the entry block, and let lane 0 of each wave store the addresses in between."""
    body = Body(editor.functions[kernel])
    lines = list(body.lines)
    for phi in (instruction for instruction in body if instruction.opcode == "phi"):
        lines[phi.line] = phi.text.replace(f", {body.entry} ]", f", %{prefix}.ready ]")

    entry = body.blocks[body.entry]
    staying = len(up_to_last_alloca(body)) if after_allocas else 0
    control = ""
    for index, instruction in enumerate(entry):
        if instruction.callee == _CONVERGENCE_ENTRY:  # it must stay in the entry block, and governs convergent calls
            staying = max(staying, index + 1)
            control = f' [ "convergencectrl"(token {instruction.result}) ]'

    stores = []
    for variable, pointer in pointers.items():
        short = _local(prefix, "short", variable)
        stores += [
            f"  {short} = ptrtoint {LDS} {editor.symbol(variable)} to i16",
            f"  store i16 {short}, {LDS} {editor.symbol(pointer)}, align 2",
        ]
    position = entry[staying].line
    lines[position:position] = [
        f"  %{prefix}.lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)",
        f"  %{prefix}.first = icmp eq i32 %{prefix}.lane, 0",
        f"  br i1 %{prefix}.first, label %{prefix}.set, label %{prefix}.ready",
        "",
        f"{prefix}.set:",
        *stores,
        f"  br label %{prefix}.ready",
        "",
        f"{prefix}.ready:",
        f"  call void @llvm.amdgcn.wave.barrier(){control}",
    ]
    editor.functions[kernel] = "\n".join(lines)
