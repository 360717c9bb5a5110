"""The value of an instruction in every lane at once, and what is known about it."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Bits = NDArray[np.uint64]  # one for each lane, or a single one where all lanes agree
Mask = NDArray[np.bool_]
EVERY_LANE = np.ones(1, bool)


class Taint(StrEnum):
    """What a value or a branch depends on, beyond the lane's number."""

    ARGUMENT = "a kernel argument"
    GRID = "the workgroup's place in the grid"
    SHAPE = "the workgroup's shape"
    LOADED = "loaded data"
    CUT = "a loop that was not followed to its end"
    UNMODELLED = "an operation that ldsviz does not evaluate"


Taints = frozenset[Taint]
SAMPLED = frozenset({Taint.ARGUMENT, Taint.GRID, Taint.SHAPE})  # a guess is put in their place


class Value(NamedTuple):
    """A `shifted` value is off by an unknown amount that is the same in all lanes, which changes no conflict."""

    bits: Bits
    taints: Taints = frozenset()
    unknown: Mask | None = None  # the lanes whose bits mean nothing
    shifted: bool = False

    @property
    def uniform(self) -> bool:
        return self.bits.size == 1 and self.unknown is None

    @property
    def exact(self) -> "Value":
        """This value for a use that a shift would spoil."""
        return Value(self.bits, self.taints, EVERY_LANE) if self.shifted else self


def number(integer: int, *taints: Taint) -> Value:
    return Value(np.array([integer % 2**64], np.uint64), frozenset(taints))


def unknown(*taints: Taint) -> Value:
    return number(0, *taints)._replace(unknown=EVERY_LANE)


def stand_in(*taints: Taint) -> Value:
    """An unknown number that all lanes share."""
    return number(0, *taints)._replace(shifted=True)


def tainted(taints: Taints, value: Value) -> Value:
    return value._replace(taints=value.taints | taints)


def wrap(bits: Bits, width: int) -> Bits:
    return bits & np.uint64((1 << width) - 1) if width < 64 else bits


def signed(bits: Bits, width: int) -> NDArray[np.int64]:
    spare = np.uint64(64 - width)
    return (bits << spare).view(np.int64) >> np.int64(spare)


def derive(bits: Bits, operands: Sequence[Value], linear: bool = False) -> Value:
    """A result with the taints of all its operands. A shift survives a `linear` operation, or a uniform one."""
    taints: Taints = frozenset()
    lanes = None
    shifted = False
    for operand in operands:
        if operand.taints:
            taints |= operand.taints
        if operand.unknown is not None:
            lanes = operand.unknown if lanes is None else lanes | operand.unknown
        shifted = shifted or operand.shifted
    result = Value(bits, taints, lanes, shifted)
    return result if linear or bits.size == 1 else result.exact


def blend(choice: Mask, chosen: Value, other: Value) -> Value:
    """`chosen` in the lanes of `choice`, and `other` in the rest."""
    if chosen is other:
        return chosen
    taints = chosen.taints | other.taints
    chosen = chosen.exact
    other = other.exact
    lanes = None
    if chosen.unknown is not None or other.unknown is not None:
        lanes = np.where(choice, unknown_lanes(chosen), unknown_lanes(other))
    agree = chosen.bits.size == other.bits.size == 1 and chosen.bits[0] == other.bits[0]
    return Value(chosen.bits if agree else np.where(choice, chosen.bits, other.bits), taints, lanes)


def unknown_lanes(value: Value) -> Mask:
    return ~EVERY_LANE if value.unknown is None else value.unknown


def undecided(value: Value, lanes: Mask, first: Value, second: Value, taints: Taints) -> Value:
    """`value`, where each of `lanes` may hold `first` or `second`."""
    differ = (first.bits != second.bits) | unknown_lanes(first.exact) | unknown_lanes(second.exact)
    spoiled = lanes & differ
    if first is second or not spoiled.any():
        return value
    return Value(value.bits, value.taints | taints, unknown_lanes(value.exact) | spoiled)


def select(condition: Value, if_true: Value, if_false: Value) -> Value:
    if condition.uniform and not condition.shifted:
        result = if_true if condition.bits[0] else if_false
    elif condition.uniform and if_true.uniform and if_false.uniform:
        result = derive(if_true.bits, [condition, if_true, if_false])
    else:
        result = blend(condition.bits != 0, if_true, if_false)
        result = undecided(result, unknown_lanes(condition.exact), if_true, if_false, condition.taints)
    return result._replace(taints=result.taints | condition.taints)


def _truncating_divide(left: NDArray[np.int64], right: NDArray[np.int64]) -> NDArray[np.int64]:
    return (left - np.fmod(left, right)) // right


def _each(function: Callable[[int], int], bits: Bits) -> Bits:
    return np.array([function(each) for each in bits.tolist()], np.uint64)


