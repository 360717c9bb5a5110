"""Concrete changes that win waves or bytes. Every row comes from lowering the changed program again."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import networkx as nx

from ..errors import Error
from ..graphs import INDIRECT, call_graph, closure
from ..layout.policies import OPTIMAL
from ..llvm.backend import NO_PROMOTION
from ..lowering import planner
from ..lowering.plan import Frame, Home, Options, Plan
from ..lowering.releases import DEFAULT
from ..lowering.strategies import STRATEGIES
from ..model import Kind, Module
from ..occupancy import Occupancy, Setting
from ..progress import tracked
from . import whatif
from .tables import slots_of
from .waves import occupancies, verdict, worst_first


class Advice(NamedTuple):
    kernel: str
    label: str
    change: str
    waves_won: int
    bytes_saved: int
    waves_per_simd: int
    lds_bytes: int
    makes_worse: str
    compiler_can: bool
    how: str
    kind: str  # "lowering", "resize", "cut", "workgroup", "promotion" or "none"
    arguments: dict[str, Any]  # for lower(), resize(), cut() or occupancy()


class _Adviser:
    def __init__(self, plan: Plan, setting: Setting):
        self.plan, self.module, self.setting = plan, plan.module, setting
        self.before = occupancies(plan, setting)
        self.unmeasured = plan if plan.given else planner.plan(plan.module, plan.options)
        self.promoted = {k: frame.size - self.unmeasured.frames[k].size for k, frame in plan.frames.items()}

    def trial(self, module: Module, options: Options, kernels: Sequence[str] | None = None) -> dict[str, Occupancy]:
        """Registers and promoted arrays stay as they were measured."""
        plan = planner.plan(module, options)
        frames = {k: Frame([], frame.size + self.promoted[k], frame.dynamic) for k, frame in plan.frames.items()}
        return occupancies(replace(plan, frames=frames, measured=self.plan.measured), self.setting, kernels)

    def rows(self, kernels: Sequence[str], after: dict[str, Occupancy], change: str, *rest: Any) -> Iterator[Advice]:
        before = self.before
        worse = self.module.listing((k for k, o in after.items() if o.lds_bytes > before[k].lds_bytes), len(after))
        for kernel in kernels:
            old, new = before[kernel], after[kernel]
            gain = new.waves_per_simd - old.waves_per_simd, old.lds_bytes - new.lds_bytes
            if gain > (0, 0):
                note = " (if its promoted arrays stay)" if self.promoted[kernel] and rest[2] != "promotion" else ""
                figures = *gain, new.waves_per_simd, new.lds_bytes, "" if worse == "nothing" else worse
                yield Advice(kernel, self.module.label(kernel), change + note, *figures, *rest)

    def lowerings(self, kernels: Sequence[str]) -> Iterator[Advice]:
        now = self.plan.options
        strategies = [name for name in DEFAULT.strategies if STRATEGIES[name].runs_pass]
        upgrade = "" if now.release == DEFAULT else f" of LLVM {DEFAULT.number}"
        changes = {
            f"use the {name} strategy{upgrade}": planner.options(name, now.policy, now.super_align)
            for name in strategies
        }
        changes["turn super-alignment off"] = now._replace(super_align=False)
        changes["pack in the optimal order"] = now._replace(policy=OPTIMAL)
        for change, options in changes.items():
            with suppress(Error):  # an impossible strategy is no advice
                can = options.strategy.in_llvm(options)
                flags = " ".join(f"-mllvm {flag}" for flag in options.strategy.llvm_flags(options)) or "the default"
                how = flags if can else "LLVM has no such order; put the variables in one struct, in that order"
                arguments = planner.arguments(options, self.module.backend_flags)
                yield from self.rows(kernels, self.trial(self.module, options), change, can, how, "lowering", arguments)

    def shrink(self, kernel: str) -> Iterator[Advice]:
        old, options = self.before[kernel], self.plan.options
        slots = [s for s in slots_of(self.plan, kernel) if s.variable in self.module.variables]
        for slot in sorted(slots, key=lambda slot: -slot.size)[:2]:
            variable = self.module.variables[slot.variable]
            unit, guess = variable.abi_align, variable.size - (old.bytes_to_next_wave or 0)
            slack = 2 * max(s.align for s in slots)  # padding can move the answer this far from the guess
            sizes = range(min(guess + slack, variable.size - 1) // unit * unit, max(guess - slack - unit, 0), -unit)

            def wins(size: int) -> bool:
                trial = whatif.resized_data(self.module, variable, size)  # noqa: B023
                return self.trial(trial, options, [kernel])[kernel].waves_per_simd > old.waves_per_simd

            if variable.kind is Kind.STATIC and (index := bisect_left(sizes, True, key=wins)) < len(sizes):
                after = self.trial(whatif.resized_data(self.module, variable, sizes[index]), options)
                change = f"shrink {variable.label} from {variable.size} to {sizes[index]} bytes"
                arguments = {"variable": variable.name, "size": sizes[index]}
                yield from self.rows(
                    [kernel], after, change, options.strategy.in_llvm(options), "edit the source", "resize", arguments
                )

    def cut(self, kernel: str) -> Iterator[Advice]:
        for caller, callee in _costliest_calls(self.plan, kernel)[:3]:
            with suppress(Error):
                after = self.trial(whatif.cut(self.module, caller, callee), self.plan.options)
                change = f"remove the call from {self.module.label(caller)} to {self.module.label(callee)}"
                can, arguments = (
                    self.plan.options.strategy.in_llvm(self.plan.options),
                    {"caller": caller, "callee": callee},
                )
                if rows := list(self.rows([kernel], after, change, can, "edit the source", "cut", arguments)):
                    yield from rows
                    return

    def workgroup(self, kernel: str) -> Iterator[Advice]:
        now = self.before[kernel].run.workgroup_size
        for size in sorted((64, 128, 256, 512, 1024), key=lambda size: abs(size - now)):
            after = occupancies(self.plan, replace(self.setting, workgroup_size=size), [kernel])
            change = f"launch workgroups of {size}, not {now}, if the same LDS will do"
            arguments = {"workgroup_size": size}
            if rows := list(
                self.rows([kernel], after, change, True, f"__launch_bounds__({size})", "workgroup", arguments)
            ):
                yield from rows
                return

    def promotion(self, kernels: Sequence[str]) -> Iterator[Advice]:
        after = occupancies(replace(self.unmeasured, measured=self.plan.measured), self.setting)
        change = "keep private arrays in scratch memory, which is slower"
        return self.rows(kernels, after, change, True, f"-mllvm {NO_PROMOTION}", "promotion", {})


def _costliest_calls(plan: Plan, kernel: str) -> list[tuple[str, str]]:
    """Calls by the bytes that they dominate: those to which every path from the kernel takes that call."""
    module, calls, graph = plan.module, call_graph(plan.module), nx.DiGraph()
    weight: dict[Any, int] = {}
    homes = {p.variable: struct for _, struct in plan.frames[kernel].structs for p in struct.placements}
    graph.add_node(kernel)
    for function in closure(calls, [kernel]):
        for callee in calls[function]:
            nx.add_path(graph, [function, (function, callee), callee])
        for name in module.functions[function].uses if function != INDIRECT else ():
            if name in homes:
                whole = homes[name].home is Home.MODULE and function != kernel
                node = ("module struct",) if whole else (name,)
                graph.add_edge(function, node)
                weight[node] = homes[name].size if whole else module.variables[name].size
    dominator = nx.immediate_dominators(graph, kernel)
    order = closure(graph, [kernel])
    for inner in reversed(order[1:]):
        weight[dominator[inner]] = weight.get(dominator[inner], 0) + weight.get(inner, 0)
    edges: list[Any] = [n for n in order if isinstance(n, tuple) and len(n) == 2 and n[0] != INDIRECT and weight.get(n)]
    return sorted(edges, key=weight.__getitem__)[::-1]  # among equals, the deepest removes least code


def advice(plan: Plan, setting: Setting, kernel: str | None, most: int) -> tuple[list[Advice], list[str]]:
    """The ranked rows, and the LDS-bound kernels beyond the `most` worst, for which no source change was tried."""
    adviser = _Adviser(plan, setting)
    before = adviser.before
    kernels = [kernel] if kernel else worst_first(before)
    capped = [k for k in kernels if before[k].limited_by in ("vgprs", "sgprs")]
    hopeful = [k for k in kernels if before[k].limited_by not in ("vgprs", "sgprs")]
    bound = [k for k in kernels if before[k].limited_by == "lds"]
    rows = list(adviser.promotion(hopeful))
    if not plan.given:
        rows += adviser.lowerings(hopeful)
        rows += [row for k in tracked("trying changes", bound[:most]) for row in (*adviser.shrink(k), *adviser.cut(k))]
    rows += [row for k in hopeful for row in adviser.workgroup(k) if before[k].limited_by in ("lds", "workgroups")]
    rows.sort(key=lambda row: (-row.waves_won, -row.bytes_saved))
    for k in capped:
        o = before[k]
        rows.append(
            Advice(
                k,
                plan.module.label(k),
                verdict(o),
                0,
                0,
                o.waves_per_simd,
                o.lds_bytes,
                "",
                False,
                "use fewer registers",
                "none",
                {},
            )
        )
    return rows, bound[most:]
