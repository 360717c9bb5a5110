"""The matplotlib painter. Users' names are never parsed as mathematics."""

import io
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch, Patch, PathPatch, Polygon
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import ScaledTranslation

from ..explain import theme
from ..explain.accounting import Block, Use
from ..model import Module
from ..support.labels import clip
from . import geometry
from .geometry import Bar, Entry, Scale, Tally
from .scene import Edge, EdgeKind, Node, NodeKind, Scene

WIDTH = 9.0  # inches
_CHARACTER = 4.9  # points, at the 8 of a label
_HATCHES = {Use.UNREACHED: "////", Use.PADDING: "xxxx", Use.PROMOTED: "||"}
_SOLID = (Use.NEEDED, Use.OVERHEAD, Use.TOTAL)
_BACKING = {"facecolor": "white", "edgecolor": "none", "pad": 1}
_CROWD = 200  # so many blocks are too thin for edges or a pattern, which take long to draw
_FAINT = "#555555"
Box = tuple[float, float, float, float]  # left, top, width and height


def text(ax: Axes, x: float, y: float, words: str, **style: Any) -> None:
    ax.text(x, y, words, parse_math=False, **{"fontsize": 9, "va": "center", **style})


def title(ax: Axes, words: str) -> None:
    ax.set_title(wrapped(ax, words, 10), loc="left", fontsize=10, parse_math=False)


def png(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=100, facecolor="white", metadata={"Software": None})
    return buffer.getvalue()


def _points_across(ax: Axes) -> float:
    """The width of the axes with their labels, before any layout."""
    return float(ax.figure.bbox.width / ax.figure.dpi * 72 * min(ax.get_position().width / 0.775, 1))


def wrapped(ax: Axes, words: str, fontsize: float) -> str:
    characters = max(int(0.86 * _points_across(ax) / (fontsize * 0.54)), 30)
    return "\n".join(textwrap.fill(line, characters) for line in words.split("\n"))


def _legend_below(ax: Axes, handles: Sequence[Artist], points: float, columns: int) -> None:
    """At a fixed distance under the axes, however tall they are."""
    lowered = ax.transAxes + ScaledTranslation(0, -points / 72, ax.figure.dpi_scale_trans)
    legend = ax.legend(
        handles,
        [str(handle.get_label()) for handle in handles],
        ncols=columns,
        frameon=False,
        fontsize=8,
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=lowered,
        borderaxespad=0,
        columnspacing=1.2,
    )
    for entry in legend.get_texts():
        entry.set_parse_math(False)


# Memory maps


def _style(use: Use, fills: Sequence[str]) -> dict[str, Any]:
    if use is Use.DYNAMIC:
        return {"facecolor": ["none"], "edgecolor": [theme.GREY], "linestyle": "--"}
    if use in (Use.UNREACHED, Use.PADDING):
        washes = [fill + "33" for fill in fills]
        return {"facecolor": washes, "edgecolor": fills, "hatch": _HATCHES[use], "linewidth": 0.5}
    return {"facecolor": fills, "edgecolor": ["white"], "hatch": _HATCHES.get(use), "linewidth": 0.6}


def _sample(use: Use, fill: str, label: str) -> Patch:
    style = _style(use, [fill])
    return Patch(label=label, **style | {key: style[key][0] for key in ("facecolor", "edgecolor")})


def _blocks(ax: Axes, placed: Iterable[tuple[Module, Block, Box]]) -> None:
    """One collection for each use, labelled with it, however many blocks there are."""
    corners = defaultdict(list)
    fills = defaultdict(list)
    for module, block, (left, top, width, height) in placed:
        right = left + width
        corners[block.use].append([(left, top), (right, top), (right, top + height), (left, top + height)])
        fills[block.use].append(theme.fill(module, block))
    for use, shapes in corners.items():
        style = _style(use, fills[use])
        if len(shapes) > _CROWD:
            style.update(linewidth=0, hatch=None)
        ax.add_collection(PolyCollection(shapes, label=str(use), **style), autolim=False)


