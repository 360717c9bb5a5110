"""`module`: one struct at address 0, so functions need no lookup and kernels pay for each other's variables."""

from dataclasses import replace

from ...model import Module, Role
from .. import frames, reach
from ..plan import Options, Plan

RULE = "Every variable that a function uses goes into one module struct, which starts at address 0."


def plan(module: Module, options: Options) -> Plan:
    return place(frames.start(module, options))


def place(begun: Plan) -> Plan:
    if begun.options.release.module_struct_in == "reaching":
        return frames.finish(begun, dict.fromkeys(frames.called(begun), "module"))

    # Before LLVM 16 no call graph is walked: even a function that nobody calls adds its variables.
    code, builder = begun.code, frames.Builder(begun)
    helpers = (function for function in code.functions.values() if function.role is Role.FUNCTION)
    shared = code.mask(name for function in helpers for name in function.uses) & builder.classes.static
    module_struct = [builder.struct("module", shared)] if shared else []
    result = {}
    for name, kernel in code.kernels.items():
        own = reach.direct(code)[name] & builder.classes.static & ~shared
        kernel_struct = [builder.struct("kernel", own, name)] if own else []
        if begun.options.release.module_struct_in != "callers" or kernel.calls or kernel.opaque:
            result[name] = builder.frame(name, module_struct, kernel_struct)
        else:  # it calls nothing, so it gets the module struct only by using a member, and then anywhere
            result[name] = builder.frame(name, [], module_struct + kernel_struct)
    return replace(begun, frames=result, access={variable.name: "module" for variable in code.members(shared)})
