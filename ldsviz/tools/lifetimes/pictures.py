"""A bar for each variable over a kernel's phases, as HTML and as a plot."""

from itertools import groupby
from typing import TYPE_CHECKING

from markupsafe import Markup

from ...explain import formats, theme
from ...explain.axes import axes_for, set_title
from ...explain.formats import tag
from ...explain.theme import SMALL_TEXT
from ...support.errors import count
from ...support.labels import clip, printable
from .lifetimes import Lifetime, Lifetimes, Phase

if TYPE_CHECKING:
    from matplotlib.axes import Axes


MOST_BARS = 24
LONGEST_LABEL = 32
MOST_PHASE_LABELS = 12


def _lines_of(span: Phase | Lifetime) -> str:
    if span.first_line is None:
        return ""
    if span.first_line == span.last_line:
        return f"line {span.first_line}"
    return f"lines {span.first_line}–{span.last_line}"


def _bar_label(life: Lifetime) -> str:
    size = f"{life.size} B" if life.size else "dynamic"
    return f"{clip(printable(life.label), LONGEST_LABEL)} ({size})"


def _largest(result: Lifetimes) -> list[Lifetime]:
    """The variables that get a bar, in the order of their first access."""
    chosen = sorted(result.variables, key=lambda life: -life.size)[:MOST_BARS]
    return [life for life in result.variables if life in chosen]


def panel(result: Lifetimes) -> Markup:
    parts = [tag("p", tag("b", result.headline()))]
    if result.variables:
        rows = [_bar_row(result, life) for life in _largest(result)]
        if len(result.phases) <= MOST_PHASE_LABELS:
            numbered = enumerate(result.phases, 1)
            names = [_segment(1, "", f"phase {number}", tag("br"), _lines_of(phase)) for number, phase in numbered]
            rows.insert(0, _row("", names))
        key = "Each barrier ends a phase. A bar is solid where its variable is accessed, and pale where it only lives."
        parts += [*rows, tag("p", key, style=SMALL_TEXT)]
    return tag("div", *parts, formats.paragraphs(result.notes()), cls=formats.NO_MATH)


def _bar_row(result: Lifetimes, life: Lifetime) -> Markup:
    colour = theme.colour(result.module, life.variable)
    fills = dict.fromkeys(life.live, colour + "55") | dict.fromkeys(life.accessed, colour)
    runs = groupby(fills.get(phase, "#88888818") for phase in range(len(result.phases)))
    segments = [_segment(len(list(run)), f"height:16px;background:{fill}") for fill, run in runs]
    return _row(" ".join([_bar_label(life), _lines_of(life)]), segments)


def _row(label: str, segments: list[Markup]) -> Markup:
    name = tag("div", label, style="flex:0 0 36%;overflow-wrap:anywhere")
    return tag(
        "div", name, *segments, style="display:flex;align-items:center;margin:2px 0;max-width:900px;font-size:12px"
    )


def _segment(phases: int, style: str, *content: object) -> Markup:
    return tag("div", *content, style=f"flex:{phases} 0 0;min-width:0;text-align:center;{SMALL_TEXT};{style}")


def plot(result: Lifetimes, ax: "Axes | None") -> "Axes":
    shown = _largest(result)
    ax = axes_for(ax, 1.7 + 0.36 * max(len(shown), 1))
    for row, life in enumerate(shown):
        colour = theme.colour(result.module, life.variable)
        for phases, alpha in [(sorted(set(life.live) - set(life.accessed)), 0.3), (life.accessed, 1.0)]:
            ax.broken_barh([(phase + 0.5, 1) for phase in phases], (row - 0.3, 0.6), facecolor=colour, alpha=alpha)
    for number, phase in enumerate(result.phases[:-1], 1):
        ax.axvline(number + 0.5, color=theme.GREY, linewidth=0.8, linestyle=":" if phase.divergent else "-")
    numbers = range(1, len(result.phases) + 1, -(-len(result.phases) // MOST_PHASE_LABELS))
    spans = [_lines_of(result.phases[number - 1]).replace(" ", "\n") for number in numbers]
    if len(numbers) <= MOST_PHASE_LABELS // 2:
        spans = [span.replace("\n", " ") for span in spans]
    ax.set_xticks(numbers, [f"{number}\n{span}" for number, span in zip(numbers, spans, strict=True)], fontsize=8)
    ax.set_yticks(range(len(shown)), [_bar_label(life) for life in shown], fontsize=9, parse_math=False)
    ax.set(xlim=(0.5, len(result.phases) + 0.5), ylim=(max(len(shown), 1) - 0.5, -0.5))
    key = "phase, between barriers. Solid: accessed; pale: only live"
    if len(shown) < len(result.variables):
        key += f". {count(len(result.variables) - len(shown), 'smaller variable')} not shown"
    ax.set_xlabel(key, fontsize=9)
    set_title(ax, result.headline())
    return ax
