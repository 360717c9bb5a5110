"""The review pages: one HTML file that holds every strategy and order, or a diff, and needs nothing else."""

import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

import pandas as pd
from markupsafe import Markup

from ..api.lowering import Lowering
from ..builds.changes import Diff
from ..core.launch import Launch
from ..core.layout.policies import ORDERS
from ..core.lowering.plan import Plan
from ..core.lowering.strategies import STRATEGIES
from ..core.occupancy import Occupancy
from ..explain import formats
from ..explain.formats import NOTHING, lines, tag
from ..support.errors import Error
from ..support.labels import demangle, printable
from ..support.progress import tracked
from ..tools.accesses.pictures import panel as banks_panel
from ..tools.lifetimes.pictures import panel as lifetimes_panel
from . import panels
from .geometry import Bar, Scale
from .scene import scene
from .state import View, searchable

MOST_GRAPHS = 50  # the worst kernels get one; each takes a run of Graphviz
MOST_INSIDE = 3  # kernels whose bank conflicts and lifetimes are worked out
LARGE_IR = 2_000_000  # characters; in a larger module, that takes longer than all the rest of the page
SMALL_IR = 300_000  # characters; a larger module is rewritten step by step only under the first choice
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
Sheet = dict[str, Any]  # what is on show for one choice and step


class _Page:
    """Most of a page looks the same under most choices, so each line of HTML is kept once, and sent as its number."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self.kernels: list[dict[str, Any]] = []

    def store(self, *parts: Markup) -> list[int]:
        numbers = self._numbers
        return [numbers.setdefault(line, len(numbers)) for line in "\n".join(parts).split("\n") if line]

    def add_kernel(self, name: str, label: str, words: str, before: Markup = NOTHING, after: Markup = NOTHING) -> None:
        """`before` and `after` go around the tail of its detail, under every choice."""
        parts = {"before": self.store(before), "after": self.store(after)}
        self.kernels.append({"name": name, "label": label, "words": words, **parts})

    def sheet(
        self, head: Markup, rows: Sequence[Any] = (), style: str = "", legend: Markup = NOTHING, foot: Markup = NOTHING
    ) -> Sheet:
        return {
            "head": self.store(head),
            "rows": rows,
            "style": style,
            "legend": self.store(legend),
            "foot": self.store(foot),
        }

    def document(
        self,
        title: str,
        sheets: Mapping[str, Mapping[str, list[Sheet]]],
        start: Mapping[str, str],
        *,
        top: Markup = NOTHING,
        controls: Sequence[Markup] = (),
        sections: Markup = NOTHING,
        heads: Markup = NOTHING,
    ) -> str:
        """`sheets` go by strategy, order and step."""
        data = {
            "start": {"kernel": "", **start, "find": "", "step": "", "open": ""},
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
            tag("style", panels.asset("style.css")),
        ]
        body = [
            tag("h1", title),
            top,
            tag("form", *controls, find, tag("button", "Open all", id="all", type="button"), autocomplete="off"),
            tag("noscript", "This page needs JavaScript to show its kernels."),
            tag("p", id="unknown", cls="lv-note", hidden=""),
            tag("div", id="head"),
            sections,
            tag("p", id="count", role="status"),
            tag("div", tag("div", id="legend"), heads, tag("div", id="kernels"), id="map", cls="lv-map"),
            tag("div", id="foot"),
            tag("script", _as_script(data), type="application/json", id="data"),
            tag("script", panels.asset("review.js")),
        ]
        html = tag("html", tag("head", lines(head)), tag("body", lines(body), cls="lv lv-page"), lang="en")
        return f"<!doctype html>\n{html}\n"


def _as_script(data: object) -> Markup:
    """JSON that cannot end its element."""
    return Markup(json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"))


def _menu(key: str, label: str, names: Iterable[str]) -> Markup:
    return tag("label", f"{label} ", tag("select", *(tag("option", name, value=name) for name in names), id=key))


def _section(title: str, content: Markup) -> Markup:
    return tag("details", tag("summary", title), content, cls="lv-section")


class _Choice(NamedTuple):
    """What the page's two menus select. Both are empty where the file fixes the layout."""

    strategy: str
    order: str

    @classmethod
    def of(cls, plan: Plan) -> "_Choice":
        return cls("", "") if plan.already_lowered else cls(plan.options.strategy.name, plan.options.policy.name)


