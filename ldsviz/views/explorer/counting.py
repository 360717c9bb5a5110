"""Counting registers takes a compile. It runs on a thread, and until it ends the explorer shows the figures without."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import replace
from weakref import WeakKeyDictionary

from ...api.program import Program
from ...support.errors import Error
from ..state import View


class Counter:
    """One compile for each program and GPU. The program keeps its result, so every lowering is quick afterwards."""

    def __init__(self, on_counted: Callable[[], None]):
        self._on_counted = on_counted
        self._thread = ThreadPoolExecutor(1, "ldsviz-registers")
        self._counts: WeakKeyDictionary[Program, dict[str | None, Future[None]]] = WeakKeyDictionary()

    def _count_for(self, view: View) -> Future[None] | None:
        return self._counts.get(view.program, {}).get(view.launch.target)

    def as_known(self, view: View) -> View:
        """The view with its registers if they are to be had at once, and else without."""
        count = self._count_for(view)
        is_pending = _needs_count(view) and not (count and count.done())
        return view if view.is_provisional == is_pending else replace(view, is_provisional=is_pending)

    def start(self, view: View) -> None:
        if _needs_count(view) and not self._count_for(view):
            count = self._thread.submit(_count, view)
            self._counts.setdefault(view.program, {})[view.launch.target] = count
            count.add_done_callback(lambda _: self._on_counted())

    def wait(self, view: View, seconds: float | None = None) -> None:
        self.start(view)
        if count := self._count_for(view):
            wait([count], seconds)


def _needs_count(view: View) -> bool:
    return view.choices.get("measure") is None and view.choices.get("confirm", True) and not view.program.module.binary


def _count(view: View) -> None:
    """Not by `View.lowering`: Python 3.11 would hold that property's lock for all views meanwhile."""
    with suppress(Error):  # the explorer says it when it draws this view
        view.program.lower(**view.choices, target=view.launch.target).confirmed()
