"""What a picture of staircases holds, in bytes and waves. Both the HTML and the matplotlib painter start from it."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from ..core.launch import Run
from ..core.occupancy import Occupancy, register_ceiling, staircase
from ..explain import theme
from ..model import KernelInfo
from ..support.errors import listing

Corners = list[tuple[int, int]]  # (bytes, waves); the line runs level up to each, at its height


class Ceiling(NamedTuple):
    """The most waves that registers allow."""

    waves: int
    label: str
    corners_without: Corners  # the stairs that LDS alone would give


class Curve(NamedTuple):
    """The staircase of one kind of launch."""

    corners: Corners
    label: str
    colour: str
    ceiling: Ceiling | None  # that of its first kernel; None where registers are not known


class Spot(NamedTuple):
    kernel: str
    total: int
    waves: int
    colour: str


class Stairs(NamedTuple):
    curves: list[Curve]
    spots: list[Spot]
    limit: int
    span: int
    top: int


def stairs_of(occupancies: Mapping[str, Occupancy]) -> Stairs:
    """Every kernel on its own curve, in the order given."""
    runs = defaultdict(list)
    steps_of = {run: staircase(run) for run in dict.fromkeys(o.run for o in occupancies.values())}
    for run, steps in steps_of.items():
        runs[steps].append(run)
    limit = max((run.gpu.limit for run in steps_of), default=1)
    span = round(1.05 * max([limit, *(o.total_bytes for o in occupancies.values())]))
    curves: dict[object, Curve] = {}
    for steps, alike in runs.items():
        colour = theme.LINES[len(curves) % len(theme.LINES)]
        curves[steps] = Curve(_corners(alike[0], span), _label(alike), colour, _ceiling(alike, span))
    spots = [
        Spot(kernel, o.total_bytes, o.waves_per_simd, curves[steps_of[o.run]].colour if o.fits else theme.ALERT)
        for kernel, o in occupancies.items()
    ]
    top = max((run.gpu.waves for run in steps_of), default=1)
    return Stairs(list(curves.values()), spots, limit, span, top)


def _corners(run: Run, span: int) -> Corners:
    steps = staircase(run)
    return [(0, steps[0][1]), *steps, (span, 0)]


def _ceiling(runs: list[Run], span: int) -> Ceiling | None:
    run = next((run for run in runs if run.knows_registers), None)
    if run is None:
        return None
    waves = register_ceiling(run)
    return Ceiling(waves, f"registers allow {waves}", _corners(run._replace(info=KernelInfo()), span))


def _label(runs: list[Run]) -> str:
    label = f"{listing(map(str, sorted({run.workgroup_size for run in runs})))} threads"
    counts = [run.vgprs or 0 for run in runs if run.knows_registers]
    if not counts:
        return f"{label}, registers not known"
    fewest, most = min(counts), max(counts)
    return f"{label}, {most if fewest == most else f'{fewest}–{most}'} VGPRs"
