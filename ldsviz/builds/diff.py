"""Two builds, kernel by kernel and variable by variable."""

import codecs
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from ..api.load import PathLike, load, parse
from ..api.lowering import Lowering
from ..api.program import Program
from ..core.launch import LAUNCH_ARGUMENTS
from ..explain import tables
from ..gpus import processor
from ..inputs import kinds
from ..support.errors import Error, count, listing
from ..support.labels import printable
from ..support.limits import DEFAULT_LIMITS
from ..support.notes import Caveat
from .arguments import checked_arguments
from .build import Build, Kernel, full_name, of_lowerings, of_table
from .changes import (
    Diff,
    KernelChange,
    Side,
    Status,
    VariableChange,
    both_names,
    kernel_change,
    status_of,
    variable_changes,
)
from .pairing import Pair, gpu_of, pair_kernels, with_relative_paths, without_unread
from .saved import of_json
from .survey import of_folder


def diff(old: Lowering | PathLike | pd.DataFrame, new: Lowering | PathLike | pd.DataFrame, **arguments: Any) -> Diff:
    """Compare two builds. Each is a lowering, a survey, or the path of a file, a folder or a saved JSON report.

    `arguments` are those of `Lowering.occupancy`, and for files and folders those of `survey`.
    """
    checked = checked_arguments("diff", arguments)
    launch = replace(checked.launch, target=arguments.get("target"))
    has_path = any(isinstance(side, str | os.PathLike) for side in (old, new))
    unused = [repr(name) for name in arguments if name not in LAUNCH_ARGUMENTS]
    if unused and not has_path:
        raise Error(f"diff has no file or folder to apply {listing(unused)} to")
    builds = []
    for side, name in ((old, "the old survey"), (new, "the new survey")):
        if isinstance(side, Lowering):
            builds.append(of_lowerings([side], launch))
        elif isinstance(side, pd.DataFrame):
            builds.append(of_table(name, side))
        elif isinstance(side, str | os.PathLike):
            builds.append(Source(os.fspath(side)).build(arguments))
        else:
            raise Error("diff takes two lowerings, such as ldsviz.load(path).lower(), or paths, or surveys")
    return compare(*builds)


