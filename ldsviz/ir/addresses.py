"""Which variable each address in a function points into, and how well it is aligned."""

import re
from collections.abc import Collection, Iterator, Mapping
from math import gcd
from typing import NamedTuple

from ..model import Function, Module, per_code
from ..support.traversal import closure
from . import constants
from .function import Body, Instruction, Operand
from .types import Types, types

WIDEST = 16  # ds_read_b128
_COPIES_ADDRESS = ("getelementptr", "addrspacecast", "bitcast")
_ALLOCA = " = alloca "


class Pointer(NamedTuple):
    variable: str
    offset: int = 0
    stride: int = 0  # an unknown multiple of this is added

    def alignment(self, base: int) -> int:
        """The alignment of this address, when the variable starts at a multiple of `base`."""
        return gcd(base, self.offset, self.stride, 2**30)


class TracedAccess(NamedTuple):
    line: int
    pointer: Pointer | None  # None where it comes from an argument, a phi or memory
    width: int  # the alignment that lets one instruction do it
    align: int
    atomic: bool


class Tracer:
    """Follows addresses through `getelementptr` and casts, in a function without constant expressions."""

    def __init__(self, function: str, variables: Collection[str], layouts: Types):
        self.body = Body(function)
        self.variables = variables
        self.layouts = layouts
        self.pointers: dict[str, Pointer] = {}
        for instruction in self.body.containing(" ptr"):
            if instruction.result and (pointer := self._derive(instruction)):
                self.pointers[instruction.result] = pointer

    def pointer(self, operand: Operand) -> Pointer | None:
        symbol = operand.symbol
        if symbol is not None and symbol in self.variables:
            return Pointer(symbol)
        return self.pointers.get(operand.value)

    def _derive(self, instruction: Instruction) -> Pointer | None:
        if instruction.opcode not in _COPIES_ADDRESS:
            return None
        if "@" not in instruction.text and self.pointers.keys().isdisjoint(instruction.locals):
            return None  # most addresses are not in LDS, and this is quicker than parsing them
        base, *indices = instruction.operands
        pointer = self.pointer(base)
        if pointer is None or not indices:
            return pointer
        constant, steps = self.layouts.offsets(instruction.type, indices)
        stride = gcd(pointer.stride, *(size for _, size in steps))
        return Pointer(pointer.variable, pointer.offset + constant, stride)

    def accesses(self) -> Iterator[TracedAccess]:
        for instruction in self.body.containing(", align "):
            may_be_lds = "addrspace(3)" in instruction.text or not self.pointers.keys().isdisjoint(instruction.locals)
            access = instruction.access if may_be_lds else None
            if access is None:
                continue
            pointer = self.pointer(access.address)
            if pointer or access.address.type == "ptr addrspace(3)":
                layout = self.layouts[access.type]
                width = min(WIDEST, layout.size if layout.bits else layout.align)
                yield TracedAccess(instruction.line, pointer, width, access.align, access.kind == "atomic")


def trace(module: Module, function: str) -> Tracer:
    text = constants.expand(module.functions[function].text, module.variables)
    return Tracer(text, module.variables, types(module))


@per_code
def accesses(module: Module, function: str) -> list[TracedAccess]:
    text = module.functions[function].text
    may_touch_lds = text.startswith("define") and "addrspace(3)" in text
    return list(trace(module, function).accesses()) if may_touch_lds else []


def raise_alignment(function: str, bases: Mapping[str, int], layouts: Types) -> str:
    """Give each load and store the alignment that follows from its variable's."""
    tracer = Tracer(function, bases, layouts)
    lines = function.split("\n")
    for access in tracer.accesses():
        if access.pointer and not access.atomic:
            known = access.pointer.alignment(bases[access.pointer.variable])
            if known > access.align:
                lines[access.line] = re.sub(r', align \d+(?=[^"]*$)', f", align {known}", lines[access.line])
    return "\n".join(lines)


def has_alloca(function: Function) -> bool:
    return _ALLOCA in function.text


@per_code
def has_local_alloca(module: Module, kernel: str) -> bool:
    """Whether some alloca is never passed to a function, nor accessed as `volatile`. Either keeps it private."""
    body = Body(module.functions[kernel].text)
    copies = {
        name: [user.result for user in users if user.opcode in _COPIES_ADDRESS] for name, users in body.users.items()
    }
    for alloca in (instruction for instruction in body if instruction.is_static_alloca):
        users = [user for name in closure(copies, [alloca.result]) for user in body.users.get(name, [])]
        is_passed_on = any(user.call and not user.callee.startswith("llvm.") for user in users)
        is_volatile = any(user.access and "volatile" in user.flags for user in users)
        if not (is_passed_on or is_volatile):
            return True
    return False
