"""Two builds, kernel by kernel and variable by variable."""

import codecs
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from operator import attrgetter
from pathlib import Path, PurePath
from typing import Any, NamedTuple, TypeVar

import pandas as pd

from ..api.load import PathLike, load, parse
from ..api.lowering import Lowering
from ..api.program import Program
from ..core.launch import LAUNCH_ARGUMENTS
from ..explain import tables
from ..explain.results import Diff, Side
from ..gpus import processor
from ..inputs import kinds
from ..support.errors import Error, count, listing
from ..support.labels import labels, printable, stem, words
from ..support.limits import DEFAULT_LIMITS
from ..support.notes import Caveat
from .build import Build, Kernel, Variable, full_name, of_json, of_lowerings, of_table
from .survey import checked_arguments, of_folder

Item = TypeVar("Item")
Pair = tuple[Item | None, Item | None]  # old and new


class Status(StrEnum):
    """In the order in which a diff lists them."""

    NO_LONGER_FITS = "no longer fits"
    DOES_NOT_FIT = "does not fit"  # and was added
    LOSES_WAVES = "loses waves"
    UNKNOWN = "unknown"  # whether it loses waves
    GROWS = "grows"
    NOW_FITS = "now fits"
    GAINS_WAVES = "gains waves"
    SHRINKS = "shrinks"
    ADDED = "added"
    REMOVED = "removed"
    SAME = "same"


REGRESSIONS = (Status.NO_LONGER_FITS, Status.DOES_NOT_FIT, Status.LOSES_WAVES, Status.UNKNOWN)
_PARTS = {
    "needed_bytes": "needed bytes",
    "unreached_bytes": "unreached bytes",
    "overhead_bytes": "overhead",
    "promoted_bytes": "private arrays",
    "padding_bytes": "padding",
}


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


# Reading a side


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
    own = [kernel for kernel in saved.kernels if target and _gpu(kernel) == processor(target)]
    return replace(saved, kernels=own) if own else saved


def _gpu(kernel: Kernel) -> str:
    return processor(kernel.target or "")


# Pairing


def _roots(build: Build) -> list[tuple[str, ...]]:
    """The folders that its paths may be relative to, deepest first. An early survey does not say which it was of."""
    if build.folder is not None:
        return [PurePath(build.folder).parts]
    files = [kernel.file for kernel in build.kernels] + [file for file, _ in build.unread]
    common = tuple(os.path.commonprefix([PurePath(file).parent.parts for file in files]))
    return [common[:depth] for depth in range(len(common), -1, -1)]


def _relative(file: str, root: tuple[str, ...]) -> str:
    return "/".join(PurePath(file).parts[len(root) :]) or file


def _with_relative_paths(old: Build, new: Build) -> list[Build]:
    """Each without its own folder: the one that lets the most kernels meet."""

    def places(build: Build) -> dict[tuple[str, ...], set[tuple[str, str]]]:
        return {root: {(_relative(k.file, root), k.kernel) for k in build.kernels} for root in _roots(build)}

    old_places = places(old)
    new_places = places(new)
    choices = [(old_root, new_root) for old_root in old_places for new_root in new_places]
    old_root, new_root = max(choices, key=lambda roots: len(old_places[roots[0]] & new_places[roots[1]]))
    builds = []
    for build, root in ((old, old_root), (new, new_root)):
        kernels = [kernel._replace(file=_relative(kernel.file, root)) for kernel in build.kernels]
        builds.append(replace(build, kernels=kernels, folder="/".join(root)))
    return builds


