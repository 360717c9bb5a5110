"""`kernel`: free of waste and of lookups, but only where no two kernels share a function that uses LDS."""

from collections.abc import Mapping

from ..plan import Addressing, Choice, Plan
from ..strategy import Strategy

ONE_KERNEL = Choice(Addressing.KERNEL, "only one kernel reaches it through calls")


class Kernel(Strategy):
    llvm_name = "kernel"
    rule = "Each variable goes into the struct of the one kernel that reaches it, so functions know its address."

    def choose(self, plan: Plan, reached_by: Mapping[str, int]) -> dict[str, Choice]:
        """Building the frames refuses this for a variable that two kernels reach."""
        return dict.fromkeys(reached_by, ONE_KERNEL)
