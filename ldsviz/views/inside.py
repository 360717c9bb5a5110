"""Bank conflicts, lifetimes and sweeps as tables, as HTML and as plots. Matplotlib loads only for a plot."""

from itertools import groupby
from typing import TYPE_CHECKING, Any

import pandas as pd
from markupsafe import Markup

from ..analysis import lifetimes as lives
from ..analysis.lifetimes import Lifetime, Lifetimes, Phase, Verdict
from ..explain import formats, theme
from ..explain.axes import axes_for, set_title
from ..explain.formats import tag
from ..explain.tables import table
from ..explain.theme import SMALL_TEXT
from ..support.errors import Error, count, listing
from ..support.labels import clip, printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from ..lowered import Lowering

MOST_BARS = 24
LONGEST_LABEL = 32
MOST_PHASE_LABELS = 12
MOST_SWEPT_KERNELS = 6


def lifetime_tables(result: Lifetimes) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The variables, their pairs and the phases, which are counted from 1."""
    module = result.module
    parted = [pair[:2] for pair in result.pairs if pair.verdict is Verdict.PARTED]
    rows = []
    for life in result.variables:
        partners = [name for pair in parted if life.variable in pair for name in pair if name != life.variable]
        span = (life.live[0] + 1, life.live[-1] + 1) if life.live else (None, None)
        lines = life.first_line, life.last_line
        shares = ", ".join(map(module.label, partners))
        rows.append((result.kernel, life.variable, life.label, life.size or None, *span, *lines, shares, life.escapes))
    numbers = ["size", "first_phase", "last_phase", "first_line", "last_line"]
    variables = table(rows, ["kernel", "variable", "label", *numbers, "can_share_with", "escapes"], optional=numbers)
    pairs = table(
        (
            (*map(module.label, pair[:2]), pair.verdict is Verdict.PARTED, pair.verdict, pair.reason)
            for pair in result.pairs
        ),
        ["first", "second", "can_share", "verdict", "reason"],
    )
    numbered = ((number, *phase) for number, phase in enumerate(result.phases, 1))
    return variables, pairs, table(numbered, ["phase", *Phase._fields], "phase", ["first_line", "last_line"])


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


def lifetimes_html(lowering: "Lowering", kernel: str) -> Markup:
    module = lowering.module
    return lifetimes_panel(lives.lifetimes(module, module.find("kernel", kernel, module.kernels)))


def lifetimes_panel(result: Lifetimes) -> Markup:
    parts = [tag("p", tag("b", result.headline()))]
    if result.variables:
        rows = [_bar_row(result, life) for life in _largest(result)]
        if len(result.phases) <= MOST_PHASE_LABELS:
            numbered = enumerate(result.phases, 1)
            names = [_segment(1, "", f"phase {number}", tag("br"), _lines_of(phase)) for number, phase in numbered]
            rows.insert(0, _row("", names))
        key = "Barriers part the phases. A bar is solid where its variable is accessed, and pale where it only lives."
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


def _lowering(subject: Any, plot: str) -> Any:
    if not hasattr(subject, "module"):
        raise Error(f"this plot takes a program, a lowering or the result of {plot}, not a {type(subject).__name__}")
    return subject if hasattr(subject, "plan") else subject.lower()


def lifetimes(subject: Any, ax: "Axes | None" = None, *, kernel: str | None = None) -> "Axes":
    """A bar for each variable over the phases. It takes the result of `Program.lifetimes`, or a program or lowering.

    Without `kernel`, that with the most LDS is drawn.
    """
    result = getattr(subject, "analysis", None)
    if not isinstance(result, Lifetimes):
        lowering = _lowering(subject, "lifetimes")
        frames = lowering.plan.frames
        largest = max(frames, key=lambda name: frames[name].size, default="")
        result = lowering.program.lifetimes(kernel or largest).analysis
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


def sweep(subject: Any, ax: "Axes | None" = None, *, kernel: str | None = None) -> "Axes":
    """A bar of LDS bytes for each row of the table of `ldsviz.sweep`, with its waves and worst conflict."""
    rows = getattr(subject, "table", subject)
    if not isinstance(rows, pd.DataFrame) or "worst_ways" not in rows:
        raise Error(f"this plot takes the table of ldsviz.sweep, not a {type(subject).__name__}")
    macros = list(rows.columns[: rows.columns.get_loc("kernel")])
    failed = rows["error"] != ""
    largest = rows.groupby("label")["total_bytes"].max().nlargest(MOST_SWEPT_KERNELS).index
    wanted = (rows["label"] == kernel) | (rows["kernel"] == kernel) if kernel else rows["label"].isin(largest)
    if kernel and not wanted.any():
        raise Error(f"no kernel called {kernel!r}; the sweep has {listing(rows['label'].dropna().unique())}")
    several = rows[wanted]["label"].nunique() > 1
    shown = rows[wanted | failed].sort_values("label", kind="stable") if several else rows[wanted | failed]
    records = shown.head(2 * MOST_BARS).to_dict("records")
    ax = axes_for(ax, 1.3 + 0.32 * max(len(records), 1))
    names = []
    for position, row in enumerate(records):
        values = ", ".join(f"{macro}={row[macro]}" for macro in macros)
        names.append(
            f"{clip(printable(row['label']), LONGEST_LABEL)}: {values}" if several and not row["error"] else values
        )
        size = row["total_bytes"] or 0
        ax.barh(position, size, 0.65, color=theme.PALETTE[0] if row["fits"] else theme.ALERT)
        ax.annotate(_outcome(row), (size, position), (4, 0), textcoords="offset points", va="center", fontsize=9)
    ax.set_yticks(range(len(names)), names, fontsize=9, parse_math=False)
    widest = max((row["total_bytes"] or 1 for row in records), default=1)
    ax.set(xlim=(0, 1.75 * widest), ylim=(max(len(names), 1) - 0.5, -0.5), xlabel="LDS bytes")
    ax.spines[["top", "right"]].set_visible(False)
    left_out = 0 if kernel else len(rows) - len(records)
    more = f"; {count(left_out, 'more row')} not shown" if left_out else ""
    set_title(ax, f"Bytes, waves per SIMD and worst bank conflict{more}")
    return ax


def _outcome(row: dict[str, Any]) -> str:
    if row["error"]:
        return "does not compile"
    waves = count(row["waves_per_simd"], "wave") if row["fits"] else "does not fit"
    ways = {None: "conflicts unknown", 1: "no conflict"}.get(row["worst_ways"], f"{row['worst_ways']}-way conflict")
    return f"{row['total_bytes']} B, {waves}, {ways}" if row["total_bytes"] else f"0 B, {waves}"
