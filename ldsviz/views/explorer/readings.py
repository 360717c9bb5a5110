"""Setting the controls from a view, so that each shows the value in use."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from ...api.program import Program, options_for
from ...core.launch import Run
from ...core.layout.policies import ORDERS
from ...core.lowering import strategies
from ...explain import answers, waves
from ...gpus import GPUS
from .. import geometry
from ..state import View
from .controls import Controls, reveal
from .files import is_gpu_assumed
from .moves import options_of

MOST_CHOICES = 300
_WORKGROUPS = (32, 64, 128, 192, 256, 384, 512, 768, 1024)


def _named(values: Iterable[Any]) -> list[tuple[str, Any]]:
    return [(str(value), value) for value in values]


def own_gpu(program: Program) -> str:
    """The GPU of a program that was read with none chosen, and where it came from."""
    module = program.module
    targets = sorted({kernel.info.target or "" for kernel in module.kernels.values()} - {""})
    if not targets:
        return "not in the file"
    origin = "assumed" if is_gpu_assumed(program) else "as compiled" if module.sources else "from file"
    return f"{targets[0]} ({origin})"


def set_choices(controls: Controls, view: View, designs: Mapping[str, Any], gpu: str) -> None:
    """The controls that make sense even while the choice is impossible. `designs` are the user's own."""
    options = options_of(view.choices, view.program)
    names = {"strategy": (strategies.STRATEGIES, options.strategy.name), "order": (ORDERS, options.policy.name)}
    for key, (built_in, in_use) in names.items():
        own = [(_design_name(key, designs[key]), designs[key])] if key in designs else []
        getattr(controls, key).offer([*_named(built_in), *own], view.choices.get(key, in_use))
    controls.llvm.value = options.release.number
    controls.super_align.value = options.super_align
    controls.measure.value = bool(view.choices.get("measure"))
    has_choices = not view.program.module.binary or bool(view.choices)
    for name in ("strategy", "order", "llvm", "super_align", "measure", "step", "show_ir", "show_orders", "variable"):
        reveal(getattr(controls, name), has_choices)
    for name, (_, setting) in strategies.settings().items():
        getattr(controls, name).value = view.choices.get(name, setting.default)
        reveal(getattr(controls, name), name in options.strategy.settings)

    target = view.launch.target
    targets = dict.fromkeys([*sorted(GPUS, key=lambda name: (len(name), name)), *filter(None, [target])])
    controls.target.offer([(gpu, None), *_named(targets)], target)
    reveal(controls.reset, bool(view.launch.given().keys() - {"target"}))
    controls.search.value = view.selection.search


def _design_name(key: str, design: Any) -> str:
    options = options_for(**{key: design})
    return options.strategy.name if key == "strategy" else options.policy.name


def set_selection(controls: Controls, view: View) -> None:
    selection = view.selection
    module = view.lowering.plan.module
    kernels = list(dict.fromkeys([*view.matching()[:MOST_CHOICES], *filter(None, [selection.kernel])]))
    variables = dict.fromkeys([*view.variables(kernels)[:MOST_CHOICES], *filter(None, [selection.variable])])
    for menu, names, chosen in (
        (controls.kernel, kernels, selection.kernel),
        (controls.variable, variables, selection.variable),
    ):
        menu.offer([("(none)", None), *((module.label(name), name) for name in names)], chosen)
    controls.step.max = len(view.lowering.steps)
    controls.step.value = view.step.number


def set_launch(controls: Controls, view: View) -> None:
    """Those of the chosen kernel, or else of the worst."""
    kernel = view.selection.kernel or next(iter(view.ranking), None)
    has_run = kernel is not None and bool(view.occupancies)
    for name in ("launch_number", "workgroup_size", "dynamic_lds", "all_kernels", "wave_size", "cu_mode"):
        reveal(getattr(controls, name), has_run)
    if kernel is None or not has_run:
        return
    launch = view.launch_by_name.for_kernel(kernel)

    def run_without(*names: str) -> Run:
        unset: dict[str, Any] = dict.fromkeys(names)
        return waves.occupancies(view.lowering.plan, replace(launch, **unset), [kernel])[kernel].run

    run = run_without()
    if not run.info.target or "target" in run.assumed:
        target = controls.target
        target.offer([(f"{run.target} (assumed)", None), *target.options[1:]], target.value)
    sites = [(f"{number}. {answers.site_text(site)}", number) for number, site in enumerate(run.info.launches, start=1)]
    is_picked = launch.launch_number in range(1, len(sites) + 1)
    controls.launch_number.offer([("the worst", None), *sites], launch.launch_number if is_picked else None)
    reveal(controls.launch_number, len(sites) > 1)
    chosen = launch.workgroup_size
    sizes = _named(_WORKGROUPS if chosen in (None, *_WORKGROUPS) else [*_WORKGROUPS, chosen])
    controls.workgroup_size.offer([(geometry.workgroup_text(run_without("workgroup_size")), None), *sizes], chosen)
    default = f"{run_without('wave_size').gpu.wave_size} (default)"
    controls.wave_size.offer([(default, None), *_named([32, 64])], launch.wave_size)
    controls.dynamic_lds.value = run.dynamic
    controls.cu_mode.value = run.info.cu_mode
    for control in (controls.wave_size, controls.cu_mode):
        reveal(control, run.gpu.has_wgps)
