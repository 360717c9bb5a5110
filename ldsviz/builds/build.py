"""A build as one record for each kernel and GPU, whether it was lowered just now or saved earlier; and its budgets."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar

import pandas as pd

from ..api.lowering import Lowering
from ..core.graphs import call_graph
from ..core.launch import Launch, dynamic_of, target_of
from ..core.lowering.plan import Outcome, Plan
from ..core.lowering.promotion import promotable
from ..core.occupancy import occupancy
from ..explain.accounting import Ledger
from ..explain.results import records
from ..explain.tables import slots_of
from ..explain.waves import OCCUPANCY_COLUMNS, by_name, known_occupancies, occupancy_row
from ..model import Role
from ..support.errors import Error, count, listing
from ..support.labels import printable
from ..support.traversal import closure

Row = dict[str, Any]  # of a survey
Record = TypeVar("Record", "Variable", "Kernel")

# Surveys saved by version 0.1.0 have no `unread` column, so only the message tells of a file with no GPU code.
_NO_GPU_CODE = re.compile(r"no AMDGPU code|not for an AMD GPU")
_WHAT_IFS = re.compile(r"\.((?:resize|realign|drop|cut|share)\(.*)")


class Variable(NamedTuple):
    name: str
    label: str
    offset: int
    size: int
    reached: bool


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
    vgprs: int | None
    waves_per_simd: int | None
    waves_min: int | None
    limited_by: str | None
    assumed: str | None
    num_warps: int | None
    num_stages: int | None
    budget_bytes: int | None
    budget_waves: int | None
    left_out: str | None
    variables: tuple | None

    def assumes(self, what: str) -> bool:
        return what in (self.assumed or "").split(", ")

    @property
    def dynamic(self) -> int | None:
        """None if it gets dynamic LDS and nothing says how much."""
        return self.dynamic_lds or (None if self.assumes("dynamic_lds") else 0)

    @property
    def total_bytes(self) -> int:
        return self.lds_bytes + (self.dynamic or 0)


@dataclass(frozen=True)
class Build:
    name: str
    settings: str
    kernels: Sequence[Kernel]
    unread: Sequence[tuple[str, str]] = ()  # a file, and why
    warnings: Sequence[str] = ()
    folder: str | None = None  # the one that was surveyed, where that is known

    @property
    def has_several_gpus(self) -> bool:
        return len({kernel.target for kernel in self.kernels}) > 1

    def gaps(self) -> list[str]:
        """Why a gate cannot vouch for the whole of it."""
        sentences = [f"{file} could not be read: {cause}".partition("\n")[0] for file, cause in self.unread]
        if not self.kernels:
            sentences.append(f"no kernel was found in {self.name}")
        return [printable(sentence) for sentence in sentences]


def full_name(file: str, label: str, target: str | None = None) -> str:
    place = f"{file}: " if file else ""
    gpu = f" on {target}" if target else ""
    return printable(f"{place}{label}{gpu}")


# From a lowering


def rows_of(lowering: Lowering, launch: Launch, with_variables: bool) -> list[Row]:
    """A survey's row for each kernel, in the file's order."""
    plan = lowering.confirmed(launch.target).plan
    launch = by_name(plan, replace(launch, target=launch.target or lowering.target))
    occupancies = known_occupancies(plan, launch)[0]
    ledger = Ledger(plan)
    left_out = _left_out(plan)
    rows = []
    for kernel, frame in plan.frames.items():
        info = plan.info(kernel)
        most_static = max(frame.size, frame.span[1], plan.model_bytes.get(kernel, 0))
        row: Row = {"kernel": kernel, "label": plan.module.label(kernel), **ledger.account(kernel)._asdict()}
        chosen: Any = launch.for_kernel(kernel).dynamic_lds
        most_dynamic = dynamic_of(info, chosen)  # the launch with the fewest waves need not be the one with the most
        if occupancies:
            shown = occupancies[kernel]
            row.update(zip(OCCUPANCY_COLUMNS, occupancy_row(shown), strict=True))
            row["budget_waves"] = occupancy(most_static, shown.run).waves_per_simd
        else:
            row["target"] = target_of(info, launch.target)
            row["dynamic_lds"] = most_dynamic
            row["total_bytes"] = frame.size + (most_dynamic or 0)
            is_open = most_dynamic is None and (frame.dynamic or info.lds_arguments)
            row["assumed"] = "dynamic_lds" if is_open else ""
        row["budget_bytes"] = most_static + (most_dynamic or 0)
        row["left_out"] = ", ".join(what for what, kernels in left_out.items() if kernel in kernels)
        row["num_warps"] = info.num_warps
        row["num_stages"] = info.num_stages
        if with_variables and not frame.unexplained:
            slots = slots_of(plan, kernel)
            row["variables"] = tuple(Variable(s.variable, s.label, s.offset, s.size, s.reached) for s in slots)
        rows.append(row)
    return rows


def _left_out(plan: Plan) -> dict[str, set[str]]:
    """The kernels that may take static LDS which their figure does not count, by where it would come from."""
    if plan.module.binary:
        return {}
    was_confirmed = plan.confirmation and plan.confirmation.outcome is not Outcome.SKIPPED
    has_run = plan.measured is not None or was_confirmed
    outside = [name for name, function in plan.module.functions.items() if function.role is Role.EXTERNAL]
    return {
        "functions defined elsewhere": set(closure(call_graph(plan.module).pred, outside)),
        "private arrays": set() if has_run else set(promotable(plan)),
    }


def settings_of(lowering: Lowering) -> str:
    plan = lowering.plan
    return plan.describe() if plan.measured is None else f"{plan.describe()}, measured"


def of_lowerings(lowerings: Sequence[Lowering], launch: Launch, with_variables: bool = True) -> Build:
    """One program, lowered alike for each of its GPUs."""
    shown = [lowering.confirmed(launch.target) for lowering in lowerings]
    first = shown[0]
    settings = settings_of(first)
    what_ifs = _WHAT_IFS.search(first.program.recipe)
    if what_ifs:
        settings += f", after {what_ifs[1]}"
    rows = [row for lowering in shown for row in rows_of(lowering, launch, with_variables)]
    warnings = [warning for lowering in shown for warning in lowering.warnings]
    return replace(of_rows(first.module.origin, settings, rows), warnings=warnings)


# From a survey's rows, and from JSON


def of_table(name: str, table: pd.DataFrame) -> Build:
    """What `survey` gave."""
    if not {"file", "kernel", "label", "lds_bytes", "error"} <= set(table.columns):
        raise Error("this table is not one that survey gave")
    try:
        return of_rows(name, table.attrs.get("settings", ""), records(table), table.attrs.get("folder"))
    except ValueError as error:
        raise Error(f"this table is not as survey gave it: {error}") from None


def of_rows(name: str, settings: str, rows: Iterable[Row], folder: str | None = None) -> Build:
    kernels = []
    unread = []
    warnings = []
    for row in rows:
        file = row.get("file", "")
        error = row.get("error")
        if row.get("warnings"):
            warnings.append(f"{printable(file)}: {row['warnings']}")
        if row["kernel"] is not None:
            kernels.append(_kernel({**row, "file": file}))
        elif error and row.get("unread", not _NO_GPU_CODE.search(error)):
            unread.append((str(file), str(error)))
    return Build(name, settings, kernels, unread, list(dict.fromkeys(warnings)), folder)


def _kernel(row: Row) -> Kernel:
    kernel = _record(Kernel, row)
    if kernel.budget_bytes is not None:
        return kernel
    # It was saved without them, so only the waves at `lds_bytes` are known.
    most_static = max(kernel.lds_bytes, row.get("lds_max") or 0, row.get("model_bytes") or 0)
    waves = kernel.waves_per_simd if most_static == kernel.lds_bytes else None
    return kernel._replace(budget_bytes=most_static + (kernel.dynamic or 0), budget_waves=waves)


def _record(kind: type[Record], fields: Mapping[str, Any]) -> Record:
    """Each field is checked, as it may come from a file."""
    values = []
    for name, expected in kind.__annotations__.items():
        value: Any = fields.get(name)
        if not isinstance(value, expected) or (isinstance(value, int) and not 0 <= value < 2**48):
            raise ValueError(f"{name} is {json.dumps(value, default=str)[:40]}")
        values.append(value)
    return kind(*values)


def of_json(name: str, data: bytes) -> Build:
    """What `report` or `survey` wrote with `--format json`."""
    try:
        saved = json.loads(data)
        if saved.get("schema") != 1:
            raise ValueError("its schema is not 1")
        return _of_report(name, saved) if "kernels" in saved else _of_survey(name, saved)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        cause = f"it has no key {error}" if isinstance(error, KeyError) else str(error)
        raise Error(printable(f"{name}: this is no JSON report or survey of ldsviz: {cause}")) from None


def _of_report(name: str, saved: dict[str, Any]) -> Build:
    rows = []
    for kernel in saved["kernels"]:
        row = {"kernel": kernel["name"], "label": kernel["name"], "target": saved.get("target"), **kernel}
        row.update(kernel.get("occupancy") or {}, lds_bytes=kernel["lds_bytes"])
        row["assumed"] = ", ".join(row.get("assumed", ()))
        if kernel.get("variables") is not None:
            row["variables"] = tuple(_record(Variable, variable) for variable in kernel["variables"])
        rows.append(row)
    words = ["as compiled"]
    if saved.get("llvm"):
        words = [f"LLVM {saved['llvm']}", saved["strategy"], f"{saved['order']} order"]
    if saved.get("super_align") is False:
        words.append("no super-alignment")
    if saved.get("measured"):
        words.append("measured")
    return of_rows(name, f"a saved report, {', '.join(words)}", rows)


def _of_survey(name: str, saved: dict[str, Any]) -> Build:
    rows = saved["rows"]
    if not all("file" in row and "error" in row for row in rows):
        raise ValueError("another command wrote it")
    settings = ", ".join(filter(None, ["a saved survey", saved.get("settings")]))
    folder = saved.get("folder")
    return replace(of_rows(name, settings, rows, folder and str(folder)), warnings=())


# Budgets


@dataclass(frozen=True)
class Budget:
    max_lds: int | None = None
    min_waves: int | None = None

    def __bool__(self) -> bool:
        return self.max_lds is not None or self.min_waves is not None

    def breaches(self, build: Build) -> Iterator[str]:
        for name, kernel in _named(build):
            if self.max_lds is not None and (kernel.budget_bytes or 0) > self.max_lds:
                verb = "takes" if kernel.budget_bytes == kernel.total_bytes else "may take"
                yield f"{name} {verb} {kernel.budget_bytes} bytes, over --max-lds {self.max_lds}"
            if self.min_waves is None:
                continue
            if kernel.budget_waves is None:
                yield f"{name} runs an unknown number of waves, under --min-waves {self.min_waves}"
            elif kernel.budget_waves < self.min_waves:
                verb = "runs" if kernel.budget_waves == kernel.waves_per_simd else "may run"
                yield f"{name} {verb} {count(kernel.budget_waves, 'wave')}, under --min-waves {self.min_waves}"

    def doubts(self, build: Build) -> Iterator[str]:
        """What the build does not say, and could break the budget."""
        names: dict[str, list[str]] = {}
        for name, kernel in _named(build):
            for doubt in self._doubts_of(kernel):
                names.setdefault(doubt, []).append(name)
        return (doubt.format(listing(kernels)) for doubt, kernels in names.items())

    def _doubts_of(self, kernel: Kernel) -> Iterator[str]:
        if kernel.assumes("dynamic_lds"):
            yield "dynamic LDS of unknown size is not counted for {}; give --dynamic-lds"
        if "functions" in (kernel.left_out or ""):
            yield "any LDS of functions defined elsewhere is not counted for {}; link their files"
        if "private" in (kernel.left_out or ""):
            yield "private arrays that move into LDS are not counted for {}; give --measure"
        if self.min_waves is None or (kernel.budget_waves or 0) < self.min_waves:
            return
        if kernel.assumes("target"):
            yield "the GPU is assumed for {}; give --target"
        if kernel.waves_min is not None and kernel.waves_min < self.min_waves:
            yield "the workgroup size is assumed for {}, and another would give too few waves; give --workgroup-size"


def _named(build: Build) -> Iterator[tuple[str, Kernel]]:
    names_gpu = build.has_several_gpus
    for kernel in build.kernels:
        name = full_name(kernel.file, kernel.label, kernel.target if names_gpu else None)
        yield (f"{name} under {kernel.lowering}" if kernel.lowering else name), kernel
