"""Counting registers takes a compile. It runs on a thread, and until it ends the explorer shows the figures without."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from threading import Event, Thread
from weakref import WeakKeyDictionary

from ...api.program import Program
from ...support.errors import Error
from ..state import View


class Counter:
    """One compile for each program and GPU. The program keeps its result, so every lowering is quick afterwards."""

    def __init__(self, on_counted: Callable[[], None]):
        self._on_counted = on_counted
        self._ends: WeakKeyDictionary[Program, dict[str | None, Event]] = WeakKeyDictionary()

    def _end_for(self, view: View) -> Event | None:
        return self._ends.get(view.program, {}).get(view.launch.target)

    def as_known(self, view: View) -> View:
        """The view with its registers if they are to be had at once, and else without."""
        end = self._end_for(view)
        is_pending = _needs_count(view) and not (end and end.is_set())
        return view if view.is_provisional == is_pending else replace(view, is_provisional=is_pending)

    def start(self, view: View) -> None:
        if _needs_count(view) and not self._end_for(view):
            end = self._ends.setdefault(view.program, {})[view.launch.target] = Event()
            Thread(target=self._count, args=(view, end), name="ldsviz-registers").start()

    def wait(self, view: View, seconds: float | None = None) -> None:
        self.start(view)
        if end := self._end_for(view):
            end.wait(seconds)

    def _count(self, view: View, end: Event) -> None:
        """Not by `View.lowering`: Python 3.11 would hold that property's lock for all views meanwhile."""
        try:
            with suppress(Error):  # the explorer says it when it draws this view
                view.program.lower(**view.choices, target=view.launch.target).confirmed()
        finally:
            end.set()
        self._on_counted()


def _needs_count(view: View) -> bool:
    return view.choices.get("measure") is None and view.choices.get("confirm", True) and not view.program.module.binary
