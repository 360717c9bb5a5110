"""Like with like: what a side lacks, or an earlier release did not count, must not show as a change."""

from collections.abc import Iterator
from typing import NamedTuple

from ..core.launch import Origin
from ..support.errors import count, listing
from .build import Build, Kernel, full_name
from .causes import REGRESSIONS, status_of
from .pairing import Pair, relative

RENEW = "To renew the baseline, save it again with this release: run the command that wrote it, with --format json."


class Levelled(NamedTuple):
    pairs: list[Pair[Kernel]]
    notes: list[str]


def levelled(old: Build, new: Build, pairs: list[Pair[Kernel]]) -> Levelled:
    """The pairs as they can be compared, and the sentences that say what was done for that."""
    notes = list(_about_registers(old, pairs))
    alike = [_alike(old, *pair) for pair in pairs]
    suspects = [place for place, pair in enumerate(alike) if _may_come_from_calls(*pair)]
    if not (old.is_of_first_release and new.as_first_release and suspects):
        return Levelled(alike, notes)
    rebuilt = new.as_first_release().kernels
    inlined = {(relative(kernel.file, new.folder), kernel.target, kernel.kernel): kernel for kernel in rebuilt}
    excused = []
    for place in suspects:
        before, after = pairs[place]
        assert after
        twin = inlined.get((after.file, after.target, after.kernel))
        pair = _alike(old, before, twin and twin._replace(file=after.file))
        if twin and status_of(*pair) not in REGRESSIONS:
            alike[place] = pair
            excused.append(f"{full_name(after.file, after.label)} ({count(after.total_bytes, 'byte')} without)")
    if excused:
        notes.append(f"Version 0.1.0 inlined every call, so that is done here too for {listing(excused)}.")
    return Levelled(alike, notes)


def _alike(baseline: Build, old: Kernel | None, new: Kernel | None) -> Pair[Kernel]:
    if not (old and new):
        return old, new
    if old.assumes("vgprs") and not new.assumes("vgprs") and new.workgroup_size:
        waves = new.waves_without_registers
        if waves is None:  # a report does not store them
            waves = new.waves_with(new.workgroup_size, None)
        new = new.also_assuming("vgprs")._replace(waves_per_simd=waves, limited_by=None)
    if not baseline.is_of_first_release:
        return old, new
    return _seen_afresh(old if old.workgroup_from else _launched_alike(old, new), new), new


def _launched_alike(old: Kernel, new: Kernel) -> Kernel:
    """The earliest baselines read no launch: they have a kernel's bound for its workgroup, or else 1024 threads."""
    size = new.workgroup_size if new.workgroup_from in (Origin.LAUNCH, Origin.ASSUMED) else old.workgroup_size
    if new.workgroup_from == Origin.LAUNCH and not old.dynamic_lds:
        old = old._replace(dynamic_lds=new.dynamic_lds)
    if not size:
        return old
    return old._replace(workgroup_size=size, waves_per_simd=old.waves_with(size, old.counted_vgprs))


def _seen_afresh(old: Kernel, new: Kernel) -> Kernel:
    """The first release took compiled code to get no dynamic LDS, and missed some launches and bounds in source."""
    is_compiled = old.needed_bytes is None and new.needed_bytes is None and old.num_warps is None
    if not (is_compiled or new.is_from_source):
        return old
    if new.assumes("dynamic_lds") and (old.dynamic or 0) == (new.dynamic or 0):
        old = old.also_assuming("dynamic_lds")
    if new.is_from_source and old.assumes("workgroup_size") and new.workgroup_size not in (None, old.workgroup_size):
        assert new.workgroup_size
        waves = old.waves_with(new.workgroup_size, None if old.assumes("vgprs") else old.vgprs)
        old = old._replace(workgroup_size=new.workgroup_size, waves_per_simd=waves)
    return old


def _may_come_from_calls(old: Kernel | None, new: Kernel | None) -> bool:
    return bool(old and new and new.is_from_source) and status_of(old, new) in REGRESSIONS


def _about_registers(baseline: Build, pairs: list[Pair[Kernel]]) -> Iterator[str]:
    both = [(old, new) for old, new in pairs if old and new and old.assumes("vgprs") != new.assumes("vgprs")]
    if baseline.is_of_first_release and any(old.assumes("vgprs") for old, _ in both):
        yield f"The old side was saved before registers counted, so both sides' waves leave them out. {RENEW}"
    elif both:
        names = listing(dict.fromkeys(full_name(new.file, new.label) for _, new in both))
        yield f"Registers are counted on one side only for {names}, so a change in them is not seen."
