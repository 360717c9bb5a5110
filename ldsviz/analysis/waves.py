"""The occupancy of a plan's kernels: as data, as a table and in words."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from ..errors import count, listing
from ..gpus import GPUS
from ..lowering.plan import Plan
from ..occupancy import Occupancy, Setting, occupancy, settle, target_of
from .tables import table


def occupancies(plan: Plan, setting: Setting, kernels: Iterable[str] | None = None) -> dict[str, Occupancy]:
    if isinstance(setting.dynamic_lds, Mapping):
        by_name = {plan.module.find("kernel", name, plan.frames): size for name, size in setting.dynamic_lds.items()}
        setting = replace(setting, dynamic_lds=by_name)
    return {
        k: occupancy(plan.frames[k].size, settle(k, plan.info(k), setting, bool(plan.frames[k].dynamic)))
        for k in (plan.frames if kernels is None else kernels)
    }


def known_occupancies(
    plan: Plan, setting: Setting, kernels: list[str] | None = None
) -> tuple[dict[str, Occupancy], list[str]]:
    """A GPU that the file names and ldsviz does not know costs the occupancy, not the sizes."""
    if unknown := {target_of(plan.info(kernel), setting.target) for kernel in plan.frames}.difference(GPUS):
        return {}, [
            f"Occupancy is left out: there are no figures for {listing(sorted(unknown))}. Choose another target."
        ]
    return occupancies(plan, setting, kernels), []


def worst_first(found: Mapping[str, Occupancy]) -> list[str]:
    """Kernels that do not fit, then those that LDS holds to the fewest waves, then the largest."""

    def rank(kernel: str) -> tuple[float, int]:
        o = found[kernel]
        return o.waves_per_simd / o.run.gpu.waves if o.limited_by == "lds" else 1, -o.lds_bytes - o.run.dynamic

    return sorted(found, key=rank)


def featured(plan: Plan, found: Mapping[str, Occupancy], most: int) -> list[str]:
    """The kernels for a picture: all in file order if they fit, else the worst."""
    if len(plan.frames) <= most:
        return list(plan.frames)
    return (worst_first(found) or sorted(plan.frames, key=lambda kernel: -plan.frames[kernel].size))[:most]


RUN_COLUMNS = ("target", "workgroup_size", "wave_size", "dynamic_lds", "vgprs", "assumed")


OCCUPANCY_COLUMNS = (*Occupancy._fields[:-1], *RUN_COLUMNS)


def occupancy_row(o: Occupancy) -> tuple[Any, ...]:
    run = o.run
    return (*o[:-1], run.target, run.workgroup_size, run.gpu.wave_size, run.dynamic, run.vgprs, ", ".join(run.assumed))


def occupancy_table(plan: Plan, found: Mapping[str, Occupancy]) -> pd.DataFrame:
    rows = ((k, plan.module.label(k), *occupancy_row(o)) for k, o in found.items())
    return table(rows, ["kernel", "label", *OCCUPANCY_COLUMNS], "kernel", ["bytes_to_next_wave", "vgprs"])


def conditions(found: Iterable[Occupancy]) -> str:
    """The values that some occupancies rest on, and which of them were assumed."""
    runs = {o.run for o in found}

    def values(field: str, name: str, unit: str = "") -> str:
        guessed = {getattr(run, field) for run in runs if name in run.assumed}
        spelled = [f"{v}{unit}{' (assumed)' * (v in guessed)}" for v in sorted({getattr(run, field) for run in runs})]
        return listing(spelled, 3)

    parts = [values("target", "target"), f"workgroups of {values('workgroup_size', 'workgroup_size')}"]
    if any(run.dynamic or "dynamic_lds" in run.assumed for run in runs):
        parts.append(f"dynamic LDS of {values('dynamic', 'dynamic_lds', ' B')}")
    if any(run.vgprs is None for run in runs):
        parts.append("registers not counted")
    return ", ".join(parts) if runs else "no kernels"


def headline(plan: Plan, found: Mapping[str, Occupancy]) -> str:
    sizes = [frame.size for frame in plan.frames.values()]
    text = f"{count(len(sizes), 'kernel')}, {sum(sizes)} bytes of LDS in all"
    if over := sum(not o.fits for o in found.values()):
        text += f"; {over} over the limit"
    if bound := sum(o.fits and o.limited_by == "lds" for o in found.values()):
        text += f"; {bound} limited by LDS"
    return text + "."


def verdict(o: Occupancy) -> str:
    """The limiting resource, and the way to the next wave."""
    waves = f"{count(o.waves_per_simd, 'wave')} per SIMD"
    if not o.fits:
        return f"It does not fit: it is {o.bytes_to_next_wave} bytes over the LDS limit of {o.run.gpu.limit}."
    if o.limited_by == "lds":
        return f"LDS limits it to {waves}; {o.bytes_to_next_wave} bytes fewer win the next wave."
    limit = {
        "waves": "the wave slots",
        "workgroups": "the number of workgroups that can hold a barrier",
        "waves_per_eu": 'its "amdgpu-waves-per-eu" attribute',
        "vgprs": f"its {o.run.vgprs} vector registers",
        "sgprs": f"its {o.run.sgprs} scalar registers",
    }[o.limited_by]
    return f"It runs {waves}, limited by {limit}; less LDS wins nothing."
