"""The HTML and SVG painter, for the explorer and the pages. It writes text, because a redraw must take milliseconds.

An element with `data-kernel`, `data-variable` or `data-function` stands for the thing with that label.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from markupsafe import Markup

from ..core.graphs import call_graph, paths_from
from ..core.lowering.plan import Plan
from ..core.lowering.steps import Emphasis, Step
from ..core.occupancy import Occupancy
from ..explain import formats, members, theme, why
from ..explain.accounting import Block, Ledger, Use
from ..explain.formats import NOTHING, lines, tag
from ..explain.waves import verdict
from ..model import Kind, Module, per_module
from ..support.errors import count, listing
from ..support.labels import clip, demangle, printable
from ..support.traversal import closure
from . import geometry
from .geometry import Bar, Scale
from .scene import Node, NodeKind, Point, Scene
from .state import View

_CHARACTER = 6.3  # pixels, at the 11 of a label in a bar
_MOST_BLOCKS = 40
_MOST_REASONS = 14
_IDLE = (Use.UNREACHED, Use.PADDING, Use.OVERHEAD)
_KEPT = 16384  # fragments; most blocks look the same under most choices


def asset(name: str) -> Markup:
    return Markup(Path(__file__).with_name(name).read_text(encoding="utf-8"))


def notes(sentences: Iterable[str], bad: bool = False) -> Markup:
    return lines(tag("p", text, cls="lv-note lv-error" if bad else "lv-note") for text in sentences if text)


def small(*sentences: str) -> Markup:
    return tag("p", tag("small", " ".join(filter(None, sentences))))


def headline(view: View) -> Markup:
    return notes([view.difference], bad=True) + tag("p", tag("b", f"{view.title}."), " ", view.headline)


# Memory maps


def _paint(fill: str) -> str:
    return f"--c:{fill};--ink:{theme.ink(fill)};"


@lru_cache
def _swatch(use: Use, fill: str) -> Markup:
    return tag("i", cls=f"lv-{use}", style=_paint(fill))


def _need(block: Block) -> str:
    """The style sheet shows a label inside its block where this width is to be had, and else under the bar."""
    return f"--size:{block.size};--need:{round(len(block.label) * _CHARACTER) + 6}px"


@lru_cache(maxsize=_KEPT)
def _block(block: Block, fill: str, is_dim: bool) -> Markup:
    return tag(
        "div",
        NOTHING if block.use is Use.PADDING else tag("span", block.label),
        cls=f"lv-{block.use} lv-dim" if is_dim else f"lv-{block.use}",
        style=_paint(fill) + _need(block),
        data_variable=block.label if block.variable else None,
        title=f"{block.label}\noffset {block.offset}, {count(block.size, 'byte')}\n{block.cause}",
    )


@lru_cache(maxsize=_KEPT)
def _name_below(block: Block, fill: str) -> Markup:
    variable = block.label if block.variable else None
    return tag(
        "span", _swatch(block.use, fill), geometry.name_and_size(block), style=_need(block), data_variable=variable
    )


def track(bar: Bar, lit: str | None = None) -> Markup:
    """A bar, and the names that do not fit in it. Its scale is the CSS variable --scale of an ancestor."""
    module = bar.module
    blocks = [
        _block(block, theme.fill(module, block), lit is not None and block.variable != lit)
        for block in geometry.merged(bar.blocks, _MOST_BLOCKS)
    ]
    named, rest = geometry.to_name(bar.blocks)
    names = [_name_below(block._replace(offset=0, cause=""), theme.fill(module, block)) for block in named]
    parts = [tag("div", lines(blocks), cls="lv-bar", style=f"--size:{bar.total}")]
    if bar.occupancy:
        parts.append(_limit(bar.occupancy.run.gpu.limit))
    parts.append(tag("div", lines(names), tag("small", rest) if rest else NOTHING, cls="lv-names"))
    return tag("div", lines(parts), cls="lv-track")


@lru_cache
def _limit(limit: int) -> Markup:
    return tag("div", cls="lv-limit", style=f"--size:{limit}")


def cells(bar: Bar, lit: str | None = None, versus: int | None = None) -> Markup:
    """What a row holds: the label, the bar, the bytes, the waves and the workgroup."""
    remarks = []
    if versus is not None and versus != bar.total:
        remarks.append(f"({bar.total - versus:+})")
    if bar.dynamic:
        remarks.append(f"{bar.dynamic} dynamic")
    workgroup = geometry.workgroup_text(bar.occupancy.run) if bar.occupancy else ""
    figures = [
        cell("lv-name", bar.label),
        track(bar, lit),
        cell("lv-bytes", bar.size_text, *remarks),
        cell("lv-waves lv-bad" if bar.is_bad else "lv-waves", bar.waves_text, bar.range_text),
        cell("lv-group", workgroup),
    ]
    return lines(figures)


@lru_cache(maxsize=_KEPT)
def cell(classes: str, words: str, *remarks: str) -> Markup:
    return tag("div", words, *(" " + tag("small", remark) for remark in remarks if remark), cls=classes)


def total_bar(total: int, dynamic: int, label: str) -> Markup:
    """For a kernel of which only the sizes are known."""
    sizes = {Use.TOTAL: total - dynamic, Use.DYNAMIC: dynamic}
    blocks = [Block(use, 0 if use is Use.TOTAL else total - dynamic, size, label, "") for use, size in sizes.items()]
    fill = theme.GOOD if label == "new" else theme.plain_fill(Use.TOTAL)
    drawn = [_block(block, fill, False) for block in blocks if block.size]
    return tag("div", lines(drawn), cls="lv-bar lv-thin", style=f"--size:{total}")


def column_heads(first: str = "kernel", track: str = "LDS, by address", last: str = "workgroup") -> Markup:
    names = {"name": first, "track": track, "bytes": "bytes", "waves": "per SIMD", "group": last}
    return tag("div", *(tag("div", words, cls=f"lv-head-{column}") for column, words in names.items()), cls="lv-heads")


def map_style(scale: Scale, labels: Iterable[str]) -> str:
    return f"--scale:{scale.span};--names:min(26%,{max([7, *map(len, labels)]) * 8 + 20}px)"


def legend(bars: Iterable[Bar], scale: Scale) -> Markup:
    keys = [tag("span", _swatch(use, theme.plain_fill(use)), theme.USE_NAMES[use]) for use in geometry.uses_in(bars)]
    if scale.limit:
        keys.append(tag("span", tag("b", "┆ ", cls="lv-bad"), scale.limit_text))
    return tag("div", *keys, cls="lv-legend")


def memory_map(view: View, kernels: Sequence[str], pinned: View | None = None) -> Markup:
    """Under each kernel's row comes the one that it has in the pinned view."""
    selection = view.selection
    bars = view.bars(kernels)
    old_bars = pinned.bars(kernel for kernel in kernels if kernel in pinned.plan.frames) if pinned else []
    before = {bar.kernel: bar._replace(label="pinned") for bar in old_bars}
    result_sizes = [view.lowering.plan.frames[kernel].size for kernel in kernels]
    scale = Scale.of([*bars, *old_bars], max(result_sizes, default=1))
    rows = [column_heads()]
    for bar in bars:
        old = before.get(bar.kernel)
        classes = "lv-row lv-chosen" if bar.kernel == selection.kernel else "lv-row"
        rows.append(tag("div", cells(bar, selection.variable, old and old.total), cls=classes, data_kernel=bar.label))
        if old:
            rows.append(tag("div", cells(old, selection.variable), cls="lv-row lv-pinned", data_kernel=bar.label))
    style = map_style(scale, (bar.label for bar in bars))
    return tag("div", *rows, legend([*bars, *old_bars], scale), cls="lv-map", style=style)


