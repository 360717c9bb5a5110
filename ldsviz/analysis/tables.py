"""The tables that account for a plan's bytes, and its occupancy."""

from collections.abc import Iterable, Iterator, Sequence
from math import prod
from typing import Any, NamedTuple

import pandas as pd

from ..labels import demangle
from ..lowering import reach
from ..lowering.plan import Plan
from ..model import Kind, Module, bits


def table(
    rows: Iterable[Sequence[Any]], columns: Sequence[str], index: str | None = None, optional: Sequence[str] = ()
) -> pd.DataFrame:
    """A DataFrame whose `optional` columns hold whole numbers that may be unknown."""
    values = list(zip(*rows, strict=True)) or [()] * len(columns)
    data = {
        name: pd.array(v, dtype="Int64") if name in optional else v for name, v in zip(columns, values, strict=True)
    }
    labels = pd.Index(data.pop(index), name=index) if index else None
    return pd.DataFrame(data, index=labels)


class Account(NamedTuple):
    lds_bytes: int
    needed_bytes: int | None
    unreached_bytes: int | None
    padding_bytes: int | None
    overhead_bytes: int | None
    promoted_bytes: int | None


def accounts(plan: Plan) -> dict[str, Account]:
    if plan.module.binary:
        return {kernel: Account(frame.size, *[None] * 5) for kernel, frame in plan.frames.items()}
    reached, sizes = reach.reached(plan.module), [v.size for v in plan.code.ordered]
    pointers, weights, found = plan.code.mask(plan.pointers.values()), {}, {}
    for kernel, frame in plan.frames.items():
        needed = unreached = promoted = 0
        overhead = frame.reserved
        for _, struct in frame.parts:
            if struct.home == "promoted":
                promoted += struct.used
            elif (mask := struct.mask & reached[kernel]) == struct.mask:
                needed += struct.used
            else:
                if mask not in weights:
                    weights[mask] = sum(sizes[index] for index in bits(mask))
                own = 2 * (struct.mask & pointers).bit_count()
                needed, overhead = needed + weights[mask], overhead + own
                unreached += struct.used - weights[mask] - own
        padding = frame.size - needed - unreached - overhead - promoted
        found[kernel] = Account(frame.size, needed, unreached, padding, overhead, promoted)
    return found


def summary(plan: Plan) -> pd.DataFrame:
    labels, frames = plan.module.kernel_labels, plan.frames
    optimal = plan.options.order == "optimal"
    rows = [
        (
            k,
            labels[k],
            *account,
            *frames[k].span,
            optimal and all(s.proven for _, s in frames[k].parts),
        )
        for k, account in accounts(plan).items()
    ]
    columns = ["kernel", "label", *Account._fields, "lds_min", "lds_max", "proven_optimal"]
    result = table(rows, columns, "kernel", Account._fields[1:] if plan.module.binary else ())
    if plan.measured is not None or plan.module.binary:
        for name in ("vgprs", "sgprs"):
            result[name] = pd.array([getattr(plan.info(kernel), name) for kernel in frames], dtype="Int64")
    return result


class Slot(NamedTuple):
    kernel: str
    variable: str
    label: str
    offset: int
    size: int
    align: int
    home: str
    reached: bool
    access: str  # how functions other than kernels find it


def slots_of(plan: Plan, kernel: str) -> Iterator[Slot]:
    code, frame = plan.code, plan.frames[kernel]
    if plan.module.binary:
        return
    reached = {v.name for v in plan.module.members(reach.reached(plan.module)[kernel])}
    reached |= {plan.pointers[name] for name in reached if name in plan.pointers}
    for offset, item, struct in frame.slots():
        way = "pointer" if item.name in plan.pointers else plan.access.get(item.name, "direct")
        needed = item.name in reached or struct.home == "promoted"
        yield Slot(kernel, item.name, item.label, offset, item.size, item.align, struct.home, needed, way)
    for v in code.members(frame.dynamic):
        way = "table" if v.name in plan.access else "direct"
        yield Slot(kernel, v.name, v.label, frame.size, 0, frame.dynamic_align, "dynamic", True, way)


def slots(plan: Plan) -> pd.DataFrame:
    return table((slot for kernel in plan.frames for slot in slots_of(plan, kernel)), Slot._fields)


def describe(plan: Plan) -> str:
    """The configuration in a few words."""
    options = plan.options
    if plan.given:
        return "as compiled" if plan.module.binary else "as already lowered"
    text = f"LLVM {options.release.number}, {options.strategy}, {options.order_name} order"
    text += f", {options.on_hazard}" if options.strategy == "pointer" else ""
    return text + ("" if options.super_align else ", no super-alignment")


def kernels(module: Module) -> pd.DataFrame:
    rows = (
        (
            name,
            module.label(name),
            demangle(name),
            k.info.target,
            prod(k.info.required_shape) if k.info.required_shape else (k.info.flat_size or (0, None))[1],
        )
        for name, k in module.kernels.items()
    )
    return table(rows, ["kernel", "label", "demangled", "target", "workgroup_size"], "kernel", ["workgroup_size"])


def variables(module: Module) -> pd.DataFrame:
    rows = (
        (v.name, v.label, v.size, v.align, v.kind.value, 2 if v.kind is Kind.GDS else 3, v.type) for v in module.ordered
    )
    return table(rows, ["variable", "label", "size", "align", "kind", "address_space", "type"], "variable")
