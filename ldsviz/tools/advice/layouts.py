"""For each array of a kernel, the best pad and the best swizzle, as edits where there is source."""

from collections.abc import Iterator
from typing import Any

from ...ir import debug
from ...support.errors import Error
from ..accesses.runs import array_shape
from . import pads, swizzles
from .change import Baseline, Change
from .conflicts import Traffic, is_filled_directly, traffic_of
from .source.declarations import instances
from .source.indices import array_text
from .source.text import Obstacle

MOST_ARRAYS = 6  # of one kernel, the largest


def layouts(baseline: Baseline, kernel: str) -> Iterator[Change]:
    for variable in [each for each in baseline.variables(kernel) if baseline.shape(each)][:MOST_ARRAYS]:
        traffic = traffic_of(baseline, kernel, variable)
        if not traffic:
            continue
        pad, swizzle = _choice(baseline, kernel, traffic)
        if (pad or swizzle) and is_filled_directly(baseline, kernel, variable.name):
            words = f"pad or swizzle {baseline.name(variable.name)}"
            baseline.refuse(words, "a direct load from global memory fills it, and puts the lanes side by side")
        elif baseline.has_source:
            yield from _proposed(baseline, kernel, traffic, pads, pad)
            yield from _proposed(baseline, kernel, traffic, swizzles, swizzle)
        elif pad:
            yield pads.foretold(pads.change_for(baseline, kernel, traffic, pad), traffic, pad)


def _choice(baseline: Baseline, kernel: str, traffic: Traffic) -> tuple[pads.Pad | None, swizzles.Swizzle | None]:
    """All instances of a template get one edit: that of the first to have a use for one."""
    module, name = baseline.module, traffic.variable.name
    key = debug.declaration(module, name) if baseline.has_source else name
    if not any(baseline.layouts.get(key, ())):
        shapes = [array_shape(module, each)[0] or (1,) for each in instances(module, module, name)]
        swizzle = swizzles.best_swizzle(traffic, shapes) if baseline.has_source else None
        baseline.layouts[key] = pads.best_pad(baseline, kernel, traffic), swizzle
    pad, swizzle = baseline.layouts[key]
    return pad and (pad._replace(row=traffic.shape[-1]) if len(traffic.shape) > 1 else pad), swizzle


def _proposed(baseline: Baseline, kernel: str, traffic: Traffic, kind: Any, layout: Any) -> Iterator[Change]:
    """`kind` is the module of pads or of swizzles."""
    if not layout:
        return
    name = traffic.variable.name
    change = kind.change_for(baseline, kernel, traffic, layout)
    try:
        array = array_text(baseline.module, name, len(traffic.shape))
        yield change._replace(proposal=kind.proposal_for(array, name, change.arguments["size"], layout))
    except (Obstacle, Error) as obstacle:
        baseline.refuse(change.words, str(obstacle).partition("\n")[0])
