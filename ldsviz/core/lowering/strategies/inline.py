"""`inline`: LLVM 12's only way, which review D100481 turned off. Later releases keep it behind a flag."""

from collections.abc import Iterator
from dataclasses import replace

from ....llvm.backend import NO_LOWERING
from ....model import Module
from ....support.notes import Caveat, Note
from ...graphs import running
from .. import frames, reach, variables
from ..late import Late
from ..plan import Home, Options, Plan
from ..preparation import Trigger
from ..releases import IndirectCalls, Release
from ..steps import Story
from ..strategy import Strategy


class _Story(Story):
    @property
    def has_inlining(self) -> bool:
        return True

    def why_inlined(self) -> str:
        return "it leads to LDS or GDS"

    def explain_alignment(self) -> str:
        if self.plan.options.super_align:
            return super().explain_alignment()
        return "No variable's alignment is raised. A load or store is marked with the alignment that its place ensures."

    def sorting(self) -> str:
        if self.plan.options.policy.is_llvms:
            return "Nothing is sorted: instruction selection places a block's new variables from the last to the first."
        return super().sorting()

    def rewriting(self) -> str:
        return (
            "LLVM leaves these addresses to instruction selection. So that IR can show them, each kernel gets a copy "
            "of its own of each variable, and each load or store the alignment that this place ensures."
        )


class Inline(Strategy):
    llvm_name = "inline"
    default_release = 12
    runs_pass = False
    story = _Story
    rule = "After inlining only kernels use LDS, so nothing is shared: each kernel places its own variables."

    def inlines(self, release: Release) -> Trigger:
        return Trigger.ALL

    def through_calls(self, module: Module, release: Release) -> dict[str, int]:
        return dict.fromkeys(module.kernels, 0)

    def plan(self, module: Module, options: Options) -> Plan:
        plan = self.start(module, options)
        callers = [name for name in plan.transformed.functions if reach.calls_unknown_code(plan.transformed, name)]
        if callers and options.release.indirect_calls is IndirectCalls.ERROR:
            raise module.error(
                f"LLVM {options.release.number} cannot compile the indirect call in {module.listing(callers)}: it has "
                "no callee to inline. Choose a later release, or another strategy."
            )
        builder = frames.Builder(plan)
        result = {}
        for kernel in plan.transformed.kernels:
            late = builder.late(kernel, singles=builder.named[kernel] & builder.masks.static)
            if late and late.structs and not options.policy.is_llvms:
                late = _sorted(builder, kernel, late)
            result[kernel] = builder.frame(kernel, [], late)
        return replace(plan, frames=result)

    def caveats(self, plan: Plan) -> Iterator[Note]:
        taken = set(plan.transformed.address_taken) & running(plan.transformed)
        if stuck := [name for name in plan.inlined if name in taken]:
            yield Note(
                Caveat.RUN_TIME,
                f"An indirect call cannot be inlined, so a call through a pointer to {plan.module.listing(stuck)} "
                "finds no LDS.",
            )

    def llvm_flags(self, options: Options) -> list[str]:
        return [] if options.release.strategy == self.llvm_name else [NO_LOWERING]

    def in_llvm(self, options: Options) -> bool:
        return super().in_llvm(options) and not options.super_align


def _sorted(builder: frames.Builder, kernel: str, late: Late) -> Late:
    """Review D102401: the policy orders the variables that instruction selection would place one by one."""
    module = builder.transformed
    items = builder.catalogue.items
    singles = [struct.members[0] for struct in late.structs]
    members = [items[single.number]._replace(align=single.align) for single in singles]
    layout = builder.lay_out(variables.own_first(members, module.functions[kernel].uses))
    mask = module.mask(item.name for item in members)
    return late._replace(structs=[builder.from_layout(Home.KERNEL, layout, mask)])
