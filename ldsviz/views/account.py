"""The account of one kernel, as plain data, in the order in which people ask: what is wrong, where, and what to change.

The terminal, the explorer and the page all paint it. Its three parts are made apart, as only the first is cheap.
"""

from dataclasses import replace
from typing import NamedTuple

from ..core.launch import Origin, Run
from ..core.occupancy import Occupancy
from ..explain import answers, waves
from ..support.errors import count, listing
from .changes import Changes, changes_of
from .geometry import Bar
from .source import Source, source_of
from .state import View, broken_answer

MOST_LAUNCHES = 40
_ORIGINS = {
    Origin.ARGUMENT: "as chosen",
    Origin.LAUNCH: "from its launch",
    Origin.ATTRIBUTE: "from its attribute",
    Origin.ASSUMED: "which is assumed",
}


class LaunchLine(NamedTuple):
    """One place in host code that starts the kernel."""

    number: int  # as `launch_number` takes it
    words: str
    outcome: str
    is_on_show: bool


class Summary(NamedTuple):
    bar: Bar  # the memory map, the occupancy for the staircase, and the caveats on this kernel alone
    answer: str
    figures: str  # its bytes and registers, and the way to the next wave
    conditions: str
    launches: tuple[LaunchLine, ...]


class KernelAccount(NamedTuple):
    summary: Summary
    source: Source
    changes: Changes


def account_of(view: View, kernel: str) -> KernelAccount:
    (bar,) = view.bars([kernel])
    return KernelAccount(summary_of(view, bar), source_of(view, kernel), changes_of(view, kernel))


def summary_of(view: View, bar: Bar) -> Summary:
    occupancy = bar.occupancy
    split = f", {bar.static} static and {bar.dynamic} dynamic" if bar.dynamic else ""
    size = f"{bar.label} takes {'about ' if bar.is_approximate else ''}{count(bar.total, 'byte')}{split}."
    broken = broken_answer([bar.label]) if bar.is_broken else ""
    if occupancy is None:
        return Summary(bar, broken or size, size if broken else "", "", ())
    figures = [size, "" if broken else answers.way_to_next_wave(occupancy), _spills(occupancy.run)]
    answer = broken or answers.answer(bar.label, occupancy)
    return Summary(bar, answer, " ".join(filter(None, figures)), _conditions(occupancy), _launches(view, bar))


def _spills(run: Run) -> str:
    info = run.info
    costs = [f"spills {count(info.vgpr_spills, 'VGPR')}"] if info.vgpr_spills else []
    costs += [f"takes {count(info.scratch_bytes, 'byte')} of scratch for each thread"] if info.scratch_bytes else []
    return f"It {listing(costs)}." if costs and run.knows_registers else ""


def _conditions(occupancy: Occupancy) -> str:
    """What a kernel's waves rest on, and where each value came from."""
    run = occupancy.run
    is_worst = run.launches > 1 and run.workgroup_from is Origin.LAUNCH
    origin = "from the worst of its launches" if is_worst else _ORIGINS[run.workgroup_from]
    gpu = f"{run.target} (assumed)" if "target" in run.assumed else run.target
    registers = f", with {count(run.vgprs or 0, 'VGPR')}" if run.knows_registers else ""
    sentences = [f"On {gpu}{registers}, in workgroups of {answers.shape_text(run.shape)} threads, {origin}."]
    if occupancy.waves_range:
        sentences.append("Other sizes give {} to {} waves.".format(*occupancy.waves_range))
    if "dynamic_lds" in run.assumed:
        sentences.append("Dynamic LDS of unknown size is not counted.")
    elif run.open_launch:
        sentences.append("A launch has a size that is not a constant.")
    if run.gpu.has_wgps:
        sentences.append(f"Wave{run.gpu.wave_size}, in {'CU' if run.info.cu_mode else 'WGP'} mode.")
    return " ".join(sentences)


def _launches(view: View, bar: Bar) -> tuple[LaunchLine, ...]:
    """Each with the waves that it gives as it is written."""
    assert bar.occupancy
    lines = []
    for number, site in enumerate(view.plan.info(bar.kernel).launches[:MOST_LAUNCHES], start=1):
        launch = replace(view.launch, launch_number=number, workgroup_size=None, dynamic_lds=None)
        own = waves.occupancies(view.plan, launch, [bar.kernel])[bar.kernel]
        outcome = answers.waves_text(own) if own.fits else "cannot run"
        lines.append(LaunchLine(number, answers.site_text(site), outcome, site in bar.occupancy.run.sites))
    return tuple(lines)
