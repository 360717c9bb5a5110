"""The staircase of waves against bytes, painted by matplotlib."""

from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from ..explain import theme
from ..support.labels import clip
from .figures import text, title, wrapped
from .geometry import Bar
from .staircases import Corners, Spot, Stairs

_CHARACTER = 0.0135  # of the axes' width
_LINE = 0.062  # of their height
_MOST_NAMES = 3  # beside one point


def height(kernels: int, curves: int = 1) -> float:
    return max(3.6, 1.3 + 0.2 * (kernels + curves))


def stairs(ax: Axes, shape: Stairs, bars: Sequence[Bar], heading: str, caption: str = "") -> None:
    """`bars` are those of the points, in their order."""
    handles: list[Artist] = []
    for curve in shape.curves:
        handles += _steps(ax, curve.corners, color=curve.colour, linewidth=1.4, label=curve.label)
    _ceilings(ax, shape)
    ax.axvline(shape.limit, color=theme.ALERT, linestyle="--", linewidth=1)
    limit_style = {"ha": "left", "va": "top", "color": theme.ALERT, "fontsize": 8, "rotation": 90}
    text(ax, shape.limit + shape.span * 0.006, 0.99, "limit", transform=ax.get_xaxis_transform(), **limit_style)
    for spot, bar in zip(shape.spots, bars, strict=True):
        style: dict[str, Any] = {"marker": "o", "linestyle": "none", "color": spot.colour}
        ax.plot(spot.total, spot.waves, markeredgecolor="white", markersize=7, clip_on=False, zorder=3, **style)
        label = f"{clip(bar.label, 30)}: {bar.size_text}, {bar.waves_text} {bar.range_text}"
        handles.append(Line2D([], [], markersize=5, label=label.strip(), **style))
    _name_points(ax, shape, [bar.label for bar in bars])
    if handles:
        labels = [str(handle.get_label()) for handle in handles]
        legend = ax.legend(handles, labels, fontsize=8, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
        for entry in legend.get_texts():
            entry.set_parse_math(False)
    ax.set(xlim=(0, shape.span), ylim=(0, shape.top * 1.2), ylabel="waves per SIMD")
    ax.set_xlabel("LDS per workgroup (bytes)")
    if caption:
        below: dict[str, Any] = {"xycoords": "axes fraction", "textcoords": "offset points", "va": "top"}
        ax.annotate(wrapped(ax, caption, 8), (0, 0), (0, -36), fontsize=8, parse_math=False, **below)
    ax.yaxis.set_major_locator(MaxNLocator(integer=True))
    ax.spines[["top", "right"]].set_visible(False)
    title(ax, heading)


def _steps(ax: Axes, corners: Corners, **style: Any) -> list[Line2D]:
    sizes, waves = zip(*corners, strict=True)
    return ax.step(sizes, waves, where="pre", **style)


def _ceilings(ax: Axes, shape: Stairs) -> None:
    """A line at the waves that registers allow. Over a curve that is alone, faintly the stairs of LDS alone."""
    ceilings = {curve.ceiling.waves: (curve.ceiling, curve.colour) for curve in shape.curves[::-1] if curve.ceiling}
    for ceiling, colour in ceilings.values():
        ax.plot([0, shape.limit], [ceiling.waves] * 2, color=colour, linestyle="--", linewidth=0.7, zorder=1)
        text(ax, shape.limit, ceiling.waves, f"{ceiling.label} ", ha="right", va="bottom", fontsize=7.5)
        if len(shape.curves) == 1:
            _steps(ax, ceiling.corners_without, color=colour, linestyle=":", linewidth=1)


def _name_points(ax: Axes, shape: Stairs, labels: Sequence[str]) -> None:
    """Each name goes above and to the right of its point, or as near there as the other names leave room."""
    taken = [(0.77, 1.0, curve.ceiling.waves / (shape.top * 1.2) + 0.01) for curve in shape.curves if curve.ceiling]
    for spot, names in _crowds(shape, labels):
        more = len(names) - _MOST_NAMES
        words = ", ".join(clip(name, 22) for name in names[:_MOST_NAMES]) + (f" and {more} more" if more > 0 else "")
        width = len(words) * _CHARACTER
        x, y = spot.total / shape.span, spot.waves / (shape.top * 1.2)
        left = max(min(x + 0.012, 1 - width), 0.01)
        bottoms = [y + 0.015 + _LINE * lines for lines in (0, 1, -1.5, 2, -2.5, 3)]
        free = (
            bottom
            for bottom in bottoms
            if bottom > 0
            and not any(a < left + width and left < b and abs(bottom - c) < _LINE * 0.9 for a, b, c in taken)
        )
        bottom = next(free, bottoms[0])
        taken.append((left, left + width, bottom))
        leader = {"arrowstyle": "-", "linewidth": 0.5, "color": theme.GREY, "relpos": (0, 0.5), "shrinkA": 0}
        ax.annotate(
            words,
            (spot.total, spot.waves),
            (left, bottom),
            textcoords="axes fraction",
            va="bottom",
            fontsize=8,
            parse_math=False,
            in_layout=False,
            bbox={"facecolor": "white", "edgecolor": "none", "pad": 0.5, "alpha": 0.75},
            arrowprops=None if bottom == bottoms[0] else leader,
        )


def _crowds(shape: Stairs, labels: Sequence[str]) -> list[tuple[Spot, list[str]]]:
    """The names of the points that are too close to name apart, each group with its leftmost point."""
    crowds: list[tuple[Spot, list[str]]] = []
    for spot, label in sorted(zip(shape.spots, labels, strict=True), key=lambda pair: (pair[0].waves, pair[0].total)):
        if crowds and crowds[-1][0].waves == spot.waves and spot.total - crowds[-1][0].total < shape.span * 0.05:
            crowds[-1][1].append(label)
        else:
            crowds.append((spot, [label]))
    return crowds
