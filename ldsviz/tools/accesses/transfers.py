"""What may read or write LDS, in the widths that the back end selects.

An IR access is not an instruction. `LoadStoreVectorizer` merges neighbours, and instruction selection splits what is
too little aligned. The two-address forms, such as `ds_read2_b32`, are counted as two accesses.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import gcd
from typing import NamedTuple

from ...ir import constants, debug
from ...ir.function import CALLS, FLAT, LDS, Body, Instruction, Operand
from ...ir.types import Type, Types, types
from ...model import Module, per_module

WIDEST = 16
WIDTHS = (16, 12, 8, 4, 2, 1)
LIBRARY_FOLDER = "/include/"
_DEEPEST_SUM = 8  # instructions followed back from an address, in search of its constant part
_MOST_CHAINS = 256  # open at once, so that a long block takes linear time
_NO_ACCESS = ("llvm.lifetime.", "llvm.assume", "llvm.dbg.", "llvm.ptrmask", "llvm.amdgcn.is.", "llvm.objectsize")


class Transfer(NamedTuple):
    kind: str  # "load", "store" or "atomic"
    address: Operand
    size: int | None  # None where the length varies, or the intrinsic is not modelled
    align: int
    merged: int = 1  # how many IR accesses it stands for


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
        width = next(w for w in WIDTHS if w <= size - offset and known >= (WIDEST if w == 12 else w))
        shares.append((offset, width))
        offset += width
    return shares


def store_size(layout: Type) -> int:
    return -(-layout.bits // 8) or layout.size


def is_memory_intrinsic(instruction: Instruction) -> bool:
    return instruction.callee.startswith(("llvm.memcpy", "llvm.memmove", "llvm.memset"))


def touches_no_memory(instruction: Instruction) -> bool:
    """Whether this is an intrinsic that takes a pointer without following it."""
    return instruction.callee.startswith(_NO_ACCESS)


@per_module
def transfers(module: Module, function: str) -> dict[Instruction, list[Transfer]]:
    """The accesses through LDS and flat pointers. Merged ones stand at the member with the lowest address."""
    body = expanded(module, function)
    layouts = types(module)
    result = {}
    for label in body.order:
        block = body.blocks[label]
        for instruction in block:
            mine = [each for each in _as_written(instruction, layouts) if each.address.space in (LDS, FLAT)]
            if mine:
                result[instruction] = mine
        for chain in _chains(block, result, body, layouts):
            _merge(chain, result)
    return result


def _as_written(instruction: Instruction, layouts: Types) -> Iterator[Transfer]:
    if access := instruction.access:
        size = store_size(layouts[access.type])
        align = max(access.align, size) if access.kind == "atomic" else access.align
        yield Transfer(access.kind, access.address, size, align)
    elif is_memory_intrinsic(instruction):
        target, source, length = instruction.operands[:3]
        yield Transfer("store", target, length.integer, instruction.argument_align(0))
        yield Transfer("load", source, length.integer, instruction.argument_align(1))
    elif instruction.callee.startswith("llvm.amdgcn.") and not touches_no_memory(instruction):
        kind = "store" if instruction.result is None else "load"
        yield from (Transfer(kind, argument, None, 1) for argument in instruction.operands if argument.space == LDS)


class Address(NamedTuple):
    """An address as a sum."""

    base: str
    terms: frozenset[tuple[str, int]]  # (value, factor)
    constant: int


def address_of(pointer: Operand, body: Body, layouts: Types) -> Address:
    terms: Counter[str] = Counter()

    def add(value: Operand, factor: int, depth: int) -> int:
        """Put what varies into `terms`, and give the constant part."""
        if value.integer is not None:
            return value.integer * factor
        definition = body.definitions.get(value.value)
        opcode = definition.opcode if definition and depth < _DEEPEST_SUM else ""
        if definition and opcode in ("zext", "sext", "trunc"):
            return add(definition.operands[0], factor, depth + 1)
        if definition and opcode in ("add", "or", "mul", "shl"):
            left, right = definition.operands
            if opcode == "add" or (opcode == "or" and right.integer is not None):
                return add(left, factor, depth + 1) + add(right, factor, depth + 1)
            if right.integer is not None:
                scale = right.integer if opcode == "mul" else 1 << (right.integer % 64)
                return add(left, factor * scale, depth + 1)
        terms[value.value] += factor
        return 0

    constant = 0
    for _ in range(_DEEPEST_SUM):
        definition = body.definitions.get(pointer.value)
        if not definition or definition.opcode not in ("getelementptr", "addrspacecast", "bitcast"):
            break
        pointer, *indices = definition.operands
        if indices:
            fixed, steps = layouts.offsets(definition.type, indices)
            constant += fixed + sum(add(index, step, 0) for index, step in steps)
    return Address(pointer.value, frozenset(terms.items()), constant)


class _Key(NamedTuple):
    """Accesses can merge only if they agree in all this."""

    kind: str
    base: str
    terms: frozenset[tuple[str, int]]
    element_size: int


Chain = dict[int, Instruction]  # by constant offset


def _chains(
    block: list[Instruction], written: dict[Instruction, list[Transfer]], body: Body, layouts: Types
) -> Iterator[Chain]:
    """Accesses that lie a constant apart, with nothing between them that forbids moving them together."""
    chains: dict[str, dict[_Key, Chain]] = {"load": {}, "store": {}}
    for instruction in block:
        access = instruction.access
        is_call = instruction.opcode in CALLS and not instruction.callee.startswith("llvm.")
        is_ordered = access and (access.kind == "atomic" or {"volatile", "atomic"} & set(instruction.flags))
        crowded = sum(map(len, chains.values())) > _MOST_CHAINS
        is_barrier = instruction.opcode == "fence" or "barrier" in instruction.callee
        if is_call or is_ordered or is_barrier or crowded:
            for of_kind in chains.values():
                yield from of_kind.values()
                of_kind.clear()
        elif access and access.address.space == LDS and instruction in written:
            address = address_of(access.address, body, layouts)
            layout = layouts[access.type]
            key = _Key(access.kind, address.base, address.terms, (layout.element or layout).size)
            opposite = chains["store" if access.kind == "load" else "load"]
            for other in list(opposite):
                if _may_overlap(address, other, opposite[other]):
                    yield opposite.pop(other)
            chains[access.kind].setdefault(key, {}).setdefault(address.constant, instruction)
    for of_kind in chains.values():
        yield from of_kind.values()


def _may_overlap(address: Address, key: _Key, chain: Chain) -> bool:
    if address.base != key.base:
        return not (address.base.startswith("@") and key.base.startswith("@"))
    return address.terms != key.terms or address.constant in chain


def _merge(chain: Chain, written: dict[Instruction, list[Transfer]], longest: int = WIDEST) -> None:
    """Cut a chain into runs without gaps, and let one access stand for each run that gains by it."""
    runs: list[Chain] = []
    start = end = 0
    for offset, instruction in sorted(chain.items()):
        size = written[instruction][0].size or 0
        if not runs or offset != end or offset + size - start > longest:
            runs.append({})
            start = offset
        runs[-1][offset] = instruction
        end = offset + size
    for run in runs:
        first, *others = run.values()
        leader = written[first][0]
        size = sum(written[member][0].size or 0 for member in run.values())
        is_unaligned = leader.align < min(size, 4)
        if others and is_unaligned and size < 8:  # only longer runs are merged however they are aligned
            _merge(run, written, leader.align)
        elif others and (is_unaligned or leader.align > (leader.size or 0)):
            written[first] = [leader._replace(size=size, merged=len(run))]
            for member in others:
                del written[member]
