"""`kernel`: free of waste and of lookups, but only where no two kernels share a function that uses LDS."""

from ...model import Module
from .. import frames, reach
from ..plan import Options, Plan

RULE = "Each variable goes into the struct of the one kernel that reaches it, so functions know its address."


def plan(module: Module, options: Options) -> Plan:
    begun = frames.start(module, options)
    called = frames.called(begun)
    for name, kernels in called.items():
        if kernels.bit_count() > 1:
            raise module.error(
                f"the kernel strategy cannot place {module.label(name)}: it is reachable from multiple kernels "
                f"({module.listing(reach.kernel_names(module, kernels))}), and a function can have only one address "
                "for it. Use hybrid, table or module."
            )
    return frames.finish(begun, dict.fromkeys(called, "kernel"))
