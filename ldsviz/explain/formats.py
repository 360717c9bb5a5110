"""Tables as text, HTML, Markdown and CSV. In each, a name from a user's file stays plain text."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any

import pandas as pd
from markupsafe import Markup, escape

from ..support.labels import printable

NO_MATH = "mathjax_ignore tex2jax_ignore"  # classes, or Jupyter would typeset a name with dollar signs
NOTHING = Markup()
_VOID = ("br", "img", "input", "meta")
_MISSING = "–"
_FORMULA_STARTS = tuple("=+-@")
_LONGEST_RUN = 24  # removed or added lines in a row
_LONGEST_LINE = 320
_SHADES = {"+": "rgba(0,114,178,0.18)", "-": "rgba(213,94,0,0.18)"}


def tag(element: str, /, *children: object, **attributes: object) -> Markup:
    """An element. Whatever is not already `Markup` is escaped, and an attribute that is None is left out."""
    opening = element
    for key, value in attributes.items():
        if value is not None:
            opening += f' {_attribute(key)}="{escape(value)}"'
    if element in _VOID:
        return Markup(f"<{opening}>")
    return Markup(f"<{opening}>{''.join(_escaped(children))}</{element}>")


def _escaped(parts: Iterable[object]) -> list[Markup]:
    return [part if isinstance(part, Markup) else escape(part) for part in parts]  # `escape` would copy each


@cache
def _attribute(keyword: str) -> str:
    return "class" if keyword == "cls" else keyword.replace("_", "-")


def lines(parts: Iterable[object]) -> Markup:
    """Each part on a line of its own. The review page stores each distinct line once."""
    return Markup("\n" + "\n".join(_escaped(parts)) + "\n")


def paragraphs(sentences: Iterable[str]) -> Markup:
    return NOTHING.join(tag("p", sentence) for sentence in sentences)


def _cell(value: Any, is_prose: bool = False) -> str:
    if value is None or value is pd.NA or value != value:
        return _MISSING
    if pd.api.types.is_bool(value):
        return "yes" if value else "no"
    if is_prose:
        return "\n".join(map(printable, str(value).split("\n")))
    return printable(str(value))


def _rows(table: pd.DataFrame, is_prose: bool = False) -> list[list[str]]:
    return [[_cell(value, is_prose) for value in row] for row in table.itertuples(index=False)]


def _heading(table: pd.DataFrame) -> list[str]:
    return [printable(str(column)).replace("_", " ") for column in table.columns]


def _numeric(table: pd.DataFrame) -> list[bool]:
    return [pd.api.types.is_integer_dtype(table[column]) for column in table.columns]


def text(table: pd.DataFrame, prose: Sequence[str] = ()) -> str:
    """Aligned columns. Those in `prose` go under their row instead."""
    aligned = table.drop(columns=list(prose))
    heading = _heading(aligned)
    rows = _rows(aligned)
    widths = [max(map(len, column)) for column in zip(heading, *rows, strict=True)]
    pads = [str.rjust if is_number else str.ljust for is_number in _numeric(aligned)]

    def line(cells: list[str]) -> str:
        return "  ".join(pad(cell, width) for pad, cell, width in zip(pads, cells, widths, strict=True)).rstrip()

    remarks = _rows(table[list(prose)], is_prose=True) if prose else [[] for _ in rows]
    written = [line(heading)]
    for row, below in zip(rows, remarks, strict=True):
        written.append(line(row))
        written += [textwrap.indent(remark, " " * 8) for remark in below if remark not in ("", _MISSING)]
    return "\n".join(written)


def html(table: pd.DataFrame, most: int | None = 40) -> Markup:
    """Inline styles only, as Jupyter strips the rest from a notebook that is not trusted."""
    shown = table if most is None else table.head(most)
    styles = ["text-align:right" if number else "text-align:left;white-space:pre-wrap" for number in _numeric(table)]

    def row(element: str, cells: list[str]) -> Markup:
        return tag("tr", *(tag(element, cell, style=style) for cell, style in zip(cells, styles, strict=True)))

    head = tag("thead", row("th", _heading(table)))
    body = tag("tbody", *(row("td", cells) for cells in _rows(shown, is_prose=True)))
    left_out = len(table) - len(shown)
    return tag("table", head, body) + (tag("p", f"{left_out} more rows are not shown.") if left_out else NOTHING)


def markdown_text(words: str) -> str:
    def spelled(match: re.Match[str]) -> str:
        return f"&#{ord(match[0])};" if match[0] in "<>&|@" else "\\" + match[0]

    return re.sub(r"[\\`*_\[\]<>|$~&#@!]", spelled, words)


def markdown(table: pd.DataFrame) -> str:
    rows = [[markdown_text(cell) for cell in row] for row in [_heading(table), *_rows(table)]]
    rows.insert(1, ["--:" if is_number else "---" for is_number in _numeric(table)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def csv(table: pd.DataFrame) -> str:
    flat = table.reset_index(drop=table.index.name is None)
    for column in flat.columns:
        if not pd.api.types.is_numeric_dtype(flat[column]):
            flat[column] = flat[column].map(_inert)
    return str(flat.to_csv(index=False, lineterminator="\n"))


def _inert(value: object) -> object:
    """A spreadsheet would run a cell that starts like a formula, so such a cell gets a leading apostrophe."""
    if not isinstance(value, str):
        return value
    return ("'" if value.startswith(_FORMULA_STARTS) else "") + printable(value)


def diff_html(changes: Iterable[str], most: int) -> Markup:
    """About `most` lines of a diff, with inline styles."""
    rows = []
    for line in _excerpt(changes, most):
        clipped = line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "…"
        style = f"font-family:monospace;white-space:pre-wrap;background-color:{_SHADES.get(line[0], 'transparent')}"
        rows.append(tag("div", clipped, style=style))
    if not rows:
        return tag("p", "The IR does not change in this step.")
    return tag("pre", lines(rows), style="font-size:11px;line-height:1.35;white-space:normal;overflow-wrap:anywhere")


def _excerpt(changes: Iterable[str], most: int) -> Iterator[str]:
    """It ends with a hunk, or in a very long one at an unchanged line: never between a removal and its replacement."""
    shown = 0
    hunk_has_ended = False
    for sign, group in groupby(changes, key=lambda line: line[0]):
        if sign == "…":
            hunk_has_ended = True
            continue
        is_enough = shown >= most if hunk_has_ended else sign == " " and shown >= 3 * most
        if is_enough:
            yield "… the diff goes on"
            return
        if hunk_has_ended:
            yield "…"
        hunk_has_ended = False
        run = list(group)
        yield from run[:_LONGEST_RUN]
        if len(run) > _LONGEST_RUN:
            yield f"{sign} … and {len(run) - _LONGEST_RUN} more such lines"
        shown += min(len(run), _LONGEST_RUN)
