"""Memory maps: a kernel's bar, and tables with a row for each kernel."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from markupsafe import Markup

from ...explain import theme
from ...explain.accounting import Block, Ledger, Use
from ...explain.formats import NOTHING, lines, tag
from ...support.errors import count
from .. import geometry
from ..geometry import Bar, Scale
from ..state import View
from .words import KEPT, small

MOST_ROOMY = 5  # rows of a map; with more, each keeps to one line, and has no names under its bar
_CHARACTER = 6.3  # pixels, at the 11 of a label in a bar
_MOST_BLOCKS = 40
_NAME_TAIL = re.compile(r"(?:[<\[(#].{0,20}|[ _:].{0,12})$")  # what a long name keeps, as labels differ at their ends
_HEADS = {
    "bytes": "bytes",
    "registers": "VGPRs",
    "spills": "spills",
    "scratch": "scratch",
    "group": "workgroup",
    "waves": "per SIMD",
}
MARK = "†"  # after the name of a kernel that has a caveat, where its row has no room for words


# One bar


def paint(fill: str) -> str:
    return f"--c:{fill};--ink:{theme.ink(fill)};"


@lru_cache
def swatch(use: Use, fill: str) -> Markup:
    return tag("i", cls=f"lv-{use}", style=paint(fill))


def _need(block: Block) -> str:
    """The style sheet shows a label inside its block where this width is to be had, and else under the bar."""
    return f"--size:{block.size};--need:{round(len(block.label) * _CHARACTER) + 6}px"


@lru_cache(maxsize=KEPT)
def _block(block: Block, variable: str | None, fill: str, is_dim: bool) -> Markup:
    return tag(
        "div",
        NOTHING if block.use is Use.PADDING else tag("span", block.label),
        cls=f"lv-{block.use} lv-dim" if is_dim else f"lv-{block.use}",
        style=paint(fill) + _need(block),
        data_variable=variable,
        title=f"{block.label}\noffset {block.offset}, {count(block.size, 'byte')}\n{block.cause}",
    )


@lru_cache(maxsize=KEPT)
def _name_below(block: Block, variable: str | None, fill: str) -> Markup:
    words = geometry.name_and_size(block)
    return tag("span", swatch(block.use, fill), words, style=_need(block), data_variable=variable)


@lru_cache
def _limit(limit: int) -> Markup:
    return tag("div", cls="lv-limit", style=f"--size:{limit}")


def track(bar: Bar, lit: str | None = None, with_names: bool = True) -> Markup:
    """A bar, and the names that do not fit in it. Its scale is the CSS variable --scale of an ancestor."""
    module = bar.module
    blocks = [
        _block(block, bar.whole_label(block), theme.fill(module, block), lit not in (None, block.variable))
        for block in geometry.merged(bar.blocks, _MOST_BLOCKS)
    ]
    parts = [tag("div", lines(blocks), cls="lv-bar", style=f"--size:{bar.total}")]
    if bar.occupancy:
        parts.append(_limit(bar.occupancy.run.gpu.limit))
    if with_names:
        named, rest = geometry.to_name(bar.blocks)
        names = [
            _name_below(block._replace(offset=0, cause=""), bar.whole_label(block), theme.fill(module, block))
            for block in named
        ]
        parts.append(tag("div", lines(names), tag("small", rest) if rest else NOTHING, cls="lv-names"))
    return tag("div", lines(parts), cls="lv-track")


def total_bar(total: int, dynamic: int, label: str) -> Markup:
    """For a kernel of which only the sizes are known."""
    sizes = {Use.TOTAL: total - dynamic, Use.DYNAMIC: dynamic}
    blocks = [Block(use, 0 if use is Use.TOTAL else total - dynamic, size, label, "") for use, size in sizes.items()]
    fill = theme.GOOD if label == "new" else theme.plain_fill(Use.TOTAL)
    drawn = [_block(block, None, fill, False) for block in blocks if block.size]
    return tag("div", lines(drawn), cls="lv-bar lv-thin", style=f"--size:{total}")


def legend(bars: Iterable[Bar], scale: Scale) -> Markup:
    keys = [tag("span", swatch(use, theme.plain_fill(use)), theme.USE_NAMES[use]) for use in geometry.uses_in(bars)]
    if scale.limit:
        keys.append(tag("span", tag("b", "┆ ", cls="lv-bad"), scale.limit_text))
    return tag("div", *keys, cls="lv-legend")


# Rows


@lru_cache(maxsize=KEPT)
def name_cell(label: str, caveats: str = "") -> Markup:
    """One line, which loses its middle where it is too long."""
    tail = _NAME_TAIL.search(label)
    cut = tail.start() if tail else len(label) - 10
    parts = [tag("span", label[:cut]), tag("span", label[cut:])] if cut > 4 else [tag("span", label)]
    parts += [tag("sup", MARK, cls="lv-mark", title=caveats)] if caveats else []
    return tag("div", *parts, cls="lv-name", title=label)


@lru_cache(maxsize=KEPT)
def cell(classes: str, words: str, *remarks: str) -> Markup:
    return tag("div", words, *(" " + tag("small", remark) for remark in remarks if remark), cls=classes)


@lru_cache(maxsize=KEPT)
def doubts(words: str, sentences: str) -> Markup:
    """A few words under a row's figures, for caveats that its account spells out."""
    return tag("div", words, cls="lv-doubts", title=sentences) if words else NOTHING


