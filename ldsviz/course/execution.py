"""Run one workgroup on real data, to see what a kernel computes.

The lane evaluator follows only addresses. Here it also gets the contents of LDS and of the kernel's buffers. All lanes
run in step, which is one of the orders that a GPU may choose; whether the order matters is a question for `lint`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ..ir.function import LDS, Instruction, Operand
from ..model import Module
from ..tools.accesses import lanes, private, regions
from ..tools.accesses.evaluator import Evaluator
from ..tools.accesses.events import Scenario, Trace
from ..tools.accesses.paths import Path
from ..tools.accesses.runs import KernelRun
from ..tools.accesses.transfers import is_memory_intrinsic, source_place, store_size
from ..tools.accesses.values import Datum, Value, pointer_to, unknown

Bytes = NDArray[np.uint8]
WORD = 4
_FIRST_BUFFER = 0x6B << 24  # a range of regions that no other pointer has
_LONGEST_COPY = 1024  # bytes, for each lane
_NOT_STORED = 0xA5  # every byte of LDS at the start


class Mistake(Exception):
    """Why a run cannot go on, as a sentence for the kernel's author."""


@dataclass
class Buffer:
    """An array of words in global memory. An input is only read, and an output is only written."""

    name: str
    data: Bytes
    is_output: bool

    def __post_init__(self) -> None:
        self.is_stored = np.zeros(self.data.size, bool)
        self.lines = np.zeros(self.data.size, int)  # of the store to each byte


def execute(run: KernelRun, buffers: Sequence[Buffer], lds_forgets: bool = False) -> Trace:
    """Fill the outputs among `buffers`, which are the kernel's arguments. `lds_forgets` drops every store to LDS."""
    evaluator = partial(_DataEvaluator, buffers, run.run.gpu.limit, lds_forgets)
    trace = lanes.trace(run.module, run.kernel, run.scenario._replace(group=0), run.most_work, evaluator)
    if not trace.complete:
        raise Mistake("The kernel does not end, or takes far more steps than this job needs.")
    return trace


def line_of(module: Module, instruction: Instruction) -> int:
    """The author's own line, or 0 where the optimiser has left none."""
    place = source_place(module, [instruction])
    return place.line if place else 0


def subject(line: int) -> str:
    return f"Line {line}" if line else "The kernel"