class _Pairing:
    """Pairs two lists in rounds, each of which takes from what the earlier ones left."""

    def __init__(self, old: Sequence[Any], new: Sequence[Any]):
        self.old = old
        self.new = new
        self.partner: dict[int, int] = {}  # from a place in `new` to one in `old`
        self.taken: set[int] = set()

    def _groups(self, key: Callable[[Any], Hashable]) -> Iterator[tuple[list[int], list[int]]]:
        olds = defaultdict(list)
        for place, item in enumerate(self.old):
            if place not in self.taken:
                olds[key(item)].append(place)
        news = defaultdict(list)
        for place, item in enumerate(self.new):
            if place not in self.partner:
                news[key(item)].append(place)
        return ((olds[shared], news[shared]) for shared in news if shared in olds)

    def _join(self, old: int, new: int) -> None:
        if old not in self.taken and new not in self.partner:
            self.partner[new] = old
            self.taken.add(old)

    def by_key(self, key: Callable[[Any], Hashable]) -> None:
        for olds, news in self._groups(key):
            for old, new in zip(olds, news, strict=False):
                self._join(old, new)

    def by_likeness(self, key: Callable[[Any], Hashable], name: Callable[[Any], str]) -> None:
        """Names that differ only in template arguments or parameters, the most alike first."""
        for olds, news in self._groups(lambda item: (key(item), stem(name(item)))):
            old_words = {place: Counter(words(name(self.old[place]))) for place in olds}
            scored = []
            for new in news:
                mine = Counter(words(name(self.new[new])))
                for old, theirs in old_words.items():
                    likeness = (mine & theirs).total() / max((mine | theirs).total(), 1)
                    scored.append((-likeness, new, old))
            for _, new, old in sorted(scored):
                self._join(old, new)

    def pairs(self) -> list[Pair[Any]]:
        pairs: list[Pair[Any]] = []
        for place, item in enumerate(self.new):
            pairs.append((self.old[self.partner[place]] if place in self.partner else None, item))
        return pairs + [(item, None) for place, item in enumerate(self.old) if place not in self.taken]


def _pair_kernels(old: Build, new: Build) -> list[Pair[Kernel]]:
    """By path, GPU and name. A file that moved to another folder, as each does in a Triton cache, is still itself."""
    has_several_gpus = old.has_several_gpus or new.has_several_gpus
    has_files = all(kernel.file for kernel in [*old.kernels, *new.kernels])

    def gpu(kernel: Kernel) -> str:
        return _gpu(kernel) if has_several_gpus else ""

    def home(kernel: Kernel) -> tuple[str, str]:
        return PurePath(kernel.file).stem if has_files else "", gpu(kernel)

    def tuning(kernel: Kernel) -> tuple[int | None, ...]:
        return kernel.num_warps, kernel.num_stages

    # Where only its size tells a kernel from its namesakes, the smallest meets the smallest.
    size = attrgetter("total_bytes")
    pairing = _Pairing(sorted(old.kernels, key=size), sorted(new.kernels, key=size))
    pairing.by_key(lambda kernel: (kernel.file, kernel.target, kernel.kernel))
    pairing.by_key(lambda kernel: (kernel.file, gpu(kernel), kernel.kernel))
    pairing.by_likeness(lambda kernel: (kernel.file, gpu(kernel)), lambda kernel: kernel.kernel)
    pairing.by_key(lambda kernel: (home(kernel), kernel.kernel, tuning(kernel), kernel.total_bytes))
    pairing.by_key(lambda kernel: (home(kernel), kernel.kernel, tuning(kernel)))
    pairing.by_key(lambda kernel: (home(kernel), kernel.kernel))
    pairing.by_likeness(home, lambda kernel: kernel.kernel)
    # Back into the builds' own order.
    place = {id(kernel): number for number, kernel in enumerate([*old.kernels, *new.kernels])}
    return sorted(pairing.pairs(), key=lambda pair: place[id(pair[1] or pair[0])])


def _without_unread(build: Build, other: Build) -> Build:
    """A kernel was neither added nor removed if its file could not be read on the other side."""
    root = PurePath(other.folder or "").parts
    unread = {_relative(file, root) for file, _ in other.unread} - {kernel.file for kernel in other.kernels}
    return replace(build, kernels=[kernel for kernel in build.kernels if kernel.file not in unread])


# What changed in a kernel, and why


