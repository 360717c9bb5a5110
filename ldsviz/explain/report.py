"""The JSON report. Schema 1 is a stored format: keys may be added, and none may change its meaning."""

from collections.abc import Sequence
from typing import Any

from ..core.launch import Launch, target_of
from ..core.lowering.plan import Plan
from ..model import LaunchSite
from ..support.notes import Caveat, texts
from ..support.version import VERSION
from .overview import made_with
from .rows import SIZE_COLUMNS, Rows
from .tables import RESOURCES, Slot, slots_of
from .waves import OCCUPANCY_COLUMNS


def report(plan: Plan, launch: Launch, kernels: Sequence[str] | None = None) -> dict[str, Any]:
    rows = Rows(plan, launch, kernels)
    options = plan.options
    lowering = {
        "llvm": options.release.number,
        "strategy": options.strategy.name,
        "order": options.policy.name,
        "super_align": options.super_align,
    }
    return {
        "schema": 1,
        "version": VERSION,
        "target": next((target_of(plan.info(kernel), launch.target) for kernel in plan.frames), launch.target),
        **(dict.fromkeys(lowering) if plan.already_lowered else lowering),
        "measured": plan.measured is not None,
        "made_with": made_with(plan.module),
        "confirmation": plan.confirmation
        and {"outcome": plan.confirmation.outcome, "sentence": plan.confirmation.sentence},
        "warnings": texts(rows.notes),
        "unread": texts(note for note in rows.notes if note.kind is Caveat.UNREAD),
        "kernels": [_kernel(rows, kernel) for kernel in rows.by_kernel],
    }


def _kernel(rows: Rows, kernel: str) -> dict[str, Any]:
    plan = rows.plan
    row = rows.by_kernel[kernel]
    occupancy = None
    if kernel in rows.occupancies:
        occupancy = {name: row[name] for name in OCCUPANCY_COLUMNS}
        occupancy["assumed"] = list(rows.occupancies[kernel].run.assumed)
    return {
        "name": kernel,
        **{name: row[name] for name in ("label", *SIZE_COLUMNS, "model_bytes", *RESOURCES, "left_out")},
        "occupancy": occupancy,
        "launches": [_launch(kernel, site) for site in plan.info(kernel).launches],
        "variables": None if plan.frames[kernel].unexplained else [_variable(slot) for slot in slots_of(plan, kernel)],
    }


def _launch(kernel: str, site: LaunchSite) -> dict[str, Any]:
    return {"kernel": kernel, **{name: getattr(site, name) for name in ("workgroup", "dynamic_lds", "line", "file")}}


def _variable(slot: Slot) -> dict[str, Any]:
    fields = slot._asdict()
    del fields["kernel"]
    return {"name": fields.pop("variable"), **fields}
