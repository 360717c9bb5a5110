"""The staircase of waves against bytes, as SVG."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from markupsafe import Markup

from ...core.occupancy import Occupancy
from ...explain.formats import NOTHING, lines, tag
from ...model import Module
from ...support.errors import count, listing
from ...support.labels import clip
from ..staircases import Curve, Stairs, stairs_of
from .words import KEPT

_MOST_CURVES = 3


def stairs(module: Module, occupancies: Mapping[str, Occupancy], chosen: str | None = None) -> Markup:
    """Every kernel's point. The chosen kernel has a ring around its own, and its registers' ceiling."""
    if not occupancies:
        return NOTHING
    first = {chosen: occupancies[chosen]} if chosen else {}
    shape = stairs_of({**first, **occupancies})
    curves = shape.curves[:_MOST_CURVES]
    parts = [_axes(shape.limit, shape.span, shape.top)]
    for curve in reversed(curves):
        classes = "lv-steps lv-other" if chosen and curve is not curves[0] else "lv-steps"
        parts.append(tag("path", cls=classes, d=_path(shape, curve.corners), stroke=curve.colour))
    parts += _ceiling(shape, curves[0])
    piles = defaultdict(list)
    for spot in shape.spots:
        piles[_place(shape, spot.total, spot.waves)].append(spot)
    for (x, y), pile in reversed(piles.items()):
        labels = [module.label(spot.kernel) for spot in pile]
        is_chosen = pile[0].kernel == chosen
        parts.append(_spot(x, y, pile[0].colour, labels[0], f"{listing(labels)}: {pile[0].total} B", is_chosen))
    picture = tag("svg", lines(parts), viewBox="0 0 300 178", role="img", aria_label="occupancy staircase")
    keys = [tag("span", tag("b", "━ ", style=f"color:{curve.colour}"), curve.label) for curve in curves]
    if len(shape.curves) > _MOST_CURVES:
        keys.append(tag("span", f"{count(len(shape.curves) - _MOST_CURVES, 'more staircase')} not drawn"))
    return tag("div", picture, tag("div", *keys, cls="lv-legend"), cls="lv-stairs")


def _place(shape: Stairs, size: float, waves: int) -> tuple[int, int]:
    return round(28 + 264 * size / shape.span), round(146 - 112 * waves / shape.top)


def _path(shape: Stairs, corners: list[tuple[int, int]]) -> str:
    start, *rest = (_place(shape, size, waves) for size, waves in corners)
    return "M{} {}".format(*start) + "".join(f"V{y}H{x}" for x, y in rest)


def _ceiling(shape: Stairs, curve: Curve) -> list[Markup]:
    """A line at the waves that registers allow, and faintly the stairs that LDS alone would give above it."""
    ceiling = curve.ceiling
    if ceiling is None:
        return []
    _, y = _place(shape, 0, ceiling.waves)
    return [
        tag("path", cls="lv-steps lv-without", d=_path(shape, ceiling.corners_without), stroke=curve.colour),
        tag("path", cls="lv-ceiling", d=f"M28 {y}H292"),
        tag("text", ceiling.label, x=292, y=y - 4, text_anchor="end", cls="lv-halo"),
    ]


@lru_cache(maxsize=KEPT)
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
