"""The code by which a function finds a variable whose address differs between kernels."""

import re
from collections.abc import Collection, Mapping, Sequence

from . import syntax
from .edit import LDS, Editor
from .function import Body, Instruction
from .syntax import encode

_MEMORY_PROMISE = r"\bmemory\([^)]*\)"
_BASE, _NUMBER = "%lds.base", "%lds.kernel"


def _local(variable: str, suffix: str = "") -> str:
    return "%" + encode(f"{variable}.lds{suffix}")


def add_table(editor: Editor, name: str, rows: Sequence[Sequence[str | None]]) -> tuple[str, str]:
    """A table of LDS addresses in constant memory: its type and its symbol. None makes an entry poison."""
    row_type = f"[{len(rows[0])} x i32]"
    cells = [[f"i32 ptrtoint ({LDS} {cell} to i32)" if cell else "i32 poison" for cell in row] for row in rows]
    value = ", ".join(f"{row_type} [{', '.join(row)}]" for row in cells)
    name, type = editor.fresh(name), f"[{len(rows)} x {row_type}]"
    editor.globals[name] = f"@{name} = internal addrspace(4) constant {type} [{value}]"
    return type, f"@{name}"


def number_kernels(editor: Editor, kernels: Sequence[str]) -> None:
    """Give each kernel the id that `llvm.amdgcn.lds.kernel.id` returns while it runs."""
    editor.declare("llvm.amdgcn.lds.kernel.id", "i32")
    editor.forget_attributes('"amdgpu-no-lds-kernel-id"')
    for number, kernel in enumerate(kernels):
        first, _, body = editor.functions[kernel].partition("\n")
        first = re.sub(r" !llvm.amdgcn.lds.kernel.id !\d+", "", first.removesuffix(" {"))
        editor.functions[kernel] = f"{first} !llvm.amdgcn.lds.kernel.id {editor.node(f'i32 {number}')} {{\n{body}"


def read_table(
    editor: Editor, function: str, columns: Mapping[str, tuple[tuple[str, str], int]], arguments: bool, base: bool
) -> None:
    """Look each variable up in its (table, column) on entry, by the kernel's id or by the added arguments."""
    code = [] if arguments else [f"{_NUMBER} = call i32 @llvm.amdgcn.lds.kernel.id()"]
    for variable, ((type, table), column) in columns.items():
        entry, offset = _local(variable, ".entry"), _local(variable, ".offset")
        address = f"getelementptr i8, {LDS} {_BASE}, i32 {offset}" if base else f"inttoptr i32 {offset} to {LDS}"
        code += [
            f"{entry} = getelementptr inbounds {type}, ptr addrspace(4) {table}, i32 0, i32 {_NUMBER}, i32 {column}",
            f"{offset} = load i32, ptr addrspace(4) {entry}, align 4",
            f"{_local(variable)} = {address}",
        ]
    editor.replace_uses(function, {variable: _local(variable) for variable in columns})
    editor.prepend(function, code)


def add_arguments(editor: Editor, functions: Collection[str], kernels: Sequence[str], with_base: bool) -> None:
    """Pass each kernel's number down through `functions`, and if asked the start of its frame, which is always 0."""
    editor.forget_attributes(_MEMORY_PROMISE)
    values = {kernel: (str(number), "null") for number, kernel in enumerate(kernels)}
    aliases = {name: syntax.globals_in(line)[-1] for name, line in editor.globals.items() if " alias " in line}
    fixed = {}

    def extra(base: str, number: str) -> list[str]:
        return [f"{LDS} {base}"] * with_base + [f"i32 {number}"]

    def extend(text: str, opening: int, position: int, added: list[str]) -> str:
        end = syntax.closing(text, opening)
        items = syntax.split(text[opening + 1 : end])
        return text[: opening + 1] + ", ".join(items[:position] + added + items[position:]) + text[end:]

    for name in functions:
        text = editor.functions[name]
        opening = syntax.header(text).end() - 1
        fixed[name] = sum(item != "..." for item in syntax.split(text[opening + 1 : syntax.closing(text, opening)]))
        editor.functions[name] = extend(text, opening, fixed[name], extra(_BASE, _NUMBER))

    def pass_on(match: re.Match[str], added: list[str]) -> str:
        rest, call = match[1], syntax.parse_call(match[1])
        callee = aliases.get(call.callee, call.callee)
        if callee not in fixed:
            return match[0]
        before = rest[: call.start]
        if before.endswith("...) "):  # a variadic call spells out the type
            opening = len(before) - len(syntax.take_type(syntax.skip_to_type(before))[1])
            before = extend(before, opening, fixed[callee], [syntax.take_type(item)[0] for item in added])
        after = extend(rest[call.opening :], 0, fixed[callee], added)
        return match[0][: -len(rest)].replace("musttail ", "") + before + editor.symbol(callee) + after

    for name in editor.bodies():
        number, base = values.get(name) or ((_NUMBER, _BASE) if name in fixed else ("poison", "poison"))
        added = extra(base, number)
        editor.functions[name] = syntax.CALL.sub(lambda m: pass_on(m, added), editor.functions[name])  # noqa: B023


def read_pointers(editor: Editor, function: str, pointers: Mapping[str, str]) -> None:
    """Replace each variable by what its 16-bit pointer holds on entry."""
    code = []
    for variable, pointer in pointers.items():
        short = _local(variable, ".short")
        code += [
            f"{short} = load i16, {LDS} {editor.symbol(pointer)}, align 2",
            f"{_local(variable)} = inttoptr i16 {short} to {LDS}",
        ]
    editor.replace_uses(function, {variable: _local(variable) for variable in pointers})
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


def set_pointers(editor: Editor, kernel: str, pointers: Mapping[str, str], after_allocas: bool) -> None:
    """Split the entry block, and let lane 0 of each wave store the addresses in between."""
    text = editor.functions[kernel]
    body = Body(text)
    lines = list(body.lines)
    for phi in (instruction for instruction in body if instruction.opcode == "phi"):
        lines[phi.line] = phi.text.replace(f", {body.entry} ]", ", %lds.ready ]")
    stores = []
    for variable, pointer in pointers.items():
        short = _local(variable, ".short")
        stores += [
            f"  {short} = ptrtoint {LDS} {editor.symbol(variable)} to i16",
            f"  store i16 {short}, {LDS} {editor.symbol(pointer)}, align 2",
        ]
    staying = up_to_last_alloca(body) if after_allocas else []
    position = body.blocks[body.entry][len(staying)].line
    lines[position:position] = [
        "  %lds.lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)",
        "  %lds.first = icmp eq i32 %lds.lane, 0",
        "  br i1 %lds.first, label %lds.set, label %lds.ready",
        "",
        "lds.set:",
        *stores,
        "  br label %lds.ready",
        "",
        "lds.ready:",
        "  call void @llvm.amdgcn.wave.barrier()",
    ]
    editor.functions[kernel] = "\n".join(lines)
