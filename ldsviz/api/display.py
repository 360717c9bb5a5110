"""How the public objects are shown. `views/displays.py` registers a painter for each, so no import runs upwards."""

from functools import singledispatch
from typing import Any

from ..core.lowering.steps import Shown


@singledispatch
def picture(subject: object, *more: Any) -> Shown:
    """What a notebook shows of a lowering, or of one of its steps."""
    raise NotImplementedError(type(subject))


@singledispatch
def page(subject: object, *more: Any) -> str:
    """One HTML file to share, of a lowering or a diff."""
    raise NotImplementedError(type(subject))
