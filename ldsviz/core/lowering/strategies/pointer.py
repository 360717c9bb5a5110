"""`pointer`, review D109870: the module struct holds 16-bit pointers, and each kernel fills in those that it needs.

LLVM 13 to 16 have this as `amdgpu-replace-lds-use-with-pointer`, with the behaviour called `split-first` here. Two
departures: the pointer is zero-extended, and callees are matched on opaque pointer types, which can only add some.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

import networkx as nx

from ....ir import lookups, syntax
from ....ir.edit import Editor
from ....ir.function import Body
from ....model import Kind, Module, Opaque, Role, Variable, per_module
from ....support.notes import Caveat, Note
from ....support.traversal import closure
from ...graphs import INDIRECT
from .. import reach
from ..plan import Addressing, Choice, Hazard, Options, Plan
from ..releases import Release
from ..steps import Emphasis, Step
from ..strategy import NO_SUPER_ALIGN
from ..variables import Treatment, treatment
from .module import ModuleStory, ModuleStruct

POINTER_SIZE = 2


class OnHazard(StrEnum):
    """What to do about a kernel that calls before a static alloca."""

    SKIP_MODULE = "skip-module"
    SKIP_KERNEL = "skip-kernel"
    IGNORE = "ignore"
    SPLIT_FIRST = "split-first"


_EFFECTS = {
    OnHazard.SKIP_MODULE: "The whole pass is skipped, which is safe and saves nothing.",
    OnHazard.SKIP_KERNEL: "Only such kernels are left alone, but their callees are rewritten all the same.",
    OnHazard.IGNORE: "The pointers are set after the allocas, and so after that call.",
    OnHazard.SPLIT_FIRST: "The pointers are set before everything, which is safe but makes every alloca dynamic.",
}


class Replacement(NamedTuple):
    on_hazard: OnHazard
    early_calls: dict[str, set[str]]  # kernel -> what it calls ahead of a static alloca
    pointers: dict[str, str]  # variable -> its pointer
    setters: dict[str, list[str]]  # kernel -> the variables whose pointers it sets
    hazards: list[Hazard]

    @property
    def is_skipped(self) -> bool:
        return bool(self.early_calls) and self.on_hazard is OnHazard.SKIP_MODULE

    def finding(self, module: Module) -> str:
        kernels = module.listing(self.early_calls)
        return f"There is a call ahead of a static alloca in {kernels}. {_EFFECTS[self.on_hazard]}"


@per_module
def _replace_variables(module: Module, release: Release, on_hazard: OnHazard) -> tuple[Replacement, Module]:
    """No order changes this, so a switch of policy finds it ready."""
    replacement = _decide(module, release, on_hazard)
    return replacement, _with_pointers(module, replacement)


def _decide(module: Module, release: Release, on_hazard: OnHazard) -> Replacement:
    early_calls = {name: calls for name, kernel in module.kernels.items() if (calls := _early_calls(kernel.text))}
    replacement = Replacement(on_hazard, early_calls, {}, {}, [])
    if replacement.is_skipped:
        return replacement

    graph = _callees(module)
    replaced = 0
    for kernel, mask in reach.below(graph, module).items():
        needed = [variable.name for variable in module.members(mask) if _is_worth_replacing(variable, release)]
        replaced |= module.mask(needed)
        is_left_alone = kernel in early_calls and on_hazard is OnHazard.SKIP_KERNEL
        if needed and not is_left_alone:
            replacement.setters[kernel] = needed
    for variable in module.members(replaced):
        replacement.pointers[variable.name] = module.unused_name(f"{variable.name}.ptr")
    return replacement._replace(hazards=list(_hazards(module, graph, replacement)))


def _early_calls(kernel: str) -> set[str]:
    """The calls ahead of a static alloca, other than to intrinsics and inline assembly."""
    if "alloca" not in kernel:
        return set()
    calls = [instruction.call for instruction in lookups.up_to_last_alloca(Body(kernel)) if instruction.call]
    return {call.callee or INDIRECT for call in calls if call.sigil != "asm" and not call.callee.startswith("llvm.")}


def _is_worth_replacing(variable: Variable, release: Release) -> bool:
    is_static = treatment(variable, release) is Treatment.STATIC
    return is_static and variable.size > POINTER_SIZE and not variable.named_by


def _callees(module: Module) -> nx.DiGraph:
    """A call through a pointer leads to each function of its type that is address-taken or visible outside.

    Such a call passes a node that stands for the type.
    """
    graph = reach.direct_call_graph(module).copy()
    pointer_calls = [(name, ("type", type)) for name, f in module.functions.items() for type in f.pointer_types]
    if not pointer_calls:
        return graph
    graph.add_edges_from(pointer_calls)
    taken = set(module.address_taken)
    for name, function in module.functions.items():
        if function.role is Role.FUNCTION and (name in taken or not function.internal):
            graph.add_edge(("type", syntax.function_type(function.text)), name)
    return graph


def _hazards(module: Module, graph: nx.DiGraph, replacement: Replacement) -> Iterator[Hazard]:
    """Reads of pointers that a kernel sets too late or never. The pass does not follow a call through a cast."""
    casts = nx.DiGraph()
    for name, function in module.functions.items():
        if Opaque.CAST in function.opaque:
            casts.add_edges_from((name, target) for target in function.mentions if target in module.address_taken)
    if casts:
        graph = nx.compose(graph, casts)
    for kernel in module.kernels:
        too_early = replacement.early_calls.get(kernel, set()) if replacement.on_hazard is OnHazard.IGNORE else set()
        if kernel in replacement.setters and not (too_early or casts):
            continue
        for callee in graph[kernel]:
            call = callee if callee in module.functions else INDIRECT
            ready = [] if call in too_early else replacement.setters.get(kernel, [])
            for variable, reader in _nearest_readers(module, graph, callee).items():
                if variable in replacement.pointers and variable not in ready:
                    yield Hazard(kernel, call, reader, variable)


def _nearest_readers(module: Module, graph: nx.DiGraph, start: object) -> dict[str, str]:
    readers: dict[str, str] = {}
    for name in closure(graph, [start]):
        if name in module.functions:
            for variable in module.functions[name].uses:
                readers.setdefault(variable, name)
    return readers


def _with_pointers(module: Module, replacement: Replacement) -> Module:
    """Functions use the pointers in place of the variables, and a kernel that sets a pointer uses both."""
    pointers = replacement.pointers
    variables = dict(module.variables)
    for name, pointer in pointers.items():
        variables[pointer] = Variable(
            name=pointer,
            label=f"&{module.label(name)}",
            size=POINTER_SIZE,
            align=POINTER_SIZE,
            abi_align=POINTER_SIZE,
            type="i16",
            kind=Kind.POINTER,
            number=len(variables),
        )
    functions = dict(module.functions)
    for name, function in module.functions.items():
        if function.role is Role.FUNCTION and function.uses:
            functions[name] = function._replace(uses=tuple(pointers.get(used, used) for used in function.uses))
        elif name in replacement.setters:
            uses = dict.fromkeys([*_named_on_entry(replacement, name), *function.uses])
            functions[name] = function._replace(uses=tuple(uses))
    return replace(module, variables=variables, functions=functions)


def _named_on_entry(replacement: Replacement, kernel: str) -> list[str]:
    variables = replacement.setters.get(kernel, [])
    return variables + [replacement.pointers[name] for name in variables]


def _spell(module: Module, hazard: Hazard) -> str:
    return (
        f"{module.label(hazard.kernel)} reads the unset pointer to {module.label(hazard.variable)} in "
        f"{module.label(hazard.function)}, through its call to {module.label(hazard.call)}."
    )


class _Story(ModuleStory):
    def own_steps(self) -> list[Step]:
        steps = [Step("Look for calls ahead of allocas", Emphasis.USES, self.explain_search, self.as_written)]
        if not self.plan.details.is_skipped:
            title = "Replace variables by pointers"
            steps.append(Step(title, Emphasis.USES, self.explain_pointers, self.as_named, self.add_pointers))
        return steps

    def explain_search(self) -> str:
        replacement: Replacement = self.plan.details
        return replacement.finding(self.module) if replacement.early_calls else "No kernel has such a call."

    def explain_pointers(self) -> str:
        replacement: Replacement = self.plan.details
        sentences = [
            f"The module struct gets a 2-byte pointer in place of {self.module.listing(replacement.pointers)}.",
            f"Functions load the pointer, and lane 0 stores it on entry to {self.module.listing(replacement.setters)}.",
            "In the IR, mbcnt gives a lane its number.",
        ]
        return " ".join(sentences + [_spell(self.module, hazard) for hazard in replacement.hazards[:3]])

    def add_pointers(self, editor: Editor) -> None:
        replacement: Replacement = self.plan.details
        pointers, prefix = replacement.pointers, self.edits.prefix
        if pointers:
            lookups.allow_pointer_accesses(editor)
        for pointer in pointers.values():
            editor.add_variable(pointer, "i16", POINTER_SIZE)
        after_allocas = replacement.on_hazard is not OnHazard.SPLIT_FIRST
        for name in editor.bodies():
            if name in replacement.setters:
                to_set = {variable: pointers[variable] for variable in replacement.setters[name]}
                lookups.set_pointers(editor, name, to_set, prefix, after_allocas)
            elif name not in self.transformed.kernels and (used := editor.named_in(name, pointers)):
                lookups.read_pointers(editor, name, {variable: pointers[variable] for variable in used}, prefix)


@dataclass(frozen=True)
class Pointer(ModuleStruct):
    on_hazard: str = field(
        default=OnHazard.SKIP_MODULE.value,
        metadata={"choices": [choice.value for choice in OnHazard], "help": "if a call precedes an alloca"},
    )
    llvm_name = "pointer"
    default_release = 14
    story = _Story
    rule = "The module struct holds only pointers, and variables too small to replace; the rest go into kernel structs."

    def plan(self, module: Module, options: Options) -> Plan:
        plan = self.start(module, options)
        replacement, transformed = _replace_variables(plan.transformed, options.release, OnHazard(self.on_hazard))
        plan = replace(
            plan,
            transformed=transformed,
            through_calls=self.through_calls(transformed, options.release),
            details=replacement,
        )
        behind_pointer = Choice(Addressing.POINTER, "functions find it through a pointer")
        plan = self.place(plan, dict.fromkeys(replacement.pointers, behind_pointer))
        pointees = {pointer: variable for variable, pointer in replacement.pointers.items()}
        for frame in plan.frames.values():
            frame.pulled_by = pointees.get(frame.pulled_by or "", frame.pulled_by)
        return plan

    def uses_on_entry(self, plan: Plan, kernel: str) -> list[str]:
        return _named_on_entry(plan.details, kernel)

    def hazards(self, plan: Plan) -> list[Hazard]:
        return list(plan.details.hazards)

    def caveats(self, plan: Plan) -> Iterator[Note]:
        replacement: Replacement = plan.details
        if replacement.is_skipped:
            yield Note(Caveat.REMARK, replacement.finding(plan.module))
        for hazard in replacement.hazards:
            yield Note(Caveat.RUN_TIME, _spell(plan.module, hazard), frozenset([hazard.kernel]))
        too_large = [kernel for kernel, frame in plan.frames.items() if frame.size > 2 ** (8 * POINTER_SIZE)]
        if replacement.pointers and too_large:
            text = f"A 16-bit pointer cannot reach all of the frame of {plan.module.listing(too_large)}."
            yield Note(Caveat.RUN_TIME, text, frozenset(too_large))

    def llvm_flags(self, options: Options) -> list[str]:
        flags = [] if options.super_align else [NO_SUPER_ALIGN]
        return [*flags, "-amdgpu-enable-lds-replace-with-pointer"]