_COMPARISONS = {
    "eq": np.equal, "ne": np.not_equal, "lt": np.less, "le": np.less_equal, "gt": np.greater, "ge": np.greater_equal,
}  # fmt: skip
_UNSIGNED: dict[str, Callable[..., NDArray]] = {
    "add": np.add, "sub": np.subtract, "mul": np.multiply, "udiv": np.floor_divide, "urem": np.remainder,
    "shl": np.left_shift, "lshr": np.right_shift, "and": np.bitwise_and, "or": np.bitwise_or, "xor": np.bitwise_xor,
    "umin": np.minimum, "umax": np.maximum, "eq": np.equal, "ne": np.not_equal,
    **{"u" + name: compare for name, compare in _COMPARISONS.items() if name not in ("eq", "ne")},
    "usub.sat": lambda left, right: left - np.minimum(left, right),
    "amdgcn.mul.u24": lambda left, right: wrap(left, 24) * wrap(right, 24),
}  # fmt: skip
_SIGNED: dict[str, Callable[..., NDArray]] = {
    "sdiv": _truncating_divide, "srem": np.fmod, "ashr": np.right_shift, "smin": np.minimum, "smax": np.maximum,
    **{"s" + name: compare for name, compare in _COMPARISONS.items() if name not in ("eq", "ne")},
    "abs": lambda value, _: np.abs(value),
    "amdgcn.mul.i24": lambda left, right: signed(left.view(np.uint64), 24) * signed(right.view(np.uint64), 24),
}  # fmt: skip
_OF_ONE_NUMBER: dict[str, Callable[[int, int], int]] = {
    "ctpop": lambda value, width: value.bit_count(),
    "ctlz": lambda value, width: width - value.bit_length(),
    "cttz": lambda value, width: (value & -value).bit_length() - 1 if value else width,
    "bitreverse": lambda value, width: int(f"{value:0{width}b}"[::-1], 2),
    "bswap": lambda value, width: int.from_bytes(value.to_bytes(width // 8, "little"), "big"),
}
_FLOATING: dict[str, Callable[..., NDArray]] = {
    "fadd": np.add, "fsub": np.subtract, "fmul": np.multiply, "fdiv": np.divide, "fneg": np.negative,
    "floor": np.floor, "ceil": np.ceil, "sqrt": np.sqrt, "fabs": np.abs,
}  # fmt: skip
_FLOAT_TYPES = {32: (np.float32, np.uint32), 64: (np.float64, np.uint64)}
OPERATIONS = {*_UNSIGNED, *_SIGNED, *_OF_ONE_NUMBER, *_FLOATING, "fshl", "fshr"}


def _as_float(bits: Bits, width: int) -> NDArray:
    floating, integer = _FLOAT_TYPES[width]
    return bits.astype(integer).view(floating)


def _from_float(values: NDArray, width: int) -> Bits:
    floating, integer = _FLOAT_TYPES[width]
    return values.astype(floating).view(integer).astype(np.uint64)


def operate(name: str, width: int, operands: Sequence[Value]) -> Value:
    """An opcode, a predicate of `icmp` or an intrinsic, on operands of `width` bits."""
    inputs = [operand.bits for operand in operands]
    if name in ("and", "or") and width == 1:  # one known side can decide, as in `lane < 32 && data > 0`
        return _logic(name == "or", *operands)
    if name in _UNSIGNED and width <= 64:
        bits = _UNSIGNED[name](*inputs)
    elif name in _SIGNED and width <= 64:
        bits = _SIGNED[name](*(signed(each, width) for each in inputs))
    elif name in _OF_ONE_NUMBER and width <= 64:
        bits = _each(lambda value: _OF_ONE_NUMBER[name](value, width), inputs[0])
    elif name in ("fshl", "fshr") and width <= 64:
        high, low, amount = inputs
        whole = np.uint64(width)
        left = amount % whole if name == "fshl" else whole - amount % whole
        bits = (high << left) | (low >> (whole - left))
    elif name in _FLOATING and width in _FLOAT_TYPES:
        bits = _from_float(_FLOATING[name](*(_as_float(each, width) for each in inputs)), width)
    else:
        return opaque(operands)
    return derive(wrap(bits.astype(np.uint64, copy=False), width), operands, _is_linear(name, operands))


def _is_linear(name: str, operands: Sequence[Value]) -> bool:
    if name not in ("mul", "shl"):
        return name in ("add", "sub")
    factors = operands if name == "mul" else operands[1:]
    return any(factor.uniform and not factor.shifted for factor in factors)


def _logic(is_or: bool, left: Value, right: Value) -> Value:
    result = derive(left.bits | right.bits if is_or else left.bits & right.bits, [left, right])
    if result.unknown is None and not result.shifted:
        return result
    decides = [(side.bits == int(is_or)) & ~unknown_lanes(side.exact) for side in (left, right)]
    decided = decides[0] | decides[1]
    if not decided.any():
        return result
    return Value(result.bits, result.taints, unknown_lanes(result.exact) & ~decided)


def cast(opcode: str, value: Value, old_width: int, width: int) -> Value:
    bits = value.bits
    if max(old_width, width) > 64:
        return opaque([value])
    if opcode == "sext":
        bits = signed(bits, old_width).view(np.uint64)
    elif opcode in ("sitofp", "uitofp") and width in _FLOAT_TYPES:
        return derive(_from_float(signed(bits, old_width) if opcode == "sitofp" else bits, width), [value])
    elif opcode in ("fptosi", "fptoui") and old_width in _FLOAT_TYPES:
        return derive(wrap(_as_float(bits, old_width).astype(np.int64).view(np.uint64), width), [value])
    elif opcode in ("fpext", "fptrunc") and {old_width, width} == set(_FLOAT_TYPES):
        return derive(_from_float(_as_float(bits, old_width), width), [value])
    elif "fp" in opcode:
        return opaque([value])
    return derive(wrap(bits, width), [value], linear=width >= 32)


def opaque(operands: Sequence[Value]) -> Value:
    """The result of some pure function of `operands`."""
    result = derive(number(0).bits, operands)
    taints = result.taints if result.taints - SAMPLED else result.taints | {Taint.UNMODELLED}
    return stand_in(*taints) if all(operand.uniform for operand in operands) else unknown(*taints)
