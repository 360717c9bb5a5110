"""The occupancy of a plan's kernels, as data and as a table."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import pandas as pd

from ..core.launch import Launch, target_of
from ..core.lowering.plan import Plan
from ..core.occupancy import Occupancy, occupancy, settle
from ..gpus import GPUS
from ..support.errors import listing
from ..support.notes import Caveat, Note
from .tables import table


def by_name(plan: Plan, launch: Launch) -> Launch:
    """The launch with each kernel under its name in the IR, where the user gave a label."""
    mappings = launch.by_kernel()
    if not mappings:
        return launch
    names = {plan.module.label(kernel): kernel for kernel in plan.frames}
    names.update((kernel, kernel) for kernel in plan.frames)
    renamed: dict[str, Any] = {}
    for argument, mapping in mappings.items():
        renamed[argument] = {
            names.get(given) or plan.module.find("kernel", given, plan.frames): value
            for given, value in mapping.items()
        }
    return replace(launch, **renamed)


def occupancies(plan: Plan, launch: Launch, kernels: Iterable[str] | None = None) -> dict[str, Occupancy]:
    launch = by_name(plan, launch)
    result = {}
    for kernel in plan.frames if kernels is None else kernels:
        frame = plan.frames[kernel]
        run = settle(kernel, plan.info(kernel), launch, bool(frame.dynamic), frame.size)
        result[kernel] = occupancy(frame.size, run)
    return result


def known_occupancies(
    plan: Plan, launch: Launch, kernels: Iterable[str] | None = None
) -> tuple[dict[str, Occupancy], list[Note]]:
    """A GPU that ldsviz does not know costs the occupancy, not the sizes."""
    targets = {target_of(plan.info(kernel), launch.target) for kernel in plan.frames}
    unknown = sorted(targets.difference(GPUS))
    if unknown:
        text = f"Occupancy is left out: there are no figures for {listing(unknown)}. Choose another target."
        return {}, [Note(Caveat.GPU, text)]
    return occupancies(plan, launch, kernels), []


def worst_first(by_kernel: Mapping[str, Occupancy]) -> list[str]:
    """The kernels with the fewest waves first, whatever the limit; among equals, those with the most LDS."""
    return sorted(by_kernel, key=lambda kernel: (by_kernel[kernel].waves_per_simd, -by_kernel[kernel].total_bytes))


class OccupancyRow(NamedTuple):
    """The public columns."""

    lds_bytes: int
    lds_share: float
    fits: bool
    workgroups_per_cu: int
    waves_per_simd: int
    llvm_waves_per_simd: int
    limited_by: str
    bytes_to_next_wave: int | None
    allocated_bytes: int
    target: str
    workgroup_size: int
    wave_size: int
    dynamic_lds: int
    vgprs: int | None
    assumed: str
    total_bytes: int
    workgroup_from: str
    waves_min: int | None
    waves_max: int | None


OCCUPANCY_COLUMNS = OccupancyRow._fields
OPTIONAL_COLUMNS = ("bytes_to_next_wave", "vgprs", "waves_min", "waves_max")


def occupancy_row(o: Occupancy) -> OccupancyRow:
    run = o.run
    waves_min, waves_max = o.waves_range or (None, None)
    return OccupancyRow(
        lds_bytes=o.lds_bytes,
        lds_share=o.lds_share,
        fits=o.fits,
        workgroups_per_cu=o.workgroups_per_cu,
        waves_per_simd=o.waves_per_simd,
        llvm_waves_per_simd=o.llvm_waves_per_simd,
        limited_by=str(o.limited_by),
        bytes_to_next_wave=o.bytes_to_next_wave,
        allocated_bytes=o.allocated_bytes,
        target=run.target,
        workgroup_size=run.workgroup_size,
        wave_size=run.gpu.wave_size,
        dynamic_lds=run.dynamic,
        vgprs=run.vgprs,
        assumed=", ".join(run.assumed),
        total_bytes=o.total_bytes,
        workgroup_from=str(run.workgroup_from),
        waves_min=waves_min,
        waves_max=waves_max,
    )


def occupancy_table(plan: Plan, by_kernel: Mapping[str, Occupancy]) -> pd.DataFrame:
    rows = ((kernel, plan.module.label(kernel), *occupancy_row(o)) for kernel, o in by_kernel.items())
    return table(rows, ["kernel", "label", *OCCUPANCY_COLUMNS], "kernel", OPTIONAL_COLUMNS)


def is_upper_bound(o: Occupancy) -> bool:
    """Whether registers, which were not counted, may allow fewer waves."""
    return o.fits and not o.run.knows_registers


def for_reading(table: pd.DataFrame) -> pd.DataFrame:
    """A table with an `assumed` column as displays show it: where registers are not known, no limit is certain."""
    has_waves = table["waves_per_simd"].fillna(0) > 0
    is_open = has_waves & table["assumed"].fillna("").map(lambda assumed: "vgprs" in assumed.split(", ")).astype(bool)
    if not is_open.any():
        return table
    shown = table.astype({"waves_per_simd": object})
    shown.loc[is_open, "waves_per_simd"] = [f"at most {waves}" for waves in table.loc[is_open, "waves_per_simd"]]
    if "limited_by" in table:
        shown.loc[is_open, "limited_by"] = "unknown"
    if "vgprs" in table:
        shown.loc[is_open, "vgprs"] = None
    return shown


def register_columns(table: pd.DataFrame) -> list[str]:
    """The columns to show: VGPRs where some are known, and spills and scratch where there are any."""
    columns = ["vgprs"] if table["vgprs"].notna().any() else []
    return columns + [name for name in ("vgpr_spills", "scratch_bytes") if name in table and table[name].any()]
