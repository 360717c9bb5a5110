"""The slow parts of the accounts on a review page: graph, source and changes, for the page's first lowering alone."""

from collections.abc import Sequence

from markupsafe import Markup

from ...core.graphs import call_graph
from ...explain.formats import NOTHING, lines, tag
from ...model import Module
from ...support.errors import count
from ...support.progress import tracked
from ...support.traversal import closure
from ...tools.advice.reading import Offer
from ..changes import MOST_SEARCHED, Changes, changes_of, changes_of_all
from ..panels import account, graphs, words
from ..scene import scene
from ..source import Source, source_of
from ..state import View, is_large

MOST_GRAPHS = 50  # the worst kernels get one; each takes a run of Graphviz
FEW = 5  # kernels; on a page of so few out of a larger program, each is looked into by itself
MOST_SEARCHED_IF_LARGE = 2  # kernels of a large program in which edits are looked for
MOST_WORK = 150_000  # instructions read or evaluated inside kernels, for the whole page
MOST_WORK_IN_SOURCE = 600_000  # where there are lines to put the results beside, and compiles to wait for anyway
MOST_WORK_FOR_ONE = 30_000  # evaluated in one run of a kernel's lanes
_READING_COST = 4  # to read an instruction takes as long as to evaluate so many
_NARROWING = "“ldsviz why --kernel” looks, as does a page of a few kernels, made with “report --kernel”."


class Insides:
    """Kernels are looked into worst first, for as long as the work lasts."""

    def __init__(self, view: View, kernels: Sequence[str], may_quote: bool):
        self._view = view
        self._with_graph = set(() if view.plan.module.binary else kernels[:MOST_GRAPHS])
        self._sources: dict[str, Source] = {}
        self._changes: dict[str, list[Offer]] = {}
        self.notes: list[str] = []
        self.shortfall = ""  # how many kernels the work did not last for
        module = view.plan.module
        self._is_narrowed = len(kernels) <= FEW and len(kernels) < len(view.ranking)
        self._may_look = self._is_narrowed or not is_large(module)
        if kernels:
            self._read_sources(kernels, may_quote)
            self._ask_advice(kernels, may_quote)
        self.found_width = min(max((len(self.gist(kernel)) for kernel in kernels), default=0), 24)

    def _read_sources(self, kernels: Sequence[str], may_quote: bool) -> None:
        view = self._view
        module = view.plan.module
        with_lds = [] if module.binary else [bar.kernel for bar in view.bars(kernels) if bar.blocks]
        is_generous = self._is_narrowed or module.sources
        work_left = (MOST_WORK_IN_SOURCE if is_generous else MOST_WORK) if self._may_look else 0
        skipped = 0
        for kernel in tracked("following lanes", with_lds):
            reading = _READING_COST * _instructions(module, kernel) if work_left > 0 else 0
            if reading < work_left:
                source = source_of(view, kernel, MOST_WORK_FOR_ONE, may_quote)
                work_left -= reading + source.work
            else:
                unread = f"Conflicts and findings were not looked for here; {_NARROWING}"
                source = source_of(view, kernel, 0, may_quote)._replace(headlines=[unread])
                skipped += 1
            self._sources[kernel] = source
        self.shortfall = f"Conflicts and findings were not looked for in {count(skipped, 'kernel')}." if skipped else ""

    def _ask_advice(self, kernels: Sequence[str], may_quote: bool) -> None:
        view = self._view
        if self._is_narrowed:
            advice = {kernel: changes_of(view, kernel, may_quote) for kernel in kernels}
            self._changes = {kernel: own.offers for kernel, own in advice.items() if own.offers}
            self.notes = list(dict.fromkeys(note for own in advice.values() for note in own.notes))
        else:
            found, self.notes = changes_of_all(
                view, may_quote, MOST_SEARCHED if self._may_look else MOST_SEARCHED_IF_LARGE
            )
            self._changes = {kernel: found[kernel] for kernel in kernels if kernel in found}

    @property
    def quotes_source(self) -> bool:
        has_patch = any(change.patch for changes in self._changes.values() for change in changes)
        return has_patch or any(source.quotes_source for source in self._sources.values())

    def gist(self, kernel: str) -> str:
        """What was found, in the few words that end a kernel's row."""
        found = self._sources[kernel].gists[:1] if kernel in self._sources else []
        changes = sum(bool(offer.standing) for offer in self._changes.get(kernel, ()))
        return ", ".join([*found, *([count(changes, "change")] if changes else [])])

    def has_news(self, kernel: str) -> bool:
        return bool(self.gist(kernel)) or kernel in self._changes

    def sections(self, kernel: str) -> Markup:
        view = self._view
        module = view.plan.module
        lowering = NOTHING if view.plan.already_lowered else tag("small", f" under {view.plan.describe()}")
        parts = []
        if kernel in self._with_graph:
            around = scene(module, kernel, [kernel]).lit(kernel)
            parts.append(graphs.graph(module, around) if around.has_calls else NOTHING)
        source = self._sources.get(kernel)
        if source and not source.excerpts and not source.work:
            parts.append(words.small(*source.headlines))
        elif source:
            parts += [tag("h3", "Source", lowering), account.source(source)]
        if kernel in self._changes:
            parts += [tag("h3", "What to change", lowering), account.changes(Changes("", self._changes[kernel], []))]
        return lines(parts)


def _instructions(module: Module, kernel: str) -> int:
    """About how many a kernel and its callees have."""
    functions = (module.functions.get(name) for name in closure(call_graph(module), [kernel]))
    return sum(function.text.count("\n") for function in functions if function)
