"""Every byte of one kernel, traced to a variable and a call."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..core.graphs import INDIRECT, paths_from
from ..core.launch import Launch
from ..core.lowering.plan import Plan
from ..ir import debug
from ..model import Module, Opaque
from ..support.errors import count
from ..support.notes import texts
from . import answers, tables
from .accounting import Block, Ledger, Use
from .overview import with_caveats
from .results import Result
from .rows import Rows

MOST_CALLS = 12  # a longer path is spelled without its middle
_UNKNOWN_CALLS = {
    Opaque.POINTER: "an indirect call",
    Opaque.CAST: "an indirect call, by a cast or an alias",
    Opaque.ASSEMBLY: "inline assembly",
}


class Reason(NamedTuple):
    """A block, with its source and the calls that lead to it."""

    bytes: int
    kind: Use
    variable: str
    label: str
    offset: int
    source: str  # "name at file:line", where debug info tells
    cause: str
    calls: str  # `path`, with labels and lines
    path: tuple[str, ...]  # nodes of the call graph, from the kernel on


def why(plan: Plan, launch: Launch, kernel: str) -> Result:
    rows = Rows(plan, launch, [kernel])
    row = rows.by_kernel[kernel]
    sentences = texts(plan.notes) if plan.already_lowered else []
    if occupancy := rows.occupancies.get(kernel):
        sentences.append(f"{answers.verdict(occupancy)} That is on {answers.conditions([occupancy])}.")
    dynamic = row["dynamic_lds"] or 0
    split = f", {row['lds_bytes']} static and {dynamic} dynamic" if dynamic else ""
    return with_caveats(
        rows,
        f"{row['label']} takes {count(row['total_bytes'], 'byte')}{split}.",
        tables.table(reasons(plan, kernel, dynamic), Reason._fields),
        sentences,
        ["bytes", "offset", "kind", "label"],
        ["source", "cause", "calls"],
    )


def reasons(plan: Plan, kernel: str, dynamic: int = 0) -> list[Reason]:
    """A kernel's blocks, largest first. Their bytes add up to the frame and the `dynamic` bytes."""
    rows = []
    for block in Ledger(plan).blocks(kernel, dynamic):
        path = paths_from(plan.module, kernel).to(sought(plan, kernel, block))
        source = source_of(plan.module, block.variable)
        calls = spell_path(plan.module, path) if len(path) > 1 else ""
        rows.append(
            Reason(block.size, block.use, block.variable, block.label, block.offset, source, block.cause, calls, path)
        )
    return sorted(rows, key=lambda reason: -reason.bytes)


def sought(plan: Plan, kernel: str, block: Block) -> str:
    """The variable for whose sake a kernel holds a block, if there is one."""
    return (plan.frames[kernel].pulled_by or "") if block.use is Use.UNREACHED else block.variable


def source_of(module: Module, variable: str) -> str:
    name, place = debug.declaration(module, variable)
    return f"{name} at {place}" if name and place else name or ""


def spell_path(module: Module, path: Sequence[str]) -> str:
    if len(path) - 1 <= MOST_CALLS:
        return module.label(path[0]) + _spell_calls(module, path)
    kept = MOST_CALLS // 3
    hidden = len(path) - 1 - 2 * kept
    head, tail = _spell_calls(module, path[: kept + 1]), _spell_calls(module, path[-kept - 1 :])
    return f"{module.label(path[0])}{head} → ({hidden} more calls){tail}"


def _spell_calls(module: Module, path: Sequence[str]) -> str:
    text = ""
    for caller, callee in pairwise(path):
        if caller == INDIRECT:
            text += f" → {module.label(callee)}, whose address is taken"
            continue
        place = debug.call_place(module, caller, None if callee == INDIRECT else callee)
        step = _unknown_call(module, caller) if callee == INDIRECT else module.label(callee)
        text += f" → {step} ({place})" if place else f" → {step}"
    return text


def _unknown_call(module: Module, caller: str) -> str:
    for kind, text in _UNKNOWN_CALLS.items():
        if kind in module.functions[caller].opaque:
            return text
    return "a trap or external function that may call back"
