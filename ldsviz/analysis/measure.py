"""What only code generation knows: registers, and what it adds to a frame, such as private arrays."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from ..gpus import DEFAULT_TARGET, gpu, on_target
from ..ir import codegen
from ..ir.edit import Editor
from ..llvm import backend
from ..lowering import late
from ..lowering.frames import place
from ..lowering.plan import Frame, Home, Plan, Struct
from ..lowering.steps import steps_of
from ..model import Kind, Module, Variable
from ..occupancy import target_of

_PROMOTED = "a private array that the back end moved here, with a copy for each work-item"
_FOLDED = "placed by instruction selection, once the back end had folded its address into the kernel"


def is_built_in(plan: Plan) -> bool:
    """Whether the built-in LLVM can be asked for exactly this lowering."""
    options = plan.options
    return plan.given or (options.release.number == backend.BUILT_IN and options.strategy.in_llvm(options))


def llvm_flags(plan: Plan) -> list[str]:
    """The lowering's flags, and those of the build that are about something else."""
    others = [flag for flag in plan.module.backend_flags if not backend.chooses_lowering(flag)]
    return [*others, *plan.options.strategy.llvm_flags(plan.options)]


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
        flags = [flag for flag in module.backend_flags if not backend.chooses_lowering(flag)]
    for kernel in module.kernels:
        codegen.name_allocas(editor, module if is_built_in(plan) else None, kernel)
    return editor, flags


def measured(module: Module, plan: Plan, chosen: str | None) -> Plan:
    editor, flags = editor_for_backend(module, plan)
    known = set(editor.globals)
    results, after = backend.compile(editor, module, compile_target(module, chosen), flags)
    notes = list(plan.notes)
    if plan.options.release.number != backend.BUILT_IN:
        notes.append(f"Registers and promoted arrays come from LLVM {backend.BUILT_IN}'s back end, not that release's.")
    infos = {}
    for kernel, result in results.items():
        infos[kernel] = on_target(plan.info(kernel), chosen)._replace(vgprs=result.vgprs, sgprs=result.sgprs)
        if result.problem:
            notes.append(f"{module.label(kernel)} has no measurement. The back end {result.problem}.")
    totals = {kernel: result.lds for kernel, result in results.items() if result.lds is not None and not result.problem}
    return with_totals(replace(plan, measured=infos, notes=tuple(notes)), totals, after, known)


def with_totals(plan: Plan, totals: Mapping[str, int], after: Module, known: Collection[str]) -> Plan:
    """The plan, with each frame brought to the back end's total. `known` has the globals from before it ran."""
    variables = dict(plan.code.variables)
    frames = dict(plan.frames)
    for kernel, total in totals.items():
        frame = frames[kernel]
        if total != frame.size:
            additions = _additions(frame, after, kernel, variables, known)
            frames[kernel] = _extended(frame, additions, total) or _unexplained(frame, total)
    code = plan.code if len(variables) == len(plan.code.variables) else replace(plan.code, variables=variables)
    return replace(plan, code=code, frames=frames)


def _additions(
    frame: Frame, after: Module, kernel: str, variables: dict[str, Variable], known: Collection[str]
) -> list[Struct]:
    """What the kernel came to use beyond its frame, in the order of placement. New arrays join `variables`."""
    held = {placement.variable for placement in frame}
    used = [after.variables[name] for name in after.kernels[kernel].uses if name not in held]
    unplaced = [variable for variable in used if variable.kind is Kind.STATIC and variable.address is None]
    owner = {variable.name: index for index, variable in enumerate(unplaced)}
    structs = []
    for index in late.selection_order(late.live_blocks(after, kernel, ()), owner):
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


def _unexplained(frame: Frame, total: int) -> Frame:
    low, high = frame.span
    if low <= total <= high:
        cause = "the back end chose one of several orders, and only its total is known"
    else:
        cause = f"LLVM's total, where the model gives {frame.size} bytes"
    dynamic = tuple(placement._replace(offset=total) for placement in frame.dynamic)
    return Frame([], total, dynamic, unexplained=cause)
