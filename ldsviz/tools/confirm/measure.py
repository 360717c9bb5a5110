"""Sizes from the built-in LLVM.

Its pass alone runs first, which is quick and records each kernel's size. Only kernels to which the back end may add
something, and those on which pass and model differ, are then compiled in full.
"""

from collections.abc import Collection
from dataclasses import replace

from ...core.graphs import INDIRECT, call_graph
from ...core.launch import target_of
from ...core.lowering import reach
from ...core.lowering.plan import Plan
from ...core.lowering.promotion import promotable
from ...core.lowering.steps import steps_of
from ...gpus import DEFAULT_TARGET, gpu
from ...ir import codegen
from ...ir.edit import Editor
from ...ir.scan import scan
from ...llvm import backend
from ...llvm.process import Failure
from ...model import Kind, Module, per_module
from ...support.traversal import closure
from .totals import with_arrays_of, with_totals

BUILT_IN = f"LLVM {backend.BUILT_IN}"


def is_built_in(plan: Plan) -> bool:
    """Whether the built-in LLVM can be asked for exactly this lowering."""
    options = plan.options
    return plan.already_lowered or (options.release.number == backend.BUILT_IN and options.strategy.in_llvm(options))


def llvm_flags(plan: Plan) -> list[str]:
    return [*backend.other_flags(plan.module), *plan.options.strategy.llvm_flags(plan.options)]


def compile_target(module: Module, chosen: str | None) -> str:
    targets = (target_of(kernel.info, chosen) for kernel in module.kernels.values())
    target = next(targets, chosen or DEFAULT_TARGET)
    gpu(target)  # refuses a name that LLVM would only warn about
    return target


def editor_for_backend(module: Module, plan: Plan) -> tuple[Editor, list[str]]:
    """The IR and the flags that give this lowering. Where the built-in LLVM has none such, the IR is rewritten."""
    if is_built_in(plan):
        editor, flags = Editor(module.text), llvm_flags(plan)
    else:
        editor = steps_of(plan)[-1].editor.copy()
        flags = backend.other_flags(module)
    for kernel in module.kernels:
        codegen.name_allocas(editor, module if is_built_in(plan) else None, kernel)
    return editor, flags


def carried(plan: Plan, source: Plan) -> Plan:
    """A quick guess at another lowering's figures: it keeps the registers and promoted arrays of `source`."""
    return replace(with_arrays_of(plan, source), measured=source.measured)


@per_module
def is_beyond_model(module: Module) -> bool:
    """Whether the back end is known to do more with its LDS than the model does, whatever the GPU."""
    return module.sanitized or any(variable.is_held for variable in module.ordered)


def open_kernels(plan: Plan) -> list[str]:
    """The kernels whose size the model cannot tell."""
    if plan.module.binary:
        return []
    if is_built_in(plan) and is_beyond_model(plan.module):
        return list(plan.frames)
    return promotable(plan)


def with_only(lowered: Module, kernels: Collection[str]) -> Editor:
    """A lowered module in which only these kernels, and what they may call, have any code."""
    needed = set(closure(call_graph(lowered), kernels))
    if INDIRECT in needed:  # for such a call, the back end counts the registers of every function
        needed.update(name for name in lowered.functions if name not in lowered.kernels)
    editor = Editor(lowered.text)
    for name in set(editor.bodies()) - needed:
        codegen.empty(editor, name)
    return editor


def with_llvms_totals(module: Module, plan: Plan, target: str) -> Plan:
    editor, flags = editor_for_backend(module, plan)
    known = set(editor.globals)
    text = backend.run(editor, module, target, [*flags, backend.AFTER_LOWERING], "confirming")[0]
    recorded = codegen.recorded_sizes(text)
    if dropped := [kernel for kernel in plan.frames if kernel not in recorded]:
        raise Failure(f"{target} lacks a feature that {module.listing(dropped)} needs")
    may_grow = set(open_kernels(plan))
    if is_built_in(plan):
        may_grow.update(kernel for kernel in plan.frames if not _is_settled(plan, kernel, recorded[kernel]))
    unsettled = [kernel for kernel in plan.frames if kernel in may_grow]
    if not unsettled:
        return replace(plan, compiled=True)

    lowered = replace(scan(text, module.origin), limits=module.limits)
    results, after, _ = backend.compile(with_only(lowered, unsettled), lowered, target, flags)
    totals = {}
    for kernel in unsettled:
        if (total := results[kernel].lds) is None:
            raise Failure(f"for {module.label(kernel)}, the back end {results[kernel].problem}")
        totals[kernel] = total
    return with_totals(plan, totals, after, known)


def _is_settled(plan: Plan, kernel: str, recorded: int) -> bool:
    """Whether the pass's figure is the model's, and no variable is placed later."""
    module = plan.module
    if recorded != plan.frames[kernel].size:
        return False
    for variable in module.members(reach.named(plan.transformed)[kernel]):
        is_in_struct = variable.kind is Kind.STATIC and not variable.ranged
        adds_no_padding = variable.kind is Kind.DYNAMIC and recorded % variable.align == 0
        if not (is_in_struct or adds_no_padding or variable.kind in (Kind.GDS, Kind.BARRIER)):
            return False
    return True
