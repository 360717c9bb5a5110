"""See why an AMD GPU kernel takes its LDS, what each other lowering would do, and what it costs in occupancy."""

import importlib
import os
import sys
from typing import TYPE_CHECKING, Any

from .api.load import example, example_path, examples, load, parse
from .api.lowering import Lowering
from .api.program import Program, releases
from .builds.diff import diff
from .builds.standings import standings
from .builds.survey import survey
from .builds.sweep import sweep
from .classroom import check_answer, load_ipython_extension
from .core.graphs import INDIRECT
from .core.layout.policies import ORDERS, Policy
from .core.lowering.strategies import STRATEGIES
from .gpus import GPUS
from .support.errors import Error
from .support.limits import Limits
from .support.version import VERSION
from .views import displays  # noqa: F401 - it registers how results are shown

if TYPE_CHECKING:
    from .views.explorer.widget import Explorer

__version__ = VERSION
__all__ = [
    "GPUS",
    "INDIRECT",
    "ORDERS",
    "STRATEGIES",
    "Error",
    "Limits",
    "Lowering",
    "Policy",
    "Program",
    "check_answer",
    "diff",
    "example",
    "example_path",
    "examples",
    "explore",
    "load",
    "load_ipython_extension",
    "parse",
    "releases",
    "standings",
    "survey",
    "sweep",
]


def explore(program: Program | str | os.PathLike[str], **start: Any) -> "Explorer":
    """The widget. `start` sets its controls by name, such as `strategy`, `llvm`, `target` or `kernel`.

    Given a path, it also takes the arguments of `load`, and keeps them for the files that are opened later.
    """
    from .views.explorer.widget import Explorer

    if not isinstance(program, Program | str | os.PathLike):
        raise Error("explore takes a program, such as ldsviz.load(path), or a path")
    return Explorer(program, **start)


def __getattr__(name: str) -> Any:
    if name == "plot":  # matplotlib loads on first use
        return importlib.import_module(".plot", __name__)
    raise AttributeError(f"module 'ldsviz' has no attribute {name!r}")


if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    load_ipython_extension(_shell)