def caption_height(words: str) -> float:
    """The inches that a caption takes beyond its first line."""
    return 0.14 * (len(words) // 125)


def frames_height(bars: int) -> float:
    return 1.5 + 0.5 * max(bars, 1)


def frames(ax: Axes, bars: Sequence[Bar], scale: Scale, heading: str, conditions: str = "") -> None:
    """A name that does not fit in its block goes under the bar, and a triangle points at a block too thin to see."""
    labels = [clip(bar.label, 40) for bar in bars]
    remarks = _remarks(bars)
    widest_remark = max((len(line) for remark in remarks for line in remark.split("\n")), default=0)
    room = _points_across(ax) - 5.4 * (max(map(len, labels), default=0) + widest_remark) - 30
    per_byte = max(room, 60) / scale.span
    placed = []
    for y, bar in enumerate(bars):
        placed += [(bar.module, block, (block.offset, y - 0.3, block.size, 0.48)) for block in bar.blocks]
        _name_blocks(ax, bar, y, per_byte, scale.span)
        shade = theme.ALERT if bar.is_bad else theme.BLACK
        text(ax, 1.01, y - 0.06, remarks[y], color=shade, fontsize=8.5, transform=ax.get_yaxis_transform())
    _blocks(ax, placed)

    keys: list[Artist] = [_sample(use, theme.plain_fill(use), theme.USE_NAMES[use]) for use in geometry.uses_in(bars)]
    if scale.limit:
        keys.append(ax.axvline(scale.limit, color=theme.ALERT, linestyle="--", linewidth=1, label=scale.limit_text))
    ax.set(xlim=(0, scale.span), ylim=(max(len(bars), 1) - 0.4, -0.55))
    ax.set_yticks([y - 0.06 for y in range(len(bars))], labels, fontsize=9, parse_math=False)
    ax.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 4, 8, 10]))
    ax.tick_params(axis="x", labelsize=8)
    ax.spines[["top", "right"]].set_visible(False)
    caption = wrapped(ax, f"LDS address (bytes). {conditions}", 8)
    ax.set_xlabel(caption, fontsize=8, parse_math=False)
    title(ax, heading)
    if keys:
        _legend_below(ax, keys, 31 + 10 * caption.count("\n"), 7 if _points_across(ax) > 500 else 3)


def _remarks(bars: Sequence[Bar]) -> list[str]:
    """The figures beside each bar. The workgroup is among them where the kernels differ in it."""
    workgroups = [bar.workgroup_text for bar in bars]
    remarks = []
    for bar, workgroup in zip(bars, workgroups, strict=True):
        first = ", ".join(filter(None, [bar.size_text, f"{bar.waves_text} {bar.range_text}".strip()]))
        second = [bar.dynamic_text, workgroup if len(set(workgroups)) > 1 else "", geometry.doubts_text(bar.caveats)]
        remarks.append("\n".join(filter(None, [first, ", ".join(filter(None, second))])))
    return remarks


def _name_blocks(ax: Axes, bar: Bar, y: float, per_byte: float, span: int) -> None:
    named, rest = geometry.to_name(bar.blocks)
    below = []
    for block in named:
        fill = theme.fill(bar.module, block)
        middle = block.offset + block.size / 2
        if block.size * per_byte >= len(block.label) * _CHARACTER + 3:
            is_solid = block.use in _SOLID
            style = {"color": theme.ink(fill)} if is_solid else {"color": theme.BLACK, "bbox": _BACKING}
            text(ax, middle, y - 0.05, block.label, ha="center", fontsize=8, in_layout=False, **style)
            continue
        below.append(block)
        if block.size * per_byte < 3:
            ax.plot(middle, y - 0.38, "v", color=fill, markersize=4, clip_on=False, in_layout=False)

    names = [geometry.name_and_size(block) for block in below]
    room = span * per_byte + 60  # the margin under the figures is free too
    widths = [len(name) * _CHARACTER * 0.9 + 16 for name in names]
    shrink = max(min(1, room / (sum(widths) + len(rest) * _CHARACTER + 1)), 0.8)
    x = 3.0
    for index, (block, name) in enumerate(zip(below, names, strict=True)):
        if x + widths[index] * shrink > room:
            rest = "and more"
            break
        at = ax.transData + ScaledTranslation(x / 72, 0, ax.figure.dpi_scale_trans)
        text(ax, 0, y + 0.37, "■", color=theme.fill(bar.module, block), fontsize=7, transform=at, in_layout=False)
        at = ax.transData + ScaledTranslation((x + 8) / 72, 0, ax.figure.dpi_scale_trans)
        text(ax, 0, y + 0.38, name, fontsize=7.2 * shrink, transform=at, in_layout=False)
        x += widths[index] * shrink
    if rest:
        at = ax.transData + ScaledTranslation(x / 72, 0, ax.figure.dpi_scale_trans)
        text(ax, 0, y + 0.38, rest, fontsize=7.2 * shrink, color=_FAINT, transform=at, in_layout=False)


