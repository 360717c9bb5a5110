"""Two builds as one result: a row for each kernel, a headline, and the notes that its figures need."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from ..api import display
from ..explain import tables
from ..explain.results import Result, records
from ..support.errors import Error, count, listing
from ..support.labels import printable
from ..support.notes import Caveat, Note, texts
from . import conflicts
from .baseline import levelled
from .build import Build, Kernel, full_name
from .causes import (
    ConflictChange,
    KernelChange,
    Status,
    VariableChange,
    both_names,
    kernel_change,
    status_of,
    variable_changes,
)
from .pairing import Pair, pair_kernels, symbol_of, with_relative_paths, without_unread
from .unknowns import Unknowns, about_change, collected

# The statuses that a row's figures do not make plain, as they are put before its cause.
_SAID = {
    Status.NO_LONGER_FITS: "no longer fits",
    Status.DOES_NOT_FIT: "does not fit",
    Status.NOW_FITS: "now fits",
    Status.UNKNOWN: "may lose waves",
}
_NUMBERS = [name for name, kind in KernelChange.__annotations__.items() if kind == int | None]


class Side(NamedTuple):
    name: str
    settings: str


@dataclass(repr=False, eq=False, kw_only=True)
class Diff(Result):
    """`kernels` has every kernel, losers first, and `variables` those that changed. Displays show only the changes."""

    variables: pd.DataFrame
    old: Side
    new: Side
    unread: Sequence[str]  # what could not be compared, in sentences
    caveats: Sequence[Note]  # those of `notes` that cast doubt on a figure
    unknowns: Unknowns  # what could hide a regression

    @property
    def kernels(self) -> pd.DataFrame:
        return self.table

    @property
    def changed(self) -> pd.DataFrame:
        return self.table[self.table["status"] != "same"]

    @property
    def regressions(self) -> pd.DataFrame:
        """The kernels that lose a wave or stop fitting, and those of which that cannot be ruled out."""
        return self.table[self.table["regression"]]

    def to_html(self) -> str:
        """A page for the review, in one file."""
        return display.page(self)

    def _shown(self) -> pd.DataFrame:
        rows = self.changed
        shown = rows[[*self.columns, *self.prose]].copy()
        shown["cause"] = list(map(with_status, rows["status"], rows["cause"]))
        for side in ("old", "new"):
            waves = list(map(_waves_text, rows[f"{side}_waves"], rows[f"{side}_assumed"]))
            if any(isinstance(cell, str) for cell in waves):
                shown[f"{side}_waves"] = pd.Series(waves, rows.index, object)
        return shown

    def _record(self) -> dict[str, object]:
        return {
            **super()._record(),
            "variables": records(self.variables),
            "old": self.old._asdict(),
            "new": self.new._asdict(),
            "unread": list(self.unread),
        }


def with_status(status: str, cause: str) -> str:
    return f"{_SAID[Status(status)]}: {cause}" if status in _SAID else cause


def _waves_text(waves: int, assumed: str) -> int | str:
    is_upper_bound = pd.notna(waves) and waves and pd.notna(assumed) and "vgprs" in assumed.split(", ")
    return f"at most {waves}" if is_upper_bound else waves


def compare(old: Build, new: Build) -> Diff:
    for build in (old, new):
        if len({kernel.lowering for kernel in build.kernels}) > 1:
            raise Error(f"{printable(build.name)} compares several lowerings, and a diff takes one for each side")
    old, new = with_relative_paths(old, new)
    as_built = pair_kernels(without_unread(old, new), without_unread(new, old))
    pairs, about_baseline = levelled(old, new, as_built)
    banks, about_banks = conflicts.compared(pairs)
    kernels = []
    variables = []
    for place, (before, after) in enumerate(pairs):
        own = list(variable_changes(before, after))
        kernels.append(kernel_change(before, after, own, banks.get(place, ConflictChange())))
        variables += own
    rank = {status: number for number, status in enumerate(Status)}
    kernels.sort(key=lambda change: (rank[change.status], -abs(change.waves_lost or 0), -abs(change.delta_bytes or 0)))

    unread = list(dict.fromkeys(old.gaps() + new.gaps()))
    if not unread and not any(before and after for before, after in pairs):
        unread.append("the two sides have no kernel in common")
    old_side = _side(old)
    new_side = _side(new)
    caveats = [*(Note(Caveat.REGISTERS, text) for text in about_baseline), *_caveats(old, new, pairs)]
    notes = [f"Old: {old_side.name} ({old_side.settings}).", f"New: {new_side.name} ({new_side.settings})."]
    notes += [*_about_names(pairs), *texts(caveats), *about_banks]
    notes += [f"Not compared: {sentence.removesuffix('.')}." for sentence in unread]
    doubts = ((full_name(after.file, after.label), about_change(before, after)) for before, after in as_built if after)

    table = tables.table(kernels, KernelChange._fields, "kernel", _NUMBERS)
    sizes = ["old_size", "new_size", "delta_bytes", "old_offset", "new_offset"]
    return Diff(
        _headline(kernels, banks.values(), len(old.unread) + len(new.unread)),
        table.astype({"regression": bool}),
        notes,
        _columns(table, old.has_several_gpus or new.has_several_gpus),
        ["cause"],
        variables=tables.table(variables, VariableChange._fields, None, sizes),
        old=old_side,
        new=new_side,
        unread=unread,
        caveats=caveats,
        unknowns=collected(new, doubts),
    )


def _columns(table: pd.DataFrame, has_several_gpus: bool) -> list[str]:
    """Those worth showing for the kernels that changed."""
    changed = table[table["status"] != Status.SAME]
    columns = ["file"] if table["file"].any() else []
    columns += ["label", "target"] if has_several_gpus else ["label"]
    columns += ["old_bytes", "new_bytes", "delta_bytes", "old_waves", "new_waves"]
    for name, usual in {"vgprs": -1, "spills": 0, "scratch": 0, "ways": 1}.items():
        both = [f"old_{name}", f"new_{name}"]
        if (changed[both].fillna(usual) != usual).any(axis=None):
            columns += both
    return columns


def _headline(kernels: list[KernelChange], banks: Collection[ConflictChange], unread_files: int) -> str:
    statuses = Counter(change.status for change in kernels)
    delta = 0
    for change in kernels:
        is_paired = change.old_bytes is not None and change.new_bytes is not None
        delta += (change.delta_bytes or 0) if is_paired else (change.new_bytes or 0) - (change.old_bytes or 0)
    rise = sum((change.waves_lost or 0) < 0 for change in kernels)
    fall = sum((change.waves_lost or 0) > 0 for change in kernels)
    headline = (
        f"{len(kernels) - statuses[Status.SAME]} of {count(len(kernels), 'kernel')} changed: "
        f"{count(abs(delta), 'byte')} {'more' if delta > 0 else 'saved'} in all; "
        f"waves rise for {rise} and fall for {fall}."
    )
    broken = statuses[Status.NO_LONGER_FITS]
    remarks = {
        "no longer fits" if broken == 1 else "no longer fit": broken,
        "may lose waves": statuses[Status.UNKNOWN],
        "with new bank conflicts": sum(bool(change.brought) for change in banks),
        "with fewer bank conflicts": sum(bool(change.cured and not change.brought) for change in banks),
        "added": statuses[Status.ADDED] + statuses[Status.DOES_NOT_FIT],
        "removed": statuses[Status.REMOVED],
    }
    said = [f"{number} {remark}" for remark, number in remarks.items() if number]
    if unread_files:
        said.append(f"{count(unread_files, 'file')} could not be read")
    return f"{headline} {'; '.join(said)}." if said else headline


def _side(build: Build) -> Side:
    kernels = build.kernels
    parts = [build.settings]
    if kernels:
        parts.append(_values((kernel.target, kernel.assumes("target")) for kernel in kernels))
    sizes = [(k.workgroup_size, k.assumes("workgroup_size")) for k in kernels if k.workgroup_size is not None]
    if sizes:
        parts.append(f"workgroups of {_values(sizes)}")
    if any(kernel.assumes("vgprs") for kernel in kernels):
        parts.append("registers not counted")
    return Side(printable(build.name), printable(", ".join(filter(None, parts)) or "no kernels"))


def _values(values: Iterable[tuple[object, bool]]) -> str:
    """Each comes with whether it is assumed. Those come first, so that a long list keeps them."""
    distinct = sorted(dict.fromkeys(values), key=lambda pair: not pair[1])
    return listing((f"{value} (assumed)" if is_assumed else str(value) for value, is_assumed in distinct), 3)


def _about_names(pairs: list[Pair[Kernel]]) -> Iterator[str]:
    renamed = [(old, new) for old, new in pairs if old and new and symbol_of(old) != symbol_of(new)]
    unchanged = [both_names(old, new) for old, new in renamed if status_of(old, new) is Status.SAME]
    if unchanged:
        yield printable(f"With the same bytes and waves, {listing(unchanged, 20)}.")


def _caveats(old: Build, new: Build, pairs: list[Pair[Kernel]]) -> Iterator[Note]:
    def those_that(is_so: Callable[[Kernel], bool]) -> list[Kernel]:
        """Each pair of which it is true on either side, by its latest kernel."""
        sides = ([kernel for kernel in pair if kernel] for pair in pairs)
        return [present[-1] for present in sides if any(map(is_so, present))]

    def note(kind: Caveat, text: str, kernels: list[Kernel]) -> Note:
        return Note(kind, printable(text), frozenset(kernel.kernel for kernel in kernels))

    if kernels := those_that(lambda kernel: kernel.assumes("dynamic_lds")):
        names = listing(dict.fromkeys(full_name(kernel.file, kernel.label) for kernel in kernels))
        yield note(Caveat.LAUNCH, f"Dynamic LDS of unknown size is not counted for {names}.", kernels)
    from_builds = [own for own in (*old.notes, *new.notes) if own.kind is not Caveat.REMARK]
    kernels = those_that(lambda kernel: kernel.assumes("target") and not kernel.is_from_source)  # source has its note
    if kernels:
        gpus = sorted({str(side.target) for pair in pairs for side in pair if side and side.assumes("target")})
        yield note(Caveat.GPU, f"The waves are for {listing(gpus)}, which is assumed; see --target.", kernels)
    if kernels := those_that(lambda kernel: kernel.waves_per_simd is None):
        gpus = sorted({str(side.target) for pair in pairs for side in pair if side and side.waves_per_simd is None})
        yield note(Caveat.GPU, f"Waves are left out: there are no figures for {listing(gpus)}.", kernels)
    yield from dict.fromkeys(from_builds)
