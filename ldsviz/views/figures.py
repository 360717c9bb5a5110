"""Matplotlib drawings of frames, graphs and occupancy. Users' names are never parsed as mathematics."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyBboxPatch, Patch, PathPatch, Polygon, Rectangle
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator

from ..analysis.accounting import Block, Ledger, Use
from ..analysis.waves import conditions
from ..errors import count
from ..lowering.plan import Plan
from ..model import Module
from ..occupancy import Occupancy, staircase
from . import theme
from .scene import Scene, arrowhead, subtitle

WIDTH = 9.0  # inches
_HATCH = {"unreached": "////", "padding": "xxxx", "promoted": "||"}


def text(ax: Axes, x: float, y: float, words: str, **style: Any) -> None:
    ax.text(x, y, words, parse_math=False, **{"fontsize": 9, "va": "center", **style})


def title(ax: Axes, words: str) -> None:
    ax.set_title(words, loc="left", fontsize=10, parse_math=False)


def png(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=100, facecolor="white", metadata={"Software": None})
    return buffer.getvalue()


def frames_height(kernels: int) -> float:
    return 1.35 + 0.4 * max(kernels, 1)


def _style(module: Module, block: Block) -> dict[str, Any]:
    fill = theme.fill(module, block)
    if block.use == "dynamic":
        return {"facecolor": "none", "edgecolor": theme.GREY, "linestyle": "--"}
    if block.use in ("unreached", "padding"):
        return {"facecolor": fill + "33", "edgecolor": fill, "hatch": _HATCH[block.use], "linewidth": 0.5}
    return {"facecolor": fill, "edgecolor": "white", "hatch": _HATCH.get(block.use), "linewidth": 0.6}


def frames(
    ax: Axes,
    plan: Plan,
    found: Mapping[str, Occupancy],
    kernels: Sequence[str],
    scale: int = 0,
    heading: str | None = None,
) -> None:
    """One bar for each kernel. `found` may be empty, where the GPU is unknown."""
    rows = [theme.condense(Ledger(plan).blocks(k, found[k].run.dynamic if found else 0)) for k in kernels]
    ends = [row[-1].offset + row[-1].size if row else 0 for row in rows]
    limit = min((found[k].run.gpu.limit for k in kernels if found), default=0)
    span = max([scale, 1, *ends])
    span = max(span, limit) if span > limit * 0.6 else span
    labels = [theme.clip(plan.module.label(kernel), 40) for kernel in kernels]
    room = (
        ax.figure.bbox.width / ax.figure.dpi * 72 * ax.get_position().width / 0.775
        - 5.5 * max(map(len, labels), default=0)
        - 50
    )
    points = room / (span * 1.25)  # for one byte, near enough to decide which labels fit
    for y, (kernel, row, end) in enumerate(zip(kernels, rows, ends, strict=True)):
        for block in row:
            ax.add_patch(Rectangle((block.offset, y - 0.32), block.size, 0.64, **_style(plan.module, block)))
            middle, fits = block.offset + block.size / 2, int(block.size * points / 5.4)
            if block.use != "padding" and fits >= min(len(block.label), 7):
                solid = block.use in ("needed", "overhead", "total")
                backing = None if solid else {"facecolor": "white", "edgecolor": "none", "pad": 1}
                shade = theme.ink(theme.fill(plan.module, block)) if solid else "#111111"
                text(ax, middle, y, theme.clip(block.label, fits), ha="center", fontsize=8, color=shade, bbox=backing)
            elif block.use != "padding" and block.size * points < 3:  # too thin to see, so point at it
                ax.plot(middle, y - 0.42, "v", color=theme.fill(plan.module, block), markersize=4, clip_on=False)
        note, fits = (
            f" {plan.frames[kernel].size}"
            + (f" + {end - plan.frames[kernel].size}" if end > plan.frames[kernel].size else "")
            + " B",
            True,
        )
        if found and heading is None:
            fits = found[kernel].fits
            note += f", {count(found[kernel].waves_per_simd, 'wave')}" if fits else ", too big"
        backing = {"facecolor": "white", "edgecolor": "none", "pad": 0.5}
        text(ax, end + span * 0.006, y, note, color="#111111" if fits else theme.ALERT, bbox=backing)
    if limit:
        ax.axvline(limit, color=theme.ALERT, linestyle="--", linewidth=1, zorder=1.5)
        words, side = (f" limit {limit} B", "left") if limit < span * 0.3 else (f"limit {limit} B ", "right")
        words += "→" if limit > span * 1.25 else ""
        text(ax, min(limit, span * 1.25), -0.72, words, ha=side, color=theme.ALERT, fontsize=8)
    ax.set(xlim=(0, span * 1.25), ylim=(max(len(kernels), 1) - 0.5, -0.95), xlabel="LDS address (bytes)")
    ax.set_yticks(range(len(kernels)), labels, fontsize=9, parse_math=False)
    ax.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 4, 8, 10]))
    ax.spines[["top", "right"]].set_visible(False)
    left_out = len(plan.frames) - len(kernels)
    title(
        ax,
        (plan.describe() if heading is None else heading)
        + (f" ({count(left_out, 'more kernel')} not shown)" if left_out else ""),
    )
    kinds = {block.use for row in rows for block in row}
    samples = [
        Patch(label=name, **_style(plan.module, Block(Use(kind), 0, 0, "", "")))
        for kind, name in theme.KINDS.items()
        if kind in kinds
    ]
    if len(samples) > 1:
        drop = -0.5 / (0.4 * len(kernels) + 0.2)
        ax.legend(
            handles=samples,
            ncols=6,
            frameon=False,
            fontsize=8,
            loc="upper right",
            bbox_to_anchor=(1, drop),
            borderpad=0,
            borderaxespad=0,
        )
    if found and heading is None:
        ax.set_xlabel(f"LDS address (bytes). Waves per SIMD on {conditions(found[k] for k in kernels)}", fontsize=8)


def graph_size(scene: Scene) -> tuple[float, float]:
    shrink = min(1, (WIDTH * 72 - 20) / scene.width)
    return WIDTH, scene.height * shrink / 72 + 0.55


def graph(
    ax: Axes,
    module: Module,
    scene: Scene,
    focus: str | None = None,
    homes: Mapping[str, str] | None = None,
    fade_calls: bool = False,
) -> None:
    box = ax.get_position().transformed(ax.figure.transSubfigure)
    room = box.width / ax.figure.dpi * 72, box.height / ax.figure.dpi * 72
    scale = min(1, room[0] / (scene.width + 8), room[1] / (scene.height + 28))
    lit = scene.lit(focus)
    for edge in scene.edges:
        on = edge.source in lit and edge.target in lit and not (fade_calls and edge.kind != "use")
        shade = theme.colour(module, edge.target) if edge.kind == "use" else "#444444"
        path = Path(edge.curve, [Path.MOVETO] + [Path.CURVE4] * (len(edge.curve) - 1))
        dashes, alpha = "--" if edge.kind == "far" else "-", 1 if on else 0.2
        ax.add_patch(PathPatch(path, fill=False, edgecolor=shade, linestyle=dashes, linewidth=1.3 * scale, alpha=alpha))
        ax.add_patch(Polygon(arrowhead(edge), facecolor=shade, alpha=alpha))
    for node in scene.nodes:
        alpha, variable = 1 if node.name in lit else 0.25, node.kind == "variable"
        fill = theme.colour(module, node.name) if variable else "#333333" if node.kind == "kernel" else "white"
        shape = "square,pad=0" if variable else "round,pad=0,rounding_size=8"
        outline: dict[str, Any] = {
            "edgecolor": fill if variable else "#333333",
            "linestyle": "--" if node.kind in ("indirect", "external") else "-",
        }
        corner = node.x - node.width / 2, node.y - node.height / 2
        ax.add_patch(FancyBboxPatch(corner, node.width, node.height, shape, facecolor=fill, alpha=alpha, **outline))
        shade = "white" if node.kind == "kernel" else theme.ink(fill)
        style = {"ha": "center", "color": shade, "alpha": 1 if shade != "#111111" else max(alpha, 0.4)}
        text(ax, node.x, node.y - 6 * variable, node.label, fontsize=10.5 * scale, **style)
        if variable:
            text(
                ax,
                node.x,
                node.y + 8,
                subtitle(module, node.name, (homes or {}).get(node.name)),
                fontsize=8.5 * scale,
                **style,
            )
    key = "Dark: kernel. Outline: function." + " Colour: LDS variable." * any(n.kind == "variable" for n in scene.nodes)
    text(
        ax,
        0,
        scene.height + 15 / scale,
        f"{key} {scene.caption}" if scene.nodes else "Nothing to draw.",
        fontsize=8,
        color="#555555",
    )
    ax.set(xlim=(-4, room[0] / scale - 4), ylim=(room[1] / scale - 4, -4))
    ax.set_axis_off()


def occupancy(ax: Axes, plan: Plan, found: Mapping[str, Occupancy], kernels: Sequence[str]) -> None:
    """The staircase of each launch shape, with the kernels on it as numbered points."""
    stairs: dict[tuple[tuple[int, int], ...], tuple[str, str]] = {}
    for run in (found[kernel].run for kernel in kernels):
        label = f"workgroups of {run.workgroup_size}" + (f", {run.vgprs} VGPRs" if run.vgprs else "")
        stairs.setdefault(staircase(run), (theme.PALETTE[(5, 1, 2, 3, 0, 7, 8)[len(stairs) % 7]], label))
    totals = {kernel: found[kernel].lds_bytes + found[kernel].run.dynamic for kernel in kernels}
    limit = max((steps[-1][0] for steps in stairs), default=1)
    span, handles = max([limit, *totals.values()]) * 1.06, []
    for steps, (shade, label) in stairs.items():
        xs, ys = [0, *(most for most, _ in steps), span], [steps[0][1], *(waves for _, waves in steps), 0]
        handles += ax.step(xs, ys, where="pre", color=shade, linewidth=1.4, label=label)
    ax.axvline(limit, color=theme.ALERT, linestyle="--", linewidth=1)
    ax.text(
        limit, 0.99, "limit ", transform=ax.get_xaxis_transform(), ha="right", va="top", color=theme.ALERT, fontsize=8
    )
    clusters: list[tuple[int, int, list[int]]] = []
    for number, kernel in enumerate(kernels, 1):
        x, y = totals[kernel], found[kernel].waves_per_simd
        shade = stairs[staircase(found[kernel].run)][0] if found[kernel].fits else theme.ALERT
        ax.plot(x, y, "o", color=shade, markeredgecolor="white", markersize=7, clip_on=False, zorder=3)
        near = next((c for c in clusters if c[1] == y and abs(c[0] - x) < span * 0.035), None)
        near[2].append(number) if near else clusters.append((x, y, [number]))
        label = f"{number}  {theme.clip(plan.module.label(kernel), 34)}: {x} B"
        handles.append(Line2D([], [], linestyle="none", marker="o", color=shade, markersize=5, label=label))
    for x, y, numbers in clusters:
        run_on = len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1
        tag = f"{numbers[0]}–{numbers[-1]}" if run_on else ",".join(map(str, numbers))
        ax.annotate(tag, (x, y), (4, 5), textcoords="offset points", fontsize=8)
    for entry in (
        ax.legend(handles=handles, fontsize=8, frameon=False, loc="upper left", bbox_to_anchor=(1, 1)).get_texts()
        if handles
        else ()
    ):
        entry.set_parse_math(False)
    top = max((steps[0][1] for steps in stairs), default=1)
    ax.set(xlim=(0, span), ylim=(0, top * 1.12), xlabel="LDS per workgroup (bytes)", ylabel="waves per SIMD")
    ax.yaxis.set_major_locator(MaxNLocator(integer=True))
    ax.spines[["top", "right"]].set_visible(False)
    left_out = len(found) - len(kernels)
    title(
        ax,
        conditions(found[k] for k in kernels) + (f"\n{count(left_out, 'more kernel')} not shown" if left_out else ""),
    )


def grid(
    ax: Axes,
    rows: Sequence[str],
    columns: Sequence[str],
    cells: Sequence[Sequence[tuple[int, int] | None]],
    heading: str,
) -> None:
    """Small bars of (bytes, waves), a row for each kernel and a column for each lowering. None is a refusal."""
    for y, line in enumerate(cells):
        sizes = [cell[0] for cell in line if cell]
        for x, cell in enumerate(line):
            if cell is None:
                text(ax, x + 0.04, y, "none", color=theme.GREY, fontsize=8)
                continue
            size, waves = cell
            shade = theme.ALERT if not waves else theme.PALETTE[0 if size == min(sizes) else 1]
            ax.add_patch(
                Rectangle(
                    (x + 0.04, y + 0.12),
                    0.88 * size / max(*sizes, 1),
                    0.22,
                    facecolor=shade,
                    hatch=None if waves else "////",
                    edgecolor="white",
                    linewidth=0,
                )
            )
            gap = "\n" if len(columns) > 7 else " · "
            text(
                ax,
                x + 0.04,
                y + 0.08,
                f"{size} B{gap}{f'{waves}w' if waves else 'too big'}",
                fontsize=7.5,
                va="bottom",
                weight="bold" if size == min(sizes) < max(sizes) else None,
            )
    ax.set(xlim=(0, max(len(columns), 1)), ylim=(max(len(rows), 1) - 0.5, -0.6))
    ax.set_yticks(range(len(rows)), [theme.clip(row, 36) for row in rows], fontsize=9, parse_math=False)
    ax.set_xticks(
        [x + 0.04 for x in range(len(columns))],
        [column.replace(", ", "\n") for column in columns],
        ha="left",
        fontsize=9,
        parse_math=False,
    )
    ax.tick_params(length=0, labeltop=True, labelbottom=False)
    ax.spines[:].set_visible(False)
    ax.set_xlabel(heading, fontsize=8, loc="left", parse_math=False)
