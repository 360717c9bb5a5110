"""Colours and wording that every picture shares."""

from collections import Counter
from itertools import groupby

from ..analysis.accounting import Block
from ..lowering import reach
from ..model import Kind, Module, per_module

# Okabe and Ito's palette for colour-blind readers, then two of Paul Tol's. Kinds of byte differ by pattern, not hue.
PALETTE = ("#56B4E9", "#E69F00", "#009E73", "#CC79A7", "#F0E442", "#0072B2", "#D55E00", "#999933", "#882255")
_OVERHEAD = "#666666"
_DARK = {"#0072B2", "#882255", _OVERHEAD}
ALERT, GREY = "#D55E00", "#888888"
KINDS = {
    "needed": "variable",
    "unreached": "unreached",
    "padding": "padding",
    "overhead": "overhead",
    "promoted": "private array",
    "dynamic": "dynamic",
    "total": "total",
}


def colour(module: Module, name: str) -> str:
    """A variable's colour in every picture, also after a what-if."""
    while module.made_from and name in module.made_from.variables:
        module = module.made_from
    if module.variables[name].kind is Kind.POINTER:
        return _OVERHEAD
    return PALETTE[_hues(module)[name]]


@per_module
def _hues(module: Module) -> dict[str, int]:
    """Variables of one kernel differ as long as the palette lasts, and a much-used colour is reused last."""
    hues: dict[str, int] = {}
    load = [0] * len(PALETTE)
    groups = [module.members(mask) for mask in dict.fromkeys(reach.reached(module).values())]
    weight = Counter(variable.name for group in groups for variable in group)
    for group in [*groups, module.ordered]:
        taken = {hues[variable.name] for variable in group if variable.name in hues}
        for name in (variable.name for variable in group if variable.name not in hues):
            hues[name] = min(range(len(PALETTE)), key=lambda hue: (hue in taken, load[hue]))  # noqa: B023
            load[hues[name]] += weight[name] ** 2 or 1
            taken.add(hues[name])
    return hues


def fill(module: Module, block: Block) -> str:
    if block.use in ("needed", "unreached") and block.variable in module.variables:
        return colour(module, block.variable)
    return {"overhead": _OVERHEAD, "promoted": "#DDCC77", "total": "#99AABB"}.get(block.use, "#AAAAAA")


def ink(background: str) -> str:
    return "#FFFFFF" if background in _DARK else "#111111"


def clip(text: str, width: int) -> str:
    """Shorten in the middle: labels differ at their ends."""
    return text if len(text) <= width else f"{text[: (width - 1) // 2]}…{text[-(width // 2) :]}"


def condense(blocks: list[Block], most: int = 12) -> list[Block]:
    """In a crowded frame, one block stands for each long run of bytes that the kernel cannot use."""
    if len(blocks) <= most:
        return blocks
    found = []
    for idle, group in groupby(blocks, key=lambda block: block.use in ("unreached", "padding", "overhead")):
        run = list(group)
        named = [block for block in run if block.use != "padding"]
        if idle and len(named) > 3 and len({block.use for block in named}) == 1:
            label = f"{len(named)} {'pointers' if named[0].use == 'overhead' else 'unreached variables'}"
            label += " and their padding" if len(named) < len(run) else ""
            run = [Block(named[0].use, run[0].offset, sum(block.size for block in run), label, named[0].cause)]
        found += run
    return found
