"""Two lowerings, kernel by kernel and variable by variable."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..analysis import tables
from ..analysis.accounting import Ledger
from ..analysis.tables import slots_of
from ..analysis.waves import conditions, occupancies
from ..errors import Error, count, listing
from ..labels import stem, words
from ..lowered import Lowering
from ..lowering.plan import Plan
from ..occupancy import Setting
from ..results import Diff


class KernelChange(NamedTuple):
    kernel: str  # the new name, or the old one of a kernel that is gone
    label: str
    old_bytes: int | None
    new_bytes: int | None
    delta_bytes: int | None
    old_waves: int | None
    new_waves: int | None
    waves_lost: int | None
    cause: str
    old_kernel: str | None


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


def pair_up(old: Iterable[str], new: Iterable[str]) -> list[tuple[str | None, str | None]]:
    """Equal names first. Then names that differ only in template arguments or parameters, the most alike first."""
    olds, news = dict.fromkeys(old), dict.fromkeys(new)
    partner = {name: name for name in news if name in olds}
    left = defaultdict(list)
    for name in olds:
        if name not in partner:
            left[stem(name)].append((name, Counter(words(name))))
    scored = []
    for name in news:
        if name not in partner and (candidates := left.get(stem(name))):
            mine = Counter(words(name))
            scored += [
                (-(mine & theirs).total() / (mine | theirs).total(), name, other) for other, theirs in candidates
            ]
    taken = set(partner.values())
    for _, name, other in sorted(scored):
        if name not in partner and other not in taken:
            partner[name] = other
            taken.add(other)
    return [*((partner.get(name), name) for name in news), *((name, None) for name in olds if name not in taken)]


def _variables(old: Plan, new: Plan, was: str, kernel: str) -> Iterator[VariableChange]:
    before, after = ({slot.variable: slot for slot in slots_of(plan, k)} for plan, k in [(old, was), (new, kernel)])
    for first, second in pair_up(before, after):
        a, b = before.get(first or ""), after.get(second or "")
        slot = b or before[first or ""]
        if not (a and b) or (a.size, a.offset) != (b.size, b.offset):
            sizes, offsets = [s.size if s else None for s in (a, b)], [s.offset if s else None for s in (a, b)]
            delta = (sizes[1] or 0) - (sizes[0] or 0)
            yield VariableChange(
                kernel, slot.variable, slot.label, sizes[0], sizes[1], delta, offsets[0], offsets[1], slot.reached
            )


def _cause(change: VariableChange) -> str:
    verb = "added" if change.old_size is None else "removed" if change.new_size is None else "resized"
    return f"{change.label} {verb} ({change.delta_bytes:+} B{'' if change.reached else ', unreached'})"


def changes(
    old: Plan, new: Plan, old_setting: Setting, new_setting: Setting
) -> tuple[list[KernelChange], list[VariableChange]]:
    before, after = occupancies(old, old_setting), occupancies(new, new_setting)
    kernels, variables = [], []
    for was, kernel in pair_up(before, after):
        if kernel and not was:
            size, waves = after[kernel].lds_bytes, after[kernel].waves_per_simd
            kernels.append(
                KernelChange(kernel, new.module.label(kernel), None, size, None, None, waves, None, "new", None)
            )
        elif was and not kernel:
            size, waves = before[was].lds_bytes, before[was].waves_per_simd
            kernels.append(
                KernelChange(was, old.module.label(was), size, None, None, waves, None, None, "removed", was)
            )
        if not (was and kernel):
            continue
        a, b = before[was], after[kernel]
        if old.module.binary or new.module.binary:
            causes = ["a binary does not say"] if a.lds_bytes != b.lds_bytes else []
        else:
            variables += (own := list(_variables(old, new, was, kernel)))
            causes = [_cause(c) for c in sorted(own, key=lambda c: -abs(c.delta_bytes)) if c.delta_bytes]
            if padding := (Ledger(new).account(kernel).padding_bytes or 0) - (
                Ledger(old).account(was).padding_bytes or 0
            ):
                causes.append(f"padding ({padding:+} B)")
        for field in ("target", "workgroup_size", "dynamic", "vgprs"):
            values = getattr(a.run, field), getattr(b.run, field)
            if values[0] != values[1] and None not in values:
                causes.append(f"{field} from {values[0]} to {values[1]}")
        if not causes and (a.lds_bytes, a.waves_per_simd) != (b.lds_bytes, b.waves_per_simd):
            causes.append(f"limited by {a.limited_by}, then by {b.limited_by}")
        sizes = a.lds_bytes, b.lds_bytes, b.lds_bytes - a.lds_bytes
        counts = a.waves_per_simd, b.waves_per_simd, a.waves_per_simd - b.waves_per_simd
        kernels.append(
            KernelChange(kernel, new.module.label(kernel), *sizes, *counts, listing(causes, 3) if causes else "", was)
        )
    return sorted(kernels, key=lambda c: (-abs(c.waves_lost or 0), -abs(c.delta_bytes or 0), not c.cause)), variables


def diff_lowerings(old: Lowering, new: Lowering, **launch: Any) -> Diff:
    """Compare two builds, or two configurations of one. `launch` takes the arguments of `Lowering.occupancy`."""
    if not (isinstance(old, Lowering) and isinstance(new, Lowering)):
        raise Error("diff takes two lowerings, such as ldsviz.load(path).lower()")
    settings = [side.setting(**launch) for side in (old, new)]
    kernels, variables = changes(old.plan, new.plan, *settings)
    delta = sum((c.new_bytes or 0) - (c.old_bytes or 0) for c in kernels)
    lost, won = (sum(sign * (c.waves_lost or 0) > 0 for c in kernels) for sign in (1, -1))
    headline = (
        f"{sum(bool(c.cause) for c in kernels)} of {count(len(kernels), 'kernel')} changed: {abs(delta)} bytes "
        f"{'more' if delta > 0 else 'saved'} in all; waves rise for {won} and fall for {lost}."
    )
    return Diff(
        headline,
        tables.table(kernels, KernelChange._fields, "kernel", KernelChange._fields[2:8]),
        [f"Waves per SIMD on {conditions(occupancies(new.plan, settings[1]).values())}."],
        KernelChange._fields[1:7],
        ["cause"],
        tables.table(variables, VariableChange._fields, None, VariableChange._fields[3:8]),
    )
