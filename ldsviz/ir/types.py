"""Sizes and alignments under the amdgcn data layout, which `llc` applies whatever the file says."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..model import Module, per_module, up
from .function import Operand
from .syntax import NAME, split

NAMED_BARRIER = 'target("amdgcn.named.barrier"'
_FLOAT_BITS = {"half": 16, "bfloat": 16, "float": 32, "double": 64, "x86_fp80": 80, "fp128": 128, "ppc_fp128": 128}
_POINTER_BITS = {2: 32, 3: 32, 5: 32, 6: 32, 7: 160, 8: 128, 9: 192}


class Type(NamedTuple):
    text: str
    size: int  # the allocation size, tail padding included
    align: int
    bits: int = 0  # of a scalar or vector
    fields: tuple[tuple[int, "Type"], ...] = ()
    element: "Type | None" = None
    struct: bool = False  # a struct, or an array of them


def _power_of_two(number: int) -> int:
    return 1 << max(number - 1, 0).bit_length()


def _scalar(text: str, width: int, most: int = 2**32, element: Type | None = None) -> Type:
    size = up(width, 8) // 8
    align = min(_power_of_two(size), most)
    return Type(text, up(size, align), align, width, element=element)


class Types:
    def __init__(self, text: str):
        self._named = dict(re.findall(rf"\n(%{NAME}) = type ([^\n]*)", text[: text.find("\ndefine ")]))
        self._known: dict[str, Type] = {}

    def __getitem__(self, text: str) -> Type:
        if text not in self._known:
            self._known[text] = self._parse(text)
        return self._known[text]

    def offsets(self, source: str, indices: Sequence[Operand]) -> tuple[int, list[tuple[Operand, int]]]:
        """What a `getelementptr` adds to its base: constant bytes, and each other index with the bytes of one step."""
        constant, variable = 0, []
        layout = self[source]
        for depth, index in enumerate(indices):
            if depth and layout.fields:
                start, layout = layout.fields[index.integer or 0]
                constant += start
                continue
            if depth:
                layout = layout.element or layout
            if index.integer is None:
                variable.append((index, layout.size))
            else:
                constant += index.integer * layout.size
        return constant, variable

    def _parse(self, text: str) -> Type:
        if text.startswith("%"):
            return self[self._named.get(text, "opaque")]._replace(text=text)
        if text.startswith(("{", "<{")):
            packed = text[0] == "<"
            fields, end, align = [], 0, 1
            for member in map(self.__getitem__, split(text[1 + packed : -1 - packed])):
                offset = end if packed else up(end, member.align)
                fields.append((offset, member))
                end, align = offset + member.size, align if packed else max(align, member.align)
            return Type(text, up(end, align), align, fields=tuple(fields), struct=True)
        if sequence := re.fullmatch(r"([<[])(\d+) x (.*)[]>]", text):
            length, element = int(sequence[2]), self[sequence[3]]
            if sequence[1] == "<":
                return _scalar(text, length * element.bits, element=element)
            return Type(text, length * element.size, element.align, element=element, struct=element.struct)
        if pointer := re.fullmatch(r"ptr(?: addrspace\((\d+)\))?", text):
            return _scalar(text, _POINTER_BITS.get(int(pointer[1] or 0), 64))
        if re.fullmatch(r"i\d+", text):
            return _scalar(text, int(text[1:]), most=8)
        if text.startswith(NAMED_BARRIER):
            return _scalar(text, 128)
        if text.startswith('target("spirv.'):
            return _scalar(text, 64)
        return _scalar(text, _FLOAT_BITS.get(text, 0))  # an opaque type has no size


@per_module
def types(module: Module) -> Types:
    return Types(module.text)