# Graphs


def graph_size(scene: Scene) -> tuple[float, float]:
    shrink = min(1, (WIDTH * 72 - 20) / scene.width)
    return WIDTH, scene.height * shrink / 72 + 0.55


def graph(ax: Axes, scene: Scene) -> None:
    box = ax.get_position().transformed(ax.figure.transSubfigure)
    width = box.width / ax.figure.dpi * 72
    height = box.height / ax.figure.dpi * 72
    scale = min(1, width / (scene.width + 8), height / (scene.height + 28))
    for edge in scene.edges:
        _edge(ax, edge, scale)
    for node in scene.nodes:
        _node(ax, node, scale)
    key = "Dark: kernel. Outline: function."
    if any(node.kind is NodeKind.VARIABLE for node in scene.nodes):
        key += " Colour: LDS variable."
    caption = f"{key} {scene.caption}" if scene.nodes else "Nothing to draw."
    text(ax, 0, scene.height + 15 / scale, caption, fontsize=8, color=_FAINT)
    ax.set(xlim=(-4, width / scale - 4), ylim=(height / scale - 4, -4))
    ax.set_axis_off()


def _edge(ax: Axes, edge: Edge, scale: float) -> None:
    shade = edge.colour or "#444444"
    alpha = 1 if edge.is_lit else 0.2
    path = Path(edge.curve, [Path.MOVETO] + [Path.CURVE4] * (len(edge.curve) - 1))
    dashes = "--" if edge.kind is EdgeKind.FAR else "-"
    ax.add_patch(PathPatch(path, fill=False, edgecolor=shade, linestyle=dashes, linewidth=1.3 * scale, alpha=alpha))
    ax.add_patch(Polygon(edge.head, facecolor=shade, alpha=alpha))


def _node(ax: Axes, node: Node, scale: float) -> None:
    x, y = node.centre
    is_variable = node.kind is NodeKind.VARIABLE
    is_kernel = node.kind is NodeKind.KERNEL
    fill = node.colour or ("#333333" if is_kernel else "white")
    box = FancyBboxPatch(
        (x - node.width / 2, y - node.height / 2),
        node.width,
        node.height,
        "square,pad=0" if is_variable else "round,pad=0,rounding_size=8",
        facecolor=fill,
        edgecolor=node.colour or "#333333",
        linestyle="--" if node.kind in (NodeKind.INDIRECT, NodeKind.EXTERNAL) else "-",
        alpha=1 if node.is_lit else 0.25,
    )
    ax.add_patch(box)
    shade = "white" if is_kernel else theme.ink(fill)
    style = {"ha": "center", "color": shade if node.is_lit else theme.GREY}
    text(ax, x, y - 6 if is_variable else y, node.label, fontsize=10.5 * scale, **style)
    if is_variable:
        text(ax, x, y + 8, node.subtitle, fontsize=8.5 * scale, **style)


# Comparisons


def grid_height(rows: int, columns: int) -> float:
    return 1.6 + (0.66 if columns > 7 else 0.54) * max(rows, 1)


