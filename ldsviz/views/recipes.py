"""How to get a view again: as a line of Python, and as a link into the review page."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, urlencode

from ..core.layout.policies import Policy
from ..core.lowering import strategies
from .state import View


def python_line(view: View) -> str:
    """The line that gives what is on show."""
    selection = view.selection
    lowering = view.lowering
    foreign = strategies.settings().keys() - lowering.plan.options.strategy.settings.keys()
    choices = {key: value for key, value in view.choices.items() if key not in foreign}
    is_why = selection.kernel and selection.step is None
    launch = (view.launch_by_name.for_kernel(selection.kernel or "") if is_why else view.launch).given()
    if "target" in launch:
        choices["target"] = launch.pop("target")
    line = f"{view.program.recipe}.lower({', '.join(_arguments(choices))})"
    if selection.step is not None:
        return f"{line}.confirmed().steps[{selection.step}]"
    if selection.kernel:
        return f"{line}.why({', '.join([repr(lowering.module.label(selection.kernel)), *_arguments(launch)])})"
    return f"{line}.overview({', '.join(_arguments(launch))})"


def page_link(view: View) -> str:
    """What to put after the address of the review page, to open this view there."""
    plan = view.lowering.plan
    parts = {}
    if view.selection.kernel:
        parts["kernel"] = plan.module.label(view.selection.kernel)
    if not plan.already_lowered:
        parts["strategy"] = plan.options.strategy.name
        parts["order"] = plan.options.policy.name
    if view.selection.search:
        parts["find"] = view.selection.search
    return "#" + urlencode(parts, quote_via=quote)


def _arguments(arguments: Mapping[str, Any]) -> list[str]:
    return [f"{key}={_spell(value, f'explorer.{key}.value')}" for key, value in arguments.items()]


def _spell(value: Any, nameless: str) -> str:
    """A user's own design goes by its function's name, or else by the control that holds it."""
    function = value.arrange if isinstance(value, Policy) else value
    if not callable(function):
        return repr(value)
    name = getattr(function, "__name__", "")
    if not name.isidentifier():
        return nameless
    return f"ldsviz.Policy({value.name!r}, {name})" if isinstance(value, Policy) else name