def _variable_changes(old: Kernel | None, new: Kernel | None) -> Iterator[VariableChange]:
    if not (old and new) or old.variables is None or new.variables is None or old.variables == new.variables:
        return
    pairing = _Pairing(old.variables, new.variables)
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


def _status(old: Kernel | None, new: Kernel | None) -> Status:
    if not new:
        return Status.REMOVED
    if not old:
        return Status.DOES_NOT_FIT if new.waves_per_simd == 0 else Status.ADDED
    waves_won = _difference(old.waves_per_simd, new.waves_per_simd)
    growth = new.total_bytes - old.total_bytes
    if new.waves_per_simd == 0 and old.waves_per_simd != 0:
        return Status.NO_LONGER_FITS
    if waves_won is not None and waves_won < 0:
        return Status.LOSES_WAVES
    if new.dynamic is None and old.dynamic is not None:
        return Status.UNKNOWN
    if waves_won is None and (growth > 0 or _gpu(old) != _gpu(new) or (new.vgprs or 0) > (old.vgprs or 0)):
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
    for name in ("target", "workgroup_size", "vgprs", "num_stages"):
        before = getattr(old, name)
        after = getattr(new, name)
        if before != after and None not in (before, after):
            yield f"{name} from {before} to {after}"


def _both_names(old: Kernel, new: Kernel) -> str:
    """Labels that are short for the same are spelled out until they differ."""
    if old.label != new.label:
        return f"{old.label} became {new.label}"
    distinct = labels([old.kernel, new.kernel])
    return f"{distinct[old.kernel]} became {distinct[new.kernel]}"


def _cause(old: Kernel | None, new: Kernel | None, status: Status, variables: list[VariableChange]) -> str:
    if not (old and new):
        return {Status.ADDED: "new", Status.DOES_NOT_FIT: "new, and does not fit", Status.REMOVED: "removed"}[status]
    if status is Status.SAME:
        return ""
    causes = [*_launch_causes(old, new), *_static_causes(old, new, variables)]
    cause = listing(causes or [f"limited by {old.limited_by}, then by {new.limited_by}"], 3)
    if status in (Status.NO_LONGER_FITS, Status.NOW_FITS):
        cause = f"{status}: {cause}"
    if status is Status.UNKNOWN:
        cause = f"may lose waves: {cause}"
    if old.kernel != new.kernel:
        cause += f"; {_both_names(old, new)}"
    if old.file and new.file and old.file != new.file:
        cause += f"; was in {old.file}"
    return cause


def _kernel_change(old: Kernel | None, new: Kernel | None, variables: list[VariableChange]) -> KernelChange:
    latest = new or old
    assert latest
    status = _status(old, new)
    return KernelChange(
        kernel=latest.kernel,
        label=latest.label,
        old_bytes=old.total_bytes if old else None,
        new_bytes=new.total_bytes if new else None,
        delta_bytes=_delta_bytes(old, new) if old and new else None,
        old_waves=old.waves_per_simd if old else None,
        new_waves=new.waves_per_simd if new else None,
        waves_lost=_difference(new.waves_per_simd, old.waves_per_simd) if old and new else None,
        cause=_cause(old, new, status, variables),
        old_kernel=old.kernel if old else None,
        old_label=old.label if old else None,
        status=status,
        regression=status in REGRESSIONS,
        file=latest.file,
        target=latest.target,
        old_dynamic=old.dynamic if old else None,
        new_dynamic=new.dynamic if new else None,
    )


# The whole


def compare(old: Build, new: Build) -> Diff:
    for build in (old, new):
        if len({kernel.lowering for kernel in build.kernels}) > 1:
            raise Error(f"{printable(build.name)} compares several lowerings, and a diff takes one for each side")
    old, new = _with_relative_paths(old, new)
    pairs = _pair_kernels(_without_unread(old, new), _without_unread(new, old))
    kernels = []
    variables = []
    for before, after in pairs:
        own = list(_variable_changes(before, after))
        kernels.append(_kernel_change(before, after, own))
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
        _both_names(old, new) for old, new in both if old.kernel != new.kernel and _status(old, new) is Status.SAME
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
