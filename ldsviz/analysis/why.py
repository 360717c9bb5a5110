"""Every byte of one kernel, traced to a variable and a call."""

from itertools import pairwise
from typing import NamedTuple

from ..errors import count
from ..graphs import INDIRECT, paths_from
from ..ir import debug
from ..lowering.plan import Plan
from ..model import Module
from ..occupancy import Occupancy
from .blocks import blocks, puller


class Reason(NamedTuple):
    bytes: int
    kind: str
    variable: str
    label: str
    offset: int
    source: str  # "name at file:line", where debug info tells
    cause: str
    calls: str  # `path`, with labels and lines
    path: tuple[str, ...]  # nodes of the call graph, from the kernel on


def reasons(plan: Plan, kernel: str) -> list[Reason]:
    """Largest first. Their bytes add up to the frame; dynamic LDS has a row of 0 bytes."""
    module, paths, pulled_by, found = plan.module, paths_from(plan.module, kernel), puller(plan, kernel), []
    for block in blocks(plan, kernel):
        path = paths.to((pulled_by or "") if block.kind == "unreached" else block.name)
        name, place = debug.declaration(module, block.name)
        source = f"{name} at {place}" if name and place else name or ""
        calls = spell_path(module, path) if len(path) > 1 else ""
        found.append(
            Reason(
                block.size, block.kind, block.name, block.label, block.offset, source, block.cause, calls, tuple(path)
            )
        )
    return sorted(found, key=lambda reason: -reason.bytes)


def spell_path(module: Module, path: list[str]) -> str:
    text = module.label(path[0])
    for caller, callee in pairwise(path):
        if caller == INDIRECT:
            text += f" → {module.label(callee)}, whose address is taken"
            continue
        place = debug.call_place(module, caller, None if callee == INDIRECT else callee)
        step = _unknown_call(module, caller) if callee == INDIRECT else module.label(callee)
        text += f" → {step}" + (f" ({place})" if place else "")
    return text


def _unknown_call(module: Module, caller: str) -> str:
    kinds = {"pointer": "an indirect call", "cast": "an indirect call, by a cast or an alias", "asm": "inline assembly"}
    opaque = module.functions[caller].opaque
    return next(
        (text for kind, text in kinds.items() if kind in opaque), "a trap or external function that may call back"
    )


def verdict(o: Occupancy) -> str:
    """The limiting resource, and the way to the next wave."""
    waves = f"{count(o.waves_per_simd, 'wave')} per SIMD"
    if not o.fits:
        return f"It does not fit: it is {o.bytes_to_next_wave} bytes over the LDS limit of {o.run.gpu.limit}."
    if o.limited_by == "lds":
        return f"LDS limits it to {waves}; {o.bytes_to_next_wave} bytes fewer win the next wave."
    limit = {
        "waves": "the wave slots",
        "workgroups": "the number of workgroups that can hold a barrier",
        "waves_per_eu": 'its "amdgpu-waves-per-eu" attribute',
        "vgprs": f"its {o.run.vgprs} vector registers",
        "sgprs": f"its {o.run.sgprs} scalar registers",
    }[o.limited_by]
    return f"It runs {waves}, limited by {limit}; less LDS wins nothing."
