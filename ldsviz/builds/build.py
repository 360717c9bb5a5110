"""A build as one record for each kernel and GPU, whether it was lowered just now or saved earlier."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar

import pandas as pd

from ..api.lowering import Lowering
from ..core.launch import MOST_THREADS, USUAL_WORKGROUPS, Launch, Origin
from ..core.lowering.plan import Plan
from ..core.occupancy import Occupancy, occupancy, settle
from ..explain.results import records
from ..explain.rows import Row, Rows
from ..explain.tables import slots_of
from ..gpus import GPUS, processor
from ..model import KernelInfo
from ..support.errors import Error, listing
from ..support.labels import printable
from ..support.notes import Caveat, Note, texts

Record = TypeVar("Record", "Variable", "Kernel")


class Variable(NamedTuple):
    name: str
    label: str
    offset: int
    size: int
    reached: bool


class Code(NamedTuple):
    """What it takes to run a kernel's lanes."""

    plan: Plan
    launch: Launch


class Kernel(NamedTuple):
    """The fields are named as the columns of a survey. None is what the build does not say."""

    file: str  # empty where the build is one program
    lowering: str | None  # its name, where several were compared
    kernel: str
    label: str
    target: str | None
    lds_bytes: int
    needed_bytes: int | None
    unreached_bytes: int | None
    padding_bytes: int | None
    overhead_bytes: int | None
    promoted_bytes: int | None
    dynamic_lds: int | None
    workgroup_size: int | None
    workgroup_from: str | None
    wave_size: int | None
    vgprs: int | None
    vgpr_spills: int | None
    scratch_bytes: int | None
    waves_per_simd: int | None
    waves_without_registers: int | None
    waves_min: int | None
    limited_by: str | None
    assumed: str | None
    num_warps: int | None
    num_stages: int | None
    budget_bytes: int | None
    budget_waves: int | None
    left_out: str | None
    variables: tuple | None
    code: Code | None

    def assumes(self, what: str) -> bool:
        return what in (self.assumed or "").split(", ")

    def lacks(self, kind: Caveat) -> bool:
        """Whether its bytes leave out what a note of this kind is about."""
        return kind in (self.left_out or "").split(", ")

    @property
    def dynamic(self) -> int | None:
        """None if it gets dynamic LDS and nothing says how much."""
        return self.dynamic_lds or (None if self.assumes("dynamic_lds") else 0)

    @property
    def total_bytes(self) -> int:
        return self.lds_bytes + (self.dynamic or 0)

    @property
    def counted_vgprs(self) -> int | None:
        """None where its waves leave registers out."""
        return None if self.assumes("vgprs") else self.vgprs

    @property
    def is_from_source(self) -> bool:
        return bool(self.code and self.code.plan.module.sources)

    def also_assuming(self, what: str) -> "Kernel":
        return self._replace(assumed=_with(self.assumed, what))

    def waves_with(self, workgroup_size: int, vgprs: int | None) -> int | None:
        """Its waves in another case, as far as the columns of a survey tell."""
        if self.waves_per_simd is None or processor(self.target or "") not in GPUS:
            return None
        info = KernelInfo(target=self.target, wave_size=self.wave_size, vgprs=vgprs)
        run = settle(self.kernel, info, Launch(workgroup_size=min(workgroup_size, MOST_THREADS)), False)
        return occupancy(self.total_bytes, run).waves_per_simd


@dataclass(frozen=True)
class Build:
    name: str
    settings: str
    kernels: Sequence[Kernel]
    unread: Sequence[tuple[str, str]] = ()  # a file, and why
    notes: Sequence[Note] = ()
    folder: str | None = None  # the one that was surveyed, where that is known
    passed_over: Sequence[str] = ()  # sources and links in that folder, whose kernels it may lack
    is_of_first_release: bool = False  # saved by 0.1.0
    as_first_release: "Callable[[], Build] | None" = None  # compiles its source again, with every call inlined

    @property
    def has_several_gpus(self) -> bool:
        return len({kernel.target for kernel in self.kernels}) > 1

    def caveats(self) -> list[str]:
        """The sentences that must stand beside its figures."""
        return texts(note for note in self.notes if note.kind is not Caveat.REMARK)

    def gaps(self) -> list[str]:
        """Why a gate cannot vouch for the whole of it."""
        sentences = [f"{file} could not be read: {cause}".partition("\n")[0] for file, cause in self.unread]
        sentences += texts(note for note in self.notes if note.kind is Caveat.UNREAD)
        if not self.kernels:
            sentences.append(f"no kernel was found in {self.name}")
        return [printable(sentence) for sentence in sentences]


def full_name(file: str, label: str, target: str | None = None) -> str:
    place = f"{file}: " if file else ""
    gpu = f" on {target}" if target else ""
    return printable(f"{place}{label}{gpu}")


