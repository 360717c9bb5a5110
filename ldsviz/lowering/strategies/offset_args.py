"""`offset-args`, review D91516, which never landed: the kernel's number travels down the calls as an argument."""

from ...graphs import closure
from ...model import Module, Role
from .. import frames, reach
from ..plan import Options, Plan
from ..variables import classes

RULE = "Each kernel packs all that it reaches, and passes its number down, for functions to look offsets up in a table."


def plan(module: Module, options: Options) -> Plan:
    begun = frames.start(module, options)
    code = begun.code
    graph, (static, dynamic, _) = reach.direct_call_graph(code), classes(code, options.release)

    # Who calls through a pointer cannot know that the callee has gained arguments. Nor can code outside the module.
    needs = reach.carry_up(graph, reach.direct(code)) if code.address_taken else {}
    if targets := sorted(name for name in code.address_taken if needs[name] & (static | dynamic)):
        for name in sorted(closure(graph, list(code.kernels))):
            function = code.functions[name]
            outside = function.calls_back and any(code.functions[c].role is Role.EXTERNAL for c in function.calls)
            if outside or {"pointer", "cast"} & set(function.opaque):
                call = (
                    "calls an external function, which may make an indirect call"
                    if outside
                    else "makes an indirect call"
                )
                raise module.error(
                    f"offset-args cannot lower this: {module.label(name)} {call} to {module.listing(targets)}, which "
                    "would need the new arguments to find its LDS. Use table, which passes the kernel id in a register."
                )

    through, wanted = reach.through_direct_calls(code) if targets else reach.through_calls(code), 0
    for mask in through.values():
        wanted |= mask
    return frames.finish(begun, {variable.name: "argument" for variable in code.members(wanted & static)}, through)
