"""`hybrid`, the default from LLVM 17 (`partitionVariablesIntoIndirectStrategies`): a choice for each variable."""

from collections.abc import Mapping

from ....model import Module, per_module
from ....support.errors import count
from .. import reach
from ..plan import Addressing, Choice, Plan
from ..releases import Declarations, JoinsRoot, Release
from ..steps import Story
from ..strategy import Strategy
from ..variables import Treatment, treatment
from .kernel import ONE_KERNEL
from .table import looked_up


@per_module
def root_of(module: Module, release: Release) -> str | None:
    """The variable that most kernels reach through calls. Ties go to the smallest, then to the greatest name."""
    variables = module.variables
    rivals = [Treatment.STATIC]
    if release.declarations is Declarations.LOWERED:
        rivals.append(Treatment.DYNAMIC)  # it wins ties by its size of 0, though it never enters the struct
    reached_by = reach.reached_by(module, release)
    ranking = sorted((kernels.bit_count(), -variables[name].size, name) for name, kernels in reached_by.items())
    for kernels, _, name in reversed(ranking):
        if kernels > 1 and treatment(variables[name], release) in rivals:
            return name
    return None


class _Story(Story):
    def rule(self) -> str:
        root = root_of(self.transformed, self.plan.options.release)
        return super().rule() + (f" The root is {self.transformed.label(root)}." if root else "")


class Hybrid(Strategy):
    llvm_name = "hybrid"
    story = _Story
    rule = (
        "A variable that one kernel reaches goes into that kernel's struct. The most widely reached one, the root, "
        "goes into the module struct, with those that the same kernels reach (before LLVM 22, some of them will do). "
        "The rest are looked up in a table."
    )

    def choose(self, plan: Plan, reached_by: Mapping[str, int]) -> dict[str, Choice]:
        release = plan.options.release
        root = root_of(plan.transformed, release) or ""
        roots_kernels = reach.reached_by(plan.transformed, release).get(root, 0)
        subset_will_do = release.joins_root is JoinsRoot.SUBSET
        choices = {}
        for name, kernels in reached_by.items():
            number = kernels.bit_count()
            if number == 1:
                choices[name] = ONE_KERNEL
            elif kernels == roots_kernels or (subset_will_do and not kernels & ~roots_kernels):
                role = "it is the root" if name == root else f"they also reach the root, {plan.transformed.label(root)}"
                choices[name] = Choice(
                    Addressing.MODULE, f"{count(number, 'kernel')} reach it through calls, and {role}"
                )
            else:
                choices[name] = looked_up(number)
        return choices
