"""Escape analysis: the instructions that access each variable of a kernel, and the variables whose address escapes.

Only the uses of a pointer that are listed here are understood. Any other lets it escape.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...core.graphs import INDIRECT, call_graph
from ...ir.debug import Place
from ...ir.function import LDS, PASS_POINTERS_ON, Instruction, address_space
from ...ir.scan import USED_LISTS
from ...model import Kind, Module, per_module
from ...support.traversal import closure
from ..accesses.barriers import calls_unseen_code
from ..accesses.transfers import expanded
from .timeline import Name, Timeline, timeline

_RETURN_THEIR_POINTER = ("llvm.ptrmask.", "llvm.launder.invariant.group.", "llvm.strip.invariant.group.")
_IGNORE_THEIR_POINTER = ("llvm.lifetime.", "llvm.assume", "llvm.dbg.", "llvm.amdgcn.is.", "llvm.objectsize.")
_ACCESS_THEIR_POINTER = ("llvm.memcpy", "llvm.memmove", "llvm.memset", "llvm.amdgcn.ds.read.", "llvm.amdgcn.ds.load.")
_LDS_ASSEMBLY = re.compile(r"ds_(?!swizzle|b?permute|nop)|.*(\b|_)lds(\b|_)")


class Escape(NamedTuple):
    """How and where sight of a variable is lost."""

    how: str
    place: Place | None

    def __str__(self) -> str:
        return f"{self.how} at {self.place}" if self.place else self.how


class Uses(NamedTuple):
    accesses: dict[str, list[int]]  # the positions that access each variable, in order
    escapes: dict[str, Escape]

    @property
    def positions(self) -> set[int]:
        return {position for positions in self.accesses.values() for position in positions}


@per_module
def uses(module: Module, kernel: str) -> Uses:
    time = timeline(module, kernel)
    if time.too_large:
        return Uses({}, dict.fromkeys(module.variables, Escape("the kernel is too large to follow", None)))
    found = Uses({}, {})
    compared: dict[int, str] = {}  # for each comparison, the first variable whose address reached it
    for variable in module.variables:
        accesses = set()
        for pointer, position in _final_uses(time, variable):
            _, instruction, place, *_ = time[position]
            if instruction.opcode == "icmp":
                if compared.setdefault(position, variable) != variable:
                    for name in (variable, compared[position]):
                        found.escapes.setdefault(name, Escape("its address is compared with another's", place))
            elif _only_accesses(instruction, pointer):
                accesses.add(position)
            elif not instruction.callee.startswith(_IGNORE_THEIR_POINTER):
                found.escapes.setdefault(variable, Escape("its address escapes", place))
        if accesses:
            found.accesses[variable] = sorted(accesses)
    for variables, escape in _hidden_uses(module, kernel):
        for variable in variables:
            found.escapes.setdefault(variable, escape)
    return found


def _final_uses(time: Timeline, variable: str) -> Iterator[tuple[Name, int]]:
    """Each pointer into a variable, with each position that does more than pass it on."""
    pointers: list[Name] = [variable]
    seen = set(pointers)
    for pointer in pointers:
        for position in time.users.get(pointer, ()):
            if _passes_on(time, position, pointer):
                fresh = [result for result in time.results(position, pointer) if result not in seen]
                seen.update(fresh)
                pointers += fresh
            else:
                yield pointer, position


def _passes_on(time: Timeline, position: int, pointer: Name) -> bool:
    instruction = time[position].instruction
    if position in time.inlined:
        return bool(time.results(position, pointer))  # a variadic argument has no parameter to go to
    return instruction.opcode in PASS_POINTERS_ON or instruction.callee.startswith(_RETURN_THEIR_POINTER)


def _only_accesses(instruction: Instruction, pointer: Name) -> bool:
    """Whether an instruction reads or writes through the pointer, without keeping the pointer itself."""
    if not instruction.access:
        return instruction.callee.startswith(_ACCESS_THEIR_POINTER)
    values = list(instruction.operands)
    values.remove(instruction.access.address)
    spelling = pointer if isinstance(pointer, str) else pointer[1]
    return not any(spelling in (value.symbol, value.value) for value in values)


def _hidden_uses(module: Module, kernel: str) -> Iterator[tuple[Iterable[str], Escape]]:
    """The ways in which variables can be reached with no pointer that the timeline shows."""
    time = timeline(module, kernel)
    for call in time.recursive:
        yield _used_from(module, time[call].instruction.callee), Escape("it is used in a recursion", time[call].place)
    if INDIRECT in closure(call_graph(module), [kernel]):
        yield _used_from(module, INDIRECT), Escape("a call through a pointer may use it", None)
    has_alias = any(variable.kind is Kind.ALIAS for variable in module.ordered)
    held = [each.name for each in module.ordered if has_alias or set(each.named_by).difference(USED_LISTS)]
    yield held, Escape("an alias or an initialiser may hold its address", None)
    if unseen := next((each for each in time.occurrences if calls_unseen_code(module, each.instruction)), None):
        exported = [variable.name for variable in module.ordered if not variable.internal]
        yield exported, Escape("a function that is defined elsewhere may use it", unseen.place)
    for position in _made_up_addresses(module, kernel):
        yield module.variables, Escape("an address that comes from no variable may lie in it", time[position].place)
        break


def _used_from(module: Module, function: str) -> Iterator[str]:
    for name in closure(call_graph(module), [function]):
        if name != INDIRECT:
            yield from module.functions[name].uses


def _made_up_addresses(module: Module, kernel: str) -> Iterator[int]:
    """The positions that reach into LDS with a number which no variable's address went into."""
    time = timeline(module, kernel)
    suspects = [position for position, each in enumerate(time.occurrences) if _takes_a_number(each.instruction)]
    if not suspects:
        return
    parameters = [(None, each.value) for each in expanded(module, kernel).parameters if each.space == LDS]
    flows = {name: [r for user in users for r in time.results(user, name)] for name, users in time.users.items()}
    tainted = {user for name in closure(flows, [*module.variables, *parameters]) for user in time.users.get(name, ())}
    yield from (p for p in suspects if p not in tainted or _has_constant_address(time[p].instruction))


def _takes_a_number(instruction: Instruction) -> bool:
    """Whether an instruction makes an LDS address from a number."""
    if instruction.opcode == "inttoptr":
        return address_space(instruction.type) == LDS
    if instruction.assembly:
        return any(map(_LDS_ASSEMBLY.match, instruction.assembly.statements))
    return _has_constant_address(instruction)


def _has_constant_address(instruction: Instruction) -> bool:
    """Whether an instruction accesses LDS, or indexes into it, at a constant that names no variable."""
    if instruction.opcode == "getelementptr":
        pointer = instruction.operands[0]
    elif instruction.access:
        pointer = instruction.access.address
    else:
        return False
    return pointer.space == LDS and pointer.value.startswith(("null", "inttoptr", "getelementptr"))
