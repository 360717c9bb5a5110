"""The colours that every picture shares."""

from collections import Counter

from ..core.lowering import reach
from ..model import Kind, Module, per_module
from .accounting import Block, Use

# Okabe and Ito's palette for colour-blind readers, then two of Paul Tol's. Kinds of byte differ by pattern, not hue.
PALETTE = ("#56B4E9", "#E69F00", "#009E73", "#CC79A7", "#F0E442", "#0072B2", "#D55E00", "#999933", "#882255")
LINES = ("#3C97CF", "#E69F00", "#009E73", "#CC79A7", "#999933", "#AA4499", "#888888")  # seen on light and on dark
GOOD = "#56B4E9"
ALERT = "#D55E00"
GREY = "#888888"
BLACK = "#111111"
_OVERHEAD = "#666666"
_DARK = {"#0072B2", "#882255", _OVERHEAD}
_FILLS = {Use.OVERHEAD: _OVERHEAD, Use.PROMOTED: "#DDCC77", Use.TOTAL: "#99AABB"}
USE_NAMES = {
    Use.NEEDED: "variable",
    Use.UNREACHED: "unreached",
    Use.PADDING: "padding",
    Use.OVERHEAD: "overhead",
    Use.PROMOTED: "private array",
    Use.DYNAMIC: "dynamic",
    Use.TOTAL: "total only",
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
        for variable in group:
            if variable.name in hues:
                continue
            free = [hue for hue in range(len(PALETTE)) if hue not in taken]
            hue = min(free or range(len(PALETTE)), key=load.__getitem__)
            hues[variable.name] = hue
            load[hue] += weight[variable.name] ** 2 or 1
            taken.add(hue)
    return hues


def plain_fill(use: Use) -> str:
    return _FILLS.get(use, "#AAAAAA")


def fill(module: Module, block: Block) -> str:
    if block.use in (Use.NEEDED, Use.UNREACHED) and block.variable in module.variables:
        return colour(module, block.variable)
    return plain_fill(block.use)


def ink(background: str) -> str:
    return "#FFFFFF" if background in _DARK else BLACK


SMALL_TEXT = "font-size:11px"
