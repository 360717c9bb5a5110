"""What the real back end says of a plan: confirmation of its sizes, registers, and private arrays moved into LDS.

To confirm, the pass alone runs, which is quick and records each kernel's size. Only kernels to which the back end may
add something, and those on which the two differ, are then compiled in full. To measure, all of them are.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace

from ...core.graphs import INDIRECT, call_graph, carry_up
from ...core.launch import target_of
from ...core.lowering import late, reach
from ...core.lowering.frames import place
from ...core.lowering.plan import Confirmation, Frame, Home, Outcome, Plan, Struct
from ...core.lowering.promotion import promotable
from ...core.lowering.steps import steps_of
from ...gpus import DEFAULT_TARGET, gpu, on_target
from ...inputs import assembly
from ...ir import codegen
from ...ir.edit import Editor
from ...ir.scan import scan
from ...llvm import backend
from ...llvm.process import Failure, Timeout
from ...model import Kind, Module, Role, Variable, per_module
from ...support.errors import Error, count, listing
from ...support.notes import Caveat, Note
from ...support.traversal import closure

_PROMOTED = "a private array that the back end moved here, with a copy for each work-item"
_FOLDED = "placed by instruction selection, once the back end had folded its address into the kernel"
PAIRS_PER_SECOND = 50_000  # of the time limit; low, so that nobody waits for a run that is known to be slow
_LLVM = f"LLVM {backend.BUILT_IN}"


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


def measured(module: Module, plan: Plan, chosen: str | None) -> Plan:
    editor, flags = editor_for_backend(module, plan)
    known = set(editor.globals)
    target = compile_target(module, chosen)
    results, after, output = backend.compile(editor, module, target, flags)
    notes = list(plan.notes)
    if plan.options.release.number != backend.BUILT_IN:
        text = f"Registers and promoted arrays come from {_LLVM}'s back end, not that release's."
        notes.append(Note(Caveat.REGISTERS, text))
    built = assembly.kernels(output) if after.kernels else {}
    calls_outside = set(closure(call_graph(module).pred, _external(module)))
    infos = {}
    for kernel, result in results.items():
        infos[kernel] = on_target(plan.info(kernel), chosen)
        if target_of(infos[kernel]) != target:
            text = f"{module.label(kernel)} has no measurement, as it is not for {target}. Use survey."
            notes.append(Note(Caveat.REGISTERS, text, frozenset([kernel])))
        elif result.problem:
            text = f"{module.label(kernel)} has no measurement. The back end {result.problem}."
            notes.append(Note(Caveat.REGISTERS, text, frozenset([kernel])))
        elif kernel in built:
            rough = infos[kernel].rough_registers or kernel in calls_outside
            infos[kernel] = infos[kernel].with_registers_of(built[kernel])._replace(rough_registers=rough)
    totals = {kernel: result.lds for kernel, result in results.items() if result.lds is not None and not result.problem}
    return with_totals(replace(plan, measured=infos, notes=tuple(notes)), totals, after, known)


def _external(module: Module) -> list[str]:
    """For a call to one of these, the back end has to guess the registers."""
    return [name for name, function in module.functions.items() if function.role is Role.EXTERNAL]


def carried(plan: Plan, source: Plan) -> Plan:
    """Another lowering of the same kernels, with the registers and promoted arrays that were found for `source`."""
    if source.measured is None and Home.PROMOTED not in {struct.home for struct in source.structs}:
        return plan
    variables = dict(plan.transformed.variables)
    frames = dict(plan.frames)
    for kernel in plan.frames.keys() & source.frames.keys():
        arrays = []
        for placement in source.frames[kernel]:
            if placement.home is Home.PROMOTED:
                array = source.transformed.variables[placement.variable]._replace(number=len(variables))
                variables[array.name] = array
                arrays.append(late.single(array, placement.align, Home.PROMOTED, _PROMOTED))
        if arrays and not frames[kernel].dynamic:
            structs, end = place(arrays, frames[kernel].size)
            bounds = frames[kernel].bounds
            added = end - frames[kernel].size
            bounds = (bounds[0] + added, bounds[1] + added) if bounds else None
            frames[kernel] = replace(frames[kernel], structs=frames[kernel].structs + structs, size=end, bounds=bounds)
    infos = source.measured and {kernel: source.measured.get(kernel, plan.info(kernel)) for kernel in plan.frames}
    what = "Private arrays in LDS" if infos is None else "Registers and private arrays in LDS"
    confirmation = Confirmation(Outcome.CARRIED, f"{what} are as the back end had them for {source.describe()}.")
    return replace(
        plan,
        transformed=_with_variables(plan.transformed, variables),
        frames=frames,
        measured=infos,
        confirmation=confirmation,
    )


def _with_variables(module: Module, variables: dict[str, Variable]) -> Module:
    return module if len(variables) == len(module.variables) else replace(module, variables=variables)


def with_totals(plan: Plan, totals: Mapping[str, int], after: Module, known: Collection[str]) -> Plan:
    """The plan, with each frame brought to the back end's total. `known` has the globals from before it ran."""
    variables = dict(plan.transformed.variables)
    frames = dict(plan.frames)
    for kernel, total in totals.items():
        frame = frames[kernel]
        if total != frame.size:
            additions = _additions(frame, after, kernel, variables, known)
            frames[kernel] = _extended(frame, additions, total) or _unexplained(plan.module, frame, total)
    return replace(plan, transformed=_with_variables(plan.transformed, variables), frames=frames)


