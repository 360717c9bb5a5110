"""The instructions that may read or write LDS, and the widths that the back end selects for them.

An IR access is not an instruction: instruction selection splits what is too little aligned. The two-address forms, such
as `ds_read2_b32`, are counted as two accesses.
"""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from math import gcd
from typing import NamedTuple

from ...ir import constants, debug
from ...ir.function import FLAT, LDS, LDS_POINTER, Body, Instruction, Operand
from ...ir.types import Type, types
from ...model import Module, Role, per_module
from .assembly import lds_statements

WIDEST = 16
WIDTHS = (16, 12, 8, 4, 2, 1)
LIBRARY_FOLDER = "/include/"
NOWHERE = Operand(LDS_POINTER, "poison")  # for an access whose address is no operand

# Intrinsics that take a pointer, and neither follow it nor give it back.
_NO_ACCESS = (
    "llvm.lifetime.", "llvm.assume", "llvm.dbg.", "llvm.amdgcn.is.", "llvm.objectsize", "llvm.invariant.",
    "llvm.is.constant", "llvm.prefetch", "llvm.amdgcn.s.barrier", "llvm.amdgcn.s.get.named.barrier",
    "llvm.amdgcn.s.wakeup.barrier", "llvm.fake.use", "llvm.var.annotation",
)  # fmt: skip
# Intrinsics that give back their first argument as it is, and those that give a pointer into the same variable.
IDENTITIES = (
    "llvm.expect.", "llvm.launder.invariant.", "llvm.strip.invariant.", "llvm.ptr.annotation", "llvm.annotation",
    "llvm.ssa.copy",
)  # fmt: skip
_PASS_POINTERS_ON = (
    *IDENTITIES, "llvm.ptrmask", "llvm.amdgcn.readfirstlane", "llvm.amdgcn.readlane", "llvm.amdgcn.addrspacecast.",
)  # fmt: skip
_TRANSPOSING_READ = re.compile(r"llvm\.amdgcn\.ds\.(?:read|load)\.tr\d+\.b(\d+)")
_DIRECT_LOAD = re.compile(r"llvm\.amdgcn\.([a-z.]*\.)?load\.(async\.)?(to\.)?lds(\.p\d+)?$")
_COPY_BY_LANE = re.compile(r"llvm\.amdgcn\.\w+\.(load|store)\.async\.(?:to|from)\.lds\.b(\d+)")  # gfx1250


class Form(StrEnum):
    """How an access is written. All but a plain one name their instruction, which is neither merged nor split."""

    PLAIN = "plain"
    ASSEMBLY = "assembly"
    TRANSPOSING = "transposing"
    DIRECT = "direct"  # between global memory and LDS, without passing through registers


class Transfer(NamedTuple):
    kind: str  # "load", "store", "atomic", or "unknown" for code that is not understood
    address: Operand
    size: int | None  # None where the length varies, or the code is not understood
    align: int
    merged: int = 1  # how many IR accesses it stands for
    form: Form = Form.PLAIN
    offset: int = 0  # the instruction's own, which is added to the address
    lane_stride: int = 0  # if not 0, the wave gives one address, and its lanes follow so many bytes apart


@per_module
def expanded(module: Module, function: str) -> Body:
    """A function in which an LDS variable appears only as a plain operand."""
    return Body(constants.expand(module.functions[function].text, module.variables))


def source_place(
    module: Module, instructions: Sequence[Instruction], called_at: debug.Place | None = None
) -> debug.Place | None:
    """The user's own line for the last of `instructions`, which the others call in turn: no line of a library."""
    chain = [place for instruction in reversed(instructions) for place in debug.places(module, instruction.location)]
    if called_at:
        chain.append(called_at)
    for place in chain:
        if LIBRARY_FOLDER not in place.file or place.file == chain[-1].file:
            return place
    return None


