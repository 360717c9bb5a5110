"""The accesses of a function as the back end merges them, as `LoadStoreVectorizer` does with neighbours."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ...ir.function import CALLS, LDS, Body, Instruction, Operand
from ...ir.types import Types, types
from ...model import Module, per_module
from .transfers import WIDEST, Transfer, expanded, transfers

_DEEPEST_SUM = 8  # instructions followed back from an address, in search of its constant part
_MOST_CHAINS = 256  # open at once, so that a long block takes linear time


@per_module
def merged_transfers(module: Module, function: str) -> dict[Instruction, list[Transfer]]:
    """The transfers of a function, where each merged one stands at the member with the lowest address."""
    body = expanded(module, function)
    result = dict(transfers(module, function))
    for label in body.order:
        for chain in _chains(body.blocks[label], result, body, types(module)):
            _merge(chain, result)
    return result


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
        is_other_access = not access and instruction in written  # a copy, or an intrinsic
        if is_call or is_other_access or is_ordered or is_barrier or crowded:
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
