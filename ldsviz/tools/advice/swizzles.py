"""Some bits of a column's index, XOR-ed with bits of the row's. That only reorders each row, so it costs no bytes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .change import Baseline, Change, Move, Proposal, Remedy, Shape
from .conflicts import REAL_SHARE_IF_FREE, Indices, Traffic
from .source.indices import ArrayText
from .source.text import File, Obstacle, Replacement, operand
from .source.uses import Use

MOST_BITS = 6  # to tell 64 banks apart


class Swizzle(NamedTuple):
    """`column ^ (row >> shift & mask)`; a negative shift goes left. In a flat array, the index stands for both."""

    shift: int
    mask: int

    @property
    def block(self) -> int:
        """Elements move only within aligned blocks of this length."""
        return 1 << self.mask.bit_length()

    def moved(self, index: Indices, shape: Shape) -> Indices:
        column = index % shape[-1]
        row = index // shape[-1] % shape[-2] if len(shape) > 1 else index
        key = row >> self.shift if self.shift >= 0 else row << -self.shift
        return index - column + (column ^ key & self.mask)

    def key(self, row: str) -> str:
        shifted = f"({row} {'>>' if self.shift > 0 else '<<'} {abs(self.shift)})" if self.shift else row
        return f"({shifted} & {self.mask})"


def best_swizzle(traffic: Traffic, shapes: Sequence[Shape]) -> Swizzle | None:
    """The one with the fewest bits among those that save about the most cycles. It must suit each of `shapes`."""
    if traffic.share_saved(0) < REAL_SHARE_IF_FREE:
        return None
    candidates = [each for each in _candidates(traffic) if all(shape[-1] % each.block == 0 for shape in shapes)]
    costs = {each: traffic.cost(lambda index: each.moved(index, traffic.shape))[0] for each in candidates}  # noqa: B023
    if not costs:
        return None
    near_enough = min(costs.values()) + traffic.all_cycles / 200
    best = next(each for each, cycles in costs.items() if cycles <= near_enough)
    return best if traffic.share_saved(costs[best]) >= REAL_SHARE_IF_FREE else None


def _candidates(traffic: Traffic) -> Iterator[Swizzle]:
    """No mask touches the bits that tell apart the elements of one wide access."""
    lowest = (traffic.unit - 1).bit_length()
    is_flat = len(traffic.shape) == 1
    row_bits = (traffic.shape[0 if is_flat else -2] - 1).bit_length()
    for bits in range(1, MOST_BITS + 1):
        for low in range(lowest, lowest + MOST_BITS - bits + 1):
            for first in range(low + 1 if is_flat else 0, row_bits - bits + 1):  # the lowest bit that is read
                yield Swizzle(first - low, (1 << bits) - 1 << low)


def change_for(baseline: Baseline, kernel: str, traffic: Traffic, swizzle: Swizzle) -> Change:
    variable = traffic.variable
    saved = traffic.share_saved(traffic.cost(lambda index: swizzle.moved(index, traffic.shape))[0])
    words = f"swizzle {baseline.name(variable.name)}"
    arguments = {"variable": variable.name, "size": variable.size}
    return Change(kernel, Remedy.SWIZZLE, words, "", arguments, baseline.plan, cycles_saved=saved)


def proposal_for(array: ArrayText, variable: str, size: int, swizzle: Swizzle) -> Proposal:
    if array.rank == 1:
        edit = array.through("swizzled", lambda index: f"{index} ^ {swizzle.key(index)}")
    else:
        array.need_no_effects()
        uses = zip(array.uses, array.subscripts(), strict=True)
        edit = tuple(_rewritten(array.declaration.file, use, row, column, swizzle) for use, (*_, row, column) in uses)
    edit += array.asserting_multiple(swizzle.block, f"the swizzle reorders blocks of {swizzle.block}")
    return Proposal(edit, edit, (Move(variable, array.doubt, size),))


def _rewritten(file: File, use: Use, row: range, column: range, swizzle: Swizzle) -> Replacement:
    enclosed = "({})".format if use.has_macro else operand
    if "[" in file.spelling(row) + file.spelling(column):  # another edit may rewrite that subscript
        raise Obstacle(f"the index at {use.place} has a subscript of its own")
    key = swizzle.key(enclosed(file.spelling(row)))
    old = file.spelling(column)
    return file.replace(column, key[1:-1] if old == "0" else f"{enclosed(old)} ^ {key}")
