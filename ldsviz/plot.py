"""Plots. Each takes `ax=` and returns the Axes. A program stands for its default lowering.

With many kernels a plot shows the `most` worst and says how many it left out. `**launch` takes the arguments of
`Lowering.occupancy`.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes

from .analysis.waves import featured, known_occupancies, occupancies
from .errors import Error, count
from .lowered import Lowering
from .program import Program
from .results import Diff
from .views import figures
from .views.scene import scene

__all__ = ["call_graph", "compare", "diff", "frames", "occupancy", "use_graph"]


def _lowering(subject: Program | Lowering) -> Lowering:
    if not isinstance(subject, Program | Lowering):
        raise Error(f"a plot takes a program or a lowering, not a {type(subject).__name__}")
    return subject.lower() if isinstance(subject, Program) else subject


def _axes(ax: Axes | None, height: float) -> Axes:
    return ax or plt.subplots(figsize=(figures.WIDTH, height), layout="constrained")[1]


def _named(lowering: Lowering, kernels: str | Iterable[str] | None) -> list[str]:
    names = [kernels] if isinstance(kernels, str) else kernels or ()
    return [lowering.module.find("kernel", name, lowering.plan.frames) for name in names]


def frames(
    subject: Program | Lowering,
    ax: Axes | None = None,
    *,
    kernels: str | Iterable[str] | None = None,
    most: int = 16,
    **launch: Any,
) -> Axes:
    """Each kernel's memory map. A small triangle points at a variable too thin to see."""
    lowering = _lowering(subject)
    found = known_occupancies(lowering.plan, lowering.setting(**launch))[0]
    shown = _named(lowering, kernels) or featured(lowering.plan, found, most)
    ax = _axes(ax, figures.frames_height(len(shown)))
    figures.frames(ax, lowering.plan, found, shown)
    return ax


def occupancy(
    subject: Program | Lowering,
    ax: Axes | None = None,
    *,
    kernels: str | Iterable[str] | None = None,
    most: int = 12,
    **launch: Any,
) -> Axes:
    """Each kernel on its staircase of waves against bytes."""
    lowering = _lowering(subject)
    found = occupancies(lowering.plan, lowering.setting(**launch))
    shown = _named(lowering, kernels) or featured(lowering.plan, found, most)
    ax = _axes(ax, max(3.6, 1.2 + 0.22 * len(shown)))
    figures.occupancy(ax, lowering.plan, found, shown)
    return ax


def _graph(subject: Program | Lowering, ax: Axes | None, focus: str | None, calls: bool, uses: bool) -> Axes:
    module = subject.module if isinstance(subject, Program) else _lowering(subject).plan.module
    module.need_ir("a graph")
    focus = focus and module.find("function or variable", focus, [*module.functions, *module.variables])
    try:
        lowering = _lowering(subject)
        plan = lowering.plan
        ranking = featured(plan, known_occupancies(plan, lowering.setting())[0], max(len(plan.frames) - 1, 1))
    except Error:  # a program that LLVM refuses still has graphs
        ranking = []
    laid_out = scene(module, focus, list(dict.fromkeys([*ranking, *module.kernels])), calls, uses)
    ax = ax or plt.figure(figsize=figures.graph_size(laid_out)).add_axes((0, 0, 1, 1))
    figures.graph(ax, module, laid_out, focus)
    return ax


def call_graph(
    subject: Program | Lowering, ax: Axes | None = None, *, focus: str | None = None, variables: bool = False
) -> Axes:
    """The calls that lead to LDS. `focus` lights up the paths through a kernel, function or variable."""
    return _graph(subject, ax, focus, True, variables)


def use_graph(subject: Program | Lowering, ax: Axes | None = None, *, focus: str | None = None) -> Axes:
    """Which function names which variable."""
    return _graph(subject, ax, focus, False, True)


def compare(
    subject: Program | Lowering | pd.DataFrame | Diff | Mapping[str, Lowering] | Iterable[Lowering],
    ax: Axes | None = None,
    *,
    kernels: Iterable[str] | None = None,
    most: int = 10,
    **choices: Any,
) -> Axes:
    """Bytes and waves for each kernel under several lowerings.

    It takes lowerings, a table from `Program.compare`, or a program with that method's arguments. `kernels`
    are names or labels; by default those that differ most are shown.
    """
    if isinstance(subject, Diff):
        return diff(subject, ax, most=most)
    if isinstance(subject, Program | Lowering):
        subject = Program(subject.module, "").compare(costs=False, **choices)
    if isinstance(subject, pd.DataFrame):
        columns = list(dict.fromkeys(subject["lowering"]))
        rows = subject.dropna(subset=["lds_bytes"])[
            ["lowering", "kernel", "label", "lds_bytes", "waves_per_simd"]
        ].values.tolist()
    else:
        named = subject if isinstance(subject, Mapping) else _name(list(subject))
        columns = list(named)
        rows = [
            (name, kernel, lowering.module.label(kernel), o.lds_bytes, o.waves_per_simd)
            for name, lowering in named.items()
            for kernel, o in occupancies(lowering.plan, lowering.setting(**choices)).items()
        ]
    cells: dict[str, dict[str, tuple[int, int]]] = {}
    wanted = None if kernels is None else {kernels} if isinstance(kernels, str) else set(kernels)
    for column, kernel, label, size, waves in rows:
        if wanted is None or wanted & {kernel, label}:
            cells.setdefault(label, {})[column] = size, waves
    if wanted and len(cells) < len(wanted):
        raise Error(f"not all of {sorted(wanted)} are kernels of these lowerings")
    labels = list(cells)
    if len(labels) > most:
        labels.sort(key=lambda label: min(cells[label].values())[0] - max(cells[label].values())[0])
    return _grid(ax, [(label, [cells[label].get(column) for column in columns]) for label in labels], columns, most)


def _name(lowerings: list[Lowering]) -> dict[str, Lowering]:
    """Name each by the words in which its description differs from the others'."""
    words = [lowering.plan.describe().split(", ") for lowering in lowerings]
    names = [", ".join(word for word in own if not all(word in other for other in words)) for own in words]
    distinct = len(set(names)) == len(names)
    return {
        (name or "default") if distinct else f"{index + 1}. {name}": lowerings[index]
        for index, name in enumerate(names)
    }


def diff(subject: Diff, ax: Axes | None = None, *, most: int = 10) -> Axes:
    """The kernels that changed, before and after."""
    rows = [
        (
            row.label,
            [
                None if pd.isna(size) else (size, waves)
                for size, waves in [(row.old_bytes, row.old_waves), (row.new_bytes, row.new_waves)]
            ],
        )
        for row in subject.changed.itertuples()
    ]
    return _grid(ax, rows, ["old", "new"], most)


def _grid(ax: Axes | None, rows: list[tuple[str, list[Any]]], columns: list[str], most: int) -> Axes:
    ax = _axes(ax, 0.9 + (0.62 if len(columns) > 7 else 0.48) * max(min(len(rows), most), 1))
    caption = "LDS bytes and waves per SIMD (w). Each row has its own scale; blue is its least."
    caption += f" {count(len(rows) - most, 'more kernel')} not shown." if len(rows) > most else ""
    figures.grid(
        ax,
        [label for label, _ in rows[:most]],
        columns,
        [cells for _, cells in rows[:most]],
        caption if rows else "No kernel differs.",
    )
    return ax
