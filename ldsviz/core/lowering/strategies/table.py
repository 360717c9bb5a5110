"""`table`: no kernel pays for another's variables, and functions pay a load for each address."""

from collections.abc import Mapping
from functools import cache

from ....support.errors import count
from ..plan import Addressing, Choice, Plan
from ..strategy import Strategy


class Table(Strategy):
    llvm_name = "table"
    rule = "Each kernel packs all that it reaches into its own struct, and functions look addresses up by kernel id."

    def choose(self, plan: Plan, reached_by: Mapping[str, int]) -> dict[str, Choice]:
        return {name: looked_up(kernels.bit_count()) for name, kernels in reached_by.items()}


@cache
def looked_up(kernels: int, access: Addressing = Addressing.TABLE) -> Choice:
    return Choice(access, f"calls lead to it from {count(kernels, 'kernel')}")
