"""Two lowerings side by side."""

from typing import Any

from ..analysis import diff, tables
from ..errors import Error, count
from .lowering import Lowering
from .results import Diff


def diff_lowerings(old: Lowering, new: Lowering, **launch: Any) -> Diff:
    """Compare two builds, or two configurations of one. `launch` takes the arguments of `Lowering.occupancy`."""
    if not (isinstance(old, Lowering) and isinstance(new, Lowering)):
        raise Error("diff takes two lowerings, such as ldsviz.load(path).lower()")
    settings = [side.setting(**launch) for side in (old, new)]
    kernels, variables = diff.changes(old.plan, new.plan, *settings)
    delta = sum((c.new_bytes or 0) - (c.old_bytes or 0) for c in kernels)
    lost, won = (sum(sign * (c.waves_lost or 0) > 0 for c in kernels) for sign in (1, -1))
    headline = (
        f"{sum(bool(c.cause) for c in kernels)} of {count(len(kernels), 'kernel')} changed: {abs(delta)} bytes "
        f"{'more' if delta > 0 else 'saved'} in all; waves rise for {won} and fall for {lost}."
    )
    return Diff(
        headline,
        tables.table(kernels, diff.KernelChange._fields, "kernel", diff.KernelChange._fields[2:8]),
        [f"Waves per SIMD on {tables.conditions(tables.occupancies(new.plan, settings[1]).values())}."],
        diff.KernelChange._fields[1:7],
        ["cause"],
        tables.table(variables, diff.VariableChange._fields, None, diff.VariableChange._fields[3:8]),
    )