def pieces(size: int, align: int, unaligned_mode: bool) -> list[tuple[int, int]]:
    """The offset and width of each instruction's share of an access."""
    if unaligned_mode and align < 4:  # slow at any width, so the back end takes the fewest instructions
        align = WIDEST
    shares = []
    offset = 0
    while offset < size:
        known = gcd(align, offset)
        width = next(w for w in WIDTHS if w <= size - offset and known >= natural_align(w))
        shares.append((offset, width))
        offset += width
    return shares


def store_size(layout: Type) -> int:
    return -(-layout.bits // 8) or layout.size


def is_memory_intrinsic(instruction: Instruction) -> bool:
    return instruction.callee.startswith(("llvm.memcpy", "llvm.memmove", "llvm.memset"))


def is_defined(module: Module, function: str) -> bool:
    return function in module.functions and module.functions[function].role is not Role.EXTERNAL


@per_module
def transfers(module: Module, function: str) -> dict[Instruction, list[Transfer]]:
    """The accesses of a function that are to LDS, or may be since their pointer is flat."""
    body = expanded(module, function)
    instructions = (instruction for label in body.order for instruction in body.blocks[label])
    return {instruction: found for instruction in instructions if (found := list(_of(module, instruction)))}


def _of(module: Module, instruction: Instruction) -> Iterator[Transfer]:
    if instruction.assembly:
        yield from _of_assembly(instruction)
        return
    for transfer in _of_ir(module, instruction):
        if transfer.address.space in (LDS, FLAT):
            yield transfer


def _of_ir(module: Module, instruction: Instruction) -> Iterator[Transfer]:
    callee = instruction.callee
    if access := instruction.access:
        size = store_size(types(module)[access.type])
        align = max(access.align, size) if access.kind == "atomic" else access.align
        yield Transfer(access.kind, access.address, size, align)
    elif not instruction.call or is_defined(module, callee):
        return
    elif is_memory_intrinsic(instruction):
        target, source, length = instruction.operands[:3]
        yield Transfer("load", source, length.integer, instruction.argument_align(1))
        yield Transfer("store", target, length.integer, instruction.argument_align(0))
    elif match := _TRANSPOSING_READ.match(callee):
        yield _whole("load", instruction.operands[0], int(match[1]) // 8, Form.TRANSPOSING)
    elif match := _COPY_BY_LANE.match(callee):
        _, address, offset = instruction.operands[:3]
        kind = "store" if match[1] == "load" else "load"
        yield _whole(kind, address, int(match[2]) // 8, Form.DIRECT)._replace(offset=offset.integer or 0)
    elif _DIRECT_LOAD.match(callee) and ".tensor." not in callee:
        _, address, length, *_, offset, _ = instruction.operands
        size = max(length.integer or 0, 4)  # a byte or two are extended to a word
        whole = _whole("store", address, size, Form.DIRECT)
        yield whole._replace(offset=offset.integer or 0, lane_stride=whole.align)
    elif not callee.startswith(_NO_ACCESS + _PASS_POINTERS_ON):
        pointers = [argument for argument in instruction.operands if argument.space in (LDS, FLAT)]
        has_hidden_address = ".tensor." in callee and "lds" in callee
        if has_hidden_address or any(f" x {LDS_POINTER}>" in argument.type for argument in instruction.operands):
            pointers.append(NOWHERE)
        yield from (Transfer("unknown", pointer, None, 1) for pointer in pointers)


def _of_assembly(instruction: Instruction) -> Iterator[Transfer]:
    assert instruction.assembly
    for statement in lds_statements(instruction.assembly):
        if statement.address is None or statement.size is None:
            yield Transfer(statement.kind, statement.address or NOWHERE, None, 1, form=Form.ASSEMBLY)
            continue
        form = Form.TRANSPOSING if statement.transposes else Form.ASSEMBLY
        for offset in statement.offsets:
            yield _whole(statement.kind, statement.address, statement.size, form)._replace(offset=offset)


def _whole(kind: str, address: Operand, size: int, form: Form) -> Transfer:
    """An access that is one instruction, and so needs the alignment of its width."""
    return Transfer(kind, address, size, natural_align(size), form=form)


def natural_align(width: int) -> int:
    return WIDEST if width == 12 else width
