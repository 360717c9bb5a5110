"""Unused elements at the end of each row, so that rows start in different banks. Too large a pad is cut back."""

import re
from collections.abc import Iterator
from math import prod
from typing import NamedTuple

import numpy as np

from ...support.errors import count
from ..accesses.events import INACTIVE
from .change import Baseline, Change, Move, Proposal, Remedy, spell
from .conflicts import REAL_SHARE, Indices, Traffic, effect
from .extents import extent
from .source.indices import ArrayText
from .source.text import Edit, operand

TURN = 256  # bytes after which the banks of every GPU repeat


class Pad(NamedTuple):
    """`pad` more elements after every `row`. A negative one takes some away."""

    row: int
    pad: int

    def moved(self, index: Indices) -> Indices:
        return index + index // self.row * self.pad

    def extra(self, traffic: Traffic) -> int:
        """The bytes that it adds."""
        return prod(traffic.shape) // self.row * self.pad * traffic.element


def best_pad(baseline: Baseline, kernel: str, traffic: Traffic) -> Pad | None:
    """The smallest of those that save about the most cycles."""
    costs = {pad: traffic.cost(pad.moved)[0] for pad in _candidates(baseline, traffic)}
    if not costs:
        return None
    near_enough = min(costs.values()) + traffic.all_cycles / 100
    pad = min((pad for pad, cycles in costs.items() if cycles <= near_enough), key=lambda pad: pad.extra(traffic))
    saved = traffic.share_saved(costs[pad])
    plan = baseline.resized({traffic.variable.name: traffic.variable.size + pad.extra(traffic)})
    return pad if saved >= REAL_SHARE or (saved >= 0 and baseline.waves_won(kernel, plan) > 0) else None


def _candidates(baseline: Baseline, traffic: Traffic) -> Iterator[Pad]:
    unit, length = traffic.unit, traffic.shape[-1]
    is_in_conflict = traffic.cost(lambda index: index)[0] > 0
    if len(traffic.shape) > 1:
        pads = range(unit, max(TURN // traffic.element, 2), unit) if is_in_conflict else ()
        yield from (Pad(length, pad) for pad in [*_smaller_pads(baseline, traffic), *pads])
    elif is_in_conflict:
        rows = {_lane_stride(traffic), *(2**power // traffic.element for power in range(6, 12))}
        for row in sorted(row for row in rows if 4 * unit <= row < length and row % unit == 0):
            yield from (Pad(row, pad) for pad in (unit, 2 * unit, 4 * unit, 8 * unit, 16 * unit) if 2 * pad <= row)


def _smaller_pads(baseline: Baseline, traffic: Traffic) -> range:
    """Elements that end each row and that no lane seems to touch, if they are few enough to be meant as a pad."""
    length = traffic.shape[-1]
    row = length * traffic.element
    accesses = baseline.banks(traffic.worst.kernel).accesses
    ends = (
        ((access.waves[access.waves != INACTIVE] - traffic.address) % row).max(initial=0) + (access.bytes or 0)
        for access in accesses
        if access.name == traffic.variable.name and access.waves is not None
    )
    unused = (row - int(max(ends))) // traffic.element
    if not 0 < 3 * unused <= length or extent(baseline, traffic.variable.name) is None:
        return range(0)
    return range(-traffic.unit, -unused - 1, -traffic.unit)


def _lane_stride(traffic: Traffic) -> int:
    """A flat array's row, as the code implies it: the commonest long step from one lane to the next."""
    waves = traffic.worst.waves
    assert waves is not None
    steps = np.diff(waves[0][waves[0] != INACTIVE]) // traffic.element
    lengths, counts = np.unique(steps[steps > traffic.unit], return_counts=True)
    return int(lengths[counts.argmax()]) if len(lengths) else 0


def change_for(baseline: Baseline, kernel: str, traffic: Traffic, pad: Pad) -> Change:
    """With the figures that moving the addresses foretells."""
    variable, shape = traffic.variable, traffic.shape
    size = variable.size + pad.extra(traffic)
    name = baseline.name(variable.name)
    if len(shape) > 1:
        padded = spell((*shape[:-1], shape[-1] + pad.pad))
        words = f"{'pad' if pad.pad > 0 else 'cut the pad of'} {name} from {spell(shape)} to {padded}"
        how = f"declare it as {padded}. That is safe only if every use gives all subscripts, each within its dimension"
    else:
        words = f"pad {name} with {count(pad.pad, 'element')} after every {pad.row}"
        how = f"give it {size // traffic.element} elements, and write each index i as {_padded('i', pad)}. "
        how += "That is safe only if every use goes through that formula"
    cycles, _ = traffic.cost(pad.moved)
    arguments = {"variable": variable.name, "size": size}
    plan = baseline.resized({variable.name: size})
    return Change(kernel, Remedy.PAD, words, how, arguments, plan, cycles_saved=traffic.share_saved(cycles))


def foretold(change: Change, traffic: Traffic, pad: Pad) -> Change:
    """A pad that cannot be compiled, with what it is expected to do."""
    return change._replace(words=change.words + effect(traffic.worst, traffic.cost(pad.moved)[1]))


def proposal_for(array: ArrayText, variable: str, size: int, pad: Pad) -> Proposal:
    file, dimension = array.declaration.file, array.last_dimension
    length = file.spelling(dimension)
    if array.rank == 1:
        longer = f"{_term(length)} + {operand(length)} / {pad.row}" + f" * {pad.pad}" * (pad.pad > 1)
        edit: Edit = (file.replace(dimension, longer), *array.through("padded", lambda index: _padded(index, pad)))
    else:
        edit = (file.replace(dimension, _lengthened(length, pad.pad)),)
    doubt = array.doubt or ("the rows get shorter" if pad.pad < 0 else "")
    return Proposal(edit, edit, (Move(variable, doubt, size),))


def _padded(index: str, pad: Pad) -> str:
    return f"{index} + {index} / {pad.row}" + f" * {pad.pad}" * (pad.pad > 1)


def _term(expression: str) -> str:
    """The expression, in parentheses if it has an operator that binds more loosely than a sum."""
    return f"({expression})" if re.search(r"[<>&|^?]", expression) else expression


def _lengthened(length: str, pad: int) -> str:
    """A dimension with a pad added, or with the pad that it ends in changed."""
    if old := re.fullmatch(r"([^<>&|^?]*?)\s*\+\s*([1-9]\d*)", length):
        length, pad = old[1], pad + int(old[2])
    if pad < 0 and length.isdigit():
        return str(int(length) + pad)
    return f"{_term(length)} {'+' if pad > 0 else '-'} {abs(pad)}" if pad else length
