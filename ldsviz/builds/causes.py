"""What changed between two builds: each kernel's status and cause."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any, NamedTuple

from ..core.occupancy import Limit
from ..support.errors import listing
from ..support.labels import labels
from .build import Kernel, Variable
from .pairing import Pairing, gpu_of, symbol_of


class Status(StrEnum):
    """In the order in which a diff lists them."""

    NO_LONGER_FITS = "no longer fits"
    DOES_NOT_FIT = "does not fit"  # and was added
    LOSES_WAVES = "loses waves"
    UNKNOWN = "unknown"  # whether it loses waves
    MORE_CONFLICTS = "more conflicts"  # with the same bytes and waves
    GROWS = "grows"
    NOW_FITS = "now fits"
    GAINS_WAVES = "gains waves"
    SHRINKS = "shrinks"
    FEWER_CONFLICTS = "fewer conflicts"
    ADDED = "added"
    REMOVED = "removed"
    SAME = "same"


REGRESSIONS = (Status.NO_LONGER_FITS, Status.DOES_NOT_FIT, Status.LOSES_WAVES, Status.UNKNOWN)
_FIGURES = {  # the columns that each side has, and the field of `Kernel` for each
    "bytes": "total_bytes",
    "dynamic": "dynamic",
    "waves": "waves_per_simd",
    "vgprs": "counted_vgprs",
    "spills": "vgpr_spills",
    "scratch": "scratch_bytes",
    "assumed": "assumed",
}
_PARTS = {
    "needed_bytes": "needed bytes",
    "unreached_bytes": "unreached bytes",
    "overhead_bytes": "overhead",
    "promoted_bytes": "private arrays",
    "padding_bytes": "padding",
}


class ConflictChange(NamedTuple):
    """A kernel's worst bank conflict on each side, and a clause for each that was brought or cured."""

    old_ways: int | None = None
    new_ways: int | None = None
    brought: tuple[str, ...] = ()
    cured: tuple[str, ...] = ()


class KernelChange(NamedTuple):
    kernel: str  # the new name, or the old one of a kernel that is gone
    label: str
    old_bytes: int | None  # static and dynamic together
    new_bytes: int | None
    delta_bytes: int | None
    old_waves: int | None
    new_waves: int | None
    waves_lost: int | None
    cause: str
    old_kernel: str | None
    old_label: str | None
    status: Status
    regression: bool
    file: str
    target: str | None
    old_dynamic: int | None
    new_dynamic: int | None
    old_ways: int | None
    new_ways: int | None
    old_vgprs: int | None
    new_vgprs: int | None
    old_spills: int | None
    new_spills: int | None
    old_scratch: int | None
    new_scratch: int | None
    old_assumed: str | None
    new_assumed: str | None


class VariableChange(NamedTuple):
    kernel: str
    variable: str
    label: str
    old_size: int | None
    new_size: int | None
    delta_bytes: int
    old_offset: int | None
    new_offset: int | None
    reached: bool
    file: str
    target: str | None


def variable_changes(old: Kernel | None, new: Kernel | None) -> Iterator[VariableChange]:
    if not (old and new) or old.variables is None or new.variables is None or old.variables == new.variables:
        return
    pairing = Pairing(old.variables, new.variables)
    pairing.by_key(lambda variable: variable.name)
    pairing.by_likeness(lambda variable: None, lambda variable: variable.name)
    for before, after in pairing.pairs():
        if before and after and (before.size, before.offset) == (after.size, after.offset):
            continue
        latest: Variable | None = after or before
        assert latest
        yield VariableChange(
            kernel=new.kernel,
            variable=latest.name,
            label=latest.label,
            old_size=before.size if before else None,
            new_size=after.size if after else None,
            delta_bytes=(after.size if after else 0) - (before.size if before else 0),
            old_offset=before.offset if before else None,
            new_offset=after.offset if after else None,
            reached=latest.reached,
            file=new.file,
            target=new.target,
        )


def _difference(old: int | None, new: int | None) -> int | None:
    return None if old is None or new is None else new - old


def _delta_bytes(old: Kernel, new: Kernel) -> int | None:
    """Dynamic LDS that is unknown on both sides is taken to be the same."""
    is_known_on_one_side = (old.dynamic is None) != (new.dynamic is None)
    return None if is_known_on_one_side else new.total_bytes - old.total_bytes


def _waves_won(old: Kernel, new: Kernel) -> int | None:
    """Waves that rise as registers drop out of the count are no gain."""
    won = _difference(old.waves_per_simd, new.waves_per_simd)
    loses_registers = new.assumes("vgprs") and not old.assumes("vgprs")
    return 0 if won and won > 0 and loses_registers and old.limited_by != Limit.LDS else won


