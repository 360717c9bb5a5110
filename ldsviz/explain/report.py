"""The JSON report. Schema 1 is a stored format: keys may be added, and none may change its meaning."""

from typing import Any

from ..core.launch import Launch, target_of
from ..core.lowering.plan import Plan
from ..core.occupancy import Occupancy
from .accounting import Ledger
from .caveats import warnings
from .tables import RESOURCES, Slot, slots_of
from .waves import OCCUPANCY_COLUMNS, known_occupancies, occupancy_row


def report(plan: Plan, launch: Launch) -> dict[str, Any]:
    occupancies, problems = known_occupancies(plan, launch)
    ledger = Ledger(plan)
    options = plan.options
    lowering = {
        "llvm": options.release.number,
        "strategy": options.strategy.name,
        "order": options.policy.name,
        "super_align": options.super_align,
    }
    return {
        "schema": 1,
        "target": next((target_of(plan.info(kernel), launch.target) for kernel in plan.frames), launch.target),
        **(dict.fromkeys(lowering) if plan.already_lowered else lowering),
        "measured": plan.measured is not None,
        "confirmation": plan.confirmation
        and {"outcome": plan.confirmation.outcome, "sentence": plan.confirmation.sentence},
        "warnings": warnings(plan) + problems,
        "kernels": [_kernel(ledger, kernel, occupancies.get(kernel)) for kernel in plan.frames],
    }


def _kernel(ledger: Ledger, kernel: str, occupancy: Occupancy | None) -> dict[str, Any]:
    plan = ledger.plan
    frame = plan.frames[kernel]
    info = plan.info(kernel)
    return {
        "name": kernel,
        "label": plan.module.label(kernel),
        **ledger.account(kernel)._asdict(),
        "model_bytes": plan.model_bytes.get(kernel),
        "lds_min": frame.span[0],
        "lds_max": frame.span[1],
        **{name: getattr(info, name) for name in RESOURCES},
        "occupancy": occupancy and _occupancy(occupancy),
        "launches": [{"kernel": kernel, **launch._asdict()} for launch in info.launches],
        "variables": None if frame.unexplained else [_variable(slot) for slot in slots_of(plan, kernel)],
    }


def _occupancy(occupancy: Occupancy) -> dict[str, Any]:
    columns = dict(zip(OCCUPANCY_COLUMNS, occupancy_row(occupancy), strict=True))
    return columns | {"assumed": list(occupancy.run.assumed)}


def _variable(slot: Slot) -> dict[str, Any]:
    fields = slot._asdict()
    del fields["kernel"]
    return {"name": fields.pop("variable"), **fields}
