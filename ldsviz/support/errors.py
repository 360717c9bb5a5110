"""The error that users see, and the wording helpers that messages share."""

from collections.abc import Iterable
from copy import copy
from typing import Self


class Error(Exception):
    """Bad input, or a lowering that cannot be done. The message is its `origin`, which is a file, and its `cause`."""

    __module__ = "ldsviz"  # its public name, for tracebacks

    def __init__(self, cause: str, origin: str = ""):
        super().__init__(cause)
        self.cause = cause
        self.origin = origin

    def __str__(self) -> str:
        return f"{self.origin}: {self.cause}" if self.origin else self.cause

    def within(self, origin: str) -> Self:
        """This error as one of `origin`, which may be the file that led to the faulty one."""
        error = copy(self)
        error.cause = self.cause_for(origin)
        error.origin = origin
        return error

    def cause_for(self, origin: str) -> str:
        """The message for a reader who knows that it is about `origin`."""
        return self.cause if self.origin == origin else str(self)

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a stack that would tell the user nothing."""
        return [f"ldsviz.Error: {self}"]


def listing(names: Iterable[str], most: int = 4) -> str:
    """Join names for a sentence: "a", "a and b", "a, b, c, d and 7 more"."""
    items = list(names)
    if len(items) > most + 1:
        items[most:] = [f"{len(items) - most} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]])) or "nothing"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def choose(what: str, value: object, choices: Iterable[object]) -> None:
    """Refuse an argument that is not one of its choices."""
    allowed = list(choices)
    if value not in allowed:
        raise Error(f"unknown {what} {value!r}; choose from {', '.join(map(str, allowed))}")


def whole(what: str, value: object, low: int, high: int = 2**32) -> None:
    """Refuse an argument that is not a whole number from `low` to `high`."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or not low <= value.__index__() <= high:
        raise Error(f"{what} must be a whole number from {low} to {high}, not {value!r}")
