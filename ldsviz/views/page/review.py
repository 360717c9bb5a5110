"""The review page: every strategy and order of one program, with a row for each kernel that opens into its account."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any, NamedTuple

from markupsafe import Markup

from ...api.lowering import Lowering
from ...core.launch import Launch
from ...core.layout.policies import ORDERS
from ...core.lowering.plan import Plan
from ...core.lowering.strategies import STRATEGIES
from ...explain.formats import NOTHING, lines, tag
from ...support.errors import Error
from ...support.notes import Note, texts
from ...support.progress import tracked
from ..account import summary_of
from ..geometry import Bar, Scale
from ..panels import account, graphs, maps, reasons, stairs, steps, words
from ..state import View, searchable
from .document import Document, Sheet, Stored
from .insides import Insides

SMALL_IR = 300_000  # characters; a larger module is rewritten step by step only under the first choice
_HOLDS_SOURCE = "This page holds lines of the source code. To make one without, give --no-source, or source=False."


class _Choice(NamedTuple):
    """What the page's two menus select. Both are empty where the file fixes the layout."""

    strategy: str
    order: str

    @classmethod
    def of(cls, plan: Plan) -> "_Choice":
        return cls("", "") if plan.already_lowered else cls(plan.options.strategy.name, plan.options.policy.name)


class _Review(Document):
    def __init__(self, first: View, kernels: Sequence[str], insides: Insides, has_steps: bool):
        super().__init__()
        self.first = first
        self.insides = insides
        self.has_steps = has_steps
        self.first_bars = {bar.kernel: bar for bar in first.bars(kernels)}
        self.numbers = {kernel: number for number, kernel in enumerate(kernels)}
        self._cells: dict[tuple[Any, ...], Stored] = {}
        self._details: dict[tuple[Bar, str | None], Stored] = {}
        self._stairs: dict[tuple[Any, ...], Stored] = {}
        module = first.plan.module
        for kernel, bar in self.first_bars.items():
            tail = reasons.largest_members(bar) + insides.sections(kernel) + reasons.full_name(module, kernel)
            found = tag("div", insides.gist(kernel), cls="lv-found") if insides.found_width else NOTHING
            self.add_kernel([bar.label, kernel], searchable(module)[kernel], found, tail, insides.has_news(kernel))

    def sheets(self, choice: _Choice) -> list[Sheet]:
        """One for each step, or the result alone."""
        start = _Choice.of(self.first.plan)._asdict()
        changes = {key: name for key, name in choice._asdict().items() if name != start[key]}
        view = self.first.switched(**changes) if changes else self.first
        try:
            is_small = len(view.plan.module.text) < SMALL_IR
            if not (self.has_steps and (is_small or view is self.first)):
                return [self._sheet(view, has_story=False)]
            earlier = range(len(view.lowering.steps) - 1)
            return [self._sheet(view.selecting(step=step), has_story=True) for step in [*earlier, None]]
        except Error as error:
            return [self.sheet(words.notes([error.cause], bad=True))]

    def _sheet(self, view: View, has_story: bool) -> Sheet:
        plan = view.plan
        kernels = [kernel for kernel in view.ranking if kernel in self.numbers]
        bars = view.bars(kernels)
        is_compared = view.selection.step is None and view is not self.first
        table = maps.Table(bars, Scale.of(bars, max(view.largest(kernels), self.first.largest(self.numbers))))
        if self.insides.found_width:
            table.add_column("found", self.insides.found_width)
        rows = [(self.numbers[bar.kernel], self._row(table, bar, is_compared), self._detail(view, bar)) for bar in bars]
        foot = []
        if has_story and not plan.module.binary:
            foot.append(graphs.graph(plan.transformed, view.scene()))
            foot += [steps.offset_table(view.lowering.plan, view.step), steps.changes(view, 44)]
        columns = maps.legend(bars, table.scale) + table.heads()
        return self.sheet(self._head(view, kernels, has_story, is_compared), rows, table.style, columns, lines(foot))

    def _head(self, view: View, kernels: Sequence[str], has_story: bool, is_compared: bool) -> Markup:
        """A caveat on one kernel stands in its account, and one on several here."""
        shown = {kernel: view.occupancies[kernel] for kernel in kernels if view.occupancies}
        caveats = view.caveats(kernels)
        brackets = f"Bytes in brackets compare with {self.first.plan.describe()}." if is_compared else ""
        mark = f"{maps.MARK} " if len(kernels) > maps.MOST_ROOMY else ""
        guide = "Worst first; open a kernel to see why."
        remarks = [text for text in [*view.warnings, *self.insides.notes] if text not in texts(caveats)]
        sentences = [
            words.notes([view.difference], bad=True),
            tag("p", view.headline_for(kernels), cls="lv-answer"),
            steps.story(view.step) if has_story else NOTHING,
            words.small(view.conditions(kernels), view.origin, guide, brackets, self.insides.shortfall),
            words.notes(dict.fromkeys(mark * bool(note.kernels) + note.text for note in caveats if _is_shared(note))),
            words.folded(remarks),
        ]
        picture = NOTHING if has_story else stairs.stairs(view.plan.module, shown)
        return tag("div", tag("div", lines(sentences)), picture, cls="lv-side")

    def _row(self, table: maps.Table, bar: Bar, is_compared: bool) -> Stored:
        versus = self.first_bars[bar.kernel].total if is_compared else None
        key = bar, table.columns, versus
        if key not in self._cells:
            self._cells[key] = self.store(table.cells(bar, versus=versus))
        return self._cells[key]

    def _detail(self, view: View, bar: Bar) -> Stored:
        key = bar, view.plan.frames[bar.kernel].pulled_by
        if key not in self._details:
            summary = summary_of(view, bar)
            text = [
                account.answer(summary, texts(note for note in bar.caveats if not _is_shared(note))),
                account.memory_map(bar),
                reasons.reasons(view.plan, bar),
            ]
            opening = Markup('<div class="lv-side">') + tag("div", lines(text))
            closing = Markup("</div>") + account.launches(summary)
            self._details[key] = [*self.store(opening), *self._own_stairs(bar), *self.store(closing)]
        return self._details[key]

    def _own_stairs(self, bar: Bar) -> Stored:
        key = bar.kernel, bar.occupancy
        if key not in self._stairs:
            own = {bar.kernel: bar.occupancy} if bar.occupancy else {}
            self._stairs[key] = self.store(stairs.stairs(bar.module, own, bar.kernel))
        return self._stairs[key]


