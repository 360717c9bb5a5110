"""What only code generation knows: registers, and the private arrays that it moves into LDS."""

from dataclasses import replace

from ..gpus import DEFAULT_TARGET, gpu, on_target
from ..ir import codegen
from ..ir.edit import Editor
from ..layout.packing import Item
from ..llvm import backend
from ..lowering import planner
from ..lowering.late import live_blocks, selection_order
from ..lowering.plan import Frame, Options, Plan, Struct
from ..lowering.releases import LATEST
from ..lowering.steps import final_editor
from ..model import Kind, Module, up
from ..occupancy import target_of


def backend_flags(options: Options) -> list[str]:
    """What asks LLVM for a strategy and for super-alignment, beyond the release's defaults."""
    if options.strategy == "inline":
        return [backend.NO_LOWERING] if options.release.strategy != "inline" else []
    flags = [] if options.super_align else ["-amdgpu-super-align-lds-globals=false"]
    if options.strategy == "pointer":
        flags.append("-amdgpu-enable-lds-replace-with-pointer")
    elif options.strategy != options.release.strategy:
        flags.append(f"-amdgpu-lower-module-lds-strategy={options.strategy}")
    return flags


def in_llvm_22(plan: Plan) -> bool:
    return plan.given or (plan.options.release == LATEST and planner.in_llvm(plan.options))


def compile_target(module: Module, chosen: str | None) -> str:
    target = next((target_of(kernel.info, chosen) for kernel in module.kernels.values()), chosen or DEFAULT_TARGET)
    gpu(target)  # refuses a name that LLVM would only warn about
    return target


def measured(module: Module, plan: Plan, chosen: str | None) -> Plan:
    """Where LLVM 22 has no such lowering, the rewritten IR is compiled in its place."""
    target, native = compile_target(module, chosen), in_llvm_22(plan)
    editor = Editor(module.text) if native else final_editor(plan)
    for kernel in module.kernels:
        codegen.name_allocas(editor, module if native else None, kernel)
    known = set(editor.globals)
    results, after = backend.compile(editor, module, target, backend_flags(plan.options) if native else [])
    frames, launches, notes = dict(plan.frames), {}, list(plan.notes)
    if plan.options.release != LATEST:
        notes.append("Registers and promoted arrays come from LLVM 22's back end, not from that release's.")
    for kernel, result in results.items():
        launches[kernel] = on_target(plan.info(kernel), chosen)._replace(vgprs=result.vgprs, sgprs=result.sgprs)
        frame = frames[kernel]
        if result.problem:
            notes.append(f"{module.label(kernel)} has no measurement. The back end {result.problem}.")
        elif result.lds is not None and result.lds != frame.size:
            frames[kernel] = frame = _with_promoted(frame, after, kernel, known, result.lds)
            if frame.size != result.lds:
                notes.append(
                    f"The back end gives {module.label(kernel)} {result.lds} bytes, where this says {frame.size}."
                )
    return replace(plan, frames=frames, measured=launches, notes=tuple(notes))


def _with_promoted(frame: Frame, after: Module, kernel: str, known: set[str], total: int) -> Frame:
    new = [v for v in map(after.variables.__getitem__, after.kernels[kernel].uses) if v.name not in known]
    arrays = [v for v in new if v.kind is Kind.STATIC and v.address is None]
    order = selection_order(live_blocks(after, kernel, ()), {v.name: index for index, v in enumerate(arrays)})
    parts, end = list(frame.parts), frame.size
    if not order or end + sum(arrays[index].size for index in order) > total:
        return frame
    aligned = end
    for index in order:
        aligned = up(aligned, arrays[index].align) + arrays[index].size
    for v in (
        arrays[index] for index in (order if aligned == total else sorted(order, key=lambda i: -arrays[i].align))
    ):
        label = f"private array {v.name.removeprefix(kernel + '.')}"
        end = up(end, v.align)
        item = Item(v.name, label, v.size, v.align, v.abi_align, v.number, 0)
        parts.append((end, Struct("promoted", ((0, item),), v.size, v.align, 0, v.size)))
        end += v.size
    bounds = (total, total) if aligned != total else frame.bounds and (total, total)
    return frame._replace(parts=tuple(parts), size=max(total, end), bounds=bounds)
