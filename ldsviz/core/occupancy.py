"""From bytes and registers to waves."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from ..gpus import GPU
from ..model import KernelInfo, up
from .launch import USUAL_WORKGROUPS, Launch, Origin, Run, runs_of


class Limit(StrEnum):
    LDS = "lds"
    VGPRS = "vgprs"
    SGPRS = "sgprs"
    WAVES_PER_EU = "waves_per_eu"  # the compiler padded the register count to keep further waves out
    WORKGROUPS = "workgroups"  # those that can hold a barrier
    WAVES = "waves"  # the slots
    LAUNCH_BOUND = "launch_bound"  # the workgroup is larger than the kernel was compiled for


class Occupancy(NamedTuple):
    lds_bytes: int
    lds_share: float
    fits: bool
    workgroups_per_cu: int
    waves_per_simd: int
    llvm_waves_per_simd: int
    limited_by: Limit
    bytes_to_next_wave: int | None
    allocated_bytes: int
    run: Run
    limits: tuple[Limit, ...]  # all that bind at once, `limited_by` first
    waves_range: tuple[int, int] | None  # over the usual workgroup sizes, where an assumed size decides the answer

    @property
    def total_bytes(self) -> int:
        return self.lds_bytes + self.run.dynamic


def settle(kernel: str, info: KernelInfo, launch: Launch, uses_dynamic: bool, lds: int = 0) -> Run:
    """How a kernel with `lds` static bytes runs. Of several launches, the worst is taken."""
    runs = runs_of(info, launch.for_kernel(kernel), uses_dynamic)
    if len(runs) == 1:
        return runs[0]
    return min(runs, key=lambda run: (occupancy(lds, run).waves_per_simd, -run.dynamic))


def _divide_up(dividend: int, divisor: int) -> int:
    return -(-dividend // divisor)


def _groups(row: GPU, lds: int, group_waves: int) -> int:
    """Workgroups of so many waves that fit on one CU."""
    groups = min(row.pool // max(lds, 1), row.simds * row.waves // group_waves)
    needs_barrier = group_waves > 1
    return min(groups, row.groups) if needs_barrier else groups


def _waves(row: GPU, lds: int, sizes: tuple[int, int]) -> int:
    """`AMDGPUSubtarget::getOccupancyWithWorkGroupSizes`, of which LLVM prints the upper value."""
    if lds > row.pool:
        return 1
    small = _divide_up(sizes[0], row.wave_size)
    large = _divide_up(sizes[1], row.wave_size)
    small_groups = _groups(row, lds, small)
    total = large * _groups(row, lds, large)
    if total < small * small_groups:
        total = small_groups * min(row.simds * row.waves // small_groups, large)
    return max(1, min(_divide_up(total, row.simds), row.waves))


def _vgpr_waves(row: GPU, vgprs: int | None) -> int:
    if vgprs is None:
        return row.waves
    return max(1, min(row.vgprs // up(max(vgprs, 1), row.vgpr_step), row.waves))


def _sgpr_waves(row: GPU, sgprs: int | None) -> int:
    """A SIMD has 800, handed out in blocks of 16, and each wave takes one more block for the trap handler."""
    if sgprs is None or not row.sgpr_bound:
        return row.waves
    return min(800 // (up(sgprs, 16) + 16), row.waves)


def _llvm_sgpr_waves(row: GPU, sgprs: int | None) -> int:
    """LLVM 22's table, which knows of neither the blocks nor the trap handler."""
    if sgprs is None or not row.sgpr_bound:
        return row.waves
    return 10 - sum(sgprs > bound for bound in (80, 88, 100))


def _requested_waves(run: Run) -> int:
    """What is left once LLVM has padded the register count for "amdgpu-waves-per-eu", if it accepts the request."""
    row = run.gpu
    if not run.info.waves_per_eu:
        return row.waves
    low, high = run.info.waves_per_eu
    one_group = _divide_up(run.llvm_sizes[1], row.wave_size * row.simds)
    if not one_group <= low <= high <= row.waves:
        return row.waves
    high = max(high, _vgpr_waves(row, row.wave_vgprs))
    steps = row.vgprs // row.vgpr_step  # `getMinNumVGPRs`, counted in steps
    if steps // high <= steps // row.waves:
        return row.waves
    return steps // min(steps // high, steps // (high + 1) + 1)


def _padded_waves(run: Run) -> int:
    """What the padded register counts of a compiled kernel allow.

    LLVM also pads up to the waves that LDS allows. That padding goes when the LDS does, so it is no limit of its own.
    """
    row = run.gpu
    info = run.info
    waves = min(_vgpr_waves(row, info.padded_vgprs), _sgpr_waves(row, info.padded_sgprs))
    waves = min(waves, info.printed_waves or row.waves)
    if waves == row.waves:
        return waves
    size = min(run.workgroup_size, run.bound)  # for more threads it must be compiled, and so padded, afresh
    without_padding = min(
        _waves(row, info.built_with_lds or 0, (size, size)), _vgpr_waves(row, info.vgprs), _sgpr_waves(row, info.sgprs)
    )
    return waves if waves < without_padding else row.waves


def _register_limits(run: Run) -> dict[Limit, int]:
    """The waves that registers leave room for on the hardware."""
    return {
        Limit.VGPRS: _vgpr_waves(run.gpu, run.vgprs),
        Limit.SGPRS: _sgpr_waves(run.gpu, run.sgprs),
        Limit.WAVES_PER_EU: min(_requested_waves(run), _padded_waves(run)),
    }


