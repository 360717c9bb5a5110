"""What a lowering costs besides LDS, and what it does for the alignment of accesses."""

from typing import NamedTuple

from ..graphs import INDIRECT, call_graph, closure
from ..ir import syntax
from ..ir.addresses import accesses
from ..lowering.plan import Plan
from ..lowering.rewrite import functions_on_the_way, guarantees, table_shape
from ..model import Role


class Costs(NamedTuple):
    table_bytes: int
    extra_loads: int  # one for each variable that a function looks up
    extra_arguments: int
    instructions_before: int
    instructions_after: int
    code_growth: int


def costs(plan: Plan, lowered: str) -> Costs:
    kernels, columns, dynamic = table_shape(plan)
    loaded = {*columns, *dynamic, *plan.pointers.values()}
    helpers = (function for function in plan.code.functions.values() if function.role is Role.FUNCTION)
    before, after = syntax.instruction_count(plan.module.text), syntax.instruction_count(lowered)
    return Costs(
        4 * len(kernels) * (len(columns) + bool(dynamic)),
        sum(name in loaded for function in helpers for name in function.uses),
        len(functions_on_the_way(plan)) * (1 + plan.options.base_pointer),
        before,
        after,
        after - before,
    )


class Alignment(NamedTuple):
    kernel: str
    label: str
    accesses: int  # loads and stores of LDS, in the kernel and the functions that it reaches
    under_aligned_before: int  # their `align` is below their width
    under_aligned_after: int  # still so, once it is raised to what the layout ensures
    misaligned_at_run_time: int  # their address in this kernel need not be a multiple of their width
    untraced: int  # their pointer comes from an argument, a phi or memory, so nothing is raised


def alignment(plan: Plan) -> list[Alignment]:
    module, ensured, inlined, rows = plan.module, guarantees(plan), set(plan.inlined), []
    for kernel, frame in plan.frames.items():
        address = {item.name: at for at, item, _ in frame.slots()}
        total = before = after = really = untraced = 0
        for function in closure(call_graph(module), [kernel]):
            bases = ensured[kernel if function == kernel or function in inlined else None]
            for _, pointer, width, align, atomic in accesses(module, function) if function != INDIRECT else ():
                if atomic:
                    continue
                total, before = total + 1, before + (align < width)
                if pointer and pointer.variable in address:
                    behind_pointer = pointer.variable in plan.pointers and function != kernel
                    base = 1 if behind_pointer else bases.get(pointer.variable, 1)
                    after += max(align, pointer.alignment(base)) < width
                    really += max(align, pointer.alignment(address[pointer.variable])) < width
                else:
                    after, untraced = after + (align < width), untraced + (pointer is None)
        rows.append(Alignment(kernel, module.label(kernel), total, before, after, really, untraced))
    return rows
