"""LLVM's arithmetic, on the values of all lanes at once."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from .regions import Bits
from .values import Value, common_shift, derive, lowest_bit, opaque


def wrap(bits: Bits, width: int) -> Bits:
    return bits & np.uint64((1 << width) - 1) if width < 64 else bits


def signed(bits: Bits, width: int) -> NDArray[np.int64]:
    spare = np.uint64(64 - width)
    return (bits << spare).view(np.int64) >> np.int64(spare)


def _truncating_divide(left: NDArray[np.int64], right: NDArray[np.int64]) -> NDArray[np.int64]:
    return (left - np.fmod(left, right)) // right


def _ordered(left: NDArray, right: NDArray) -> NDArray[np.bool_]:
    return ~np.isnan(left) & ~np.isnan(right)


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
    "amdgcn.ubfe": lambda value, first, length: (value >> wrap(first, 5)) % (np.uint64(1) << wrap(length, 5)),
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
_FLOATING_COMPARISONS: dict[str, Callable[..., NDArray]] = {
    **{"fcmp o" + name: lambda a, b, test=test: test(a, b) & _ordered(a, b) for name, test in _COMPARISONS.items()},
    **{"fcmp u" + name: lambda a, b, test=test: test(a, b) | ~_ordered(a, b) for name, test in _COMPARISONS.items()},
}
_FLOAT_TYPES = {32: (np.float32, np.uint32), 64: (np.float64, np.uint64)}
OPERATIONS = {*_UNSIGNED, *_SIGNED, *_OF_ONE_NUMBER, *_FLOATING, "fshl", "fshr"}


def _as_float(bits: Bits, width: int) -> NDArray:
    floating, integer = _FLOAT_TYPES[width]
    return bits.astype(integer).view(floating)


def from_float(values: NDArray, width: int) -> Bits:
    floating, integer = _FLOAT_TYPES[width]
    return values.astype(floating).view(integer).astype(np.uint64)


def operate(name: str, width: int, operands: Sequence[Value]) -> Value:
    """The result of an opcode, a comparison or an intrinsic, on operands of `width` bits."""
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
        bits = from_float(_FLOATING[name](*(_as_float(each, width) for each in inputs)), width)
    elif name in _FLOATING_COMPARISONS and width in _FLOAT_TYPES:
        bits = _FLOATING_COMPARISONS[name](*(_as_float(each, width) for each in inputs))
    else:
        return opaque(operands)
    has_shift = len(operands) == 2 and (operands[0].shift or operands[1].shift)
    shift = _shift_after(name, width, *operands) if has_shift else None
    return derive(wrap(bits.astype(np.uint64, copy=False), width), operands, shift)


def _shift_after(name: str, width: int, left: Value, right: Value) -> int | None:
    """The shift of a result: 16 for `(64 * n + lane) / 4`, 0 for `(64 * n + lane) % 8`, and None if it is lost."""
    shift = common_shift(left.shift, right.shift)
    if name in ("mul", "and") and left.constant is not None:
        left, right = right, left
    constant = right.constant
    if name == "and" and constant is not None and constant < shift:
        return 0
    if width < 32:  # so narrow a value may wrap around in some lanes only
        return None
    if name in ("add", "sub"):
        return shift
    if name in ("and", "or", "xor") and _only_low_bits_vary(left, shift) and _only_low_bits_vary(right, shift):
        return max(shift, lowest_bit(constant or 0)) if name == "and" else shift
    if constant is None:
        return None
    if name in ("shl", "lshr", "ashr"):
        constant = 1 << min(constant, width)
    if name in ("mul", "shl"):
        return shift * lowest_bit(constant)
    if name == "and":
        return shift if constant | (shift - 1) == 2**width - 1 else None
    rounds_down = name not in ("sdiv", "srem") or (signed(left.bits, width) >= 0).all()
    if not constant or shift % constant or not rounds_down:
        return None
    if name in ("lshr", "ashr", "udiv", "sdiv"):
        return shift // constant
    return 0 if name in ("urem", "srem") else None


def _only_low_bits_vary(value: Value, shift: int) -> bool:
    high = value.bits // np.uint64(shift)
    return bool((high == high[0]).all())


def _logic(is_or: bool, left: Value, right: Value) -> Value:
    result = derive(left.bits | right.bits if is_or else left.bits & right.bits, [left, right])
    if result.unknown is None and not result.shift:
        return result
    decided = (left.bits == int(is_or)) & ~left.inexact | (right.bits == int(is_or)) & ~right.inexact
    if not decided.any():
        return result
    return Value(result.bits, result.taints, None if decided.all() else result.inexact & ~decided)


def cast(opcode: str, value: Value, old_width: int, width: int) -> Value:
    bits = value.bits
    if max(old_width, width) > 64:
        return opaque([value])
    if opcode == "sext":
        bits = signed(bits, old_width).view(np.uint64)
    elif opcode in ("sitofp", "uitofp") and width in _FLOAT_TYPES:
        return derive(from_float(signed(bits, old_width) if opcode == "sitofp" else bits, width), [value])
    elif opcode in ("fptosi", "fptoui") and old_width in _FLOAT_TYPES:
        return derive(wrap(_as_float(bits, old_width).astype(np.int64).view(np.uint64), width), [value])
    elif opcode in ("fpext", "fptrunc") and {old_width, width} == set(_FLOAT_TYPES):
        return derive(from_float(_as_float(bits, old_width), width), [value])
    elif "fp" in opcode:
        return opaque([value])
    if value.shift >= 2**width:  # all that is unknown is cut off
        return derive(wrap(bits, width), [value], 0)
    return derive(wrap(bits, width), [value], value.shift if width >= 32 else None)
