"""One lowering of a program, and everything that can be asked of it."""

import json
import os
from collections.abc import Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import pandas as pd

from ..core.launch import Launch
from ..core.layout.policies import as_argument
from ..core.lowering.plan import Hazard, Outcome, Plan
from ..core.lowering.promotion import promotable
from ..core.lowering.steps import Steps, steps_of
from ..explain import caveats, costs, report, tables, waves, why
from ..explain.overview import overview
from ..explain.results import Result, Table
from ..model import Module
from ..support.notes import texts
from ..tools.accesses.tables import bank_conflicts
from ..tools.advice.tables import advise
from ..tools.confirm import check
from ..tools.confirm.check import Check
from ..tools.confirm.measure import carried, is_built_in
from . import display

if TYPE_CHECKING:
    from .program import Program


class Lowering:
    """Made by `Program.lower`. Methods that take `**launch` accept the arguments of `occupancy`."""

    def __init__(self, program: "Program", module: Module, plan: Plan, target: str | None, confirm: bool):
        self.program = program
        self.module = module
        self.plan = plan
        self.target = target
        self._confirm = confirm
        self.strategy = plan.options.strategy.name
        self.order = as_argument(plan.options.policy)
        self.super_align = plan.options.super_align
        self.llvm = plan.options.release.number

    def _with(self, plan: Plan) -> "Lowering":
        return self if plan is self.plan else Lowering(self.program, self.module, plan, self.target, self._confirm)

    def confirmed(self, target: str | None = None) -> "Lowering":
        """This lowering as people are shown it: after real LLVM has run beside the model, once for each program."""
        return self._with(self.program._confirm(self.plan, target or self.target)) if self._confirm else self

    @property
    def confirmation(self) -> str:
        """What came of that run, in a sentence; empty before it, and where there is none."""
        return self.plan.confirmation.sentence if self.plan.confirmation else ""

    def switched(self, **choices: Any) -> "Lowering":
        """The lowering that `Program.lower` gives for `choices`, with this one's measurements and no new compile."""
        other = self.program.lower(**choices, target=self.target, confirm=self._confirm)
        if self.plan.measured is None:
            return other.confirmed()
        return self if other.plan.options == self.plan.options else other._with(carried(other.plan, self.plan))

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
        return texts(caveats.notes(self.plan))

    @property
    def proven(self) -> bool:
        """Whether the order is `optimal` and every struct is proven to be so."""
        return self.plan.options.policy.searches and bool(self.summary["proven_optimal"].all())

    @cached_property
    def steps(self) -> Steps:
        return steps_of(self.plan, partial(display.picture, self))

    @property
    def ir(self) -> str:
        """The lowered module, with every address pinned."""
        return str(self.steps[-1].ir)

    @property
    def costs(self) -> pd.Series:
        """Table bytes, extra loads, extra arguments, and instructions before and after."""
        return pd.Series(costs.costs(self.plan)._asdict())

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
        arguments: Mapping[str, float] | None = None,
    ) -> pd.DataFrame:
        """A row for each kernel. Arguments default to what the file says; `assumed` lists what it did not."""
        launch = Launch(target or self.target, workgroup_size, dynamic_lds, vgprs, sgprs, wave_size, cu_mode, arguments)
        return waves.occupancy_table(self.plan, waves.occupancies(self.plan, launch))

    def check(self, target: str | None = None, llc: str | os.PathLike[str] | None = None) -> Check:
        """Compile with real LLVM, and compare sizes and offsets.

        That is the built-in one, or `llc`: any release, or a patched build. An old release's is looked for on PATH.
        """
        self.module.need_ir("a check")
        plan = self.plan
        if llc is None and is_built_in(plan) and promotable(plan):
            shown = self.confirmed(target).plan
            plan = shown if shown.confirmation and shown.confirmation.outcome is Outcome.CONFIRMED else plan
        return check.check(self.module, plan, target or self.target, llc)

    def why(self, kernel: str, **launch: Any) -> Result:
        """Every byte of a kernel, largest first; `.table` has the bytes and the call paths."""
        name = self.plan.module.find("kernel", kernel, self.plan.frames)
        return why.why(self.confirmed(launch.get("target")).plan, Launch.of(launch, self.target), name)

    def banks(self, kernel: str | None = None, **launch: Any) -> Table:
        """A row for each LDS access, with its bank conflicts. It displays by source line, worst first."""
        return Table.of(bank_conflicts(self.plan, Launch.of(launch, self.target), kernel))

    def advice(self, kernel: str | None = None, *, most: int = 10, **launch: Any) -> pd.DataFrame:
        """Changes ranked by waves won, then bytes. Source changes are tried for the `most` worst kernels."""
        return advise(self.plan, Launch.of(launch, self.target), kernel, most).table

    def advise(self, kernel: str | None = None, *, most: int = 10, **launch: Any) -> Result:
        """`advice` for the confirmed sizes, set out for reading: what keeps the program's meaning comes first."""
        return advise(self.confirmed(launch.get("target")).plan, Launch.of(launch, self.target), kernel, most)

    def to_json(self, **launch: Any) -> str:
        """The report, in schema 1."""
        return json.dumps(
            report.report(self.confirmed(launch.get("target")).plan, Launch.of(launch, self.target)), indent=1
        )

    def to_html(self, *, steps: bool = False, **launch: Any) -> str:
        """The review page: one file, in which the reader switches strategy and order, and with `steps` the step."""
        return display.page(self, Launch.of(launch), steps)

    def overview(self, **launch: Any) -> Result:
        """`summary` and `occupancy` in one table, worst first."""
        return overview(self.confirmed(launch.get("target")).plan, Launch.of(launch, self.target))

    def __repr__(self) -> str:
        found = waves.known_occupancies(self.plan, Launch(self.target))[0]
        return f"{self.plan.describe()}: {waves.headline(self.plan, found)}"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return display.picture(self).bundle()

    def _ipython_display_(self) -> None:
        display.picture(self).publish()