def heads(first: str, track: str, figures: Mapping[str, str]) -> Markup:
    names = {"name": first, "track": track, **figures}
    return tag("div", *(tag("div", words, cls=f"lv-head-{column}") for column, words in names.items()), cls="lv-heads")


def grid_style(scale: Scale, labels: Iterable[str], widths: Sequence[int]) -> str:
    """The scale of a table's bars, and the widths of its columns. `widths` are in characters."""
    figures = " ".join(f"{round(width * 7.5) + 5}px" for width in widths)
    names = max([7, *map(len, labels)]) * 8 + 20
    return f"--scale:{scale.span};--names:{names}px;--figures:{figures}"


def _texts(bar: Bar) -> dict[str, str]:
    return {
        "bytes": bar.size_text,
        "registers": bar.registers_text,
        "spills": bar.spills_text,
        "scratch": bar.scratch_text,
        "group": bar.workgroup_text,
        "waves": bar.waves_text,
    }


class Table:
    """The columns for some kernels' rows. An empty one is left out, as are workgroups that are all alike."""

    def __init__(self, bars: Sequence[Bar], scale: Scale, with_workgroups: bool = True):
        self.bars = bars
        self.scale = scale
        self.is_roomy = len(bars) <= MOST_ROOMY
        rows = [_texts(bar) for bar in bars]
        values = {column: {row[column] for row in rows} for column in _HEADS}
        if not with_workgroups or len(values["group"]) < 2:
            del values["group"]
        self.widths = {
            name: max(len(_HEADS[name]) - 1, *map(len, texts)) for name, texts in values.items() if any(texts)
        }
        if "waves" in self.widths:  # the range stays on its line, in a smaller font
            self.widths["waves"] = max(self.widths["waves"], *(len(bar.waves_text + bar.range_text) for bar in bars))
        self.columns = tuple(self.widths)

    def add_column(self, name: str, width: int) -> None:
        """A last one, whose cells the caller adds."""
        self.widths[name] = width

    @property
    def style(self) -> str:
        return grid_style(self.scale, (bar.label for bar in self.bars), list(self.widths.values()))

    def heads(self, first: str = "kernel") -> Markup:
        return heads(first, "memory map", {column: _HEADS.get(column, column) for column in self.widths})

    def cells(self, bar: Bar, lit: str | None = None, versus: int | None = None) -> Markup:
        texts = _texts(bar)
        change = f"({bar.total - versus:+})" if versus is not None and versus != bar.total else ""
        remarks = {
            "bytes": (change, bar.dynamic_text),
            "waves": (bar.range_text,),
        }
        caveats = "\n".join(note.text for note in bar.caveats)
        parts = [name_cell(bar.label, "" if self.is_roomy else caveats), track(bar, lit, self.is_roomy)]
        for column in self.columns:
            alarm = " lv-bad" if column == "waves" and bar.is_bad else ""
            parts.append(cell(f"lv-{column}{alarm}", texts[column], *remarks.get(column, ())))
        return lines([*parts, doubts(geometry.doubts_text(bar.caveats), caveats) if self.is_roomy else NOTHING])


def memory_map(view: View, kernels: Sequence[str], pinned: View | None = None) -> Markup:
    """Under each kernel's row comes the one that it has in the pinned view."""
    selection = view.selection
    bars = view.bars(kernels)
    before = _counterparts(bars, pinned) if pinned else {}
    shown = [*bars, *before.values()]
    table = Table(shown, Scale.of(shown, view.largest(kernels)), with_workgroups=False)
    rows = [table.heads()]
    for bar in bars:
        old = before.get(bar.kernel)
        classes = "lv-row lv-chosen" if bar.kernel == selection.kernel else "lv-row"
        cells = table.cells(bar, selection.variable, old and old.total)
        rows.append(tag("div", cells, cls=classes, data_kernel=bar.label))
        if old:
            rows.append(tag("div", table.cells(old, selection.variable), cls="lv-row lv-pinned", data_kernel=bar.label))
    return tag("div", *rows, legend(shown, table.scale), cls="lv-map", style=table.style)


def _counterparts(bars: Sequence[Bar], pinned: View) -> dict[str, Bar]:
    """An edit of a kernel's parameters changes its name, and leaves its label."""
    frames = pinned.plan.frames
    by_label = {pinned.plan.module.label(kernel): kernel for kernel in frames}
    names = {bar.kernel: bar.kernel if bar.kernel in frames else by_label.get(bar.label) for bar in bars}
    found = {kernel: old for kernel, old in names.items() if old}
    return {
        kernel: bar._replace(label="pinned") for kernel, bar in zip(found, pinned.bars(found.values()), strict=True)
    }


def orders(view: View, kernel: str, choices: Iterable[object]) -> Markup:
    """One kernel's memory map under each order."""
    entries = []
    for other in view.orders(choices):
        (bar,) = other.bars([kernel])
        named = bar._replace(label=other.plan.options.policy.name, caveats=())
        entries.append(geometry.entry(Ledger(other.plan), named))
    bars = [entry.bar for entry in entries if entry.bar]
    table = Table(bars, Scale(max([1, *(bar.total for bar in bars)]), 0))
    table.is_roomy = True
    rows = [
        tag("div", table.cells(bar, view.selection.variable), cls="lv-order lv-winner" if wins else "lv-order")
        for bar, wins in zip(bars, geometry.winners(entries), strict=True)
    ]
    heading = tag("p", tag("b", view.plan.module.label(kernel)), " under each order.")
    return heading + tag("div", table.heads("order"), *rows, cls="lv-map", style=table.style) + small(geometry.CONTEST)
