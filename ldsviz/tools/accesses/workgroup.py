"""What a kernel can learn about its launch and from its other lanes."""

from collections.abc import Sequence
from math import prod

import numpy as np

from ...ir.function import address_space
from ...ir.types import Type
from . import arithmetic
from .events import Scenario
from .paths import Path, splitting_of
from .private import Cells
from .regions import DISPATCH_PACKET
from .taints import Argument, Taint, Taints
from .values import Value, derive, number, stand_in, tainted

QUERIES = ("local_id", "local_size", "group_id", "num_groups", "global_id", "global_size")
SOME_ADDRESS = 4096  # in global memory
_SAMPLED_GROUPS = 2
_FLOAT_WIDTHS = {"float": 32, "double": 64}


class WorkgroupValues:
    def __init__(self, scenario: Scenario):
        self.scenario = scenario
        self.threads = np.arange(prod(scenario.shape))
        self.wave_starts = self.threads[:: scenario.wave_size]
        self.wave = self.threads // scenario.wave_size
        self.lane = (self.threads % scenario.wave_size).astype(np.uint64)
        self.needs_shape = False  # the kernel asked for a lane's y or z, and the shape is not known
        self.group_id = stand_in(Taint.GROUP) if scenario.group is None else number(scenario.group)
        if scenario.sample is not None:
            self.group_id = tainted(frozenset({Taint.GROUP}), self.group_id)
        self.num_groups = self.guess(_SAMPLED_GROUPS, Taint.GRID)
        self.grid_sizes = [self.query("global_size", axis) for axis in range(3)]
        self.threads_left: dict[int, Value] = {}  # by axis: the grid's size less the threads of earlier workgroups

    # The launch

    def guess(self, sample: int, taint: Taint | Argument) -> Value:
        """Something that the launch decides and that is not known."""
        return stand_in(taint) if self.scenario.sample is None else number(sample, taint)

    def argument(self, layout: Type, name: str, given: float | None) -> Value:
        """A kernel argument that is a scalar, or a field of one."""
        is_pointer = address_space(layout.text) is not None
        is_integer = layout.text.startswith("i") and layout.bits <= 64
        if given is not None and (is_integer or is_pointer):
            return number(int(given) % 2 ** (32 if is_pointer else layout.bits))
        if given is not None and layout.text in _FLOAT_WIDTHS:
            return Value(arithmetic.from_float(np.array([float(given)]), _FLOAT_WIDTHS[layout.text]))
        if is_pointer:
            return self.guess(SOME_ADDRESS, Argument(name))
        if is_integer:
            return self.guess((self.scenario.sample or 0) % 2**layout.bits, Argument(name))
        return stand_in(Argument(name))

    def query(self, query: str, axis: int) -> Value:
        """The answer of one of OpenCL's work-item functions."""
        scenario = self.scenario
        size = scenario.shape[axis]
        if query == "local_id":
            if axis and not scenario.shape_known:
                self.needs_shape = True
                return number(0, Taint.SHAPE)
            ids = self.threads // prod(scenario.shape[:axis]) % size
            return Value(ids.astype(np.uint64)) if size > 1 else number(0)
        if query == "local_size":
            is_known = scenario.shape_known or (scenario.size_known and not axis)
            return number(size) if is_known else self.guess(size, Taint.SHAPE)
        if query in ("group_id", "num_groups"):
            return self.group_id if query == "group_id" else self.num_groups
        groups = self.group_id if query == "global_id" else self.num_groups
        threads = arithmetic.operate("mul", 64, [groups, self.query("local_size", axis)])
        if query == "global_size":
            return threads
        return arithmetic.operate("add", 64, [threads, self.query("local_id", axis)])

    def cells(self, region: int) -> Cells:
        """The dispatch packet or the implicit arguments, as code object version 5 lays them out."""
        cells: Cells = {}
        for axis in range(3):
            size = (2, self.query("local_size", axis))
            if region == DISPATCH_PACKET:
                cells[4 + 2 * axis] = size
                cells[12 + 4 * axis] = (4, self.grid_sizes[axis])
            else:
                cells[4 * axis] = (4, self.num_groups)
                cells[12 + 2 * axis] = size
                cells[18 + 2 * axis] = (2, number(0))  # the size of a partial workgroup
                cells[40 + 8 * axis] = (8, number(0))  # OpenCL's global offset
        return cells

    def for_whole_workgroups(self, name: str, operands: Sequence[Value], result: Value) -> Value:
        """The result of an operation, given that no workgroup is partial.

        The device library computes `blockDim` so that a grid may end in a smaller workgroup. It asks whether the
        workgroup's number is below their count, or takes the least of the full size and the threads that are left.
        """
        left, right = operands[0], operands[-1]
        if name == "ult" and left is self.group_id and right is self.num_groups:
            return number(1)
        for axis, size in enumerate(self.scenario.shape):
            if name == "sub" and left is self.grid_sizes[axis] and (Taint.GROUP in right.taints or right.constant == 0):
                self.threads_left[axis] = result
            is_full_size = right.constant == size or right.taints == {Taint.SHAPE}
            if name in ("umin", "ult") and left is self.threads_left.get(axis) and is_full_size:
                return right if name == "umin" else number(0)
        return result

    # Across the lanes of a wave

    def is_same_in_each_wave(self, value: Value) -> bool:
        if value.unknown is not None:
            return False
        return value.uniform or bool((value.bits == value.bits[self.wave_starts][self.wave]).all())

    def lanes_below(self, mask: Value, upper_half: bool) -> Value:
        """`mbcnt`: how many bits of one half of a mask belong to lower lanes."""
        below = np.maximum(self.lane, 32) - np.uint64(32) if upper_half else np.minimum(self.lane, 32)
        lower = derive(mask.bits & ((np.uint64(1) << below) - np.uint64(1)), [mask])
        return arithmetic.operate("ctpop", 32, [lower])

    def first_lane(self, path: Path, value: Value) -> Value:
        """`readfirstlane`: the value of each wave's first active lane."""
        if self.is_same_in_each_wave(value):
            return value
        if splitting := splitting_of(path.branches):  # so it is not known which lane is the first
            return self._shared_unknown(value, splitting)
        last = self.threads[-1]
        first = np.minimum.reduceat(np.where(path.lanes, self.threads, last), self.wave_starts)
        result = self._of_threads(value, first[self.wave])
        return self._shared_unknown(value, value.taints) if result.is_unknown_in(path.lanes) else result

    def other_lane(self, path: Path, value: Value, lane: Value) -> Value:
        """`readlane` and `ds_bpermute`: the value of another lane. That of an inactive lane is unknown."""
        size = self.scenario.wave_size
        source = self.wave * size + (lane.bits % np.uint64(size)).astype(np.int64)
        exists = source < self.threads.size
        source = np.where(exists, source, 0)
        splitting = splitting_of(path.branches)
        lost = lane.inexact | ~exists | ~(path.sure if splitting else path.lanes)[source]
        result = self._of_threads(value, source)
        if not (lost & path.lanes).any():
            return result._replace(taints=result.taints | lane.taints)
        taints = value.taints | lane.taints | splitting or frozenset({Taint.UNMODELLED})
        return Value(result.bits, taints, result.inexact | lost)

    def ballot(self, path: Path, condition: Value, width: int) -> Value:
        """The mask of each wave's active lanes in which a condition holds."""
        splitting = splitting_of(path.branches)
        if splitting or not condition.is_exact_in(path.lanes):
            return stand_in(*condition.taints | splitting)
        masks = np.add.reduceat((condition.bits * path.lanes) << self.lane, self.wave_starts)
        return Value(arithmetic.wrap(masks[self.wave], width), condition.taints)

    def _of_threads(self, value: Value, threads: np.ndarray) -> Value:
        def taken(each: np.ndarray) -> np.ndarray:
            return each if each.size == 1 else each[threads]

        return value._replace(bits=taken(value.bits), unknown=None if value.unknown is None else taken(value.unknown))

    @staticmethod
    def _shared_unknown(value: Value, taints: Taints) -> Value:
        """The value of some lane. A pointer keeps its region."""
        return Value(value.bits[:1], value.taints | taints, None, 1)
