"""From one view to the next: what a choice, a click or a new file does. No widget is touched here."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from ...api.program import JUDGING_ARGUMENTS, LOWERING_ARGUMENTS, Program, options_for
from ...core.launch import LAUNCH_ARGUMENTS, Launch
from ...core.lowering.plan import Options
from ...support.errors import Error, whole
from ..state import Selection, View

SELECTING_ARGUMENTS = ("kernel", "variable", "search", "step")


def options_of(choices: Mapping[str, Any], program: Program) -> Options:
    arguments = {name: value for name, value in choices.items() if name not in JUDGING_ARGUMENTS}
    return options_for(**arguments, build_flags=program.module.backend_flags, own_release=program.module.own_release)


def first_view(program: Program, start: Mapping[str, Any]) -> View:
    given = {name: value for name, value in start.items() if value is not None}
    module = program.module
    kernel = module.find("kernel", given["kernel"], module.kernels) if "kernel" in given else None
    variable = module.find("variable", given["variable"], module.variables) if "variable" in given else None
    if "step" in given:
        whole("step", given["step"], 1)
    view = View(
        program,
        choices={name: given[name] for name in LOWERING_ARGUMENTS if name in given},
        launch=Launch(**{name: given[name] for name in LAUNCH_ARGUMENTS if name in given}),
        selection=Selection(
            kernel, variable, search=str(given.get("search", "")), step=given["step"] - 1 if "step" in given else None
        ),
    )
    options_of(view.choices, program)  # refuses what is no choice at all
    return view


def with_program(view: View, program: Program, target: str | None) -> View:
    """The same file, read again. All that the user chose stays, as far as the new code has it."""
    old = view.program.module
    new = program.module
    by_label = {new.label(kernel): kernel for kernel in new.kernels}

    def successor(kernel: str) -> str | None:
        return kernel if kernel in new.kernels else by_label.get(old.label(kernel))

    by_kernel: dict[str, Any] = {
        name: {own: value for kernel, value in values.items() if (own := successor(kernel))} or None
        for name, values in view.launch.by_kernel().items()
    }
    selection = view.selection._replace(kernel=successor(view.selection.kernel or ""), function=None)
    return View(program, view.choices, replace(view.launch, **by_kernel, target=target), selection)


def with_choice(view: View, name: str, value: Any) -> View:
    """A value that the other choices bring anyway is not kept, so it goes on following them."""
    others = {key: chosen for key, chosen in view.choices.items() if key != name}
    choices = {**others, name: value}
    if name == "measure":
        return replace(view, choices=choices if value else others)
    is_default = options_of(others, view.program) == options_of(choices, view.program)
    return replace(view, choices=others if is_default else choices)


def with_launch(view: View, **changes: Any) -> View:
    """A change for every kernel."""
    return replace(view, launch=replace(view.launch, **changes))


def with_own_launch(view: View, name: str, value: Any) -> View:
    """A change for the chosen kernel alone, or for all if none is chosen."""
    kernel = view.selection.kernel
    if kernel is None:
        return with_launch(view, **{name: value})
    before = getattr(view.launch_by_name, name)
    values = {**(before if isinstance(before, Mapping) else dict.fromkeys(view.plan.frames, before)), kernel: value}
    return with_launch(view, **{name: {own: given for own, given in values.items() if given is not None} or None})


def settled(view: View) -> View:
    """Another lowering may have fewer steps, and another release may lack a kernel or a variable."""
    selection = view.selection
    plan = view.lowering.plan
    if selection.step is not None and selection.step + 1 >= len(view.lowering.steps):
        view = view.selecting(step=None)
    if selection.variable and selection.variable not in plan.module.variables:
        view = view.selecting(variable=None)
    return with_worst(view) if selection.kernel and selection.kernel not in plan.frames else view


def with_worst(view: View) -> View:
    try:
        kernels = view.holders(view.selection.variable) if view.selection.variable else view.matching()
    except Error:
        return view
    return view.selecting(kernel=next(iter(kernels), None))


def with_kernel(view: View, kernel: str | None) -> View:
    """The chosen variable stays only if this kernel pays for it."""
    variable = view.selection.variable
    try:
        is_held = kernel is None or (variable is not None and kernel in view.holders(variable))
    except Error:
        is_held = False
    return view.selecting(kernel=kernel, variable=variable if is_held else None, function=None)


def with_variable(view: View, variable: str | None) -> View:
    """The chosen kernel stays only if it pays for this variable."""
    view = view.selecting(variable=variable, function=None)
    try:
        stays = variable is None or view.selection.kernel in view.holders(variable)
    except Error:
        return view
    return view if stays else with_worst(view)


def clicked(view: View, labels: Mapping[str, str]) -> View:
    """`labels` are those of the kernel, variable and function under the pointer."""
    module = view.program.module

    def called(kind: str, names: Iterable[str]) -> str | None:
        return next((name for name in names if module.label(name) == labels.get(kind)), None)

    view = view.selecting(variable=None, function=called("function", module.functions))
    if kernel := called("kernel", module.kernels):
        view = with_kernel(view, kernel)
    if variable := called("variable", module.variables):
        view = with_variable(view, variable)
    return view
