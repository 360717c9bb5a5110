"""The sorting policies of review D102401. A new one is an entry in `KEYS`."""

from collections.abc import Callable, Sequence
from typing import Any

from ..errors import Error
from .optimal import improve
from .packing import Item, Layout, in_order, like_llvm

Order = str | Callable[[Item], Any]

KEYS: dict[str, Callable[[Item], Any]] = {
    "declaration": lambda item: item.number,
    "first-use": lambda item: item.first_use,
    "name": lambda item: item.name,
    "size": lambda item: (-item.size, item.name),
    "alignment-size": lambda item: (-item.align, -item.size, item.name),
}
ORDERS = ("llvm", *KEYS, "optimal")


def arrange(items: Sequence[Item], order: Order, deadline: float) -> Layout:
    """Lay out `items`, which come in the order that breaks the release's ties."""
    if order == "llvm":
        return like_llvm(items)
    if order == "optimal":
        best = in_order(sorted(items, key=KEYS["alignment-size"]))
        if best.size == sum(item.size for item in items):
            return best
        others = [items, [item for _, item in like_llvm(items).members], *(sorted(items, key=k) for k in KEYS.values())]
        return improve(min(map(in_order, others), key=lambda layout: layout.size), deadline)
    if isinstance(order, str):
        return in_order(sorted(items, key=KEYS[order]))
    try:
        return in_order(sorted(sorted(items, key=KEYS["declaration"]), key=order))
    except Exception as error:
        raise Error(f"the key function given as `order` failed: {error!r}; it gets {Item._fields}") from error