def orders(view: View, kernel: str, choices: Iterable[object]) -> Markup:
    """One kernel's memory map under each order."""
    entries = []
    for other in view.orders(choices):
        (bar,) = other.bars([kernel])
        entries.append(geometry.entry(Ledger(other.plan), bar._replace(label=other.plan.options.policy.name)))
    bars = [entry.bar for entry in entries if entry.bar]
    rows = [
        tag("div", cells(bar, view.selection.variable), cls="lv-order lv-winner" if wins else "lv-order")
        for bar, wins in zip(bars, geometry.winners(entries), strict=True)
    ]
    scale = Scale(max([1, *(bar.total for bar in bars)]), 0)
    style = map_style(scale, (bar.label for bar in bars))
    heading = tag("p", tag("b", view.plan.module.label(kernel)), " under each order.")
    return heading + tag("div", column_heads("order"), *rows, cls="lv-map", style=style) + small(geometry.CONTEST)


# One kernel, and one variable


def _numbers(*numbers: object, element: str = "td") -> Markup:
    return Markup("\n").join(_number(number, element) for number in numbers)


@lru_cache(maxsize=_KEPT)
def _number(number: object, element: str) -> Markup:
    return tag(element, number, cls="lv-n")


def _table(numbers: Sequence[str], words: Sequence[str], rows: Iterable[Markup], classes: str = "lv-table") -> Markup:
    heads = tag("tr", _numbers(*numbers, element="th"), *(tag("th", word) for word in words))
    table = tag("table", lines([heads, *rows]), cls=classes)
    return tag("div", table, cls="lv-reasons") if "why" in words else table


