"""One lowering of a program, and everything that can be asked of it."""

import json
from collections.abc import Mapping
from functools import cached_property, partial
from html import escape
from typing import Any

import pandas as pd

from .analysis import advice, check, costs, report, tables, waves, why
from .analysis.accounting import Account
from .errors import count
from .ir import syntax
from .layout.policies import as_argument
from .lowering import caveats
from .lowering.plan import Hazard, Plan
from .lowering.steps import Phase, Step, Steps, steps_of
from .model import Module
from .occupancy import Setting, dynamic_of
from .results import Check, Result
from .views import formats


class Lowering:
    """Made by `Program.lower`. Methods that take `**launch` accept the arguments of `occupancy`."""

    def __init__(self, module: Module, plan: Plan, target: str | None = None):
        self.module = module
        self.plan = plan
        self.target = target
        self.strategy = plan.options.strategy.name
        self.order = as_argument(plan.options.policy)
        self.super_align = plan.options.super_align
        self.llvm = plan.options.release.number

    def setting(self, target: str | None = None, **launch: Any) -> Setting:
        return Setting(target or self.target, **launch)

    @property
    def summary(self) -> pd.DataFrame:
        """A row for each kernel, whose `lds_bytes` is the sum of the other `_bytes` columns."""
        return self._summary.copy()

    @cached_property
    def _summary(self) -> pd.DataFrame:
        return tables.summary(self.plan)

    @property
    def slots(self) -> pd.DataFrame:
        """A row for each kernel and variable in its frame."""
        return self._slots.copy()

    @cached_property
    def _slots(self) -> pd.DataFrame:
        return tables.slots(self.plan)

    @property
    def warnings(self) -> list[str]:
        """What these figures cannot know, and what would go wrong at run time."""
        return caveats.warnings(self.plan)

    @property
    def proven(self) -> bool:
        """Whether the order is `optimal` and every struct is proven to be so."""
        return self.plan.options.policy.searches and bool(self.summary["proven_optimal"].all())

    @cached_property
    def steps(self) -> Steps:
        return steps_of(self.plan, partial(_display_step, self.plan, self.setting()))

    @property
    def ir(self) -> str:
        """The lowered module, with every address pinned."""
        return str(self.steps[-1].ir)

    @property
    def costs(self) -> pd.Series:
        """Table bytes, extra loads, extra arguments, and instructions before and after."""
        return pd.Series(costs.costs(self.plan, self.ir)._asdict())

    @property
    def alignment(self) -> pd.DataFrame:
        """For each kernel, how many LDS accesses are under-aligned for their width, before and after."""
        self.module.need_ir("counting accesses")
        return tables.table(costs.alignment(self.plan), costs.Alignment._fields, "kernel")

    @property
    def hazards(self) -> pd.DataFrame:
        """Under `pointer`: which kernel reads an unset pointer, through which call."""
        return tables.table(self.plan.options.strategy.hazards(self.plan), Hazard._fields)

    def occupancy(
        self,
        target: str | None = None,
        workgroup_size: Any = None,
        dynamic_lds: int | Mapping[str, int] | None = None,
        vgprs: int | None = None,
        *,
        sgprs: int | None = None,
        wave_size: int | None = None,
        cu_mode: bool | None = None,
    ) -> pd.DataFrame:
        """A row for each kernel. Arguments default to what the file says; `assumed` lists what it did not."""
        setting = Setting(target or self.target, workgroup_size, dynamic_lds, vgprs, sgprs, wave_size, cu_mode)
        return waves.occupancy_table(self.plan, waves.occupancies(self.plan, setting))

    def check(self, target: str | None = None) -> Check:
        """Compile with LLVM 22, and compare sizes and offsets."""
        self.module.need_ir("a check")
        reason = check.no_counterpart(self.plan)
        totals, offsets, target = (
            ([], [], "") if reason else check.compare(self.module, self.plan, target or self.target)
        )
        wrong = sum(not total.ok for total in totals)
        kernels = count(len(totals), "kernel")
        if reason:
            headline = f"Nothing was compared: {reason}."
        elif wrong:
            headline = f"LLVM 22 for {target} differs on {wrong} of {kernels}."
        else:
            headline = f"LLVM 22 for {target} agrees on {kernels} and {count(len(offsets), 'offset')}."
        notes = [
            f"{self.module.label(o.kernel)}: {o.label} is at {o.model_offset} here, and at {o.llvm_offset} in LLVM."
            for o in offsets
            if not o.ok
        ][:20]
        if not reason and self.plan.measured is None and any(k.private_arrays for k in self.module.kernels.values()):
            notes.append("Private arrays were kept out of LDS; use measure=True or --measure to include them.")
        return Check(
            headline,
            tables.table(totals, check.Total._fields, "kernel", ["llvm_bytes"]),
            notes,
            check.Total._fields[1:-1],
            ["note"],
            ok=not reason and not wrong,
            comparable=not reason,
            offsets=tables.table(offsets, check.Offset._fields, None, ["model_offset", "llvm_offset"]),
        )

    def why(self, kernel: str, **launch: Any) -> Result:
        """Every byte of a kernel, largest first; `.table` has the bytes and the call paths."""
        plan = self.plan
        name = plan.module.find("kernel", kernel, plan.frames)
        setting = self.setting(**launch)
        occupancies, notes = waves.known_occupancies(plan, setting, [name])
        static = plan.frames[name].size
        dynamic = dynamic_of(plan.info(name)) or 0
        if occupancy := occupancies.get(name):
            dynamic = occupancy.run.dynamic
            notes.append(f"{waves.verdict(occupancy)} That is on {waves.conditions([occupancy])}.")
        split = f", {static} static and {dynamic} dynamic" if dynamic else ""
        return Result(
            f"{plan.module.label(name)} takes {static + dynamic} bytes{split} ({plan.describe()}).",
            tables.table(why.reasons(plan, name, dynamic), why.Reason._fields),
            [*(plan.notes if plan.given else ()), *notes],
            ["bytes", "offset", "kind", "label"],
            ["source", "cause", "calls"],
        )

    def advice(self, kernel: str | None = None, *, most: int = 10, **launch: Any) -> pd.DataFrame:
        """Changes ranked by waves won, then bytes. Source changes are tried for the `most` worst kernels."""
        name = self.module.find("kernel", kernel, self.plan.frames) if kernel else None
        setting = self.setting(**launch)
        rows, skipped = advice.advice(self.plan, setting, name, most)
        table = tables.table(rows, advice.Advice._fields)
        table.attrs["notes"] = [
            f"Waves per SIMD on {waves.conditions(waves.occupancies(self.plan, setting).values())}."
        ]
        if skipped:
            table.attrs["notes"].append(
                f"No source change was tried for {count(len(skipped), 'more kernel')}; name one, or raise `most`."
            )
        return table

    def advise(self, kernel: str | None = None, **arguments: Any) -> Result:
        """`advice`, set out for reading."""
        table = self.advice(kernel, **arguments)
        found = int((table["kind"] != "none").sum())
        columns = ["label", "waves_won", "bytes_saved", "lds_bytes", "compiler_can"]
        headline = (
            f"{count(found, 'change')} found, each by lowering again." if found else "No change to LDS wins anything."
        )
        shown = table.assign(makes_worse=[f"makes worse: {names}" if names else "" for names in table["makes_worse"]])
        return Result(headline, shown, table.attrs["notes"], columns, ["change", "how", "makes_worse"])

    def to_json(self, **launch: Any) -> str:
        """The report, in schema 1."""
        return json.dumps(report.report(self.plan, self.setting(**launch)), indent=1)

    def to_html(self, **launch: Any) -> str:
        """The review page: one file, in which the reader switches strategy and order."""
        from .views.review import page

        setting = self.setting(**launch)
        known = waves.known_occupancies(self.plan, setting)[0]
        return page(self.plan, setting, self.advise(**launch)._repr_html_() if known else "")

    def overview(self, **launch: Any) -> Result:
        """`summary` and `occupancy` in one table, worst first."""
        found, problems = waves.known_occupancies(self.plan, self.setting(**launch))
        table = self.summary
        columns = ["label", *(name for name in Account._fields if name == "lds_bytes" or table[name].any())]
        if found:
            more = waves.occupancy_table(self.plan, found).drop(columns=["label", "lds_bytes"])
            table = table.drop(columns=["vgprs"], errors="ignore").join(more).loc[waves.worst_first(found)]
            if table["dynamic_lds"].any():
                columns += ["dynamic_lds", "total_bytes"]
            columns += ["workgroup_size", "waves_per_simd", "limited_by", "bytes_to_next_wave"]
            if table["waves_min"].notna().any():
                columns += ["waves_min", "waves_max"]
            problems = [f"Waves per SIMD on {waves.conditions(found.values())}."]
        return Result(f"{self.plan.describe()}: {waves.headline(self.plan, found)}", table, problems, columns)

    def __repr__(self) -> str:
        found = waves.known_occupancies(self.plan, self.setting())[0]
        return f"{self.plan.describe()}: {waves.headline(self.plan, found)}"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        from .views import pictures

        found = waves.known_occupancies(self.plan, self.setting())[0]
        picture = pictures.image(pictures.memory_map(self.plan, found), escape(repr(self)))
        return {
            "text/html": f"<div {formats.NO_MATH}>{picture}{formats.paragraphs(self.warnings)}</div>",
            "text/plain": repr(self),
        }


def _display_step(plan: Plan, setting: Setting, step: Step) -> dict[str, Any]:
    from .views import pictures

    state = step.state
    occupancies = waves.known_occupancies(plan, setting)[0]
    parts = [f"<p><b>Step {step.number}: {escape(step.title)}.</b> {escape(step.explanation)}</p>"]
    if step.phase is not Phase.LAYOUT:
        parts.append(pictures.image(pictures.graph(state, occupancies, step.phase), "call and use graph"))
    if any(frame.size for frame in state.frames.values()):
        scale = max(frame.size for frame in plan.frames.values())
        picture = pictures.memory_map(state, occupancies, scale, f"After step {step.number}")
        parts.append(pictures.image(picture, "memory map"))
    if step.previous and step.edit:
        parts.append(formats.diff_html(step.changes(), 44))
        if growth := syntax.instruction_count(step.ir) - syntax.instruction_count(step.previous.ir):
            parts.append(formats.paragraphs([f"Instructions: {growth:+}."]))
    return {"text/html": f"<div {formats.NO_MATH}>{''.join(parts)}</div>", "text/plain": repr(step)}