class Source:
    """A path that is one side of a diff, or both. A file is read once, however many builds are made of it."""

    def __init__(self, name: str):
        self.name = name
        self._path = None if name == "-" else Path(os.path.expanduser(name))
        self._data: bytes | None = None
        self._programs: list[tuple[dict[str, Any], list[Program]]] = []
        self.is_folder = self._path is not None and os.path.isdir(self._path)

    def is_saved(self, arguments: dict[str, Any]) -> bool:
        return not self.is_folder and self._read(arguments).removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{")

    def _read(self, arguments: dict[str, Any]) -> bytes:
        if self._data is None:
            try:
                self._data = kinds.read(self._path, arguments.get("limits", DEFAULT_LIMITS))
            except Error as error:
                raise error.within(printable(self.name)) from None
        return self._data

    def build(self, arguments: dict[str, Any], change: Callable[[Program], Program] = lambda program: program) -> Build:
        """`change` applies what-ifs, which only a single program can take."""
        checked = checked_arguments("diff", arguments)
        if "" not in checked.designs:
            raise Error("diff takes one lowering for each side; survey compares a list of them")
        if self.is_folder:
            return of_folder(self.name, checked)
        if self.is_saved(arguments):
            return _on_gpu(of_json(self.name, self._read(arguments)), arguments.get("target"))
        lowerings = [change(program).lower(**checked.designs[""]) for program in self._each_gpu(checked.load)]
        build = of_lowerings(lowerings, checked.launch)
        return replace(build, notes=[note for note in build.notes if note.kind is not Caveat.OTHER_GPUS])

    def _each_gpu(self, loading: dict[str, Any]) -> list[Program]:
        for earlier, programs in self._programs:
            if earlier == loading:
                return programs
        first = self._load(loading)
        programs = [first, *(self._load(loading | {"target": target}) for target in first.module.other_targets)]
        self._programs.append((loading, programs))
        return programs

    def _load(self, loading: dict[str, Any]) -> Program:
        if self._path and os.path.isfile(self._path):
            return load(self.name, **loading)  # by name, for its headers and Triton's JSON
        return parse(self._read(loading), name=printable(self.name) if self._path else "standard input", **loading)


def _on_gpu(saved: Build, target: str | None) -> Build:
    """Only that GPU's kernels, if it has any; otherwise the diff is from one GPU to another."""
    own = [kernel for kernel in saved.kernels if target and gpu_of(kernel) == processor(target)]
    return replace(saved, kernels=own) if own else saved


def compare(old: Build, new: Build) -> Diff:
    for build in (old, new):
        if len({kernel.lowering for kernel in build.kernels}) > 1:
            raise Error(f"{printable(build.name)} compares several lowerings, and a diff takes one for each side")
    old, new = with_relative_paths(old, new)
    pairs = pair_kernels(without_unread(old, new), without_unread(new, old))
    kernels = []
    variables = []
    for before, after in pairs:
        own = list(variable_changes(before, after))
        kernels.append(kernel_change(before, after, own))
        variables += own
    rank = {status: number for number, status in enumerate(Status)}
    kernels.sort(key=lambda change: (rank[change.status], -abs(change.waves_lost or 0), -abs(change.delta_bytes or 0)))

    unread = list(dict.fromkeys(old.gaps() + new.gaps()))
    if not unread and not any(before and after for before, after in pairs):
        unread.append("the two sides have no kernel in common")
    old_side = _side(old)
    new_side = _side(new)
    notes = [f"Old: {old_side.name} ({old_side.settings}).", f"New: {new_side.name} ({new_side.settings})."]
    notes += _notes(pairs)
    notes += dict.fromkeys([*old.caveats(), *new.caveats()])
    notes += [f"Not compared: {sentence.removesuffix('.')}." for sentence in unread]

    figures = ["old_bytes", "new_bytes", "delta_bytes", "old_waves", "new_waves"]
    shown = ["label", *figures]
    if old.has_several_gpus or new.has_several_gpus:
        shown.insert(1, "target")
    if any(change.file for change in kernels):
        shown.insert(0, "file")
    table = tables.table(
        kernels, KernelChange._fields, "kernel", [*figures, "waves_lost", "old_dynamic", "new_dynamic"]
    )
    sizes = ["old_size", "new_size", "delta_bytes", "old_offset", "new_offset"]
    return Diff(
        _headline(kernels, len(old.unread) + len(new.unread)),
        table.astype({"regression": bool}),
        notes,
        shown,
        ["cause"],
        variables=tables.table(variables, VariableChange._fields, None, sizes),
        old=old_side,
        new=new_side,
        unread=unread,
    )


def _headline(kernels: list[KernelChange], unread_files: int) -> str:
    statuses = Counter(change.status for change in kernels)
    delta = 0
    for change in kernels:
        is_paired = change.old_bytes is not None and change.new_bytes is not None
        delta += (change.delta_bytes or 0) if is_paired else (change.new_bytes or 0) - (change.old_bytes or 0)
    rise = sum((change.waves_lost or 0) < 0 for change in kernels)
    fall = sum((change.waves_lost or 0) > 0 for change in kernels)
    headline = (
        f"{len(kernels) - statuses[Status.SAME]} of {count(len(kernels), 'kernel')} changed: {abs(delta)} bytes "
        f"{'more' if delta > 0 else 'saved'} in all; waves rise for {rise} and fall for {fall}."
    )
    broken = statuses[Status.NO_LONGER_FITS]
    remarks = {
        "no longer fits" if broken == 1 else "no longer fit": broken,
        "may lose waves": statuses[Status.UNKNOWN],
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


def _notes(pairs: list[Pair[Kernel]]) -> Iterator[str]:
    both = [(old, new) for old, new in pairs if old and new]
    renamed = [
        both_names(old, new) for old, new in both if old.kernel != new.kernel and status_of(old, new) is Status.SAME
    ]
    if renamed:
        yield printable(f"With the same bytes and waves, {listing(renamed, 20)}.")
    open_sized = [full_name(new.file, new.label) for old, new in both if None in (old.dynamic, new.dynamic)]
    if open_sized:
        yield f"Dynamic LDS of unknown size is not counted for {listing(dict.fromkeys(open_sized))}."
    uneven = [full_name(new.file, new.label) for old, new in both if old.assumes("vgprs") != new.assumes("vgprs")]
    if uneven:
        yield f"Registers are counted on one side only for {listing(dict.fromkeys(uneven))}; measure both, or neither."
    unknown_gpus = {str(kernel.target) for pair in pairs for kernel in pair if kernel and kernel.waves_per_simd is None}
    if unknown_gpus:
        yield printable(f"Waves are left out: there are no figures for {listing(sorted(unknown_gpus))}.")
