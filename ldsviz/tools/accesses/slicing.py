"""The backward slice of a function from its LDS addresses and branches: all that a run of the lanes computes."""

from typing import NamedTuple

from ...ir.function import FLAT, PRIVATE, Body, Instruction, address_space
from ...model import Module, per_module
from .barriers import Barrier, barriers
from .merging import merged_transfers
from .transfers import Transfer, expanded, is_memory_intrinsic, transfers

# Whether a kernel has more than one dimension shows in whether it asks for these, whatever it uses them for.
_OTHER_AXES = ("llvm.amdgcn.workitem.id.y", "llvm.amdgcn.workitem.id.z")


class SlicedBlock(NamedTuple):
    phis: list[Instruction]
    steps: list[Instruction]  # those that matter, without the terminator
    temporaries: list[str]  # results that no other block uses


class Slice(NamedTuple):
    function: str
    body: Body
    blocks: dict[str, SlicedBlock]
    needed: set[Instruction]  # whose result or effect matters
    transfers: dict[Instruction, list[Transfer]]
    barriers: dict[Instruction, Barrier]


@per_module
def slice_of(module: Module, function: str, as_written: bool, with_data: bool) -> Slice:
    """The slice of a function. `with_data` keeps every access too, with what it stores."""
    body = expanded(module, function)
    accesses = (transfers if as_written else merged_transfers)(module, function)
    meetings = barriers(module, body)
    pending = [instruction for instruction in body if _steers(instruction)]
    pending += [each for each in body if with_data and (each.access or is_memory_intrinsic(each))]
    addresses = (transfer.address.value for listed in accesses.values() for transfer in listed)
    pending += [body.definitions[address] for address in addresses if address in body.definitions]
    needed = set(pending)
    while pending:
        for name in pending.pop().locals:
            definition = body.definitions.get(name)
            if definition and definition not in needed:
                needed.add(definition)
                pending.append(definition)
    blocks = {}
    for label, block in body.blocks.items():
        kept = [each for each in block[:-1] if each in needed or each in accesses or each in meetings]
        steps = [instruction for instruction in kept if instruction.opcode != "phi"]
        results = [instruction.result for instruction in steps if instruction.result]
        local = [name for name in results if all(_is_step_of(label, user) for user in body.users.get(name, ()))]
        blocks[label] = SlicedBlock([instruction for instruction in kept if instruction.opcode == "phi"], steps, local)
    return Slice(function, body, blocks, needed, accesses, meetings)


def _is_step_of(label: str, instruction: Instruction) -> bool:
    """Whether an instruction runs in a block. A phi does not, since it takes its value at the end of another."""
    return instruction.block == label and instruction.opcode != "phi"


def _steers(instruction: Instruction) -> bool:
    """Whether an instruction directs control, or may write a private variable, or may let an LDS address out."""
    if instruction.opcode in ("br", "switch", "ret") or instruction.callee in _OTHER_AXES:
        return True
    if instruction.assembly:
        return any(argument.space in (FLAT, PRIVATE) for argument in instruction.assembly.arguments)
    if instruction.call and not instruction.callee.startswith("llvm."):
        return True
    if is_memory_intrinsic(instruction):
        return instruction.operands[0].space in (FLAT, PRIVATE)
    access = instruction.access
    if not access or access.kind == "load":
        return False
    return access.address.space in (FLAT, PRIVATE) or address_space(access.type) == FLAT
