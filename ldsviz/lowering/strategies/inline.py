"""`inline`: LLVM 12's only way, which review D100481 turned off. Later releases keep it behind a flag."""

from dataclasses import replace

from ...graphs import call_graph, closure
from ...model import Module
from .. import frames, reach
from ..plan import Options, Plan

RULE = "After inlining only kernels use LDS, so there are no structs: each kernel places its own variables."


def plan(module: Module, options: Options) -> Plan:
    begun = frames.start(module, options, everything=True)
    code, builder = begun.code, frames.Builder(begun)

    callers = [name for name, function in code.functions.items() if {"pointer", "cast"} & set(function.opaque)]
    if callers and options.release.indirect_calls == "error":
        raise module.error(
            f"LLVM {options.release.number} cannot compile the indirect call in {module.listing(callers)}: it has no "
            "callee to inline. Choose a later release, or another strategy."
        )
    running = set(closure(call_graph(code), list(code.kernels)))
    if stuck := [name for name in begun.inlined if name in running and name in code.address_taken]:
        note = (
            f"An indirect call cannot be inlined, so a call through a pointer to {module.listing(stuck)} finds no LDS."
        )
        begun = replace(begun, notes=(*begun.notes, note))

    own, static = reach.direct(code), builder.classes.static
    return replace(begun, frames={k: builder.frame(k, [], builder.singles(own[k] & static)) for k in code.kernels})
