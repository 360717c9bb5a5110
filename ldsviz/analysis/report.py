"""The JSON report. Schema 1 is a stored format: keys may be added, and none may change its meaning."""

from typing import Any

from ..lowering.caveats import warnings
from ..lowering.plan import Plan
from ..occupancy import Setting, target_of
from .tables import accounts, slots_of
from .waves import OCCUPANCY_COLUMNS, known_occupancies, occupancy_row


def report(plan: Plan, setting: Setting) -> dict[str, Any]:
    options, (found, problems) = plan.options, known_occupancies(plan, setting)
    kernels = []
    for kernel, account in accounts(plan).items():
        frame, launch, occupancy = plan.frames[kernel], plan.info(kernel), None
        if kernel in found:
            occupancy = dict(zip(OCCUPANCY_COLUMNS, occupancy_row(found[kernel]), strict=True))
            occupancy["assumed"] = list(found[kernel].run.assumed)
        variables = [
            {"name": slot.variable}
            | {key: value for key, value in slot._asdict().items() if key not in ("kernel", "variable")}
            for slot in slots_of(plan, kernel)
        ]
        low, high = frame.span
        kernels.append(
            {"name": kernel, "label": plan.module.label(kernel), **account._asdict(), "lds_min": low, "lds_max": high}
            | {"vgprs": launch.vgprs, "sgprs": launch.sgprs, "occupancy": occupancy}
            | {"variables": None if plan.module.binary else variables}
        )
    chosen = {
        "llvm": options.release.number,
        "strategy": options.strategy,
        "order": options.order_name,
        "super_align": options.super_align,
    }
    return {
        "schema": 1,
        "target": next((target_of(plan.info(kernel), setting.target) for kernel in plan.frames), setting.target),
        **(dict.fromkeys(chosen) if plan.given else chosen),
        "measured": plan.measured is not None,
        "warnings": warnings(plan) + problems,
        "kernels": kernels,
    }
