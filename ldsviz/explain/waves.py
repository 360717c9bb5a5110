"""The occupancy of a plan's kernels: as data, as a table and in words."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import pandas as pd

from ..core.launch import USUAL_WORKGROUPS, Launch, Run, dynamic_of, target_of
from ..core.lowering.plan import Plan
from ..core.occupancy import Limit, Occupancy, occupancy, settle
from ..gpus import GPUS
from ..support.errors import count, listing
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
    """Fewest waves first, whatever the limit; among equals, the most LDS."""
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


def conditions(results: Iterable[Occupancy]) -> str:
    """The values that some occupancies rest on, and which of them were assumed."""
    results = list(results)
    runs = {o.run for o in results}
    if not runs:
        return "no kernels"
    targets = _values({(run.target, "target" in run.assumed) for run in runs})
    sizes = _values({(run.workgroup_size, "workgroup_size" in run.assumed) for run in runs})
    parts = [targets, f"workgroups of {sizes}"]
    if any(run.dynamic or "dynamic_lds" in run.assumed for run in runs):
        dynamic = _values({(run.dynamic, "dynamic_lds" in run.assumed) for run in runs}, " B")
        parts.append(f"dynamic LDS of {dynamic}")
    if any(run.launches > 1 for run in runs):
        parts.append("the worst of several launches")
    if any(run.open_launch for run in runs):
        parts.append("a launch whose size is not a constant")
    if any(run.rough_registers for run in runs):
        parts.append("registers unreliable and not counted")
    elif any(run.vgprs is None for run in runs):
        parts.append("registers not counted")
    return ", ".join(parts) + _size_decides(results)


def _values(values: set[tuple[Any, bool]], unit: str = "") -> str:
    """Spell out (value, whether it is assumed) pairs. Assumed ones come first, so that a long list keeps them."""
    assumed = sorted(value for value, is_assumed in values if is_assumed)
    given = sorted(value for value, is_assumed in values if not is_assumed and value not in assumed)
    return listing([f"{value}{unit} (assumed)" for value in assumed] + [f"{value}{unit}" for value in given], 3)


def _size_decides(results: list[Occupancy]) -> str:
    ranges = [o.waves_range for o in results if o.waves_range]
    if not ranges:
        return ""
    fewest = min(low for low, _ in ranges)
    most = max(high for _, high in ranges)
    who = "" if len(results) == 1 else f"{count(len(ranges), 'kernel')} "
    return f"; {USUAL_WORKGROUPS[0]} to {USUAL_WORKGROUPS[-1]} threads would give {who}{fewest} to {most} waves"


def headline(plan: Plan, by_kernel: Mapping[str, Occupancy]) -> str:
    static = sum(frame.size for frame in plan.frames.values())
    if by_kernel:
        dynamic = sum(o.run.dynamic for o in by_kernel.values())
    else:
        dynamic = sum(dynamic_of(plan.info(kernel)) or 0 for kernel in plan.frames)
    text = f"{count(len(plan.frames), 'kernel')}, {static + dynamic} bytes of LDS in all"
    if dynamic:
        text += f", {dynamic} of them dynamic"
    if any("dynamic_lds" in o.run.assumed for o in by_kernel.values()):
        text += ", plus dynamic LDS of unknown size"
    too_large = sum(not o.fits for o in by_kernel.values())
    if too_large:
        text += f"; {too_large} over the limit"
    held_by_lds = sum(o.fits and o.limited_by is Limit.LDS for o in by_kernel.values())
    if held_by_lds:
        text += f"; {held_by_lds} limited by LDS"
    return text + "."


def verdict(o: Occupancy) -> str:
    """The limiting resource, the way to the next wave, and what the answer hangs on."""
    sentences = [_outcome(o)]
    if o.waves_range:
        fewest, most = o.waves_range
        sentences.append(f"The workgroup size is assumed, and others give {fewest} to {most} waves.")
    if o.run.rough_registers:
        sentences.append("Its registers were counted without the real headers or device libraries, and are unreliable.")
    return " ".join(sentences)


def _outcome(o: Occupancy) -> str:
    run = o.run
    waves = f"{count(o.waves_per_simd, 'wave')} per SIMD"
    if o.limited_by is Limit.LDS and o.fits:
        return f"LDS limits it to {waves}; {o.bytes_to_next_wave} bytes fewer win the next wave."
    if o.limited_by is Limit.LDS:
        return f"It does not fit: it is {o.bytes_to_next_wave} bytes over the LDS limit of {run.gpu.limit}."
    if not o.fits:
        cause = _spell(o.limited_by, run)
        return f"It does not fit: with {cause}, one workgroup of {run.workgroup_size} threads cannot be resident."
    causes = listing(_spell(limit, run) for limit in o.limits)
    return f"It runs {waves}, limited by {causes}; less LDS {'alone ' if Limit.LDS in o.limits else ''}wins nothing."


def _spell(limit: Limit, run: Run) -> str:
    has_attribute = run.info.waves_per_eu is not None
    padding = 'the compiler\'s padding of its registers, as for "amdgpu-waves-per-eu" or a launch bound'
    return {
        Limit.LDS: "its LDS",
        Limit.WAVES: "the wave slots",
        Limit.WORKGROUPS: "the number of workgroups that can hold a barrier",
        Limit.WAVES_PER_EU: 'its "amdgpu-waves-per-eu" attribute' if has_attribute else padding,
        Limit.VGPRS: f"its {run.vgprs} vector registers",
        Limit.SGPRS: f"its {run.sgprs} scalar registers",
    }[limit]
