"""`hybrid`, the default from LLVM 17 (`partitionVariablesIntoIndirectStrategies`): a choice for each variable."""

from dataclasses import replace

from ...model import Module
from .. import frames, reach
from ..plan import Options, Plan
from ..variables import treatment

RULE = (
    "A variable that one kernel reaches goes into that kernel's struct. The most widely reached one, the root, goes "
    "into the module struct, with those that the same kernels reach (before LLVM 22, some of them will do). The "
    "rest are looked up in a table."
)


def plan(module: Module, options: Options) -> Plan:
    begun, release = frames.start(module, options), options.release
    variables, reachers = begun.code.variables, reach.reachers(begun.code, release)

    # Dynamic variables compete too, and win ties by their size of 0, though they never enter the struct.
    rivals = ("static", "dynamic") if release.declarations == "lowered" else ("static",)
    ranking = [(kernels.bit_count(), -variables[name].size, name) for name, kernels in reachers.items()]
    ranking.sort(reverse=True)
    root = next((n for count, _, n in ranking if count > 1 and treatment(variables[n], release) in rivals), None)
    yardstick = reachers[root] if root else 0

    access = {}
    for name, kernels in frames.called(begun).items():
        if kernels.bit_count() == 1:
            access[name] = "kernel"
        elif kernels == yardstick or (release.joins_root == "subset" and not kernels & ~yardstick):
            access[name] = "module"
        else:
            access[name] = "table"
    return frames.finish(replace(begun, root=root), access)
