"""Loads and stores of LDS, and what is known about their addresses."""

import re
from collections.abc import Collection, Iterator, Mapping
from math import gcd
from typing import NamedTuple

from ..model import Module, per_module
from . import constants, syntax
from .syntax import NAME, RESULT
from .types import Types, types

WIDEST = 16  # ds_read_b128


class Pointer(NamedTuple):
    variable: str
    offset: int = 0
    stride: int = 0  # an unknown multiple of this is added

    def alignment(self, base: int) -> int:
        """Of this address, when the variable starts at a multiple of `base`."""
        return gcd(base, self.offset, self.stride, 2**30)


class Access(NamedTuple):
    line: int
    pointer: Pointer | None  # None where it comes from an argument, a phi or memory
    width: int  # the alignment that lets one instruction do it
    align: int


class Tracer:
    """Follows addresses through `getelementptr` and casts, in a function without constant expressions."""

    def __init__(self, function: str, names: Collection[str], layouts: Types):
        self.names, self.layouts = names, layouts
        self.lines = function.split("\n")
        self.known: dict[str, Pointer] = {}
        for line in self.lines:
            if (result := RESULT.match(line)) and (pointer := self._derive(line[result.end() :])):
                self.known[result[1]] = pointer

    def operand(self, typed: str) -> Pointer | None:
        value = re.match(rf"ptr(?: addrspace\(\d+\))? ([@%])({NAME})", typed)
        if value and value[1] == "@":
            return Pointer(syntax.decode(value[2])) if syntax.decode(value[2]) in self.names else None
        return self.known.get(value[2]) if value else None

    def _derive(self, instruction: str) -> Pointer | None:
        if instruction.startswith(("addrspacecast ", "bitcast ")):
            return self.operand(instruction.partition(" ")[2])
        if not instruction.startswith("getelementptr "):
            return None
        source, base, *indices = syntax.split(syntax.skip_to_type(instruction))
        if not (pointer := self.operand(base)):
            return None
        (_, offset, stride), layout = pointer, self.layouts[source]
        for depth, index in enumerate(index for index in indices if not index.startswith("!")):
            constant = re.fullmatch(r"i\d+ (-?\d+)", index)
            if depth and layout.fields:
                if not constant:
                    return None
                start, layout = layout.fields[int(constant[1])]
                offset += start
                continue
            layout = layout.element or layout if depth else layout
            if constant:
                offset += int(constant[1]) * layout.size
            else:
                stride = gcd(stride, layout.size)
        return Pointer(pointer.variable, offset, stride)

    def accesses(self) -> Iterator[Access]:
        for index, line in enumerate(self.lines):
            if match := re.match(rf"  (?:%{NAME} = load|store) (.*), align (\d+)", line):
                value, address = syntax.split(syntax.skip_to_type(match[1]))[:2]
                pointer, layout = self.operand(address), self.layouts[syntax.take_type(value)[0]]
                if pointer or address.startswith("ptr addrspace(3)"):
                    yield Access(
                        index, pointer, min(WIDEST, layout.size if layout.bits else layout.align), int(match[2])
                    )


def trace(module: Module, function: str) -> Tracer:
    text = constants.expand(module.functions[function].text, module.variables)
    return Tracer(text, module.variables, types(module))


@per_module
def accesses(module: Module, function: str) -> list[Access]:
    text = module.functions[function].text
    return list(trace(module, function).accesses()) if "addrspace(3)" in text else []


def raise_alignment(function: str, bases: Mapping[str, int], layouts: Types) -> str:
    """Give each load and store the alignment that follows from its variable's."""
    tracer = Tracer(function, bases, layouts)
    for line, pointer, _, align in list(tracer.accesses()):
        if pointer and (known := pointer.alignment(bases[pointer.variable])) > align:
            tracer.lines[line] = re.sub(r', align \d+(?=[^"]*$)', f", align {known}", tracer.lines[line])
    return "\n".join(tracer.lines)
