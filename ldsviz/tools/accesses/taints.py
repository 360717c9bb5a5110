"""What a value or a branch depends on, beyond constants and the lane's number."""

from enum import StrEnum
from typing import NamedTuple

from ...support.errors import listing


class Taint(StrEnum):
    GROUP = "the workgroup's number"
    GRID = "the size of the grid"
    SHAPE = "the workgroup's shape"
    LOADED = "loaded data"
    CUT = "a loop that was not followed to its end"
    UNMODELLED = "an operation that ldsviz does not evaluate"


class Argument(NamedTuple):
    """The taint of a kernel argument whose value is not known."""

    name: str

    def __str__(self) -> str:
        return f"the argument {self.name}"


Taints = frozenset[Taint | Argument]
CLEAN: Taints = frozenset()


def arguments_in(taints: Taints) -> list[str]:
    return sorted(taint.name for taint in taints if isinstance(taint, Argument))


def of_launch(taints: Taints) -> Taints:
    """The taints that the launch settles: arguments, the workgroup's shape and the size of the grid."""
    return taints - {Taint.GROUP, Taint.LOADED, Taint.CUT, Taint.UNMODELLED}


def describe(taints: Taints) -> str:
    names = arguments_in(taints)
    arguments = [f"the argument{'s' * (len(names) > 1)} {listing(names)}"] if names else []
    return listing([*arguments, *(taint for taint in Taint if taint in taints)])
