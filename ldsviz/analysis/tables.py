"""The tables that account for a plan's bytes, and its occupancy."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import prod
from typing import Any, NamedTuple

import pandas as pd

from ..errors import count, listing
from ..labels import demangle
from ..lowering import reach
from ..lowering.plan import Plan
from ..model import Kind, Module, bits
from ..occupancy import Occupancy, Setting, occupancy, settle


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


def occupancies(plan: Plan, setting: Setting, kernels: Iterable[str] | None = None) -> dict[str, Occupancy]:
    if isinstance(setting.dynamic_lds, Mapping):
        by_name = {plan.module.find("kernel", name, plan.frames): size for name, size in setting.dynamic_lds.items()}
        setting = replace(setting, dynamic_lds=by_name)
    return {
        k: occupancy(plan.frames[k].size, settle(k, plan.info(k), setting, bool(plan.frames[k].dynamic)))
        for k in (plan.frames if kernels is None else kernels)
    }


def worst_first(found: Mapping[str, Occupancy]) -> list[str]:
    """Kernels that do not fit, then those that LDS holds to the fewest waves, then the largest."""

    def rank(kernel: str) -> tuple[float, int]:
        o = found[kernel]
        return o.waves_per_simd / o.run.gpu.waves if o.limited_by == "lds" else 1, -o.lds_bytes - o.run.dynamic

    return sorted(found, key=rank)


def featured(plan: Plan, found: Mapping[str, Occupancy], most: int) -> list[str]:
    """The kernels for a picture: all in file order if they fit, else the worst."""
    if len(plan.frames) <= most:
        return list(plan.frames)
    return (worst_first(found) or sorted(plan.frames, key=lambda kernel: -plan.frames[kernel].size))[:most]


RUN_COLUMNS = ("target", "workgroup_size", "wave_size", "dynamic_lds", "vgprs", "assumed")
OCCUPANCY_COLUMNS = (*Occupancy._fields[:-1], *RUN_COLUMNS)


def occupancy_row(o: Occupancy) -> tuple[Any, ...]:
    run = o.run
    return (*o[:-1], run.target, run.workgroup_size, run.gpu.wave_size, run.dynamic, run.vgprs, ", ".join(run.assumed))


def occupancy_table(plan: Plan, found: Mapping[str, Occupancy]) -> pd.DataFrame:
    rows = ((k, plan.module.label(k), *occupancy_row(o)) for k, o in found.items())
    return table(rows, ["kernel", "label", *OCCUPANCY_COLUMNS], "kernel", ["bytes_to_next_wave", "vgprs"])


def conditions(found: Iterable[Occupancy]) -> str:
    """The values that some occupancies rest on, and which of them were assumed."""
    runs = {o.run for o in found}

    def values(field: str, name: str, unit: str = "") -> str:
        guessed = {getattr(run, field) for run in runs if name in run.assumed}
        spelled = [f"{v}{unit}{' (assumed)' * (v in guessed)}" for v in sorted({getattr(run, field) for run in runs})]
        return listing(spelled, 3)

    parts = [values("target", "target"), f"workgroups of {values('workgroup_size', 'workgroup_size')}"]
    if any(run.dynamic or "dynamic_lds" in run.assumed for run in runs):
        parts.append(f"dynamic LDS of {values('dynamic', 'dynamic_lds', ' B')}")
    if any(run.vgprs is None for run in runs):
        parts.append("registers not counted")
    return ", ".join(parts) if runs else "no kernels"


def describe(plan: Plan) -> str:
    """The configuration in a few words."""
    options = plan.options
    if plan.given:
        return "as compiled" if plan.module.binary else "as already lowered"
    text = f"LLVM {options.release.number}, {options.strategy}, {options.order_name} order"
    text += f", {options.on_hazard}" if options.strategy == "pointer" else ""
    return text + ("" if options.super_align else ", no super-alignment")


def headline(plan: Plan, found: Mapping[str, Occupancy]) -> str:
    sizes = [frame.size for frame in plan.frames.values()]
    text = f"{count(len(sizes), 'kernel')}, {sum(sizes)} bytes of LDS in all"
    if over := sum(not o.fits for o in found.values()):
        text += f"; {over} over the limit"
    if bound := sum(o.fits and o.limited_by == "lds" for o in found.values()):
        text += f"; {bound} limited by LDS"
    return text + "."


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