def _below(words: str) -> Markup:
    return tag("br") + tag("small", words) if words else NOTHING


@per_module
def _calls(module: Module, kernel: str, variable: str) -> Markup:
    path = paths_from(module, kernel).to(variable)
    return _below(why.spell_path(module, path) if len(path) > 1 else "")


@per_module
def _what(module: Module, block: Block) -> Markup:
    swatch = _swatch(block.use, theme.fill(module, block))
    source = _below(why.source_of(module, block.variable))
    return tag("td", swatch, block.label, source, data_variable=block.label if block.variable else None)


@lru_cache(maxsize=_KEPT)
def _reason(size: object, offset: int, what: Markup, cause: str, calls: Markup) -> Markup:
    return tag("tr", _numbers(size, offset), "\n", what, "\n", tag("td", cause, "\n", calls))


def reasons(plan: Plan, bar: Bar) -> Markup:
    """Every needed variable has a row, however small. In a long table, the lesser idle bytes are summed by use."""
    module = plan.module
    rows = []
    rest = defaultdict(list)
    for rank, block in enumerate(sorted(bar.blocks, key=lambda block: -block.size)):
        if len(bar.blocks) > _MOST_REASONS and rank >= 4 and block.use in _IDLE:
            rest[block.use].append(block.size)
            continue
        size = "?" if block.use is Use.DYNAMIC and not block.size else block.size
        what = _what(module, Block(block.use, 0, 0, block.label, "", block.variable))
        calls = _calls(module, bar.kernel, why.sought(plan, bar.kernel, block))
        rows.append(_reason(size, block.offset, what, block.cause, calls))
    for use, sizes in rest.items():
        rows.append(tag("tr", _numbers(sum(sizes), ""), tag("td", f"{len(sizes)} more: {use}", colspan=2)))

    split = f", {bar.static} static and {bar.dynamic} dynamic" if bar.dynamic else ""
    outcome = _outcome(bar.occupancy) if bar.occupancy else NOTHING
    broken = notes(["It is broken: it would read an address that it has not set."], True) if bar.is_broken else NOTHING
    table = _table(["bytes", "offset"], ["what", "why"], rows) if rows else NOTHING
    return tag("p", tag("b", bar.label), f" takes {bar.total} bytes{split}.\n", outcome) + broken + table


@lru_cache(maxsize=_KEPT)
def _outcome(occupancy: Occupancy) -> Markup:
    return lines([verdict(occupancy), _below(geometry.launch_text(occupancy.run))])


def full_name(module: Module, name: str) -> Markup:
    spelled = printable(demangle(name))
    return NOTHING if spelled == module.label(name) else tag("p", tag("small", spelled), cls="lv-full")


def variable(view: View, name: str, most: int = 12) -> Markup:
    """Its declaration, and each kernel that pays for it, with the calls that lead there."""
    plan = view.lowering.plan
    module = plan.module
    declared = module.variables[name]
    holders = view.holders(name)
    size = "is sized at launch" if declared.kind is Kind.DYNAMIC else f"takes {declared.size} bytes"
    source = why.source_of(module, name)
    sentence = f" {size}, aligned to {declared.align}. It is declared as {source or clip(declared.type, 60)}."
    payers = f" {count(len(holders), 'kernel')} {'pays' if len(holders) == 1 else 'pay'} for it."
    ledger = Ledger(plan)
    rows = []
    for kernel in holders[:most]:
        blocks = (block for block in ledger.blocks(kernel) if block.variable == name or block.use is Use.DYNAMIC)
        block = next(blocks)
        label = module.label(kernel)
        cause = tag("td", block.cause, _calls(module, kernel, why.sought(plan, kernel, block)))
        rows.append(tag("tr", _numbers(block.offset), tag("td", label, data_kernel=label), cause))
    table = _table(["offset"], ["kernel", "why"], rows) if rows else NOTHING
    more = small(f"The worst {most} are shown.") if len(holders) > most else NOTHING
    heading = tag("p", _swatch(Use.NEEDED, theme.colour(module, name)), tag("b", declared.label), sentence, payers)
    return heading + full_name(module, name) + table + more + member_table(module, name)


