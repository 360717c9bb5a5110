"""What a pointer points into.

A pointer is the number of a region above a 32-bit offset, so an address that is unknown still names its variable. In
LDS the offset is the real address. Each kind of region has a range of numbers that an integer is unlikely to have.
"""

import numpy as np
from numpy.typing import NDArray

Bits = NDArray[np.uint64]  # one for each lane, or a single one where all lanes agree
Mask = NDArray[np.bool_]

OFFSET = np.uint64(2**32 - 1)
ELSEWHERE, IMPLICIT_ARGUMENTS, DISPATCH_PACKET, FIRST_STRUCT_ARGUMENT = range(4)
SOME_LDS = 0x1D << 24  # it is not known which variable
LDS_BY_ADDRESS = SOME_LDS + 1  # made from an integer, so that only the address tells the variable
FIRST_VARIABLE = SOME_LDS + 2
SOME_PRIVATE = 0x57 << 24
FIRST_PRIVATE = SOME_PRIVATE + 1
_KIND = np.uint64(56)


def region_of(pointers: Bits) -> Bits:
    return pointers >> np.uint64(32)


def moved_to(region: int, pointers: Bits) -> Bits:
    return pointers & OFFSET | np.uint64(region << 32)


def is_lds(pointers: Bits) -> Mask:
    return pointers >> _KIND == SOME_LDS >> 24


def is_private(pointers: Bits) -> Mask:
    return pointers >> _KIND == SOME_PRIVATE >> 24


def covering(one: Bits, other: Bits, lanes: Mask) -> Bits:
    """`one`, in a region that also covers `other` in those of `lanes` where the two point into different ones."""
    differ = (region_of(one) != region_of(other)) & lanes
    if not differ.any():
        return one
    for region, is_in in [(SOME_LDS, is_lds), (SOME_PRIVATE, is_private)]:
        mixed = differ & (is_in(one) | is_in(other))
        if mixed.any():
            return moved_to(region, one) if one.size == other.size == 1 else np.where(mixed, moved_to(region, one), one)
    return one
