"""A program's and a plan's facts as DataFrames."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from math import prod
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..core.lowering.plan import Plan
from ..ir.constants import shared_expressions
from ..model import Kind, Module
from ..support.labels import demangle
from .accounting import Account, Ledger

RESOURCES = ("vgprs", "sgprs", "agprs", "vgpr_spills", "scratch_bytes")


def table(
    rows: Iterable[Sequence[Any]],
    columns: Sequence[str],
    index: str | None = None,
    optional: Sequence[str] = (),
    types: Mapping[str, str] | None = None,
) -> pd.DataFrame:
    """A DataFrame whose `optional` columns hold whole numbers that may be unknown. Enums become their strings.

    `types` spares pandas the time to find them.
    """
    data: dict[str, Any] = dict.fromkeys(columns, ())
    for name, values in zip(columns, zip(*rows, strict=True), strict=False):
        if name in optional:
            data[name] = pd.array(values, dtype="Int64")
        elif types and name in types:
            data[name] = np.array(values, types[name])
        else:
            data[name] = [str(value) for value in values] if isinstance(values[0], Enum) else values
    for name in optional:
        data[name] = data[name] if len(data[name]) else pd.array([], dtype="Int64")
    labels = pd.Index(data.pop(index), name=index) if index else None
    return pd.DataFrame(data, index=labels)


def summary(plan: Plan) -> pd.DataFrame:
    ledger = Ledger(plan)
    labels = plan.module.kernel_labels
    searches = plan.options.policy.searches
    rows = [
        (kernel, labels[kernel], *ledger.account(kernel), *frame.span, searches and frame.proven)
        for kernel, frame in plan.frames.items()
    ]
    types = dict.fromkeys([*Account._fields, "lds_min", "lds_max"], "int64") | {"proven_optimal": "bool"}
    has_gaps = plan.module.binary or any(frame.unexplained for frame in plan.frames.values())
    result = table(rows, ["kernel", "label", *types], "kernel", Account._fields[1:] if has_gaps else (), types)
    if plan.measured is not None or plan.module.binary:
        for name in RESOURCES:
            result[name] = pd.array([getattr(plan.info(kernel), name) for kernel in plan.frames], dtype="Int64")
    return result


class Slot(NamedTuple):
    """A placement as users see it."""

    kernel: str
    variable: str
    label: str
    offset: int
    size: int
    align: int
    home: str
    reached: bool
    access: str


def slots_of(plan: Plan, kernel: str) -> Iterator[Slot]:
    ledger = Ledger(plan)
    for p in plan.frames[kernel]:
        label = plan.transformed.label(p.variable)
        reached = ledger.is_reached(kernel, p)
        yield Slot(kernel, p.variable, label, p.offset, p.size, p.align, str(p.home), reached, str(p.access))


def slots(plan: Plan) -> pd.DataFrame:
    return table((slot for kernel in plan.frames for slot in slots_of(plan, kernel)), Slot._fields)


def kernels(module: Module) -> pd.DataFrame:
    rows = []
    for name, kernel in module.kernels.items():
        info = kernel.info
        bound = info.flat_size[1] if info.flat_size else None
        size = prod(info.required_shape) if info.required_shape else bound
        rows.append((name, module.label(name), demangle(name), info.target, size))
    return table(rows, ["kernel", "label", "demangled", "target", "workgroup_size"], "kernel", ["workgroup_size"])


def launches(module: Module) -> pd.DataFrame:
    rows = [
        (name, module.label(name), launch.workgroup, launch.dynamic_lds, launch.line, launch.file)
        for name, kernel in module.kernels.items()
        for launch in kernel.info.launches
    ]
    columns = ["kernel", "label", "workgroup", "dynamic_lds", "line", "file"]
    return table(rows, columns, optional=["dynamic_lds", "line"])


def variables(module: Module) -> pd.DataFrame:
    rows = [(v.name, v.label, v.size, v.align, v.kind, 2 if v.kind is Kind.GDS else 3, v.type) for v in module.ordered]
    return table(rows, ["variable", "label", "size", "align", "kind", "address_space", "type"], "variable")


def shared_constants(module: Module) -> pd.DataFrame:
    sharers = shared_expressions(module)[1]
    rows = []
    for name, kernel in module.kernels.items():
        for variable in kernel.uses:
            is_shared = name in sharers.get(variable, ())
            others = module.listing(other for other in sharers[variable] if other != name) if is_shared else ""
            rows.append((name, variable, module.label(variable), others, not is_shared, True))
    return table(rows, ["kernel", "variable", "label", "shared_with", "patch_finds", "really_used"])