@per_module
def member_table(module: Module, name: str, most: int = 24) -> Markup:
    """The inside of a variable, or nothing if it has no members."""
    parts, source = members.parts(module, name, 2)
    if len(parts) == 1:
        return NOTHING
    percent = 98 / max(parts[0].size, 1)
    rows = []
    for part in parts[:most]:
        use = Use.PADDING if part.kind == "padding" else Use.NEEDED
        fill = theme.plain_fill(use) if use is Use.PADDING else theme.colour(module, name)
        place = f"margin-left:{part.offset * percent:.1f}%;width:max(3px,{part.size * percent:.1f}%)"
        kind = tag("small", clip("union" if part.kind == "union" else part.type, 40))
        what = tag("td", part.name, " ", kind, style=f"padding-left:{part.depth + 0.5}em")
        extent = tag("td", tag("i", cls=f"lv-{use}", style=_paint(fill) + place))
        rows.append(tag("tr", _numbers(part.size, part.offset), what, extent))
    more = f" The first {most} of {len(parts)} parts." if len(parts) > most else ""
    heading = tag("p", "Inside ", tag("b", module.label(name)), f": {source}.{more}")
    return heading + _table(["bytes", "offset"], ["member", "place"], rows, "lv-table lv-members")


def largest_members(bar: Bar) -> Markup:
    module = bar.module
    needed = [block for block in bar.blocks if block.use is Use.NEEDED and block.variable in module.variables]
    return member_table(module, max(needed, key=lambda block: block.size).variable) if needed else NOTHING


# Staircases


def stairs(view: View, kernels: Sequence[str], chosen: str | None = None, most_curves: int = 4) -> Markup:
    """Every kernel's point. The chosen kernel's curve is drawn first, and its point has a ring."""
    occupancies = view.occupancies
    if not (occupancies and kernels):
        return NOTHING
    module = view.plan.module
    shape = geometry.stairs({kernel: occupancies[kernel] for kernel in ([chosen, *kernels] if chosen else kernels)})

    def place(size: float, waves: int) -> tuple[int, int]:
        return round(28 + 264 * size / shape.span), round(146 - 112 * waves / shape.top)

    parts = [_axes(shape.limit, shape.span, shape.top)]
    curves = shape.curves[:most_curves]
    for curve in reversed(curves):
        corners = [place(size, waves) for size, waves in curve.corners]
        path = "M{} {}".format(*corners[0]) + "".join(f"V{y}H{x}" for x, y in corners[1:])
        parts.append(tag("path", cls="lv-steps", d=path, stroke=curve.colour))
    piles = defaultdict(list)
    for spot in shape.spots:
        piles[place(spot.total, spot.waves)].append(spot)
    for (x, y), pile in reversed(piles.items()):
        labels = [module.label(spot.kernel) for spot in pile]
        is_chosen = pile[0].kernel == chosen
        parts.append(_spot(x, y, pile[0].colour, labels[0], f"{listing(labels)}: {pile[0].total} B", is_chosen))
    picture = tag("svg", lines(parts), viewBox="0 0 300 178", role="img", aria_label="occupancy staircase")
    keys = [tag("span", tag("b", "━ ", style=f"color:{curve.colour}"), curve.label) for curve in curves]
    if len(shape.curves) > most_curves:
        keys.append(tag("span", f"{count(len(shape.curves) - most_curves, 'more staircase')} not drawn"))
    return tag("div", picture, tag("div", *keys, cls="lv-legend"), cls="lv-stairs")


@lru_cache(maxsize=_KEPT)
def _spot(x: int, y: int, colour: str, label: str, title: str, is_chosen: bool) -> Markup:
    classes = "lv-ringed" if is_chosen else None
    radius = 5.5 if is_chosen else 4
    point = tag("circle", tag("title", title), cls=classes, cx=x, cy=y, r=radius, fill=colour, data_kernel=label)
    if not is_chosen:
        return point
    return point + tag("text", f"◉ {clip(label, 25)}", x=298, y=11, text_anchor="end", cls="lv-tip")


