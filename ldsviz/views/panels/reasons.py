"""Tables that give each byte its reason: the blocks of a kernel, who pays for a variable, and what is inside it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from markupsafe import Markup

from ...core.graphs import paths_from
from ...core.lowering.plan import Plan
from ...explain import members, theme, why
from ...explain.accounting import Block, Ledger, Use
from ...explain.formats import NOTHING, lines, tag
from ...model import Kind, Module, per_module
from ...support.errors import count
from ...support.labels import clip, demangle, printable
from ..geometry import Bar
from ..state import View
from .maps import paint, swatch
from .words import KEPT, small

_MOST_REASONS = 14
_IDLE = (Use.UNREACHED, Use.PADDING, Use.OVERHEAD)


def _numbers(*numbers: object, element: str = "td") -> Markup:
    return Markup("\n").join(_number(number, element) for number in numbers)


@lru_cache(maxsize=KEPT)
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
def _what(module: Module, block: Block, variable: str | None) -> Markup:
    key = swatch(block.use, theme.fill(module, block))
    source = _below(why.source_of(module, block.variable))
    return tag("td", key, block.label, source, data_variable=variable)


@lru_cache(maxsize=KEPT)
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
        what = _what(module, Block(block.use, 0, 0, block.label, "", block.variable), bar.whole_label(block))
        calls = _calls(module, bar.kernel, why.sought(plan, bar.kernel, block))
        rows.append(_reason(size, block.offset, what, block.cause, calls))
    for use, sizes in rest.items():
        rows.append(tag("tr", _numbers(sum(sizes), ""), tag("td", f"{len(sizes)} more: {use}", colspan=2)))
    return _table(["bytes", "offset"], ["what", "why"], rows) if rows else NOTHING


def full_name(module: Module, name: str) -> Markup:
    spelled = printable(demangle(name))
    return NOTHING if spelled == module.label(name) else tag("p", tag("small", spelled), cls="lv-full")


def variable(view: View, name: str, most: int = 12) -> Markup:
    """Its declaration, and each kernel that pays for it, with the calls that lead there."""
    plan = view.lowering.plan
    module = plan.module
    declared = module.variables[name]
    holders = view.holders(name)
    size = "is sized at launch" if declared.kind is Kind.DYNAMIC else f"takes {count(declared.size, 'byte')}"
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
    heading = tag("p", swatch(Use.NEEDED, theme.colour(module, name)), tag("b", declared.label), sentence, payers)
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
        extent = tag("td", tag("i", cls=f"lv-{use}", style=paint(fill) + place))
        rows.append(tag("tr", _numbers(part.size, part.offset), what, extent))
    more = f" The first {most} of {len(parts)} parts." if len(parts) > most else ""
    heading = tag("p", "Inside ", tag("b", module.label(name)), f": {source}.{more}")
    return heading + _table(["bytes", "offset"], ["member", "place"], rows, "lv-table lv-members")


def largest_members(bar: Bar) -> Markup:
    module = bar.module
    needed = [block for block in bar.blocks if block.use is Use.NEEDED and block.variable in module.variables]
    return member_table(module, max(needed, key=lambda block: block.size).variable) if needed else NOTHING
