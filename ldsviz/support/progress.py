"""A progress bar that appears only on a terminal or in a notebook, and only once work has taken a while."""

import sys
import threading
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from tqdm import tqdm

T = TypeVar("T")
_is_silenced = ContextVar("is_silenced", default=False)


@contextmanager
def silenced() -> Iterator[None]:
    """For work that a widget sets off. No cell would show its bar, so JupyterLab would log each frame as a warning."""
    token = _is_silenced.set(True)
    try:
        yield
    finally:
        _is_silenced.reset(token)


def progress(description: str, total: int | None = None, items: Iterable[Any] | None = None) -> tqdm:
    in_notebook = type(sys.stdout).__module__.startswith("ipykernel")
    watched = in_notebook or (sys.stderr and sys.stderr.isatty())
    stream = sys.stdout if in_notebook else sys.stderr  # there, standard error leaves a red box behind
    hidden = not watched or _is_silenced.get() or threading.current_thread() is not threading.main_thread()
    options: dict[str, Any] = {"disable": True} if hidden else {}  # otherwise tqdm's own TQDM_DISABLE decides
    layout = None if total else "{desc}: {elapsed}"
    return tqdm(items, desc=description, file=stream, total=total, delay=2, leave=False, bar_format=layout, **options)


def tracked(description: str, items: Collection[T]) -> Iterator[T]:
    return iter(progress(description, len(items), items))
