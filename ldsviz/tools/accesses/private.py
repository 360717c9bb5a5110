"""The lanes' private variables: the only memory that a run keeps, since unoptimised code has every local there."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ...ir.types import Type
from .arithmetic import wrap
from .regions import SOME_LDS, SOME_PRIVATE, Mask, is_lds, is_private, moved_to, region_of
from .taints import Taint
from .transfers import store_size
from .values import Datum, Value, blend, by_part, derive, number, part, parts_of, tainted, unknown

Cells = dict[int, tuple[int, Value]]  # one variable, as offset -> (bytes, value). What is missing is unknown.
Memory = dict[int, Cells]  # by region. Paths share cells, so a write replaces them with a copy.
_LONGEST_MEMSET = 256


def fetch(cells: Cells, offset: int, layout: Type) -> Datum:
    if parts := parts_of(layout):
        return [fetch(cells, offset + start, each) for start, each in parts]
    size = store_size(layout)
    if offset in cells and cells[offset][0] == size:
        return cells[offset][1]
    bits = number(0).bits
    sources = []
    covered = 0
    for start in range(offset - 7, offset + size) if size <= 8 else ():
        length, value = cells.get(start, (0, None))
        if value is not None and start + length > offset:
            distance = np.uint64(8 * abs(start - offset))
            bits = bits | (value.bits << distance if start > offset else value.bits >> distance)
            sources.append(value)
            covered += min(start + length, offset + size) - max(start, offset)
    return derive(wrap(bits, 8 * size), sources) if sources and covered == size else unknown(Taint.LOADED)


def write(cells: Cells, offset: int, layout: Type, datum: Datum) -> None:
    parts = parts_of(layout)
    for index, (start, each) in enumerate(parts):
        write(cells, offset + start, each, part(datum, index))
    if not parts:
        size = store_size(layout)
        _erase(cells, offset, size)
        if isinstance(datum, Value) and layout.bits == 8 * size <= 64:
            cells[offset] = (size, datum)


def _erase(cells: Cells, offset: int, size: int) -> None:
    """Drop some bytes, and keep the other bytes of the cells that held them."""
    end = offset + size
    for start in list(cells) if size > len(cells) else range(offset - 7, end):
        if start in cells and start < end and start + cells[start][0] > offset:
            length, value = cells.pop(start)
            for byte in range(length):
                if not offset <= start + byte < end:
                    cells[start + byte] = (1, derive(wrap(value.bits >> np.uint64(8 * byte), 8), [value]))


def _places(pointer: Value, lanes: Mask) -> Iterator[tuple[int, int, Mask]]:
    """The region and offset of each place that some of `lanes` point to, with the lanes that point there."""
    for address in pointer.bits if pointer.bits.size == 1 else np.unique(pointer.bits[lanes]):
        yield *divmod(int(address), 2**32), pointer.bits == address


def _reached(memory: Memory, pointer: Value) -> list[int]:
    """The variables that a pointer may point into."""
    regions = np.unique(region_of(pointer.bits)).tolist()
    return list(memory) if SOME_PRIVATE in regions else [region for region in regions if region in memory]


def holds_lds_pointer(memory: Memory, pointer: Value) -> bool:
    cells = (cell for region in _reached(memory, pointer) for cell in memory[region].values())
    return any(is_lds(value.bits).any() for _, value in cells)


def load(memory: Memory, pointer: Value, layout: Type, lanes: Mask) -> Datum:
    if not pointer.is_exact_in(lanes):
        any_cell = unknown(*pointer.taints)
        if holds_lds_pointer(memory, pointer):
            return any_cell._replace(bits=moved_to(SOME_LDS, any_cell.bits))
        return any_cell
    result = None
    for region, offset, theirs in _places(pointer, lanes):
        datum = fetch(memory.get(region, {}), offset, layout)
        result = datum if result is None else by_part(partial(blend, theirs), datum, result)
    assert result is not None
    return by_part(partial(tainted, pointer.taints), result) if pointer.taints else result


def store(memory: Memory, pointer: Value, layout: Type, datum: Datum, lanes: Mask) -> None:
    """Store through a pointer that is exact."""
    for region, offset, theirs in _places(pointer, lanes):
        if region in memory:
            cells = dict(memory[region])
            new = datum
            if pointer.bits.size > 1:
                new = by_part(partial(blend, theirs), datum, fetch(cells, offset, layout))
            write(cells, offset, layout, new)
            memory[region] = cells


def copy(memory: Memory, target: int, source: int, size: int) -> None:
    to_region, offset = divmod(target, 2**32)
    from_region, first = divmod(source, 2**32)
    cells = dict(memory[to_region])
    _erase(cells, offset, size)
    for start, cell in memory.get(from_region, {}).items():
        if first <= start <= first + size - cell[0]:
            cells[offset + start - first] = cell
    memory[to_region] = cells


def fill(memory: Memory, target: int, byte: Value, size: int) -> None:
    region, offset = divmod(target, 2**32)
    cells = dict(memory[region])
    _erase(cells, offset, size)
    memory[region] = cells | {offset + index: (1, byte) for index in range(min(size, _LONGEST_MEMSET))}


def clobber(memory: Memory, pointer: Value) -> None:
    """Forget the variables that a pointer may point into, and those that they point into."""
    pending = [pointer]
    while pending:
        for region in _reached(memory, pending.pop()):
            pending += [value for _, value in memory[region].values() if is_private(value.bits).any()]
            memory[region] = {}