def _llvm_waves(lds: int, run: Run) -> int:
    if run.info.printed_waves and lds == run.info.built_with_lds:
        return run.info.printed_waves
    is_as_built = lds == run.info.built_with_lds and run.workgroup_from is not Origin.ARGUMENT
    return min(_waves(run.gpu, lds, run.llvm_sizes), _llvm_register_waves(run, is_as_built))


@lru_cache(maxsize=4096)
def _llvm_register_waves(run: Run, is_as_built: bool) -> int:
    """LLVM counts its own padding, but would pad afresh for another size of LDS or workgroup."""
    row = run.gpu
    info = run.info
    padded = _vgpr_waves(row, info.padded_vgprs) if is_as_built else _padded_waves(run)
    return min(_vgpr_waves(row, info.vgprs), _llvm_sgpr_waves(row, info.sgprs), _requested_waves(run), padded)


@lru_cache(maxsize=4096)
def _stairs(row: GPU, size: int, cap: int) -> tuple[tuple[int, int], ...]:
    """The staircase for workgroups of `size` threads, where registers allow `cap` waves."""
    if cap * row.simds < _divide_up(size, row.wave_size):  # not even one workgroup can be resident
        return ((row.limit, 0),)
    most_bytes = {}
    for groups in range(row.simds * row.waves, 0, -1):
        most = min(row.pool // groups // row.granule * row.granule, row.limit)
        waves = min(cap, _waves(row, most, (size, size)))
        most_bytes[waves] = most
    return tuple((most, waves) for waves, most in most_bytes.items())


def register_ceiling(run: Run) -> int:
    """The most waves that the kernel's registers allow, however little LDS it takes."""
    return min(_register_limits(run).values())


def staircase(run: Run) -> tuple[tuple[int, int], ...]:
    """(most bytes, waves) for each stair, from few bytes to the limit. The bytes include dynamic LDS."""
    return _stairs(run.gpu, run.workgroup_size, register_ceiling(run))


def _waves_on(stairs: tuple[tuple[int, int], ...], total: int) -> int:
    return next((waves for most, waves in stairs if total <= most), 0)


def _waves_range(total: int, run: Run) -> tuple[int, int] | None:
    if run.workgroup_from is not Origin.ASSUMED:
        return None
    staircases = [staircase(run._replace(shape=(size, 1, 1))) for size in USUAL_WORKGROUPS]
    outcomes = {_waves_on(stairs, total) for stairs in staircases}
    outcomes.discard(0)  # a size that cannot start is not the one in use
    return (min(outcomes), max(outcomes)) if len(outcomes) > 1 else None


def _binding(run: Run, total: int, waves: int, registers: dict[Limit, int]) -> list[Limit]:
    """Every limit that alone would hold the kernel to `waves`. LDS comes first only where less of it would help."""
    row = run.gpu
    group_waves = _divide_up(run.workgroup_size, row.wave_size)
    unhindered = _stairs(row, run.workgroup_size, row.waves)
    ceiling = _waves_on(unhindered, 0)
    one_group = _divide_up(group_waves, row.simds)
    limits = []
    for limit, most in registers.items():
        holds_it_back = most == waves and most < row.waves
        if holds_it_back or most < one_group:
            limits.append(limit)
    if waves == ceiling:
        short_of_barriers = group_waves > 1 and row.groups < row.simds * row.waves // group_waves
        limits.append(Limit.WORKGROUPS if short_of_barriers and waves < row.waves else Limit.WAVES)
    elif total > row.limit:
        limits.insert(0, Limit.LDS)
    elif _waves_on(unhindered, total) == waves:
        limits.append(Limit.LDS)
    return limits


class _Residency(NamedTuple):
    waves: int
    groups: int
    limits: tuple[Limit, ...]
    next_stair: int | None  # the most bytes that would give more waves
    waves_range: tuple[int, int] | None


@lru_cache(maxsize=16384)
def _residency(allocated: int, run: Run) -> _Residency:
    """The hardware's answer, which is the same for every size within one granule."""
    if run.cannot_launch:
        return _Residency(0, 0, (Limit.LAUNCH_BOUND,), None, None)
    row = run.gpu
    registers = _register_limits(run)
    cap = min(registers.values())
    stairs = _stairs(row, run.workgroup_size, cap)
    waves = _waves_on(stairs, allocated)
    group_waves = _divide_up(run.workgroup_size, row.wave_size)
    groups = min(_groups(row, allocated, group_waves), cap * row.simds // group_waves)
    return _Residency(
        waves=waves,
        groups=groups if waves else 0,
        limits=tuple(_binding(run, allocated, waves, registers)),
        next_stair=max((most for most, _ in stairs if most < allocated), default=None),
        waves_range=_waves_range(allocated, run),
    )


def occupancy(lds: int, run: Run) -> Occupancy:
    total = lds + run.dynamic
    allocated = up(total, run.gpu.granule)
    residency = _residency(allocated, run)
    return Occupancy(
        lds_bytes=lds,
        lds_share=total / run.gpu.limit,
        fits=residency.waves > 0,
        workgroups_per_cu=residency.groups,
        waves_per_simd=residency.waves,
        llvm_waves_per_simd=_llvm_waves(lds, run),
        limited_by=residency.limits[0],
        bytes_to_next_wave=None if residency.next_stair is None else total - residency.next_stair,
        allocated_bytes=allocated,
        run=run,
        limits=residency.limits,
        waves_range=residency.waves_range,
    )
