"""What a lowering costs besides LDS, and what it does for the alignment of accesses."""

import os
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from ..core.graphs import INDIRECT, call_graph
from ..core.lowering.plan import Addressing, Plan
from ..core.lowering.rewrite import Guarantees, Tables
from ..core.lowering.steps import steps_of
from ..ir import syntax
from ..ir.addresses import accesses
from ..llvm.process import workers
from ..model import Kind, Module, Role, per_module
from ..support.progress import tracked
from ..support.traversal import closure


class Costs(NamedTuple):
    table_bytes: int
    extra_loads: int  # one for each variable that a function looks up
    extra_arguments: int
    instructions_before: int
    instructions_after: int
    code_growth: int


def costs(plan: Plan) -> Costs:
    plan.module.need_ir("lowered IR")
    kernels, static, dynamic = Tables.of(plan)
    pointers = [variable.name for variable in plan.transformed.ordered if variable.kind is Kind.POINTER]
    loaded = {*static, *dynamic, *pointers}
    helpers = [function for function in plan.transformed.functions.values() if function.role is Role.FUNCTION]
    before = _instructions(plan.module)
    after = syntax.instruction_count(steps_of(plan)[-1].ir)
    return Costs(
        table_bytes=4 * len(kernels) * (len(static) + bool(dynamic)),
        extra_loads=sum(name in loaded for function in helpers for name in function.uses),
        extra_arguments=plan.options.strategy.extra_arguments(plan),
        instructions_before=before,
        instructions_after=after,
        code_growth=after - before,
    )


def costs_of_each(plans: Mapping[str, Plan]) -> dict[str, Costs]:
    """Plans that inline must wait for LLVM, so they start first, and the others are worked out meanwhile."""
    with workers(os.cpu_count()) as pool:
        waiting = {name: pool.submit(costs, plan) for name, plan in plans.items() if plan.inlined}
        names = sorted(plans, key=lambda name: name in waiting)
        return {
            name: waiting[name].result() if name in waiting else costs(plans[name])
            for name in tracked("counting instructions", names)
        }


@per_module
def _instructions(module: Module) -> int:
    return syntax.instruction_count(module.text)


class Alignment(NamedTuple):
    kernel: str
    label: str
    accesses: int = 0  # loads and stores of LDS, in the kernel and the functions that it reaches
    under_aligned_before: int = 0  # their `align` is below their width
    under_aligned_after: int = 0  # still so, once it is raised to what the layout ensures
    misaligned_at_run_time: int = 0  # their address in this kernel need not be a multiple of their width
    untraced: int = 0  # their pointer comes from an argument, a phi or memory, so nothing is raised


def alignment(plan: Plan) -> list[Alignment]:
    guarantees = Guarantees.of(plan)
    return [Alignment(k, plan.module.label(k), **_count_accesses(plan, k, guarantees)) for k in plan.frames]


def _count_accesses(plan: Plan, kernel: str, guarantees: Guarantees) -> Counter[str]:
    placements = {placement.variable: placement for placement in plan.frames[kernel] if placement.size}
    counts: Counter[str] = Counter()
    for function in closure(call_graph(plan.module), [kernel]):
        if function == INDIRECT:
            continue
        in_kernel = function == kernel or function in plan.inlined
        bases = guarantees.in_kernel[kernel] if in_kernel else guarantees.everywhere
        for _, pointer, width, align, atomic in accesses(plan.module, function):
            if atomic:
                continue
            ensured = align
            if pointer and (placement := placements.get(pointer.variable)):
                behind_pointer = placement.access is Addressing.POINTER and function != kernel
                ensured = max(align, pointer.alignment(1 if behind_pointer else bases.get(pointer.variable, 1)))
                counts["misaligned_at_run_time"] += max(align, pointer.alignment(placement.offset)) < width
            counts["accesses"] += 1
            counts["under_aligned_before"] += align < width
            counts["under_aligned_after"] += ensured < width
            counts["untraced"] += pointer is None
    return counts