class _DataEvaluator(Evaluator):
    follows_data = True

    def __init__(
        self,
        buffers: Sequence[Buffer],
        lds_bytes: int,
        lds_forgets: bool,
        module: Module,
        kernel: str,
        scenario: Scenario,
        spend: Callable[[int], None],
    ):
        super().__init__(module, kernel, scenario, spend)
        self.module = module
        self.buffers = dict(enumerate(buffers, _FIRST_BUFFER))
        self.lds = np.full(lds_bytes, _NOT_STORED, np.uint8)
        self.lds_forgets = lds_forgets
        self.line = 0  # of the present access

    def kernel_arguments(self) -> list[Datum]:
        return [pointer_to(region) for region in self.buffers]

    def execute(self, instruction: Instruction, path: Path, depth: int) -> Datum:
        access = instruction.access
        is_copy = is_memory_intrinsic(instruction)
        pointers = instruction.operands[:2] if is_copy else [access.address] if access else []
        if not any(self.has_contents(pointer, path) for pointer in pointers):
            if (is_copy or (access and access.kind != "load")) and not self.is_private(pointers[0], path):
                self.line = line_of(self.module, instruction)
                raise self.mistake("stores outside LDS and the kernel's arguments, or to an address that is not known")
            return super().execute(instruction, path, depth)
        self.line = line_of(self.module, instruction)
        if not access:
            self.copy_bytes(instruction, path)
            return unknown()
        layout = self.layouts[access.type]
        if access.kind == "load":
            loaded = self.gather(access.address, store_size(layout), path).astype(np.uint64)
            return private.fetch({at: (1, Value(column)) for at, column in enumerate(loaded.T)}, 0, layout)
        if access.kind != "store":
            raise self.mistake("has an atomic, which this check does not follow")
        cells: private.Cells = {}
        private.write(cells, 0, layout, self.read(instruction.operands[0], path))
        self.scatter(access.address, self.bytes_of(cells, store_size(layout), path), path)
        return unknown()

    def mistake(self, predicate: str) -> Mistake:
        return Mistake(f"{subject(self.line)} {predicate}.")

    def is_private(self, pointer: Operand, path: Path) -> bool:
        return bool((regions.is_private(self.scalar(pointer, path).bits) | ~path.lanes).all())

    def has_contents(self, pointer: Operand, path: Path) -> bool:
        """Whether some lane points into LDS or a buffer."""
        if pointer.space is None:
            return False
        bits = self.scalar(pointer, path).bits
        points_there = regions.is_lds(bits) | np.isin(regions.region_of(bits), list(self.buffers))
        return pointer.space == LDS or bool((points_there & path.lanes).any())

    def bytes_of(self, cells: private.Cells, size: int, path: Path) -> Bytes:
        """A value as a row of bytes for each lane."""
        columns = [private.fetch(cells, at, self.layouts["i8"]) for at in range(size)]
        known = [each.bits for each in columns if isinstance(each, Value) and each.is_exact_in(path.lanes)]
        if len(known) < size:
            raise self.mistake("stores a value that this check cannot work out; keep to plain C")
        return np.stack([np.broadcast_to(bits, path.lanes.shape) for bits in known], axis=1).astype(np.uint8)

    def copy_bytes(self, instruction: Instruction, path: Path) -> None:
        """Follow a `memcpy`, `memmove` or `memset`, as which clang writes the assignment of a struct."""
        target, source, length = instruction.operands[:3]
        size = self.scalar(length, path).constant
        if size is None or size > _LONGEST_COPY:
            raise self.mistake("has one thread copy a long stretch, which this check does not follow")
        if "memset" in instruction.callee:
            data = self.bytes_of({at: (1, self.scalar(source, path)) for at in range(size)}, size, path)
        else:
            data = self.gather(source, size, path)
        self.scatter(target, data, path)

    def locate(self, pointer: Operand, size: int, path: Path) -> list[tuple[Buffer | None, regions.Mask, NDArray]]:
        """Each memory that lanes point into, with those lanes and the bytes of each. None stands for LDS."""
        value = self.scalar(pointer, path)
        bits = np.broadcast_to(value.bits, path.lanes.shape)
        offsets = (bits & regions.OFFSET).astype(np.uint32).view(np.int32).astype(int)[:, None] + np.arange(size)
        in_lds = path.lanes & (regions.is_lds(bits) | (pointer.space == LDS))
        found: list[tuple[Buffer | None, regions.Mask, NDArray]] = [(None, in_lds, offsets[in_lds] % self.lds.size)]
        for region, buffer in self.buffers.items():
            theirs = path.lanes & (regions.region_of(bits) == region)
            found.append((buffer, theirs, offsets[theirs]))
        if not value.is_exact_in(path.lanes) or sum(theirs.sum() for _, theirs, _ in found) != path.lanes.sum():
            raise self.mistake("uses an address that this check cannot work out; keep to plain C")
        for memory, _, where in found:
            if memory and (strays := where[(where < 0) | (where >= memory.data.size)]).size:
                words = memory.data.size // WORD
                raise self.mistake(f"touches {memory.name}[{strays[0] // WORD}], outside its {words} elements")
        return [each for each in found if each[1].any()]

    def gather(self, pointer: Operand, size: int, path: Path) -> Bytes:
        data = np.zeros((path.lanes.size, size), np.uint8)
        for buffer, theirs, where in self.locate(pointer, size, path):
            if buffer and buffer.is_output:
                raise self.mistake(f"reads {buffer.name}, which is only for results")
            data[theirs] = (buffer.data if buffer else self.lds)[where]
        return data

    def scatter(self, pointer: Operand, data: Bytes, path: Path) -> None:
        for buffer, theirs, where in self.locate(pointer, data.shape[1], path):
            if buffer:
                self.store_result(buffer, where, data[theirs])
            elif not self.lds_forgets:
                self.lds[where] = data[theirs]

    def store_result(self, buffer: Buffer, where: NDArray, data: Bytes) -> None:
        """An element takes one value, so that it does not matter which thread comes last."""
        if not buffer.is_output:
            raise self.mistake(f"writes to {buffer.name}, which is the input")
        changes = buffer.is_stored[where] & (buffer.data[where] != data)
        buffer.data[where] = data
        changes |= buffer.data[where] != data
        if changes.any():
            raise self.mistake(f"gives {buffer.name}[{where[changes][0] // WORD}] a second, different value")
        buffer.is_stored[where] = True
        buffer.lines[where] = self.line
