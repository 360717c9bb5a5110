"""One lowering of a program, and everything that can be asked of it."""

import json
import os
from collections.abc import Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

from ..core.launch import Launch
from ..core.layout.policies import as_argument
from ..core.lowering.plan import Hazard, Outcome, Plan
from ..core.lowering.promotion import promotable
from ..core.lowering.steps import Steps, steps_of
from ..explain import answers, caveats, costs, report, tables, waves, why
from ..explain.overview import overview
from ..explain.results import Result, Table
from ..model import Module
from ..support.notes import texts
from ..tools.accesses.lint_tables import lint_findings
from ..tools.accesses.tables import bank_conflicts
from ..tools.advice.tables import Advice, advise
from ..tools.confirm import check
from ..tools.confirm.check import Check
from ..tools.confirm.judge import Judge, with_registers_of
from ..tools.confirm.measure import is_built_in
from . import display

if TYPE_CHECKING:
    from .program import Program


class Judging(NamedTuple):
    """How real compilers judge a lowering: the program's judge, and the arguments of `lower` that steer it."""

    judge: Judge
    measure: bool | None
    confirm: bool


class Lowering:
    """One lowering of a program. Methods that take `**launch` accept the arguments of `occupancy`."""

    def __init__(self, program: "Program", module: Module, model: Plan, judging: Judging, target: str | None):
        self.program = program
        self.module = module
        self.model = model  # the plan before any compiler has run
        self.target = target
        self._judging = judging
        self.strategy = model.options.strategy.name
        self.order = as_argument(model.options.policy)
        self.super_align = model.options.super_align
        self.llvm = model.options.release.number
        self._figures: dict[str | None, Plan] = {}  # by the GPU that was asked for
        if judging.measure:
            self.plan = self.figures()

    @cached_property
    def plan(self) -> Plan:
        """The model, with the real size of each kernel that it cannot tell."""
        judge, _, confirm = self._judging
        return judge.sized(self.model, self.target) if confirm else self.model

    def figures(self, target: str | None = None) -> Plan:
        """The plan that occupancy rests on: with the compiler's sizes and registers, if `lower` asked for them."""
        target = target or self.target
        if target not in self._figures:
            judge, measure, confirm = self._judging
            if measure:
                self._figures[target] = judge.measured(self.model, target)
            elif not confirm:
                self._figures[target] = self.model
            elif measure is None:
                self._figures[target] = judge.with_registers(self.model, target)
            else:
                self._figures[target] = judge.confirmed(self.model, target)
        return self._figures[target]

    def _with(self, plan: Plan, target: str | None) -> "Lowering":
        """This lowering, with figures that are settled already."""
        settled = Lowering(self.program, self.module, self.model, self._judging._replace(measure=False), target)
        settled._judging = self._judging
        settled.plan = plan
        settled._figures = {**self._figures, target: plan}
        return settled

    def _launched(self, arguments: Mapping[str, Any]) -> tuple[Plan, Launch]:
        launch = Launch.of(arguments, self.target)
        most = max((len(kernel.info.launches) for kernel in self.module.kernels.values()), default=0)
        if isinstance(launch.launch_number, int) and launch.launch_number > most:
            raise self.module.error(f"there is no launch {launch.launch_number}, as no kernel has more than {most}")
        return self.figures(launch.target), launch

    def confirmed(self, target: str | None = None) -> "Lowering":
        """This lowering after the compiler has run, so that `summary` and `warnings` have all that it said."""
        return self._with(self.figures(target), target or self.target)

    @property
    def confirmation(self) -> str:
        """What came of that run, in a sentence; empty before it, and where there is none."""
        return self.plan.confirmation.sentence if self.plan.confirmation else ""

    def switched(self, **choices: Any) -> "Lowering":
        """The lowering that `Program.lower` gives for `choices`, with this one's registers."""
        _, measure, confirm = self._judging
        other = self.program.lower(**choices, target=self.target, measure=None if measure else measure, confirm=confirm)
        if not measure:
            return other.confirmed()
        if other.model.options == self.model.options:
            return self
        return other._with(with_registers_of(other.plan, self.plan), self.target)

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
        return self.model.options.policy.searches and bool(self.summary["proven_optimal"].all())

    @cached_property
    def steps(self) -> Steps:
        return steps_of(self.model, partial(display.picture, self))

    @property
    def ir(self) -> str:
        """The lowered module, with every address pinned."""
        return str(self.steps[-1].ir)

    @property
    def costs(self) -> pd.Series:
        """Table bytes, extra loads, extra arguments, and instructions before and after."""
        return pd.Series(costs.costs(self.model)._asdict())

    @property
    def alignment(self) -> pd.DataFrame:
        """For each kernel, how many LDS accesses are under-aligned for their width, before and after."""
        self.module.need_ir("counting accesses")
        return tables.table(costs.alignment(self.model), costs.Alignment._fields, "kernel")

    @property
    def hazards(self) -> pd.DataFrame:
        """Under `pointer`: which kernel reads an unset pointer, through which call."""
        return tables.table(self.model.options.strategy.hazards(self.model), Hazard._fields)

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
        launch_number: int | Mapping[str, int] | None = None,
        arguments: Mapping[str, float] | None = None,
    ) -> pd.DataFrame:
        """A row for each kernel. Arguments default to what the file says; `assumed` lists what it did not."""
        modes = wave_size, cu_mode
        given = Launch(target, workgroup_size, dynamic_lds, vgprs, sgprs, *modes, launch_number, arguments).given()
        plan, launch = self._launched(given)
        return waves.occupancy_table(plan, waves.occupancies(plan, launch))

    def check(self, target: str | None = None, llc: str | os.PathLike[str] | None = None) -> Check:
        """Compile with real LLVM, and compare sizes and offsets.

        That is the built-in one, or `llc`: any release, or a patched build. An old release's is looked for on PATH.
        """
        self.module.need_ir("a check")
        plan = self.plan if self._judging.measure else self.model
        if llc is None and is_built_in(plan) and promotable(plan) and self._judging.confirm:
            sized = self._judging.judge.sized(self.model, target or self.target)
            plan = sized if sized.confirmation and sized.confirmation.outcome is Outcome.CONFIRMED else plan
        return check.check(self.module, plan, target or self.target, llc)

    def why(self, kernel: str, **launch: Any) -> Result:
        """Every byte of a kernel, largest first; `.table` has the bytes and the call paths."""
        name = self.model.module.find("kernel", kernel, self.model.frames)
        return why.why(*self._launched(launch), name)

    def banks(self, kernel: str | None = None, **launch: Any) -> Table:
        """A row for each LDS access, with its bank conflicts. It displays by source line, worst first."""
        return Table.of(bank_conflicts(self.plan, Launch.of(launch, self.target), kernel))

    def lint(self, kernel: str | None = None, **launch: Any) -> Table:
        """A row for each access out of bounds, race between waves and misaligned access. Certain ones come first."""
        return Table.of(lint_findings(self.plan, Launch.of(launch, self.target), kernel))

    def advice(self, kernel: str | None = None, *, most: int = 10, **launch: Any) -> pd.DataFrame:
        """At most three changes for each kernel, ranked by waves won. Edits are tried for the `most` worst kernels."""
        return advise(*self._launched(launch), kernel, most).table

    def advise(self, kernel: str | None = None, *, most: int = 10, **launch: Any) -> Advice:
        """`advice`, set out for reading. Its `patch` is the best set of checked edits."""
        return advise(*self._launched(launch), kernel, most)

    def patched(self, kernel: str | None = None, *, tile: bool = False, most: int = 10, **launch: Any) -> "Program":
        """The program with the patch of `advise` applied to a copy, or with `tile` at the tile size it compiled."""
        module = self.advise(kernel, most=most, **launch).patched(tile)
        return type(self.program)(module, f"{self.program.recipe}.lower().patched({'tile=True' * tile})")

    def to_json(self, *, kernel: str | None = None, **launch: Any) -> str:
        """The report, in schema 1."""
        return json.dumps(report.report(*self._launched(launch), self._matching(kernel)), indent=1)

    def to_html(self, *, steps: bool = False, source: bool = True, kernel: str | None = None, **launch: Any) -> str:
        """The review page: one file, in which the reader switches strategy and order, and with `steps` the step.

        It quotes source lines and patches, unless `source` is false. With `kernel`, it has only the kernels that match.
        """
        return display.page(self, Launch.of(launch), steps, source, self._matching(kernel))

    def overview(self, *, kernel: str | None = None, **launch: Any) -> Result:
        """`summary` and `occupancy` in one table, worst first. With `kernel`, only the kernels that match its words."""
        kernels = self._matching(kernel)
        return overview(*self._launched(launch), kernels)

    def _matching(self, words: str | None) -> list[str] | None:
        return None if words is None else self.model.module.matching_kernels(words)

    def __repr__(self) -> str:
        plan, launch = self._launched({})
        return f"{answers.headline(plan, waves.known_occupancies(plan, launch)[0])} ({plan.describe()})"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return display.picture(self).bundle()

    def _ipython_display_(self) -> None:
        display.picture(self).publish()