@lru_cache
def _axes(limit: int, span: int, top: int) -> Markup:
    marks = [tag("text", "waves per SIMD", x=4, y=11)]
    marks.append(tag("text", "LDS per workgroup (KiB)", x=160, y=175, text_anchor="middle"))
    for waves in range(0, top + 1, 2 if top <= 10 else 4):
        marks.append(tag("text", waves, x=20, y=round(150 - 112 * waves / top), text_anchor="end"))
    tick = max(limit // 4, 1) * round(span / limit + 0.3)  # further apart for a kernel far over the limit
    for size in range(0, span, tick):
        marks.append(tag("text", size // 1024, x=round(28 + 264 * size / span), y=161, text_anchor="middle"))
    return NOTHING.join(marks) + tag("path", cls="lv-axis", d="M28 26V146H296")


# Graphs


def _points(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.0f},{y:.0f}" for x, y in points)


def _node(module: Module, node: Node) -> Markup:
    is_variable = node.kind is NodeKind.VARIABLE
    width = round(node.width)
    height = round(node.height)
    content = [
        tag("title", clip(printable(demangle(node.name)), 300)),
        tag("rect", x=-width // 2, y=-height // 2, width=width, height=height, rx=0 if is_variable else 8),
        tag("text", node.label, y=-2 if is_variable else 4),
    ]
    if is_variable:
        content.append(tag("text", node.subtitle, y=11, font_size=9))
    stands_for = node.kind if node.kind in (NodeKind.VARIABLE, NodeKind.KERNEL) else NodeKind.FUNCTION
    return tag(
        "g",
        *content,
        cls=f"lv-node lv-is-{node.kind}{'' if node.is_lit else ' lv-dim'}",
        transform=f"translate({_points([node.centre])})",
        style=_paint(node.colour) if is_variable else None,
        **{f"data_{stands_for}": module.label(node.name)},
    )


def graph(module: Module, scene: Scene) -> Markup:
    parts = []
    for edge in scene.edges:
        shade = edge.colour or "currentColor"
        line = tag("path", d=f"M{_points(edge.curve[:1])}C{_points(edge.curve[1:])}", stroke=shade)
        head = tag("polygon", points=_points(edge.head), fill=shade)
        parts.append(tag("g", line, head, cls=f"lv-{edge.kind}{'' if edge.is_lit else ' lv-dim'}"))
    parts += [_node(module, node) for node in scene.nodes]
    picture = tag(
        "svg",
        lines(parts),
        viewBox=f"-4 -4 {scene.width + 8:.0f} {scene.height + 8:.0f}",
        style=f"max-width:{scene.width * 1.1 + 8:.0f}px;min-width:{scene.width * 0.65:.0f}px",
        role="img",
        aria_label="call and use graph",
    )
    return tag("div", tag("div", picture, cls="lv-scroll"), tag("small", scene.caption), cls="lv-graph")


# Steps. These use inline styles only, so that they also read in a notebook that is not trusted.


def story(step: Step) -> Markup:
    return tag("p", tag("b", f"Step {step.number}: {step.title}."), " ", step.explanation)


def offset_table(plan: Plan, step: Step) -> Markup:
    """The table that functions look addresses up in, at the step that adds it."""
    if step.emphasis is not Emphasis.HOMES or step.edit is None:
        return NOTHING
    table = geometry.offset_table(plan)
    if not table.rows:
        return NOTHING

    def boxed(element: str, words: object, side: str = "right") -> Markup:
        return tag(element, words, style=f"border:1px solid #999;padding:3px 10px;text-align:{side}")

    rows = [tag("tr", boxed("th", "id"), boxed("th", "kernel", "left"), *(boxed("th", name) for name in table.columns))]
    for number, (kernel, addresses) in enumerate(table.rows.items()):
        entries = (boxed("td", "–" if address is None else address) for address in addresses)
        rows.append(tag("tr", boxed("td", number), boxed("td", kernel, "left"), *entries))
    key = "The offset table: each variable's address in each kernel. A dash is poison: the kernel never asks."
    grid = tag("table", *rows, style="border-collapse:collapse;margin-left:0")
    return tag("p", f"{key} {table.left_out}") + tag("div", grid, cls="lv-scroll")


def changes(view: View, most: int) -> Markup:
    """The diff of the step on show. The chosen kernel's functions come first."""
    kernel = view.selection.kernel
    first = closure(call_graph(view.plan.module), [kernel] if kernel else [])
    return tag("div", formats.diff_html(view.step.changes(tuple(first)), most), cls="lv-diff")
