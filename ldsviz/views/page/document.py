"""What both pages are made of: rows that open, sheets that the controls switch between, and the script that does it."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from markupsafe import Markup

from ...explain.formats import NOTHING, lines, tag
from ..panels.words import style_sheet

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
Sheet = dict[str, Any]  # what is on show for one choice and step
Stored = list[int]  # some HTML, as the numbers of its lines


class Document:
    """Most of a page looks the same under most choices, so each line of HTML is kept once, and sent as its number."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self.kernels: list[dict[str, Any]] = []

    def store(self, *parts: Markup) -> Stored:
        numbers = self._numbers
        return [numbers.setdefault(line, len(numbers)) for line in "\n".join(parts).split("\n") if line]

    def add_kernel(
        self, names: Sequence[str], words: str, found: Markup = NOTHING, tail: Markup = NOTHING, prints: bool = False
    ) -> None:
        """An address may give any of `names`, and gets the first. `found` ends its row and `tail` its detail.

        A kernel that `prints` is open on paper.
        """
        parts = {"found": self.store(found), "tail": self.store(tail)}
        self.kernels.append({"names": list(names), "words": words, "prints": prints, **parts})

    def sheet(
        self,
        head: Markup,
        rows: Sequence[tuple[int, Stored, Stored]] = (),
        style: str = "",
        columns: Markup = NOTHING,
        foot: Markup = NOTHING,
    ) -> Sheet:
        """Each row has the number of its kernel, its cells and its detail."""
        parts = {"head": self.store(head), "columns": self.store(columns), "foot": self.store(foot)}
        return {"rows": rows, "style": style, **parts}

    def html(
        self,
        title: str,
        sheets: Mapping[str, Mapping[str, list[Sheet]]],
        start: Mapping[str, str],
        top: Markup = NOTHING,
        controls: Sequence[Markup] = (),
    ) -> str:
        """`sheets` go by strategy, order and step."""
        data = {
            "start": {**start, "find": "", "step": "", "open": "", "notes": ""},
            "strategies": list(sheets),
            "orders": list(sheets[start["strategy"]]),
            "sheets": [list(by_order.values()) for by_order in sheets.values()],
            "kernels": self.kernels,
            "lines": list(self._numbers),
        }
        find = tag("label", "Find ", tag("input", id="find", type="search", placeholder="kernel name"))
        head = [
            tag("meta", charset="utf-8"),
            tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
            tag("meta", name="color-scheme", content="light dark"),
            tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
            tag("title", title),
            style_sheet("page/page.css"),
        ]
        body = [
            tag("h1", title),
            top,
            tag("form", *controls, find, tag("button", "Open all", id="all", type="button"), autocomplete="off"),
            tag("noscript", "This page needs JavaScript to show its kernels."),
            tag("p", id="unknown", cls="lv-note", hidden=""),
            tag("div", id="head"),
            tag("p", id="count", role="status"),
            tag("div", tag("div", id="columns"), tag("div", id="kernels"), id="map", cls="lv-map"),
            tag("div", id="foot"),
            tag("script", _as_script(data), type="application/json", id="data"),
            tag("script", Markup(Path(__file__).with_name("page.js").read_text(encoding="utf-8"))),
        ]
        html = tag("html", tag("head", lines(head)), tag("body", lines(body), cls="lv lv-page"), lang="en")
        return f"<!doctype html>\n{html}\n"


def _as_script(data: object) -> Markup:
    """JSON that cannot end its element."""
    return Markup(json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"))
