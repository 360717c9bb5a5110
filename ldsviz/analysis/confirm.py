"""The built-in LLVM's own pass beside the model, for figures that a person will read.

The pass alone is quick, and records each kernel's size. Only kernels to which the back end may add something, and
those on which the two differ, are then compiled in full.
"""

from dataclasses import replace

from ..errors import Error, count, listing
from ..graphs import INDIRECT, call_graph, closure
from ..ir import codegen
from ..ir.edit import Editor
from ..ir.scan import scan
from ..llvm import backend
from ..llvm.process import Failure
from ..lowering import reach
from ..lowering.caveats import promotable
from ..lowering.plan import Confirmation, Home, Outcome, Plan
from ..model import Kind, Module
from .measure import compile_target, editor_for_backend, with_totals

PAIRS_PER_SECOND = 50_000  # of the time limit; low, so that nobody waits for a run that is known to be slow
_LLVM = f"LLVM {backend.BUILT_IN}"


def is_beyond_model(module: Module) -> bool:
    """Whether the back end is known to do more with its LDS than the model does, whatever the GPU."""
    return module.sanitized or any(variable.is_held for variable in module.ordered)


def confirmed(module: Module, plan: Plan, chosen: str | None) -> Plan:
    """`plan` must be one that the built-in LLVM has."""
    seconds = min(module.limits.seconds, module.limits.confirm_seconds)
    advice = "see Limits(confirm_seconds=...) or --confirm-timeout"
    if _call_pairs(module) > PAIRS_PER_SECOND * module.limits.confirm_seconds:
        return _skipped(plan, f"its pass is slow on a call graph this deep; {advice}")
    hurried = replace(module, limits=replace(module.limits, seconds=seconds))
    try:
        return judged(plan, _with_llvms_totals(hurried, plan, compile_target(module, chosen)))
    except Error as error:
        if "took more than" in str(error):
            return _skipped(plan, f"it took more than {seconds:g} s; {advice}")
        return _skipped(plan, str(error).removeprefix(f"{module.origin}: ").partition("\n")[0])


def _skipped(plan: Plan, cause: str) -> Plan:
    sentence = f"Not confirmed by {_LLVM}, whose run was skipped: {cause}."
    return replace(plan, confirmation=Confirmation(Outcome.SKIPPED, sentence))


def _call_pairs(module: Module) -> int:
    """The pass searches from every function, so its time grows with the pairs of which one leads to the other."""
    own = {name: 1 << index for index, name in enumerate(module.functions)}
    return sum(callees.bit_count() - 1 for callees in reach.carry_up(call_graph(module), own).values())


def _with_llvms_totals(module: Module, plan: Plan, target: str) -> Plan:
    editor, flags = editor_for_backend(module, plan)
    known = set(editor.globals)
    text = backend.run(editor, module, target, [*flags, backend.AFTER_LOWERING], "confirming")[0]
    recorded = codegen.recorded_sizes(text)
    if dropped := [kernel for kernel in plan.frames if kernel not in recorded]:
        raise Failure(f"{target} lacks a feature that {module.listing(dropped)} needs")
    may_grow = set(plan.frames if is_beyond_model(module) else promotable(plan))
    open_kernels = [k for k in plan.frames if k in may_grow or not _is_settled(plan, k, recorded[k])]
    if not open_kernels:
        return plan

    lowered = replace(scan(text, module.origin), limits=module.limits)
    editor = Editor(text)
    needed = set(closure(call_graph(lowered), open_kernels)) - {INDIRECT}
    for name in set(editor.bodies()) - needed:
        codegen.empty(editor, name)
    results, after, _ = backend.compile(editor, lowered, target, flags)
    totals = {}
    for kernel in open_kernels:
        if (total := results[kernel].lds) is None:
            raise Failure(f"for {module.label(kernel)}, the back end {results[kernel].problem}")
        totals[kernel] = total
    return with_totals(plan, totals, after, known)


def _is_settled(plan: Plan, kernel: str, recorded: int) -> bool:
    """Whether the pass's figure is the model's, and no variable is placed later."""
    module = plan.module
    if recorded != plan.frames[kernel].size:
        return False
    for variable in module.members(reach.named(plan.code)[kernel]):
        is_in_struct = variable.kind is Kind.STATIC and not variable.ranged
        adds_no_padding = variable.kind is Kind.DYNAMIC and recorded % variable.align == 0
        if not (is_in_struct or adds_no_padding or variable.kind in (Kind.GDS, Kind.BARRIER)):
            return False
    return True


def judged(model: Plan, real: Plan) -> Plan:
    """`real`, with what its totals say of the model."""
    module = model.module
    differing = {}
    for kernel, frame in real.frames.items():
        low, high = model.frames[kernel].span
        added = [struct.home for _, struct in frame.structs[len(model.frames[kernel].structs) :]]
        if not (low <= frame.size <= high or set(added) == {Home.PROMOTED}):
            differing[kernel] = model.frames[kernel].size
    if not differing:
        return replace(real, confirmation=Confirmation(Outcome.CONFIRMED, f"Sizes confirmed by {_LLVM}."))
    if module.sanitized:
        sentence = (
            f"These are the totals of {_LLVM}, with no breakdown for {module.listing(differing)}: AddressSanitizer "
            "moves LDS to global memory, so the model does not apply."
        )
        return replace(real, confirmation=Confirmation(Outcome.REPLACED, sentence))
    figures = (f"{module.label(k)} takes {real.frames[k].size} bytes, not {size}" for k, size in differing.items())
    kernels = count(len(differing), "kernel")
    sentence = f"{_LLVM} differs from the model on {kernels}, and its figures are shown: {listing(figures)}."
    return replace(real, confirmation=Confirmation(Outcome.DIFFERS, sentence, differing))
