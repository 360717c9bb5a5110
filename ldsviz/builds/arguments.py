"""The arguments of a call about several files, sorted by the step that takes them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from ..api.load import LOAD_ARGUMENTS
from ..api.program import LOWERING_ARGUMENTS, designs
from ..core.launch import LAUNCH_ARGUMENTS, Launch
from ..support.errors import Error, listing, whole


class Arguments(NamedTuple):
    """What the user asked for, by the call that takes it."""

    load: dict[str, Any]
    designs: dict[str, dict[str, Any]]  # those of `lower`, under the name "" if none is a list
    launch: Launch  # without the GPU, as loading chooses that
    jobs: int | None
    with_details: bool = False  # keep what a diff uses


def checked_arguments(call: str, arguments: dict[str, Any]) -> Arguments:
    """Sort the arguments. A wrong one is one error, not one for each file."""
    load_names = ["target", *LOAD_ARGUMENTS]
    launch_names = [name for name in LAUNCH_ARGUMENTS if name not in load_names]
    known = [*load_names, *LOWERING_ARGUMENTS, *launch_names, "jobs"]
    unknown = [repr(name) for name in arguments if name not in known]
    if unknown:
        raise Error(f"{call} takes no argument {listing(unknown)}; choose from {', '.join(known)}")

    def given(names: Iterable[str]) -> dict[str, Any]:
        return {name: arguments[name] for name in names if name in arguments}

    jobs = arguments.get("jobs")
    if jobs is not None:
        whole("jobs", jobs, 1, 4096)
    checked = Arguments(given(load_names), designs(given(LOWERING_ARGUMENTS)), Launch(**given(launch_names)), jobs)
    if not checked.designs:
        raise Error(f"{call} was given an empty list to compare")
    replace(checked.launch, target=arguments.get("target"))  # refuses a GPU that cannot run the launch
    return checked
