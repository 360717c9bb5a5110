"""From a pointer and a path to the event of one access."""

import numpy as np

from ...ir.function import FLAT, Instruction
from .evaluator import Evaluator
from .events import INACTIVE, AccessSite, Execution
from .paths import Path, splitting_of, taints_of
from .regions import ELSEWHERE, LDS_BY_ADDRESS, OFFSET, SOME_LDS, Mask, is_lds, moved_to, region_of
from .taints import CLEAN, Taint
from .transfers import NOWHERE, Transfer
from .values import EVERY_LANE, Value, number

Where = tuple[str, tuple[Instruction, ...], Instruction]  # a function, the calls that led to it, and its instruction


def execution_of(
    evaluator: Evaluator, where: Where, transfer: Transfer, path: Path, rest_of_loop: bool
) -> Execution | None:
    """The execution of a transfer by the lanes of a path. None if its pointer is flat, and no lane's is to LDS."""
    pointer = evaluator.scalar(transfer.address, path)
    lanes = path.lanes
    if transfer.address.space == FLAT:
        is_foreign = Taint.LOADED in pointer.taints or Taint.UNMODELLED in pointer.taints
        if evaluator.escaped and is_foreign and (lanes & (region_of(pointer.bits) == ELSEWHERE)).any():
            pointer = Value(moved_to(SOME_LDS, pointer.bits), pointer.taints, EVERY_LANE)
        lanes = lanes & is_lds(pointer.bits)
        if not lanes.any():
            return None
    offsets = number(transfer.offset).bits
    if transfer.lane_stride:
        pointer = evaluator.workgroup.first_lane(path, pointer)
        offsets = offsets + evaluator.workgroup.lane * np.uint64(transfer.lane_stride)
    addresses = np.where(lanes, ((pointer.bits + offsets) & OFFSET).view(np.int64), INACTIVE)
    is_understood = transfer.size is not None
    is_known = is_understood and not pointer.is_unknown_in(lanes)
    targets: dict[str | None, Mask] = {None: lanes}
    if transfer.address != NOWHERE:
        targets = _targets(evaluator, pointer, addresses, lanes)
    return Execution(
        site=AccessSite(*where, transfer, next(iter(targets))),
        lanes=lanes,
        sure=path.sure & lanes & (not rest_of_loop),
        addresses=addresses if is_known else None,
        targets=targets,
        shift=pointer.shift,
        address_taints=pointer.taints | (CLEAN if is_understood else {Taint.UNMODELLED}),
        control_taints=taints_of(path.branches) | ({Taint.CUT} if rest_of_loop else CLEAN),
        splitting=splitting_of(path.branches),
        decision=max((branch.decision for branch in path.branches), default=0),
        rest_of_loop=rest_of_loop,
        spans_variables=is_known and _spans_variables(evaluator, pointer, addresses[lanes]),
        weight=0 if rest_of_loop else 1,
    )


def _targets(evaluator: Evaluator, pointer: Value, addresses: np.ndarray, lanes: Mask) -> dict[str | None, Mask]:
    """The lanes that point into each variable, with the first lane's variable first."""
    regions = np.where(is_lds(pointer.bits), region_of(pointer.bits), LDS_BY_ADDRESS)
    targets: dict[str | None, Mask] = {}
    while lanes.any():
        first = int(lanes.argmax())
        region = int(regions[first % regions.size])
        theirs = lanes & (regions == region)
        variable = evaluator.variables.get(region)
        if region == LDS_BY_ADDRESS:
            address = int(addresses[first]) if not pointer.is_unknown_in(lanes) else None
            variable = _variable_at(evaluator, address)
        targets[variable] = targets[variable] | theirs if variable in targets else theirs
        lanes = lanes & ~theirs
    return targets


def _spans_variables(evaluator: Evaluator, pointer: Value, addresses: np.ndarray) -> bool:
    if int(region_of(pointer.bits)[0]) in evaluator.variables:
        return False
    return _variable_at(evaluator, int(addresses.min())) != _variable_at(evaluator, int(addresses.max()))


def _variable_at(evaluator: Evaluator, address: int | None) -> str | None:
    """The variable of an address that was computed as an integer: the last that starts at or before it."""
    starts = evaluator.scenario.addresses
    if address is None:
        return next(iter(starts)) if len(starts) == 1 else None
    return max((name for name in starts if starts[name] <= address), key=starts.__getitem__, default=None)