def grid(
    ax: Axes, rows: Sequence[tuple[str, Sequence[Entry | None]]], columns: Sequence[str], caption: str, absent: str
) -> None:
    """A row for each kernel and a column for each lowering, with a small memory map wherever the layout is known."""
    placed = []
    for y, (_, entries) in enumerate(rows):
        per_byte = 0.88 / max([1, *(entry.size for entry in entries if entry)])
        for x, (entry, wins) in enumerate(zip(entries, geometry.winners(entries), strict=True)):
            left = x + 0.04
            if entry is None:
                text(ax, left, y, absent, color=theme.GREY, fontsize=8)
                continue
            words = _entry_text(entry, "\n" if len(columns) > 7 else " · ")
            style = {"weight": "bold" if wins else None, "color": theme.BLACK if entry.can_run else theme.ALERT}
            text(ax, left, y + 0.02, words, fontsize=7.5, va="bottom", **style)
            if entry.bar:
                for block in entry.bar.blocks:
                    box = left + block.offset * per_byte, y + 0.06, block.size * per_byte, 0.32
                    placed.append((entry.bar.module, block, box))
            else:
                shade = theme.ALERT if not entry.can_run else theme.GOOD if wins else theme.plain_fill(Use.TOTAL)
                ax.barh(y + 0.22, entry.size * per_byte, 0.32, left, color=shade)
    _blocks(ax, placed)

    ax.set(xlim=(0, max(len(columns), 1)), ylim=(max(len(rows), 1) - 0.5, -0.6))
    ax.set_yticks(range(len(rows)), [clip(label, 36) for label, _ in rows], fontsize=9, parse_math=False)
    heads = [clip(column.replace(", ", "\n"), 60) for column in columns]
    ax.set_xticks([x + 0.04 for x in range(len(columns))], heads, ha="left", fontsize=9, parse_math=False)
    ax.tick_params(length=0, labeltop=True, labelbottom=False)
    ax.spines[:].set_visible(False)
    caption = wrapped(ax, caption, 8)
    ax.set_xlabel(caption, fontsize=8, loc="left", parse_math=False, ma="left")
    if placed:
        _legend_below(ax, _keys(placed), 16 + 10 * caption.count("\n"), 4 if len(placed) > 60 else 6)


def _entry_text(entry: Entry, gap: str) -> str:
    if entry.is_broken:
        return f"{entry.size} B{gap}broken"
    if entry.waves is None:
        return f"{entry.size} B"
    bound = "≤" if entry.is_upper_bound else ""
    return f"{entry.size} B{gap}{bound}{entry.waves}w" if entry.waves else f"{entry.size} B{gap}too big"


def _keys(placed: Sequence[tuple[Module, Block, Box]], most: int = 12) -> list[Patch]:
    """The largest variables by name, then the other uses."""
    variables = {}
    uses = set()
    for module, block, _ in sorted(placed, key=lambda item: -item[1].size):
        if block.use is Use.NEEDED:
            variables[module.label(block.variable)] = theme.fill(module, block)
        else:
            uses.add(block.use)
    keys = [_sample(Use.NEEDED, fill, clip(label, 26)) for label, fill in list(variables.items())[:most]]
    return keys + [_sample(use, theme.plain_fill(use), theme.USE_NAMES[use]) for use in Use if use in uses]


def tallies(ax: Axes, rows: Sequence[Tally], heading: str) -> None:
    """Wins go left and losses right."""
    reach = 1.12 * max([1, *(max(row.wins, row.losses) for row in rows)])
    gap = reach * 0.012
    for y, row in enumerate(rows):
        ax.barh([y - 0.12] * 2, [-row.wins, row.losses], 0.42, color=[theme.GOOD, theme.ALERT])
        text(ax, -row.wins - gap, y - 0.12, str(row.wins), ha="right")
        text(ax, row.losses + gap, y - 0.12, str(row.losses))
        text(ax, -gap, y + 0.28, clip(row.best, 52), ha="right", fontsize=7.5, color=_FAINT)
        text(ax, gap, y + 0.28, clip(row.worst, 52), fontsize=7.5, color=_FAINT)
    ax.axvline(0, color=theme.GREY, linewidth=0.8)
    ax.set(xlim=(-reach, reach), ylim=(max(len(rows), 1) - 0.5, -0.5))
    ax.set_yticks(range(len(rows)), [clip(row.label, 44) for row in rows], fontsize=9, parse_math=False)
    ax.set_xticks([-reach / 2, reach / 2], ["kernels that win, and the best", "kernels that lose, and the worst"])
    ax.tick_params(length=0, labelsize=9)
    ax.spines[:].set_visible(False)
    title(ax, heading)