def status_of(old: Kernel | None, new: Kernel | None) -> Status:
    if not new:
        return Status.REMOVED
    if not old:
        return Status.DOES_NOT_FIT if new.waves_per_simd == 0 else Status.ADDED
    waves_won = _waves_won(old, new)
    growth = new.total_bytes - old.total_bytes
    if new.waves_per_simd == 0 and old.waves_per_simd != 0:
        return Status.NO_LONGER_FITS
    if waves_won is not None and waves_won < 0:
        return Status.LOSES_WAVES
    has_new_unknown = new.assumes("dynamic_lds") and not old.assumes("dynamic_lds")
    if has_new_unknown or (new.dynamic is None and old.dynamic is not None):
        return Status.UNKNOWN
    if waves_won is None and (growth > 0 or gpu_of(old) != gpu_of(new) or (new.vgprs or 0) > (old.vgprs or 0)):
        return Status.UNKNOWN
    if waves_won:
        return Status.NOW_FITS if old.waves_per_simd == 0 else Status.GAINS_WAVES
    if growth:
        return Status.GROWS if growth > 0 else Status.SHRINKS
    return Status.SAME


def _static_causes(old: Kernel, new: Kernel, variables: list[VariableChange]) -> Iterator[str]:
    if old.needed_bytes is None or new.needed_bytes is None:
        if old.lds_bytes != new.lds_bytes:
            yield "a binary does not say"
        return
    for change in sorted(variables, key=lambda change: -abs(change.delta_bytes)):
        verb = "added" if change.old_size is None else "removed" if change.new_size is None else "resized"
        if change.delta_bytes:
            yield f"{change.label} {verb} ({change.delta_bytes:+} B{'' if change.reached else ', unreached'})"
    has_variables = old.variables is not None and new.variables is not None
    for column, part in _PARTS.items():
        delta = _difference(getattr(old, column), getattr(new, column))
        if delta and (column == "padding_bytes" or not has_variables):
            yield f"{part} ({delta:+} B)"


def _size(size: int | None) -> str:
    return "unknown" if size is None else f"{size} B"


def _launch_causes(old: Kernel, new: Kernel) -> Iterator[str]:
    if old.dynamic != new.dynamic:
        yield f"dynamic LDS from {_size(old.dynamic)} to {_size(new.dynamic)}"
    elif new.assumes("dynamic_lds") and not old.assumes("dynamic_lds"):
        yield "a launch of unknown size"
    registers_decide = Limit.VGPRS in (old.limited_by, new.limited_by) or new.waves_per_simd is None
    for name in ("target", "workgroup_size", *["vgprs"] * registers_decide, "num_stages"):
        before = getattr(old, name)
        after = getattr(new, name)
        if before != after and None not in (before, after):
            yield f"{name} from {before} to {after}"


def both_names(old: Kernel, new: Kernel) -> str:
    """Labels that are short for the same are spelled out until they differ."""
    if old.label != new.label:
        return f"{old.label} became {new.label}"
    distinct = labels([old.kernel, new.kernel])
    return f"{distinct[old.kernel]} became {distinct[new.kernel]}"


def _cause(
    old: Kernel | None, new: Kernel | None, status: Status, variables: list[VariableChange], banks: ConflictChange
) -> str:
    if not new:
        return "removed"
    if not old:
        return "new, plus dynamic LDS of unknown size" if new.assumes("dynamic_lds") else "new"
    if status is Status.SAME:
        return ""
    causes = [*_launch_causes(old, new), *_static_causes(old, new, variables)]
    if not causes and old.waves_per_simd != new.waves_per_simd:
        causes = [f"limited by {old.limited_by or 'something else'}, then by {new.limited_by or 'something else'}"]
    clauses = [listing(own, 3) for own in (causes, banks.brought, banks.cured) if own]
    if symbol_of(old) != symbol_of(new):
        clauses.append(both_names(old, new))
    if old.file and new.file and old.file != new.file:
        clauses.append(f"was in {old.file}")
    return "; ".join(clauses)


def kernel_change(
    old: Kernel | None, new: Kernel | None, variables: list[VariableChange], banks: ConflictChange
) -> KernelChange:
    latest = new or old
    assert latest
    status = status_of(old, new)
    if status is Status.SAME and (banks.brought or banks.cured):
        status = Status.MORE_CONFLICTS if banks.brought else Status.FEWER_CONFLICTS
    won = _waves_won(old, new) if old and new else None
    return KernelChange(
        kernel=latest.kernel,
        label=latest.label,
        delta_bytes=_delta_bytes(old, new) if old and new else None,
        waves_lost=None if won is None else -won,
        cause=_cause(old, new, status, variables, banks),
        old_kernel=old.kernel if old else None,
        old_label=old.label if old else None,
        status=status,
        regression=status in REGRESSIONS,
        file=latest.file,
        target=latest.target,
        old_ways=banks.old_ways,
        new_ways=banks.new_ways,
        **_figures("old", old),
        **_figures("new", new),
    )


def _figures(side: str, kernel: Kernel | None) -> dict[str, Any]:
    return {f"{side}_{column}": getattr(kernel, field) if kernel else None for column, field in _FIGURES.items()}
