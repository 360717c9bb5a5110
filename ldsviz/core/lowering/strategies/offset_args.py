"""`offset-args`, review D91516, which never landed: the kernel's number travels down the calls as an argument."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ....ir import lookups
from ....ir.edit import Editor
from ....model import Module, Role
from ....support.traversal import closure
from ...graphs import carry_up
from .. import frames, reach, variables
from ..plan import Addressing, Choice, Options, Plan
from ..releases import Release
from ..rewrite import Rewriter
from ..steps import Story
from ..strategy import Strategy
from .table import looked_up


def _on_the_way(plan: Plan) -> list[str]:
    """The functions that gain arguments: those that use a variable, or call one that does."""
    module = plan.transformed
    users = [name for name, function in module.functions.items() if not plan.choices.keys().isdisjoint(function.uses)]
    callers = closure(reach.direct_call_graph(module).pred, users)
    return sorted(name for name in callers if module.functions[name].role is Role.FUNCTION)


def _has_base(plan: Plan) -> bool:
    return bool(plan.options.strategy.settings["base_pointer"])


class _Rewriter(Rewriter):
    def read_table(self, editor: Editor, function: str, columns: Mapping[str, lookups.Column]) -> None:
        lookups.read_table(editor, function, columns, self.prefix, by_argument=True, with_base=_has_base(self.plan))

    def identify_kernels(self, editor: Editor, kernels: Sequence[str]) -> None:
        functions = [name for name in _on_the_way(self.plan) if name in editor.functions]
        lookups.add_arguments(editor, functions, kernels, self.prefix, _has_base(self.plan))


class _Story(Story):
    rewriter = _Rewriter

    def explain_rewrite(self) -> str:
        text = super().explain_rewrite()
        if functions := _on_the_way(self.plan):
            gained = "a base pointer and the kernel's number" if _has_base(self.plan) else "the kernel's number"
            text += f" New arguments, {gained}, go to {self.transformed.listing(functions)}."
        return text


@dataclass(frozen=True)
class OffsetArgs(Strategy):
    base_pointer: bool = field(default=True, metadata={"help": "pass the frame's start too, which is always 0"})
    story = _Story
    rule = (
        "Each kernel packs all that it reaches, and passes its number down, for functions to look offsets up in a "
        "table."
    )

    def through_calls(self, module: Module, release: Release) -> Mapping[str, int]:
        return reach.through_direct_calls(module)

    def plan(self, module: Module, options: Options) -> Plan:
        plan = self.start(module, options)
        self._refuse_unknown_callers(plan)
        transformed = plan.transformed
        static = variables.masks(transformed, options.release).static
        choices: dict[str, Choice] = {}
        for name, kernels in reach.transpose(transformed, plan.through_calls).items():
            if transformed.has(static, name):
                choices[name] = looked_up(kernels.bit_count(), Addressing.ARGUMENT)
        return frames.build(plan, choices, finds_dynamic=True)

    def _refuse_unknown_callers(self, plan: Plan) -> None:
        """Who calls through a pointer cannot know that the callee has gained arguments. Nor can code outside."""
        module = plan.transformed
        if not module.address_taken:
            return
        graph = reach.direct_call_graph(module)
        masks = variables.masks(module, plan.options.release)
        needs = carry_up(graph, reach.named(module))
        targets = sorted(name for name in module.address_taken if needs[name] & (masks.static | masks.dynamic))
        if not targets:
            return
        for name in sorted(closure(graph, module.kernels)):
            function = module.functions[name]
            calls_outside = any(module.functions[callee].role is Role.EXTERNAL for callee in function.calls)
            if function.calls_back and calls_outside:
                call = "calls an external function, which may make an indirect call"
            elif reach.calls_unknown_code(module, name):
                call = "makes an indirect call"
            else:
                continue
            raise module.error(
                f"{self.name} cannot lower this: {module.label(name)} {call} to {module.listing(targets)}, which would "
                "need the new arguments to find its LDS. Use table, which passes the kernel id in a register."
            )

    def extra_arguments(self, plan: Plan) -> int:
        return len(_on_the_way(plan)) * (2 if self.base_pointer else 1)
