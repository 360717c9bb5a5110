"""Every byte of one kernel, traced to a variable and a call."""

from itertools import pairwise
from typing import NamedTuple

from ..graphs import INDIRECT, paths_from
from ..ir import debug
from ..lowering.plan import Plan
from ..model import Module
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
