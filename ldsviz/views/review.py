"""The review page: one HTML file that holds every strategy and order, and needs nothing else."""

import json
from dataclasses import replace
from html import escape
from itertools import product
from pathlib import PurePath
from string import Template
from typing import TYPE_CHECKING, Any

from ..analysis.accounting import Ledger
from ..analysis.waves import conditions, featured, headline, known_occupancies, worst_first
from ..errors import Error
from ..labels import demangle
from ..layout.policies import ORDERS, policy_for
from ..lowering import planner
from ..lowering.caveats import warnings
from ..lowering.plan import Options, Plan
from ..lowering.strategies import STRATEGIES
from ..occupancy import Setting
from ..progress import tracked
from . import panels
from .scene import scene

if TYPE_CHECKING:
    from ..lowered import Lowering

MOST_GRAPHS = 300  # the worst kernels get one; each takes a few kilobytes


class _Page:
    def __init__(self, plan: Plan, setting: Setting):
        self.plan, self.setting = plan, setting
        self.index = {kernel: number for number, kernel in enumerate(plan.frames)}
        self.pieces: dict[str, int] = {}  # most kernels look the same under most choices, so each fragment is kept once
        self.known: dict[Any, list[int]] = {}

    def options(self, strategy: str, order: str) -> Options:
        given = self.plan.options
        policy = given.policy if order == given.policy.name else policy_for(order)
        if strategy != given.strategy.name:
            llvm = (
                given.release.number
                if strategy in given.release.strategies and STRATEGIES[strategy].runs_pass
                else None
            )
            off = given.super_align != planner.options(given.strategy, llvm=given.release.number).super_align
            given = planner.options(strategy, super_align=False if off else None, llvm=llvm)
        return given._replace(policy=policy, time_limit=2)

    def view(self, strategy: str, order: str) -> dict[str, Any]:
        first = self.plan
        try:
            same = (strategy, order) == (first.options.strategy.name, first.options.policy.name)
            plan = first if same else planner.plan(first.module, self.options(strategy, order))
        except Error as error:
            return {
                "head": panels.notes([str(error).removeprefix(f"{first.module.origin}: ")], True),
                "scale": 1,
                "rows": [],
            }
        if first.measured and not same:
            note = "Registers are those measured for the first view; promoted arrays are left out here."
            plan = replace(plan, measured=first.measured, notes=(*plan.notes, note))
        found, problems = known_occupancies(plan, self.setting)
        limit = min((o.run.gpu.limit for o in found.values()), default=0)
        span = panels.scale(
            [
                *(o.lds_bytes + o.run.dynamic for o in found.values()),
                *(f.size for p in (plan, first) for f in p.frames.values()),
            ],
            limit,
        )
        rows = []
        for kernel in worst_first(found) or plan.frames:
            o = found.get(kernel)
            key = kernel, o, bool(plan.frames[kernel].bounds), *Ledger(plan).blocks(kernel)
            if key not in self.known:
                row = panels.row(plan, kernel, o, versus=first.frames[kernel].size)
                fragments = row, panels.why(plan, kernel, o), panels.stairs(o) if o else ""
                self.known[key] = [self.pieces.setdefault(fragment, len(self.pieces)) for fragment in fragments]
            rows.append([self.index[kernel], *self.known[key]])
        head = (
            f"<p><b>{escape(plan.describe())}.</b> {escape(headline(plan, found))}<br><small>Waves per SIMD on "
            f"{escape(conditions(found.values()))}. Worst first; open a kernel to see why. Brackets compare with the "
            f"first view.</small></p>{panels.notes(warnings(plan) + problems)}{panels.legend(plan.module, span, limit)}"
        )
        return {"head": head, "scale": span, "rows": rows}

    def kernels(self) -> list[tuple[str, str, str]]:
        plan, module, found = self.plan, self.plan.module, []
        worst = set() if module.binary else set(featured(plan, known_occupancies(plan, self.setting)[0], MOST_GRAPHS))
        for kernel in plan.frames:
            variable = panels.largest_variable(plan, kernel)
            graph = panels.graph(module, scene(module, kernel, [kernel]), kernel) if kernel in worst else ""
            words = f"{module.label(kernel)} {kernel} {demangle(kernel)}".lower()
            found.append((words, graph, panels.members(module, variable) if variable else ""))
        return found


def page(lowering: "Lowering", launch: dict[str, Any]) -> str:
    plan, setting = lowering.plan, lowering.setting(**launch)
    advice = lowering.advise(**launch)._repr_html_() if known_occupancies(plan, setting)[0] else ""
    builder, options = _Page(plan, setting), plan.options
    strategies = list(dict.fromkeys([*(() if plan.given else STRATEGIES), options.strategy.name]))
    orders = list(dict.fromkeys([*(() if plan.given else ORDERS), options.policy.name]))
    views: dict[str, dict[str, Any]] = {strategy: {} for strategy in strategies}
    for strategy, order in tracked("writing the page", list(product(strategies, orders))):
        views[strategy][order] = builder.view(strategy, order)
    data = {"strategies": strategies, "orders": orders, "strategy": options.strategy.name, "order": options.policy.name}
    everything = data | {"views": views, "kernels": builder.kernels(), "pieces": list(builder.pieces)}
    return Template(panels.asset("review.html")).substitute(
        title=escape(PurePath(plan.module.origin).name),
        style=panels.asset("style.css"),
        names=panels.name_width(plan),
        advice=f"<details><summary>Advice for {escape(plan.describe())}</summary>{advice}</details>" if advice else "",
        data=json.dumps(everything, separators=(",", ":")).replace("<", "\\u003c"),
    )