def rows_of(lowering: Lowering, launch: Launch) -> Rows:
    """A lowering's rows, with what only gates and diffs ask of them."""
    plan = lowering.confirmed(launch.target).plan
    rows = Rows(plan, replace(launch, target=launch.target or lowering.target))
    is_compiled_on_a_guess = plan.module.sources and any(note.kind is Caveat.GPU for note in plan.module.notes)
    for kernel, shown in rows.occupancies.items():
        row = rows.by_kernel[kernel]
        row["waves_without_registers"] = _waves_without_registers(rows, kernel)
        if is_compiled_on_a_guess:
            row["assumed"] = _with(row["assumed"], "target")
        has_open_size = any(site.workgroup is None for site in shown.run.info.launches)
        if has_open_size and shown.run.workgroup_from is Origin.LAUNCH:  # the other launches only stand in for it
            row["assumed"] = _with(row["assumed"], "workgroup_size")
            row["waves_min"], row["waves_max"] = _over_usual_sizes(shown)
    if launch.launch_number and rows.occupancies:  # it picks the launch to show, and a budget holds for all
        for kernel, of_all in rows_of(lowering, replace(launch, launch_number=None)).by_kernel.items():
            rows.by_kernel[kernel].update({name: of_all[name] for name in ("budget_waves", "assumed", "waves_min")})
    return rows


def _with(assumed: str | None, what: str) -> str:
    return ", ".join(dict.fromkeys(filter(None, [*(assumed or "").split(", "), what])))


def _waves_without_registers(rows: Rows, kernel: str) -> int:
    frame = rows.plan.frames[kernel]
    info = rows.plan.info(kernel).with_registers_of(KernelInfo())
    run = settle(kernel, info, replace(rows.launch, vgprs=None, sgprs=None), bool(frame.dynamic), frame.size)
    return occupancy(frame.size, run).waves_per_simd


def _over_usual_sizes(shown: Occupancy) -> tuple[int, int]:
    sizes = [size for size in USUAL_WORKGROUPS if size <= shown.run.llvm_sizes[1]]
    others = [occupancy(shown.lds_bytes, shown.run._replace(shape=(size, 1, 1))).waves_per_simd for size in sizes]
    waves = [shown.waves_per_simd, *filter(None, others)]
    return min(waves), max(waves)


def add_details(rows: Rows) -> None:
    """What a diff uses, and a survey does not keep."""
    for kernel, row in rows.by_kernel.items():
        if not rows.plan.module.binary:
            row["code"] = Code(rows.plan, rows.launch)
        if not rows.plan.frames[kernel].unexplained:
            slots = slots_of(rows.plan, kernel)
            row["variables"] = tuple(Variable(s.variable, s.label, s.offset, s.size, s.reached) for s in slots)


def of_lowerings(lowerings: Sequence[Lowering], launch: Launch, with_variables: bool = True) -> Build:
    """One program, lowered alike for each of its GPUs."""
    rows: list[Row] = []
    notes: list[Note] = []
    for lowering in lowerings:
        own = rows_of(lowering, launch)
        if with_variables:
            add_details(own)
        rows += own.by_kernel.values()
        notes += own.notes
    first = lowerings[0].confirmed(launch.target)
    settings = first.plan.describe()
    if first.module.changes:
        settings += f", what if {listing(first.module.changes, 99)}"
    return replace(of_rows(first.module.origin, settings, rows), notes=notes)


def of_table(name: str, table: pd.DataFrame) -> Build:
    """What `survey` gave."""
    if not {"file", "kernel", "label", "lds_bytes", "error"} <= set(table.columns):
        raise Error("this table is not one that survey gave")
    try:
        build = of_rows(name, table.attrs.get("settings", ""), records(table), table.attrs.get("folder"))
        return with_attributes(build, table.attrs)
    except ValueError as error:
        raise Error(f"this table is not as survey gave it: {error}") from None


def with_attributes(build: Build, attributes: Mapping[Any, Any]) -> Build:
    """With what a survey keeps beside its rows."""
    notes = [Note(Caveat(kind), printable(text)) for kind, text in attributes.get("caveats", ())]
    return replace(build, notes=notes, passed_over=list(map(str, attributes.get("passed_over", ()))))


def of_rows(name: str, settings: str, rows: Iterable[Row], folder: str | None = None) -> Build:
    kernels = []
    unread = []
    for row in rows:
        file = row.get("file", "")
        error = row.get("error")
        if row["kernel"] is not None:
            kernels.append(_kernel({**row, "file": file}))
        elif error and row.get("unread", True):
            unread.append((str(file), str(error)))
    return Build(name, settings, kernels, unread, folder=folder)


def _kernel(row: Row) -> Kernel:
    kernel = checked_record(Kernel, row)
    if kernel.budget_bytes is not None:
        return kernel
    # It was saved without them, so only the waves at `lds_bytes` are known.
    most_static = max(kernel.lds_bytes, row.get("lds_max") or 0, row.get("model_bytes") or 0)
    waves = kernel.waves_per_simd if most_static == kernel.lds_bytes else None
    return kernel._replace(budget_bytes=most_static + (kernel.dynamic or 0), budget_waves=waves)


def checked_record(kind: type[Record], fields: Mapping[str, Any]) -> Record:
    """Each field is checked, as it may come from a file."""
    values = []
    for name, expected in kind.__annotations__.items():
        value: Any = fields.get(name)
        if not isinstance(value, expected) or (isinstance(value, int) and not 0 <= value < 2**48):
            raise ValueError(f"{name} is {json.dumps(value, default=str)[:40]}")
        values.append(value)
    return kind(*values)
