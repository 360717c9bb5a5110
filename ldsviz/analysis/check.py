"""The model beside LLVM 22's real back end: totals from a full compile, offsets from the lowering pass."""

from typing import NamedTuple

from ..ir import probes
from ..ir.edit import Editor
from ..llvm import backend
from ..lowering.plan import Home, Plan
from ..model import Kind, Module
from .measure import compile_target, is_built_in, llvm_flags


class Total(NamedTuple):
    kernel: str
    label: str
    model_bytes: int
    llvm_bytes: int | None
    offsets_compared: int
    ok: bool
    note: str


class Offset(NamedTuple):
    kernel: str
    variable: str
    label: str
    model_offset: int | None
    llvm_offset: int | None
    ok: bool


def no_counterpart(plan: Plan) -> str | None:
    """Why LLVM 22 cannot be asked for this lowering, if it cannot."""
    options = plan.options
    if is_built_in(plan):
        return None
    if not options.policy.is_llvms:
        return f"LLVM has no such policy as the {options.policy.name} order"
    if options.strategy.llvm_name not in options.release.strategies:
        return f"LLVM 22 has no such strategy as {options.strategy.name}"
    if options.release.number != backend.BUILT_IN:
        return f"only LLVM 22 is built in, and no such release as {options.release.number}"
    return "LLVM has no such policy as super-alignment without its lowering pass"


def compare(module: Module, plan: Plan, chosen: str | None) -> tuple[list[Total], list[Offset], str]:
    """Private arrays are kept out of LDS unless the plan was measured."""
    target, flags = compile_target(module, chosen), llvm_flags(plan)
    promotion = [backend.NO_PROMOTION] if plan.measured is None else []
    results, _ = backend.compile(Editor(module.text), module, target, flags + promotion)
    offsets = [] if plan.given or not plan.options.strategy.runs_pass else _offsets(plan, target, flags, results)
    agreement: dict[str, list[bool]] = {kernel: [] for kernel in plan.frames}
    for offset in offsets:
        agreement[offset.kernel].append(offset.ok)
    totals = []
    for kernel, frame in plan.frames.items():
        real, (low, high) = results[kernel], frame.span
        ok = real.lds is not None and low <= real.lds <= high and all(agreement[kernel])
        note = real.problem or (f"late placement: {low} to {high} bytes" if low < high else "")
        totals.append(Total(kernel, module.label(kernel), frame.size, real.lds, len(agreement[kernel]), ok, note))
    return totals, offsets, target


def _offsets(plan: Plan, target: str, flags: list[str], results: dict[str, backend.Compiled]) -> list[Offset]:
    module, editor = plan.module, Editor(plan.module.text)
    probes.plant(editor, module)
    real = probes.harvest(backend.lower_only(editor, module, target, flags))
    names, found = {v.number: v.name for v in module.ordered}, []
    for kernel, frame in plan.frames.items():
        ours = {p.variable: p.offset for p in frame if p.home in (Home.MODULE, Home.KERNEL)}
        theirs = {names[number]: at for number, at in real.get(kernel, {}).items()}
        for name in ours | theirs if results[kernel].lds is not None else ():
            if module.variables[name].kind is Kind.STATIC:
                pair = ours.get(name), theirs.get(name)
                found.append(Offset(kernel, name, module.label(name), *pair, pair[0] == pair[1]))
    return found