def _is_shared(note: Note) -> bool:
    return len(note.kernels) != 1


def _menu(key: str, label: str, names: Iterable[str]) -> Markup:
    return tag("label", f"{label} ", tag("select", *(tag("option", name, value=name) for name in names), id=key))


def page(lowering: Lowering, launch: Launch, has_steps: bool, may_quote: bool, only: Sequence[str] | None) -> str:
    """With `has_steps`, the reader can also walk through each lowering. `only` are the kernels to show, if not all."""
    first = View.of(lowering, launch)
    plan = first.plan
    wanted = set(plan.frames if only is None else only)
    kernels = [kernel for kernel in first.ranking if kernel in wanted]
    insides = Insides(first, [] if has_steps else kernels, may_quote)
    review = _Review(first, kernels, insides, has_steps)

    start = _Choice.of(plan)
    strategies = list(dict.fromkeys([*([] if plan.already_lowered else STRATEGIES), start.strategy]))
    orders = list(dict.fromkeys([*([] if plan.already_lowered else ORDERS), start.order]))
    sheets: dict[str, dict[str, list[Sheet]]] = {strategy: {} for strategy in strategies}
    for strategy, order in tracked("writing the page", list(product(strategies, orders))):
        sheets[strategy][order] = review.sheets(_Choice(strategy, order))

    controls = []
    if not plan.already_lowered:
        controls = [_menu("strategy", "Strategy", strategies), _menu("order", "Sorting policy", orders)]
    if has_steps and not plan.already_lowered:
        controls.append(tag("label", "Step ", tag("input", id="step", type="range", min=1, max=1)))
    top = words.notes([first.what_if], bad=True) + words.small(_HOLDS_SOURCE if insides.quotes_source else "")
    return review.html(f"LDS review: {first.name}", sheets, start._asdict(), top, controls)
