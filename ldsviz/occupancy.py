"""From bytes and registers to waves."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import prod
from typing import NamedTuple

from .errors import Error, choose, whole
from .gpus import DEFAULT_TARGET, DEFAULT_WAVE32_TARGET, GPU, gpu, on_target, processor
from .kernels import KernelInfo
from .model import up

DEFAULT_WORKGROUP = 256
LLVM_WORKGROUP = (1, 1024)  # what LLVM plans for when a kernel has no "amdgpu-flat-work-group-size"


@dataclass(frozen=True)
class Setting:
    """What the user says about the launch. None leaves a value to the file."""

    target: str | None = None
    workgroup_size: int | None = None
    dynamic_lds: int | Mapping[str, int] | None = None  # for every kernel, or by kernel
    vgprs: int | None = None
    sgprs: int | None = None
    wave_size: int | None = None
    cu_mode: bool | None = None

    def __post_init__(self) -> None:
        for name, low, high in [("workgroup_size", 1, 1024), ("vgprs", 0, 1024), ("sgprs", 0, 128)]:
            if getattr(self, name) is not None:
                whole(name, getattr(self, name), low, high)
        for size in self.dynamic_lds.values() if isinstance(self.dynamic_lds, Mapping) else [self.dynamic_lds or 0]:
            whole("dynamic_lds", size, 0)
        choose("wave_size", self.wave_size, (None, 32, 64))
        if self.target is not None:
            row = gpu(self.target, self.wave_size)
            if self.wave_size not in (None, row.wave_size):
                raise Error(f"{self.target} cannot run wave{self.wave_size}")


class Run(NamedTuple):
    """One kernel's launch, with every open question settled."""

    target: str
    gpu: GPU
    workgroup_size: int
    llvm_sizes: tuple[int, int]
    dynamic: int
    vgprs: int | None
    sgprs: int | None
    waves_per_eu: tuple[int, int] | None
    assumed: tuple[str, ...]  # the values that neither the user nor the file gave


def target_of(info: KernelInfo, chosen: str | None = None) -> str:
    return processor(chosen or info.target or (DEFAULT_WAVE32_TARGET if info.wave_size == 32 else DEFAULT_TARGET))


def settle(kernel: str, info: KernelInfo, setting: Setting, uses_dynamic: bool) -> Run:
    info = on_target(info, setting.target)
    target = target_of(info)
    flat = info.flat_size if info.flat_size and 1 <= info.flat_size[0] <= info.flat_size[1] <= 1024 else None
    required = prod(info.required_shape) if info.required_shape and 1 <= prod(info.required_shape) <= 1024 else None
    size = setting.workgroup_size or required or (flat[1] if flat else None)
    dynamic = setting.dynamic_lds.get(kernel) if isinstance(setting.dynamic_lds, Mapping) else setting.dynamic_lds
    dynamic = info.dynamic_lds if dynamic is None else dynamic
    vgprs = info.vgprs if setting.vgprs is None else setting.vgprs
    cu_mode = info.cu_mode if setting.cu_mode is None else setting.cu_mode
    unknown = {
        "target": not info.target,
        "workgroup_size": size is None,
        "dynamic_lds": dynamic is None and (uses_dynamic or info.lds_arguments),
        "vgprs": vgprs is None,
    }
    return Run(
        target,
        gpu(target, setting.wave_size or info.wave_size, cu_mode),
        size or DEFAULT_WORKGROUP,
        (setting.workgroup_size,) * 2 if setting.workgroup_size else flat or LLVM_WORKGROUP,
        dynamic or 0,
        vgprs,
        info.sgprs if setting.sgprs is None else setting.sgprs,
        info.waves_per_eu,
        tuple(name for name, assumed in unknown.items() if assumed),
    )


class Occupancy(NamedTuple):
    lds_bytes: int
    lds_share: float
    fits: bool
    workgroups_per_cu: int
    waves_per_simd: int
    llvm_waves_per_simd: int
    limited_by: str
    bytes_to_next_wave: int | None
    allocated_bytes: int
    run: Run


def _groups(row: GPU, lds: int, waves: int) -> int:
    """Workgroups of so many waves that fit on one CU. A group of one wave needs no barrier."""
    slots = row.simds * row.waves // waves
    return min(row.pool // max(lds, 1), slots, row.groups if waves > 1 else slots)


def _waves(row: GPU, lds: int, sizes: tuple[int, int]) -> int:
    """`AMDGPUSubtarget::getOccupancyWithWorkGroupSizes`, of which LLVM prints the upper value."""
    if lds > row.pool:
        return 1
    low, high = (-(-size // row.wave_size) for size in sizes)
    small_groups = _groups(row, lds, low)
    total = high * _groups(row, lds, high)
    if total < low * small_groups:
        total = small_groups * min(row.simds * row.waves // small_groups, high)
    return max(1, min(-(-total // row.simds), row.waves))


def _other_limits(run: Run) -> dict[str, int]:
    row, limits = run.gpu, {}
    if run.vgprs is not None:
        limits["vgprs"] = max(1, row.vgprs // up(max(run.vgprs, 1), row.vgpr_step))
    if run.sgprs is not None and row.sgpr_bound:
        limits["sgprs"] = 10 - sum(run.sgprs > bound for bound in (80, 88, 100))
    if run.waves_per_eu:  # LLVM pads the register count to honour the maximum, if it accepts the request
        low, high = run.waves_per_eu
        if -(-run.llvm_sizes[1] // (row.wave_size * row.simds)) <= low <= high <= row.waves:
            high = max(high, row.vgprs // up(row.wave_vgprs, row.vgpr_step))
            steps = row.vgprs // row.vgpr_step  # getMinNumVGPRs, counted in steps
            if steps // high > steps // row.waves:
                limits["waves_per_eu"] = steps // min(steps // high, steps // (high + 1) + 1)
    return limits


@lru_cache(maxsize=1024)
def staircase(run: Run) -> tuple[tuple[int, int], ...]:
    """(most bytes, waves) for each stair, from few bytes to the limit. The bytes include dynamic LDS."""
    row, stairs = run.gpu, {}
    cap = min([row.waves, *_other_limits(run).values()])
    for groups in range(row.simds * row.waves, 0, -1):
        most = min(row.pool // groups // row.granule * row.granule, row.limit)
        stairs[min(cap, _waves(row, most, (run.workgroup_size,) * 2))] = most
    return tuple((most, waves) for waves, most in stairs.items())


@lru_cache(maxsize=16384)
def occupancy(lds: int, run: Run) -> Occupancy:
    row, total, limits = run.gpu, lds + run.dynamic, _other_limits(run)
    allocated = up(total, row.granule)
    llvm = min([_waves(row, lds, run.llvm_sizes), *limits.values()])
    if total > row.limit:
        return Occupancy(lds, total / row.limit, False, 0, 0, llvm, "lds", total - row.limit, allocated, run)
    stairs = staircase(run)
    stair = next(index for index, (most, _) in enumerate(stairs) if total <= most)
    waves, per_group = stairs[stair][1], -(-run.workgroup_size // row.wave_size)
    groups = min([_groups(row, allocated, per_group), *(max(1, n * row.simds // per_group) for n in limits.values())])
    if stair:
        cause = "lds"
    elif waves == row.waves:
        cause = "waves"
    else:
        ceiling = "workgroups" if per_group > 1 and row.groups < row.simds * row.waves // per_group else "waves"
        cause = next((name for name, limit in limits.items() if limit == waves), ceiling)
    gap = total - stairs[stair - 1][0] if stair else None
    return Occupancy(lds, total / row.limit, True, groups, waves, llvm, cause, gap, allocated, run)
