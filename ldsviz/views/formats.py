"""Tables as text, HTML, Markdown and CSV. In each, a name from a user's file stays plain text."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice
from typing import Any

import pandas as pd

from ..labels import printable

NO_MATH = 'class="mathjax_ignore tex2jax_ignore"'  # or Jupyter would typeset a name with dollar signs


def _cell(value: Any) -> str:
    if value is None or value is pd.NA or value != value:
        return "–"
    return ("yes" if value else "no") if pd.api.types.is_bool(value) else printable(str(value))


def _cells(table: pd.DataFrame) -> tuple[list[list[str]], list[bool]]:
    """The heading and the rows as strings, and which columns hold numbers."""
    heading = [str(column).replace("_", " ") for column in table.columns]
    rows = [[_cell(value) for value in row] for row in table.itertuples(index=False)]
    return [heading, *rows], [pd.api.types.is_integer_dtype(table[column]) for column in table.columns]


def text(table: pd.DataFrame, prose: Sequence[str] = ()) -> str:
    """Aligned columns. Those in `prose` go under their row instead."""
    rows, numeric = _cells(table.drop(columns=list(prose)))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    remarks = [[], *_cells(table[list(prose)])[0][1:]] if prose else [[]] * len(rows)
    lines = []
    for row, below in zip(rows, remarks, strict=True):
        lines.append(
            "  ".join(c.rjust(w) if n else c.ljust(w) for c, w, n in zip(row, widths, numeric, strict=True)).rstrip()
        )
        lines += [textwrap.indent(remark, " " * 8) for remark in below if remark not in ("", "–")]
    return "\n".join(lines)


def html(table: pd.DataFrame, most: int = 40) -> str:
    rows, numeric = _cells(table.head(most))
    lines = []
    for index, row in enumerate(rows):
        tag = "td" if index else "th"
        styles = ("text-align:right" if number else "text-align:left;white-space:pre-wrap" for number in numeric)
        lines.append(
            "".join(f'<{tag} style="{style}">{escape(cell)}</{tag}>' for cell, style in zip(row, styles, strict=True))
        )
    more = paragraphs([f"{len(table) - most} more rows are not shown."]) if len(table) > most else ""
    body = "".join(f"<tr>{line}</tr>" for line in lines[1:])
    return f"<table><thead><tr>{lines[0]}</tr></thead><tbody>{body}</tbody></table>{more}"


def paragraphs(sentences: Iterable[str]) -> str:
    return "".join(f"<p>{escape(sentence)}</p>" for sentence in sentences)


def markdown_text(words: str) -> str:
    return re.sub(
        r"[\\`*_\[\]<>|$~&#@!]", lambda match: f"&#{ord(match[0])};" if match[0] in "<>&|@" else "\\" + match[0], words
    )


def markdown(table: pd.DataFrame) -> str:
    rows, numeric = _cells(table)
    lines = [[markdown_text(cell) for cell in row] for row in rows]
    lines.insert(1, ["--:" if number else "---" for number in numeric])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def csv(table: pd.DataFrame) -> str:
    """A spreadsheet would run a cell that starts like a formula, so such a cell gets a leading apostrophe."""
    flat = table.reset_index(drop=table.index.name is None)
    for column in flat.columns:
        if not pd.api.types.is_numeric_dtype(flat[column]):
            flat[column] = flat[column].map(
                lambda v: "'" + v if isinstance(v, str) and v.startswith(tuple("=+-@\t\r")) else v
            )
    return str(flat.to_csv(index=False, lineterminator="\n"))


def diff_html(lines: Iterable[str], most: int) -> str:
    """Inline styles only, as Jupyter strips the rest from a notebook that is not trusted."""
    shades = {"+": "rgba(0,114,178,0.18)", "-": "rgba(213,94,0,0.18)"}
    head = list(islice(lines, most + 1))
    if not head:
        return paragraphs(["The IR does not change in this step."])
    shown = head[:most] + ["… the diff goes on"] if len(head) > most else head[:-1]
    rows = []
    for line in shown:
        style = f"font-family:monospace;background-color:{shades.get(line[0], 'transparent')}"
        rows.append(f'<div style="{style}">{escape(line[:320])}{"…" * (len(line) > 320)}</div>')
    return f'<pre style="font-size:11px;line-height:1.35;white-space:pre-wrap;margin:6px 0">{"".join(rows)}</pre>'