class _Review(_Page):
    def __init__(self, first: View, has_steps: bool):
        super().__init__()
        self.first = first
        self.has_steps = has_steps
        self.written: dict[_Choice, list[Sheet]] = {}
        self.first_bars = {bar.kernel: bar for bar in first.bars(first.ranking)}
        self.numbers = {kernel: number for number, kernel in enumerate(first.ranking)}
        self._rows: dict[tuple[Bar, str | None, int | None], list[Any]] = {}
        self._stairs: dict[tuple[str, Occupancy | None], list[int]] = {}
        module = first.plan.module
        for rank, (kernel, bar) in enumerate(self.first_bars.items()):
            has_graph = rank < MOST_GRAPHS and not module.binary and not has_steps
            graph = panels.graph(module, scene(module, kernel, [kernel]).lit(kernel)) if has_graph else NOTHING
            before = Markup('<div class="lv-side">') + graph
            after = Markup("</div>") + panels.largest_members(bar) + panels.full_name(module, kernel)
            self.add_kernel(kernel, bar.label, searchable(module)[kernel], before, after)

    def write(self, choice: _Choice) -> None:
        if choice not in self.written:
            start = _Choice.of(self.first.plan)._asdict()
            changes = {key: name for key, name in choice._asdict().items() if name != start[key]}
            self.written[choice] = self._sheets(self.first.switched(**changes) if changes else self.first)

    def _sheets(self, view: View) -> list[Sheet]:
        """One for each step, or the result alone."""
        try:
            is_small = len(view.plan.module.text) < SMALL_IR
            if not (self.has_steps and (is_small or view is self.first)):
                return [self._sheet(view, has_story=False)]
            earlier = range(len(view.lowering.steps) - 1)
            return [self._sheet(view.selecting(step=step), has_story=True) for step in [*earlier, None]]
        except Error as error:
            return [self.sheet(panels.notes([error.cause], bad=True))]

    def _sheet(self, view: View, has_story: bool) -> Sheet:
        plan = view.plan
        bars = view.bars(kernel for kernel in view.ranking if kernel in self.numbers)
        scale = Scale.of(bars, max(view.largest, self.first.largest))
        is_compared = view.selection.step is None and view is not self.first
        guide = "Worst first; open a kernel to see why."
        brackets = f"Bytes in brackets compare with {self.first.plan.describe()}." if is_compared else ""
        words = [
            panels.headline(view),
            panels.story(view.step) if has_story else NOTHING,
            panels.small(view.conditions(view.ranking), view.confirmation, guide, brackets),
            panels.notes(view.warnings),
        ]
        stairs = NOTHING if has_story else panels.stairs(view, view.ranking)
        head = tag("div", tag("div", lines(words)), stairs, cls="lv-side")
        foot = []
        if has_story and not plan.module.binary:
            foot.append(panels.graph(plan.transformed, view.scene()))
            foot += [panels.offset_table(view.lowering.plan, view.step), panels.changes(view, 44)]
        rows = [self._row(view, bar, self.first_bars[bar.kernel].total if is_compared else None) for bar in bars]
        style = panels.map_style(scale, (bar.label for bar in bars))
        return self.sheet(head, rows, style, legend=panels.legend(bars, scale), foot=lines(foot))

    def _row(self, view: View, bar: Bar, versus: int | None) -> list[Any]:
        key = bar, view.plan.frames[bar.kernel].pulled_by, versus
        if key not in self._rows:
            cells = self.store(panels.cells(bar, versus=versus))
            detail = self.store(panels.reasons(view.plan, bar))
            self._rows[key] = [self.numbers[bar.kernel], cells, detail, self._own_stairs(view, bar)]
        return self._rows[key]

    def _own_stairs(self, view: View, bar: Bar) -> list[int]:
        key = bar.kernel, bar.occupancy
        if key not in self._stairs:
            self._stairs[key] = self.store(panels.stairs(view, [bar.kernel], bar.kernel))
        return self._stairs[key]


def page(lowering: Lowering, launch: Launch, steps: bool) -> str:
    """With `steps`, the reader can also walk through each lowering."""
    plan = lowering.plan
    start = _Choice.of(plan)
    strategies = list(dict.fromkeys([*([] if plan.already_lowered else STRATEGIES), start.strategy]))
    orders = list(dict.fromkeys([*([] if plan.already_lowered else ORDERS), start.order]))
    others = [_Choice(*names) for names in product(strategies, orders) if names != start]
    review = _Review(View.of(lowering, launch), steps)
    for choice in tracked("writing the page", [*others, start]):
        review.write(choice)
    sheets = {
        strategy: {order: review.written[_Choice(strategy, order)] for order in orders} for strategy in strategies
    }
    first = review.first

    controls = []
    if not plan.already_lowered:
        controls = [_menu("strategy", "Strategy", strategies), _menu("order", "Sorting policy", orders)]
    if steps and not plan.already_lowered:
        controls.append(tag("label", "Step ", tag("input", id="step", type="range", min=1, max=1)))
    return review.document(
        f"LDS review: {first.name}",
        sheets,
        start._asdict(),
        top=panels.notes([first.what_if], bad=True),
        controls=controls,
        sections=NOTHING if steps else _advice(first) + _insides(first),
        heads=panels.column_heads(),
    )


