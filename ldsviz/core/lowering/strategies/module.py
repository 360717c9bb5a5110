"""`module`: one struct at address 0, so functions need no lookup and kernels pay for each other's variables."""

from collections.abc import Mapping
from dataclasses import replace

from ....model import Module, Role
from .. import frames, variables
from ..plan import Addressing, Choice, Home, Options, Plan
from ..releases import ModuleStructIn
from ..steps import Story
from ..strategy import Strategy

_SHARED = Choice(Addressing.MODULE, "a function uses it")
_WHO_GETS_IT = {
    ModuleStructIn.EVERY: "every kernel",
    ModuleStructIn.CALLERS: "every kernel that calls anything or names a member",
}


class ModuleStory(Story):
    def explain_reach(self) -> str:
        release = self.plan.options.release
        if release.module_struct_in is ModuleStructIn.REACHING:
            return super().explain_reach()
        return f"{super().explain_reach()} LLVM {release.number} does not look at this: it walks no call graph."


class ModuleStruct(Strategy):
    llvm_name = "module"
    story = ModuleStory
    rule = "Every variable that a function uses goes into one module struct, which starts at address 0."

    def plan(self, module: Module, options: Options) -> Plan:
        return self.place(self.start(module, options), {})

    def place(self, plan: Plan, other_choices: Mapping[str, Choice]) -> Plan:
        if plan.options.release.module_struct_in is ModuleStructIn.REACHING:
            return frames.build(plan, {**dict.fromkeys(frames.static_reached_by(plan), _SHARED), **other_choices})
        return _place_blindly(plan, other_choices)


def _place_blindly(plan: Plan, other_choices: Mapping[str, Choice]) -> Plan:
    """The frames before LLVM 16, with no call graph: even a function that nobody calls adds its variables."""
    module, release = plan.transformed, plan.options.release
    static = variables.masks(module, release).static
    helpers = [function for function in module.functions.values() if function.role is Role.FUNCTION]
    shared = module.mask(name for function in helpers for name in function.uses) & static
    plan = replace(plan, choices={**{variable.name: _SHARED for variable in module.members(shared)}, **other_choices})
    builder = frames.Builder(plan)
    module_struct = builder.module_struct(shared)
    who_gets_it = _WHO_GETS_IT.get(release.module_struct_in, "every kernel")
    result = {}
    for name, kernel in module.kernels.items():
        own = builder.named[name] & static & ~shared
        kernel_struct = [builder.struct(Home.KERNEL, builder.catalogue.contents(own, kernel.uses))] if own else []
        calls_anything = kernel.calls or kernel.opaque
        if calls_anything or release.module_struct_in is not ModuleStructIn.CALLERS:
            frame = builder.frame(name, module_struct, builder.late(name, kernel_struct))
        else:  # it gets the module struct only by using a member, and then anywhere
            frame = builder.frame(name, [], builder.late(name, module_struct + kernel_struct))
        frame.pull_rule = f"LLVM {release.number} gives the module struct to {who_gets_it}"
        result[name] = frame
    return replace(plan, frames=result)
