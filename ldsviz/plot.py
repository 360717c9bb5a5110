"""Plots. Each takes `ax=` and returns the Axes. A program stands for its default lowering.

With many kernels a plot shows the `most` worst and says how many it left out. `**launch` takes the arguments of
`Lowering.occupancy`.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes

from .api.lowering import Lowering
from .api.program import Program
from .builds.changes import Diff, Status
from .builds.standings import standings as standings_of
from .builds.sweep_plot import sweep
from .core.launch import Launch
from .explain.results import Result, Table, records
from .explain.waves import occupancies
from .support.errors import Error, count
from .support.notes import affecting, texts
from .tools.accesses import pictures as access_pictures
from .tools.lifetimes import pictures as lifetime_pictures
from .tools.lifetimes.tables import LifetimeTables
from .views import figures, geometry, pictures
from .views.comparisons import (
    Lowerings,
    by_name,
    caveats_of,
    entries_in,
    entries_of,
    lacks_registers,
    lowerings_of,
    spread,
)
from .views.geometry import Entry, Scale
from .views.scene import scene
from .views.state import View

__all__ = [
    "banks",
    "call_graph",
    "compare",
    "designs",
    "diff",
    "frames",
    "lifetimes",
    "occupancy",
    "sweep",
    "use_graph",
]

Kernels = str | Iterable[str] | None


def _lowering(subject: object) -> Lowering:
    if not isinstance(subject, Program | Lowering):
        raise Error(f"a plot takes a program or a lowering, not a {type(subject).__name__}")
    return subject.lower() if isinstance(subject, Program) else subject


def _view(subject: object, launch: Mapping[str, Any]) -> View:
    return View.of(_lowering(subject), Launch.of(launch))


def _axes(ax: Axes | None, height: float) -> Axes:
    return ax or plt.subplots(figsize=(figures.WIDTH, height), layout="constrained")[1]


def _listed(kernels: Kernels) -> list[str]:
    if kernels is None:
        return []
    return [kernels] if isinstance(kernels, str) else list(kernels)


def _shown(view: View, kernels: Kernels, most: int) -> list[str]:
    named = [view.plan.module.find("kernel", name, view.plan.frames) for name in _listed(kernels)]
    return list(dict.fromkeys(named)) or view.featured(most)


def frames(
    subject: Program | Lowering | Lowerings,
    ax: Axes | None = None,
    *,
    kernels: Kernels = None,
    most: int = 16,
    **launch: Any,
) -> Axes:
    """Each kernel's memory map. Given several lowerings, it draws a kernel's map under each."""
    if isinstance(subject, Mapping | list | tuple):
        return _frames_of_several(by_name(subject), ax, kernels, most, launch)
    view = _view(subject, launch)
    shown = _shown(view, kernels, most)
    caveats = " ".join(caveats_of([view], shown))
    ax = _axes(ax, figures.frames_height(len(shown)) + figures.caption_height(caveats))
    pictures.draw_map(ax, view, shown, caveats=caveats)
    return ax


def _frames_of_several(
    named: Mapping[str, Lowering], ax: Axes | None, kernels: Kernels, most: int, launch: Mapping[str, Any]
) -> Axes:
    views = {name: _view(lowering, launch) for name, lowering in named.items()}
    first = next(iter(views.values()))
    shown = _shown(first, kernels, max(most // len(views), 1))
    bars = []
    for kernel in shown:
        for name, view in views.items():
            for bar in view.bars([kernel] if kernel in view.plan.frames else []):
                bars.append(bar._replace(label=name if len(shown) == 1 else f"{bar.label}: {name}"))
    heading = first.plan.module.listing(shown) + pictures.left_out(first, shown)
    caption = " ".join([first.conditions(shown), *caveats_of(views.values(), shown)])
    ax = _axes(ax, figures.frames_height(len(bars)) + figures.caption_height(caption))
    figures.frames(ax, bars, Scale.of(bars), heading, caption)
    return ax


def occupancy(
    subject: Program | Lowering, ax: Axes | None = None, *, kernels: Kernels = None, most: int = 12, **launch: Any
) -> Axes:
    """Each kernel on its staircase of waves against bytes."""
    view = _view(subject, launch)
    if not view.occupancies:
        occupancies(view.plan, view.launch)  # refuses an unknown GPU
    shown = _shown(view, kernels, most)
    caveats = " ".join(caveats_of([view], shown))
    ax = _axes(ax, pictures.stairs_height(view, shown) + figures.caption_height(caveats))
    pictures.draw_stairs(ax, view, shown, caveats)
    return ax


def _graph(subject: Program | Lowering, ax: Axes | None, focus: str | None, calls: bool, uses: bool) -> Axes:
    module = subject.module if isinstance(subject, Program) else _lowering(subject).model.module
    module.need_ir("a graph")
    focus = focus and module.find("function or variable", focus, [*module.functions, *module.variables])
    try:
        ranking = View.unconfirmed(_lowering(subject), Launch()).ranking
    except Error:  # a program that LLVM refuses still has graphs
        ranking = list(module.kernels)
    laid_out = scene(module, focus, ranking, calls, uses).lit(focus)
    ax = ax or plt.figure(figsize=figures.graph_size(laid_out)).add_axes((0, 0, 1, 1))
    figures.graph(ax, laid_out)
    return ax


def call_graph(
    subject: Program | Lowering, ax: Axes | None = None, *, focus: str | None = None, variables: bool = False
) -> Axes:
    """The calls that lead to LDS. `focus` lights up the paths through a kernel, function or variable."""
    return _graph(subject, ax, focus, calls=True, uses=variables)


def use_graph(subject: Program | Lowering, ax: Axes | None = None, *, focus: str | None = None) -> Axes:
    """Which function names which variable."""
    return _graph(subject, ax, focus, calls=False, uses=True)


def compare(
    subject: Program | Lowering | pd.DataFrame | Diff | Lowerings,
    ax: Axes | None = None,
    *,
    kernels: Kernels = None,
    most: int = 10,
    **choices: Any,
) -> Axes:
    """Each kernel's memory map, bytes and waves under several lowerings.

    It takes lowerings, a program with the arguments of `Program.compare`, or that method's table, which has the totals
    only. `kernels` are names or labels; by default those that differ most are shown.
    """
    if isinstance(subject, Diff):
        return diff(subject, ax, most=most)
    if isinstance(subject, pd.DataFrame):
        columns = list(dict.fromkeys(subject["lowering"].dropna()))
        entries = entries_in(subject)
        caveats = subject.attrs.get("notes", [])
    elif isinstance(subject, Program | Lowering):
        launch = choices.pop("launch", None) or {}
        named = lowerings_of(subject if isinstance(subject, Program) else subject.program, choices)
        columns = list(named)
        entries, caveats = entries_of(named, launch)
    else:
        named = {**by_name(subject)}
        columns = list(named)
        entries, caveats = entries_of(named, choices)

    broken = {column for row in entries.values() for column, entry in row.items() if entry.is_broken}
    for row in entries.values():
        row.update({column: row[column]._replace(breaks_others=True) for column in broken.intersection(row)})
    if wanted := set(_listed(kernels)):
        if unknown := wanted.difference(*entries):
            raise Error(f"not all of {sorted(wanted)} are kernels of these lowerings: {sorted(unknown)}")
        entries = {names: row for names, row in entries.items() if wanted.intersection(names)}
    rows = [(label, [row.get(column) for column in columns]) for (_, label), row in entries.items()]
    if len(rows) > most:
        rows.sort(key=lambda row: -spread(row[1]))
    return _grid(ax, rows, columns, most, "refused", caveats)


def diff(subject: Diff, ax: Axes | None = None, *, most: int = 10) -> Axes:
    """The kernels that changed, before and after."""
    if not isinstance(subject, Diff):
        raise Error("plot.diff takes what ldsviz.diff gives")
    rows = []
    changes = records(subject.kernels)
    for row, label in zip(changes, geometry.change_labels(changes), strict=True):
        entries: list[Entry | None] = []
        for side in ("old", "new"):
            size = row[f"{side}_bytes"]
            is_bound = lacks_registers(row[f"{side}_assumed"])
            entries.append(None if size is None else Entry(size, row[f"{side}_waves"], size, is_upper_bound=is_bound))
        if row["status"] != Status.SAME:
            rows.append((label, entries))
    caveats = texts(affecting(subject.caveats, subject.changed.index))
    return _grid(ax, rows, ["old", "new"], most, "none", caveats)


def _grid(
    ax: Axes | None,
    rows: list[tuple[str, list[Entry | None]]],
    columns: list[str],
    most: int,
    absent: str,
    caveats: Sequence[str],
) -> Axes:
    shown = rows[:most]
    sentences = ["LDS bytes and waves per SIMD (w). Each row has its own scale."]
    is_rounding = any(entry and entry.rounded != entry.size for _, entries in shown for entry in entries)
    sentences.append(geometry.CONTEST if is_rounding else "Bold is the smallest.")
    if any(entry and entry.waves and entry.is_upper_bound for _, entries in shown for entry in entries):
        sentences.append("≤ means at most: registers are not known.")
    if len(rows) > most:
        sentences.append(f"{count(len(rows) - most, 'more kernel')} not shown.")
    caption = " ".join([*(sentences if rows else ["No kernel differs."]), *caveats])
    ax = _axes(ax, figures.grid_height(len(shown), len(columns)) + figures.caption_height(caption))
    figures.grid(ax, shown, columns, caption, absent)
    return ax


def designs(subject: Result | pd.DataFrame, ax: Axes | None = None) -> Axes:
    """How many kernels each design helps and harms, with the worst of each.

    It takes `ldsviz.standings`, or the survey or comparison that those are made from.
    """
    standings = subject if isinstance(subject, Result) else standings_of(subject)
    if "against" not in standings.table:
        raise Error("plot.designs takes what ldsviz.standings gives")
    tallies = []
    for row in standings.table.to_dict("records"):
        refused = f", {count(row['refused'], 'file')} refused" if row["refused"] else ""
        sizes = row["smaller"], row["larger"], row["best_bytes"], row["worst_bytes"]
        waves = row["more_waves"], row["fewer_waves"], row["best_waves"], row["worst_waves"]
        tallies.append(geometry.Tally(f"{row['lowering']}{refused}: bytes", *sizes))
        tallies.append(geometry.Tally(f"{row['lowering']}: waves", *waves))
    ax = _axes(ax, 1.2 + 0.5 * max(len(tallies), 1))
    figures.tallies(ax, tallies, standings.headline)
    return ax


def banks(
    subject: Program | Lowering | Table,
    ax: Axes | None = None,
    *,
    kernel: str | None = None,
    line: int | None = None,
    variable: str | None = None,
    access: int | None = None,
    **launch: Any,
) -> Axes:
    """Lanes against banks, for the worst access, or the worst of a `kernel`, `line` or `variable`.

    `subject` is a program, a lowering or the table of `Lowering.banks`, in which `access` is the number of a row.
    """
    if isinstance(subject, Table) and "ways" in subject:
        return access_pictures.plot(subject.result, ax, kernel, line, variable, access)
    return access_pictures.plot(_lowering(subject).banks(kernel, **launch).result, ax, None, line, variable, access)


def lifetimes(
    subject: Program | Lowering | LifetimeTables, ax: Axes | None = None, *, kernel: str | None = None
) -> Axes:
    """A bar for each variable over the phases. It takes the result of `Program.lifetimes`, or a program or lowering.

    Without `kernel`, the kernel with the most LDS is drawn.
    """
    if not isinstance(subject, LifetimeTables):
        lowering = _lowering(subject)
        frames = lowering.plan.frames
        largest = max(frames, key=lambda name: frames[name].size, default="")
        subject = lowering.program.lifetimes(kernel or largest)
    return lifetime_pictures.plot(subject.analysis, ax)
