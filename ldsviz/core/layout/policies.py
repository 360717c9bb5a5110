"""The sorting policies of review D102401. A new one is an entry in `POLICIES`."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, ClassVar

from ...support.errors import Error, choose, listing
from . import Item, Layout, in_order, like_llvm
from .optimal import improve

_NUMBER = attrgetter("number")
_SEEN = "name, label, size, align, abi_align, number, first_use, kernels and accesses"


@dataclass(frozen=True)
class Policy:
    """A named order. `arrange` takes the variables of one struct, in file order, and gives them in theirs."""

    name: str
    arrange: Callable[[list[Item]], Iterable[Item]]
    is_llvms: ClassVar[bool] = False
    searches: ClassVar[bool] = False  # for the best order, so that its result may be proven

    def __post_init__(self) -> None:
        if not (isinstance(self.name, str) and callable(self.arrange)):
            raise Error("Policy takes a name, and a function that gives a list of variables in order")

    def lay_out(self, items: Sequence[Item], deadline: float) -> Layout:
        """`items` come in the order that breaks the release's ties."""
        try:
            order = list(self.arrange(sorted(items, key=_NUMBER)))
        except Exception as error:
            cause = f"the key function or policy given as `order` failed: {error!r}"
            raise Error(f"{cause}; each variable has {_SEEN}") from error
        if not isinstance(self.arrange, SortBy):  # sorting can lose nothing
            self._check(order, items)
        return in_order(order)

    def _check(self, order: list[Item], items: Sequence[Item]) -> None:
        given = {id(item) for item in items}
        if len(order) == len(items) and {id(item) for item in order} == given:
            return
        times = Counter(id(item) for item in order)
        if strangers := [item for item in order if id(item) not in given]:
            fault = f"gave {strangers[0]!r:.60}, which is not one of the variables that it got"
        elif repeated := [item.label for item in items if times[id(item)] > 1]:
            fault = f"places {listing(repeated)} more than once"
        else:
            fault = f"leaves out {listing(item.label for item in items if not times[id(item)])}"
        raise Error(f"the {self.name} order {fault}")

    def explain(self) -> str:
        return f"Variables follow the {self.name} order, each at the next offset that suits its alignment."


@dataclass(frozen=True)
class SortBy:
    """The `arrange` of a key function."""

    key: Callable[[Item], Any]

    def __call__(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=self.key)


def by_size(item: Item) -> tuple[int, str]:
    return -item.size, item.name


def by_alignment_and_size(item: Item) -> tuple[int, int, str]:
    return -item.align, -item.size, item.name


class _Plain(Policy):
    arrange: SortBy

    def lay_out(self, items: Sequence[Item], deadline: float) -> Layout:
        """The layout in the order of the key, which leaves no ties and cannot fail, so nothing is checked."""
        return in_order(self.arrange(items))


class _Llvm(Policy):
    is_llvms = True

    def lay_out(self, items: Sequence[Item], deadline: float) -> Layout:
        return like_llvm(items)

    def explain(self) -> str:
        return (
            "Members are sorted by alignment, then size, largest first; the next is the one that needs least padding, "
            "and the size is rounded up to suit the member types."
        )


class _Optimal(_Plain):
    searches = True

    def lay_out(self, items: Sequence[Item], deadline: float) -> Layout:
        """The search starts from the best of the plain orders, so even a hurried one is no worse than they are."""
        first_try = super().lay_out(items, deadline)
        if first_try.size == sum(item.size for item in items):
            return first_try
        orders = [items, like_llvm(items).members, *(policy.arrange(items) for policy in _PLAIN)]
        return improve(min(map(in_order, orders), key=attrgetter("size")), deadline)


DECLARATION = _Plain("declaration", SortBy(_NUMBER))
_PLAIN = (
    DECLARATION,
    _Plain("first-use", SortBy(attrgetter("first_use", "number"))),
    _Plain("name", SortBy(attrgetter("name"))),
    _Plain("size", SortBy(by_size)),
    _Plain("alignment-size", SortBy(by_alignment_and_size)),
)
LLVM = _Llvm("llvm", SortBy(by_alignment_and_size))
OPTIMAL = _Optimal("optimal", SortBy(by_alignment_and_size))
POLICIES = {policy.name: policy for policy in (LLVM, *_PLAIN, OPTIMAL)}
ORDERS = tuple(POLICIES)

Order = str | Policy | Callable[[Item], Any]  # what users may pass


def policy_for(order: Order) -> Policy:
    if isinstance(order, Policy):
        return order
    if callable(order):
        return Policy("custom", SortBy(order))
    choose("order", order, POLICIES)
    return POLICIES[order]


def as_argument(policy: Policy) -> Order:
    """What a user passed to get a policy."""
    if POLICIES.get(policy.name) == policy:
        return policy.name
    return policy.arrange.key if isinstance(policy.arrange, SortBy) and policy.name == "custom" else policy
