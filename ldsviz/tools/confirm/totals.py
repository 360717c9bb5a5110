"""Bring a plan's frames to the totals that a real compiler gave, and say what those mean for the model."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from ...core.lowering import late
from ...core.lowering.frames import place
from ...core.lowering.plan import Confirmation, Frame, Home, Outcome, Plan, Struct
from ...core.lowering.promotion import promotable
from ...model import Kind, Module, Variable
from ...support.errors import count, listing

_PROMOTED = "a private array that the back end moved here, with a copy for each work-item"
_FOLDED = "placed by instruction selection, once the back end had folded its address into the kernel"


def with_arrays_of(plan: Plan, source: Plan) -> Plan:
    """Another lowering of the same kernels, with the private arrays that the back end promoted under `source`."""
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
    return replace(plan, transformed=_with_variables(plan.transformed, variables), frames=frames, compiled=True)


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
    return replace(plan, transformed=_with_variables(plan.transformed, variables), frames=frames, compiled=True)


def with_bare_totals(plan: Plan, model: Plan, totals: Mapping[str, int]) -> Plan:
    """The plan, with the totals of a compiler that does not name the arrays which it promoted."""
    variables = dict(plan.transformed.variables)
    frames = dict(plan.frames)
    may_promote = set(promotable(model))
    for kernel, total in totals.items():
        frame = model.frames[kernel]
        if total == frames[kernel].size:
            continue
        if total == frame.size:
            frames[kernel] = frame
        elif kernel in may_promote and total > frame.size and not frame.dynamic:
            name, size = f"{kernel}.private arrays", total - frame.size
            variables[name] = Variable(name, "private arrays", size, 1, 1, "", Kind.PROMOTED, len(variables))
            arrays = late.single(variables[name], 1, Home.PROMOTED, _PROMOTED)
            frames[kernel] = replace(frame, structs=[*frame.structs, (frame.size, arrays)], size=total, bounds=None)
        else:
            frames[kernel] = _unexplained(plan.module, frame, total)
    return replace(plan, transformed=_with_variables(plan.transformed, variables), frames=frames, compiled=True)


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
    """The frame with the additions, if they explain the total. In branching code their order is not certain."""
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


def judged(model: Plan, real: Plan, compiler: str) -> Plan:
    """`real`, with what the compiler's totals say of the model."""
    module = model.module
    differing = {}
    for kernel, frame in real.frames.items():
        low, high = model.frames[kernel].span
        added = [struct.home for _, struct in frame.structs[len(model.frames[kernel].structs) :]]
        if not (low <= frame.size <= high or set(added) == {Home.PROMOTED}):
            differing[kernel] = model.frames[kernel].size
    if not differing:
        return replace(real, confirmation=Confirmation(Outcome.CONFIRMED, f"Sizes confirmed by {compiler}."))
    if module.sanitized:
        sentence = (
            f"These are the totals of {compiler}, with no breakdown for {module.listing(differing)}: AddressSanitizer "
            "moves LDS to global memory, so the model does not apply."
        )
        return replace(real, confirmation=Confirmation(Outcome.REPLACED, sentence))
    figures = (f"{module.label(k)} takes {real.frames[k].size} bytes, not {size}" for k, size in differing.items())
    kernels = count(len(differing), "kernel")
    sentence = f"{compiler} differs from the model on {kernels}, and its figures are shown: {listing(figures)}."
    return replace(real, confirmation=Confirmation(Outcome.DIFFERS, sentence, differing))
