"""Colours and wording that every picture shares."""

from itertools import groupby

from ..analysis.blocks import Block
from ..lowering import reach
from ..model import Module

# Okabe and Ito's palette for colour-blind readers, then two of Paul Tol's. Kinds of byte differ by pattern, not hue.
PALETTE = ("#56B4E9", "#E69F00", "#009E73", "#CC79A7", "#F0E442", "#0072B2", "#D55E00", "#999933", "#882255")
_DARK = {"#0072B2", "#882255", "#666666"}
ALERT, ACCENT, GREY = "#D55E00", "#0072B2", "#888888"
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
    """A variable's colour in every picture. Variables of one kernel differ, as long as the palette lasts."""
    hues = module.hues
    for mask in [*dict.fromkeys(reach.reached(module).values()), (1 << len(module.variables)) - 1] if name not in hues else ():
        names = [variable.name for variable in module.members(mask)]
        taken = {hues[known] for known in names if known in hues}
        for new in (new for new in names if new not in hues):
            turn = [(len(hues) + step) % len(PALETTE) for step in range(len(PALETTE))]
            hues[new] = next((hue for hue in turn if hue not in taken), turn[0])
            taken.add(hues[new])
    return PALETTE[hues[name]]


def fill(module: Module, block: Block) -> str:
    if block.kind in ("needed", "unreached") and block.name in module.variables:
        return colour(module, block.name)
    return {"overhead": "#666666", "promoted": "#DDCC77", "total": "#99AABB"}.get(block.kind, "#AAAAAA")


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
    for idle, group in groupby(blocks, key=lambda block: block.kind in ("unreached", "padding", "overhead")):
        run = list(group)
        named = [block for block in run if block.kind != "padding"]
        if idle and len(named) > 3 and len({block.kind for block in named}) == 1:
            label = f"{len(named)} {'pointers' if named[0].kind == 'overhead' else 'unreached variables'}"
            label += " and their padding" if len(named) < len(run) else ""
            run = [Block(named[0].kind, run[0].offset, sum(block.size for block in run), label, named[0].cause)]
        found += run
    return found
