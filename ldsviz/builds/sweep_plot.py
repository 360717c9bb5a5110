"""The plot of a sweep: a bar of bytes for each combination of the macros."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from ..explain import theme
from ..explain.axes import axes_for, set_title
from ..support.errors import Error, count, listing
from ..support.labels import clip, printable

MOST_BARS = 48
MOST_SWEPT_KERNELS = 6
LONGEST_LABEL = 32


def sweep(subject: Any, ax: Axes | None = None, *, kernel: str | None = None) -> Axes:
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
    records = shown.head(MOST_BARS).to_dict("records")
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
    if row["fits"] and "vgprs" in (row.get("assumed") or "").split(", "):
        waves = f"at most {waves}"
    return f"{row['total_bytes']} B, {waves}, {ways}" if row["total_bytes"] else f"0 B, {waves}"
