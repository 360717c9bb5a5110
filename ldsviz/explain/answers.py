"""Occupancy in words: a kernel's answer, the headline, and the conditions that they rest on."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from ..core.launch import USUAL_WORKGROUPS, Launch, Run, dynamic_of
from ..core.lowering.plan import Plan
from ..core.occupancy import Limit, Occupancy, register_ceiling
from ..model import LaunchSite, Shape
from ..support.errors import count, listing
from .waves import is_upper_bound, occupancies, worst_first

MOST_LAUNCHES = 12  # of one kernel, in a sentence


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
    if uncounted := sum(map(is_upper_bound, results)):
        which = "" if uncounted == len(results) else f" for {count(uncounted, 'kernel')}"
        parts.append(f"registers not counted{which}")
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


def waves_text(o: Occupancy) -> str:
    """Such as "2 waves", or "at most 7 waves"."""
    return ("at most " if is_upper_bound(o) else "") + count(o.waves_per_simd, "wave")


def headline(plan: Plan, by_kernel: Mapping[str, Occupancy]) -> str:
    """The answer for the worst kernel, and how many of the others LDS holds back."""
    if not plan.frames:
        return "There is no kernel."
    if by_kernel:
        worst = worst_first(by_kernel)[0]
        text = answer(plan.module.label(worst), by_kernel[worst])
    else:
        worst = max(plan.frames, key=lambda kernel: plan.frames[kernel].size)
        size = plan.frames[worst].size + (dynamic_of(plan.info(worst)) or 0)
        text = f"{plan.module.label(worst)} takes {count(size, 'byte')} of LDS."
    total = len(by_kernel or plan.frames)
    if total == 1:
        return text
    held_back = [o for o in by_kernel.values() if o.fits and o.limited_by is Limit.LDS]
    tallies = {
        "cannot run": sum(not o.fits for o in by_kernel.values()),
        "limited by LDS": sum(not is_upper_bound(o) for o in held_back),
        "held back by LDS or by registers": sum(map(is_upper_bound, held_back)),
    }
    said = "".join(f"; {number} {what}" for what, number in tallies.items() if number)
    return f"{text} It is the {'worst' if by_kernel else 'largest'} of {total} kernels{said}."


def answer(label: str, o: Occupancy) -> str:
    """One kernel's waves and their limit, in one sentence."""
    run = o.run
    if run.cannot_launch:
        return (
            f"{label} cannot launch: its workgroup of {run.workgroup_size} threads is above its bound of {run.bound}."
        )
    if not o.fits and o.limited_by is Limit.LDS:
        over = count(o.total_bytes - run.gpu.limit, "byte")
        return f"{label} does not fit: its {o.total_bytes} bytes are {over} over the LDS limit of {run.gpu.limit}."
    if not o.fits:
        cause = _spell(o.limited_by, run)
        return f"{label} does not fit: with {cause}, one workgroup of {run.workgroup_size} threads cannot be resident."
    waves = f"{o.waves_per_simd} of {run.gpu.waves} waves per SIMD"
    if "dynamic_lds" in run.assumed:
        waves += " before its dynamic LDS of unknown size"
    if is_upper_bound(o):
        return f"{label} runs at most {waves}; its registers are not known."
    if o.waves_per_simd == run.gpu.waves:
        return f"{label} runs {waves}."
    return f"{label} runs {waves}, limited by {listing(_spell(limit, run) for limit in o.limits)}."


def verdict(o: Occupancy, label: str = "It") -> str:
    """The answer, the way to the next wave, and what they hang on."""
    sentences = [answer(label, o), way_to_next_wave(o)]
    if o.waves_range:
        fewest, most = o.waves_range
        sentences.append(f"The workgroup size is assumed, and others give {fewest} to {most} waves.")
    return " ".join(filter(None, sentences))


def way_to_next_wave(o: Occupancy) -> str:
    if not o.fits:
        return ""
    if Limit.LDS in o.limits and Limit.VGPRS in o.limits:
        return "Both must fall for the next wave. With less LDS, the compiler may take fewer registers by itself."
    if o.limited_by is not Limit.LDS:
        return f"Less LDS {'alone ' if Limit.LDS in o.limits else ''}wins nothing."
    fewer = f"{count(o.bytes_to_next_wave or 0, 'byte')} fewer"
    if is_upper_bound(o):
        return f"Its LDS allows no more; with {fewer} it would."
    return f"Its {o.run.vgprs} VGPRs would allow {register_ceiling(o.run)}; {fewer} win the next wave."


def _spell(limit: Limit, run: Run) -> str:
    has_attribute = run.info.waves_per_eu is not None
    padding = 'the compiler\'s padding of its registers, as for "amdgpu-waves-per-eu" or a launch bound'
    return {
        Limit.LDS: "LDS",
        Limit.WAVES: "the wave slots",
        Limit.WORKGROUPS: "the number of workgroups that can hold a barrier",
        Limit.WAVES_PER_EU: 'its "amdgpu-waves-per-eu" attribute' if has_attribute else padding,
        Limit.VGPRS: f"its {run.vgprs} VGPRs",
        Limit.SGPRS: f"its {run.sgprs} SGPRs",
    }[limit]


def shape_text(shape: Shape) -> str:
    sides = list(shape)
    while len(sides) > 1 and sides[-1] == 1:
        sides.pop()
    return "×".join(map(str, sides))


def site_text(site: LaunchSite) -> str:
    text = f"{shape_text(site.workgroup)} threads" if site.workgroup else "a size that is not a constant"
    if site.dynamic_lds is None:
        text += " and dynamic LDS that is not a constant"
    elif site.dynamic_lds:
        text += f" and {site.dynamic_lds} dynamic bytes"
    return f"{text} at line {site.line}" if site.line else text


def launches_text(plan: Plan, launch: Launch, kernel: str) -> str:
    """Each of a kernel's launches with its waves, if they are not all alike."""
    sites = plan.info(kernel).launches
    if len({(site.workgroup, site.dynamic_lds) for site in sites}) < 2:
        return ""
    parts = []
    for number, site in enumerate(sites[:MOST_LAUNCHES], start=1):
        o = occupancies(plan, replace(launch, launch_number=number), [kernel])[kernel]
        parts.append(f"({number}) {site_text(site)}: {'cannot launch' if o.run.cannot_launch else waves_text(o)}")
    if len(sites) > MOST_LAUNCHES:
        parts.append(f"and {len(sites) - MOST_LAUNCHES} more")
    return f"{plan.module.label(kernel)} has {len(sites)} launches: {'; '.join(parts)}."