def _advice(view: View) -> Markup:
    if not view.occupancies:
        return NOTHING
    advice = view.lowering.advise(**view.launch.given())
    return _section(f"Advice ({view.plan.describe()})", tag("div", advice.markup(most_rows=None), cls="lv-scroll"))


def _insides(view: View) -> Markup:
    """Bank conflicts and lifetimes, for the worst kernels that have LDS."""
    module = view.plan.module
    if module.binary or not view.occupancies:
        return NOTHING
    with_lds = [kernel for kernel in view.ranking if view.occupancies[kernel].total_bytes]
    kernels = with_lds[:MOST_INSIDE] if len(module.text) < LARGE_IR else []
    parts = []
    for kernel in kernels:
        parts.append(tag("h2", module.label(kernel)))
        try:
            parts.append(
                tag("div", banks_panel(view.lowering.banks(kernel, **view.launch.given()).result), cls="lv-scroll")
            )
            parts.append(lifetimes_panel(view.program.lifetimes(kernel).analysis))
        except Error as error:
            parts.append(panels.notes([str(error)]))
    if len(with_lds) > len(kernels):
        which = "the other kernels" if kernels else "a kernel of so large a program"
        parts.append(tag("p", f"For {which}, run “ldsviz banks” or “ldsviz lifetimes” with --kernel."))
    return _section("Bank conflicts and lifetimes", lines(parts)) if parts else NOTHING


def diff_page(diff: Diff) -> str:
    """Two builds, losers first. Kernels that are the same come last."""
    page = _Page()
    kernels = diff.kernels.reset_index().astype(object)
    rows = kernels.where(kernels.notna(), None).to_dict("records")
    variables = dict(iter(diff.variables.groupby(["file", "target", "kernel"], dropna=False)))
    labels = [printable(f"{row['file']}: {row['label']}" if row["file"] else row["label"]) for row in rows]
    stored = []
    for number, (row, label) in enumerate(zip(rows, labels, strict=True)):
        words = f"{label} {row['kernel']} {demangle(row['kernel'])} {row['status']} {row['target']}"
        page.add_kernel(row["kernel"], label, words.lower())
        detail = _change_detail(row, variables.get((row["file"], row["target"], row["kernel"])))
        stored.append([number, page.store(_change_cells(row, label)), page.store(detail), []])
    largest = max([1, *(row[column] or 0 for row in rows for column in ("old_bytes", "new_bytes"))])
    head = tag("p", tag("b", diff.headline)) + formats.paragraphs(diff.notes)
    sheet = page.sheet(head, stored, panels.map_style(Scale(largest, 0), labels) + ";--bytes:132px")
    return page.document(
        f"LDS diff: {printable(diff.old.name)} → {printable(diff.new.name)}",
        {"": {"": [sheet]}},
        {"strategy": "", "order": ""},
        heads=panels.column_heads(track="old, then new", last="change"),
    )


def _change_cells(row: Mapping[str, Any], label: str) -> Markup:
    def pair(what: str) -> str:
        old, new = ("–" if row[key] is None else row[key] for key in (f"old_{what}", f"new_{what}"))
        return str(new) if old == new else f"{old} → {new}"

    bars = [panels.total_bar(row[f"{side}_bytes"] or 0, row[f"{side}_dynamic"] or 0, side) for side in ("old", "new")]
    delta = f"({row['delta_bytes']:+})" if row["delta_bytes"] else ""
    unit = "wave" if row["new_waves"] == 1 else "waves"
    alarm = " lv-bad" if row["regression"] else ""
    cells = [
        panels.cell("lv-name", label),
        tag("div", *bars, cls="lv-track"),
        panels.cell("lv-bytes", f"{pair('bytes')} B", delta),
        panels.cell("lv-waves" + alarm, "too big" if row["new_waves"] == 0 else f"{pair('waves')} {unit}"),
        panels.cell("lv-group" + alarm, row["status"]),
    ]
    return lines(cells)


def _change_detail(row: Mapping[str, Any], variables: pd.DataFrame | None) -> Markup:
    cause = f": {row['cause']}" if row["cause"] and row["cause"] != row["status"] else ""
    sentences = [printable(f"{row['status'].capitalize()}{cause}.")]
    if row["target"]:
        sentences.append(f"On {row['target']}.")
    if row["old_label"] and row["old_label"] != row["label"]:
        sentences.append(f"It is compared with {row['old_label']}.")
    parts = [tag("p", " ".join(sentences))]
    if variables is not None:
        columns = ["label", "old_size", "new_size", "delta_bytes", "old_offset", "new_offset", "reached"]
        parts.append(tag("div", formats.html(variables[columns], None), cls="lv-scroll"))
    parts.append(tag("p", tag("small", printable(demangle(row["kernel"]))), cls="lv-full"))
    return lines(parts)