def _additions(
    frame: Frame, after: Module, kernel: str, variables: dict[str, Variable], known: Collection[str]
) -> list[Struct]:
    """What the kernel came to use beyond its frame, in the order of placement. New arrays join `variables`."""
    held = {placement.variable for placement in frame}
    used = [after.variables[name] for name in after.kernels[kernel].uses if name not in held]
    unplaced = [variable for variable in used if variable.kind is Kind.STATIC and variable.address is None]
    owner = {variable.name: index for index, variable in enumerate(unplaced)}
    structs = []
    for index in late.selection_order(late.live_blocks(after, kernel), owner):
        variable = unplaced[index]
        if variable.name not in known:
            label = f"private array {variable.name.removeprefix(kernel + '.')}"
            variables[variable.name] = variable._replace(kind=Kind.PROMOTED, label=label, number=len(variables))
            structs.append(late.single(variables[variable.name], variable.align, Home.PROMOTED, _PROMOTED))
        elif variable.name in variables:
            structs.append(late.single(variables[variable.name], variable.align, Home.LATE, _FOLDED))
    return structs


def _extended(frame: Frame, additions: list[Struct], total: int) -> Frame | None:
    """In branching code the order of the additions is not certain, but the total is."""
    if not additions or frame.dynamic:
        return None
    structs, end = place(additions, frame.size)
    if end == total:
        return replace(frame, structs=frame.structs + structs, size=total, bounds=frame.bounds and (total, total))
    structs, end = place(sorted(additions, key=lambda struct: -struct.align), frame.size)
    most_padding = sum(struct.align - 1 for struct in additions)
    if end <= total <= end + most_padding:
        return replace(frame, structs=frame.structs + structs, size=total, bounds=(total, total))
    return None


def _unexplained(module: Module, frame: Frame, total: int) -> Frame:
    low, high = frame.span
    if module.sanitized:
        cause = "LLVM's total: AddressSanitizer has moved the variables to global memory"
    elif low <= total <= high:
        cause = "the back end chose one of several orders, and only its total is known"
    else:
        cause = f"LLVM's total, where the model gives {frame.size} bytes"
    dynamic = tuple(placement._replace(offset=total) for placement in frame.dynamic)
    return Frame([], total, dynamic, unexplained=cause)


@per_module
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
    except Timeout:
        return _skipped(plan, f"it took more than {seconds:g} s; {advice}")
    except Error as error:
        return _skipped(plan, error.cause.partition("\n")[0])


def _skipped(plan: Plan, cause: str) -> Plan:
    sentence = f"Not confirmed by {_LLVM}, whose run was skipped: {cause}."
    return replace(plan, confirmation=Confirmation(Outcome.SKIPPED, sentence))


def _call_pairs(module: Module) -> int:
    """The pass searches from every function, so its time grows with the pairs of which one leads to the other."""
    own = {name: 1 << index for index, name in enumerate(module.functions)}
    return sum(callees.bit_count() - 1 for callees in carry_up(call_graph(module), own).values())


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
    for variable in module.members(reach.named(plan.transformed)[kernel]):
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
