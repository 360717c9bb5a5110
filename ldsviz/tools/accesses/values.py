"""The value of an instruction in every lane at once, and how much of it is known."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from ...ir.types import Type
from .regions import Bits, Mask, covering
from .taints import CLEAN, Argument, Taint, Taints

EVERY_LANE = np.ones(1, bool)
LARGEST_SHIFT = 2**31
LONGEST_VECTOR = 64


class Value(NamedTuple):
    """A value is exact, or shifted, or unknown in some lanes.

    A shifted value is `bits` plus an unknown multiple of `shift`, which is the same in all lanes of a wave. That is
    enough to count conflicts: to move all of a wave's addresses by whole words only renames the banks.
    """

    bits: Bits
    taints: Taints = CLEAN
    unknown: Mask | None = None  # the lanes whose bits mean nothing
    shift: int = 0  # a power of two, or 0

    @property
    def uniform(self) -> bool:
        """Whether it is the same in all lanes of a wave."""
        return self.bits.size == 1 and self.unknown is None

    @property
    def constant(self) -> int | None:
        return int(self.bits[0]) if self.uniform and not self.shift else None

    @property
    def inexact(self) -> Mask:
        """The lanes whose bits are not their value."""
        if self.shift:
            return EVERY_LANE
        return ~EVERY_LANE if self.unknown is None else self.unknown

    def is_unknown_in(self, lanes: Mask) -> bool:
        return self.unknown is not None and bool((self.unknown & lanes).any())

    def is_exact_in(self, lanes: Mask) -> bool:
        return not self.shift and not self.is_unknown_in(lanes)


def number(integer: int, *taints: Taint | Argument) -> Value:
    return Value(np.array([integer % 2**64], np.uint64), frozenset(taints))


def pointer_to(region: int, offset: int = 0) -> Value:
    return number(region << 32 | offset)


def unknown(*taints: Taint | Argument) -> Value:
    return number(0, *taints)._replace(unknown=EVERY_LANE)


def stand_in(*taints: Taint | Argument) -> Value:
    """An unknown number that the lanes of a wave share."""
    return number(0, *taints)._replace(shift=1)


def tainted(taints: Taints, value: Value) -> Value:
    return value if taints <= value.taints else value._replace(taints=value.taints | taints)


def lowest_bit(integer: int) -> int:
    """The largest shift that `integer` is a multiple of; 0 for 0."""
    return min(integer & -integer, LARGEST_SHIFT)


def common_shift(*shifts: int) -> int:
    """The shift of a sum of values."""
    return min(filter(None, shifts), default=0)


def derive(bits: Bits, operands: Sequence[Value], shift: int | None = None) -> Value:
    """A result with the taints of its operands. `shift` is what becomes of theirs; None if there is no rule for it."""
    taints = CLEAN
    lanes = None
    is_shifted = False
    for operand in operands:
        if operand.taints:
            taints |= operand.taints
        if operand.unknown is not None:
            lanes = operand.unknown if lanes is None else lanes | operand.unknown
        is_shifted = is_shifted or operand.shift > 0
    if not is_shifted:
        return Value(bits, taints, lanes)
    if shift is not None:
        return Value(bits, taints, lanes, min(shift, LARGEST_SHIFT))
    return Value(bits, taints, lanes, 1) if bits.size == 1 else Value(bits, taints, EVERY_LANE)


def opaque(operands: Sequence[Value]) -> Value:
    """The result of some pure function of `operands`."""
    taints = CLEAN.union(*(operand.taints for operand in operands))
    if Taint.LOADED not in taints:
        taints |= {Taint.UNMODELLED}
    return stand_in(*taints) if all(operand.uniform for operand in operands) else unknown(*taints)


# One value from two


def blend(choice: Mask, chosen: Value, other: Value) -> Value:
    """`chosen` in the lanes of `choice`, and `other` in the rest."""
    if chosen is other:
        return chosen
    lanes = None
    if chosen.shift or other.shift or chosen.unknown is not None or other.unknown is not None:
        lanes = np.where(choice, chosen.inexact, other.inexact)
    agree = chosen.bits.size == other.bits.size == 1 and chosen.bits[0] == other.bits[0]
    bits = chosen.bits if agree else np.where(choice, chosen.bits, other.bits)
    return Value(bits, chosen.taints | other.taints, lanes)


def undecided(value: Value, lanes: Mask, one: Value, other: Value, taints: Taints) -> Value:
    """`value`, except that each of `lanes` may hold `one` or `other`, as `taints` decide."""
    spoiled = lanes & ((one.bits != other.bits) | one.inexact | other.inexact)
    if one is other or not spoiled.any():
        return value
    bits = covering(covering(value.bits, one.bits, spoiled), other.bits, spoiled)
    return Value(bits, value.taints | taints, value.inexact | spoiled)


def either(one: Value, other: Value, lanes: Mask, taints: Taints) -> Value:
    """`one` or `other`, as `taints` decide for a whole wave. If the two lie a constant apart, that is a shift."""
    if one is other:
        return one
    apart = one.bits - other.bits
    if apart.size > 1:
        apart = apart[lanes]
    if one.is_unknown_in(lanes) or other.is_unknown_in(lanes) or (apart != apart[0]).any():
        return undecided(tainted(other.taints, one), lanes, one, other, taints)
    shift = common_shift(one.shift, other.shift, lowest_bit(int(apart[0])))
    taints = one.taints | other.taints | (taints if shift else CLEAN)
    return Value(covering(one.bits, other.bits, lanes), taints, None, shift)


def select(lanes: Mask, condition: Value, if_true: Value, if_false: Value) -> Value:
    if condition.constant is not None:
        result = if_true if condition.constant else if_false
    elif condition.uniform:
        result = either(if_true, if_false, lanes, condition.taints)
    else:
        result = blend(condition.bits != 0, if_true, if_false)
        result = undecided(result, condition.inexact, if_true, if_false, condition.taints)
    return tainted(condition.taints, result)


# Vectors and aggregates

Datum: TypeAlias = "Value | list[Datum]"  # a vector or an aggregate is a list, or one value that stands for each part


def leaves(datum: Datum) -> list[Value]:
    return [leaf for each in datum for leaf in leaves(each)] if isinstance(datum, list) else [datum]


def part(datum: Datum, index: int) -> Datum:
    if not isinstance(datum, list):
        return datum
    return datum[index] if index < len(datum) else unknown(Taint.UNMODELLED)


def by_part(function: Callable[..., Value], *data: Datum) -> Datum:
    """The result of `function` on the corresponding parts of `data`."""
    for datum in data:
        if isinstance(datum, list):
            return [by_part(function, *(part(each, index) for each in data)) for index in range(len(datum))]
    return function(*data)


def parts_of(layout: Type) -> list[tuple[int, Type]]:
    """The offset and type of each part of a vector or aggregate. Long arrays are not taken apart."""
    element = layout.element
    if not element or not element.size:
        return list(layout.fields)
    count = layout.bits // element.bits if layout.bits else layout.size // element.size
    return [(index * element.size, element) for index in range(count)] if count <= LONGEST_VECTOR else []
