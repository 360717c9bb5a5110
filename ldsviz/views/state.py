"""What is on show: a program, a lowering, a launch and a selection.

Every picture, the line of Python and the link are made from one `View`. Controls only turn one view into the next.
"""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePath
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

from ..api.lowering import Lowering
from ..api.program import Program
from ..core.launch import Launch
from ..core.layout.policies import Policy, policy_for
from ..core.lowering import planner, reach, strategies
from ..core.lowering.plan import Options, Outcome, Plan
from ..core.lowering.releases import DEFAULT, RELEASES
from ..core.lowering.steps import Emphasis, Step
from ..core.occupancy import Occupancy
from ..explain import waves
from ..model import Module, per_module
from ..support.errors import Error, listing
from ..support.labels import demangle, printable
from ..support.notes import Note, texts
from . import geometry
from .scene import Scene, scene

# What the explorer and `ldsviz lab` agree on.
LIVE_MARK = "ldsviz_live"  # in the metadata of the output that holds the widget
START_FOLDER = "LDSVIZ_START_FOLDER"  # in the environment, as kernels run in their notebook's folder

_SEARCH_SECONDS = 2  # for the best order, where many lowerings are made at once


class Selection(NamedTuple):
    kernel: str | None = None
    variable: str | None = None
    function: str | None = None
    search: str = ""
    step: int | None = None  # its index; None for the result


@dataclass
class View:
    """`choices` and `launch` hold only what the user chose, and `choices` are arguments of `Program.lower`.

    Where the choices are impossible, asking for a figure raises the reason.
    """

    program: Program
    choices: Mapping[str, Any] = field(default_factory=dict)
    launch: Launch = Launch()
    selection: Selection = Selection()
    measured: Lowering | None = None  # whose measurements are carried over, in place of a new compile

    @classmethod
    def of(cls, lowering: Lowering, launch: Launch) -> "View":
        """As people are shown it: after real LLVM has run beside the model."""
        return cls.unconfirmed(lowering.confirmed(launch.target), launch)

    @classmethod
    def unconfirmed(cls, lowering: Lowering, launch: Launch) -> "View":
        if launch.target:
            lowering = copy(lowering)
            lowering.target = launch.target  # the lowerings beside it are for the same GPU
        choices = _choices_for(lowering.plan.options, lowering.module)
        view = cls(lowering.program, choices, replace(launch, target=lowering.target))
        view.lowering = lowering
        return view

    def selecting(self, **changes: Any) -> "View":
        """The figures stay, so nothing is worked out again."""
        view = copy(self)
        view.selection = self.selection._replace(**changes)
        return view

    def switched(self, **changes: Any) -> "View":
        """Another lowering beside this one, with its measurements."""
        choices = {**self.choices, **changes}
        choices.pop("measure", None)
        choices.pop("confirm", None)
        if policy_for(choices.get("order", "llvm")).searches:
            choices["time_limit"] = _SEARCH_SECONDS
        return replace(self, choices=choices, measured=self.lowering)

    # The figures. No cached one depends on the selection.

    @cached_property
    def lowering(self) -> Lowering:
        if self.measured:
            return self.measured.switched(**self.choices)
        return self.program.lower(**self.choices, target=self.launch.target).confirmed()

    @cached_property
    def launch_by_name(self) -> Launch:
        return waves.by_name(self.lowering.plan, self.launch)

    @cached_property
    def _occupancies(self) -> dict[Plan, tuple[dict[str, Occupancy], list[Note]]]:
        return {}

    def _known(self, plan: Plan) -> tuple[dict[str, Occupancy], list[Note]]:
        if plan not in self._occupancies:
            self._occupancies[plan] = waves.known_occupancies(plan, self.launch_by_name)
        return self._occupancies[plan]

    @cached_property
    def ranking(self) -> list[str]:
        """The kernels, worst first in the result, so that they keep still from step to step."""
        plan = self.lowering.plan
        by_size = sorted(plan.frames, key=lambda kernel: -plan.frames[kernel].size)
        return waves.worst_first(self._known(plan)[0]) or by_size

    @cached_property
    def largest(self) -> int:
        return max((frame.size for frame in self.lowering.plan.frames.values()), default=0)

    @property
    def step(self) -> Step:
        step: Step = self.lowering.steps[-1 if self.selection.step is None else self.selection.step]
        return step

    @property
    def plan(self) -> Plan:
        """As it stands after the step on show."""
        return self.lowering.plan if self.selection.step is None else self.step.state

    @property
    def occupancies(self) -> dict[str, Occupancy]:
        """Empty where the GPU is unknown."""
        return self._known(self.plan)[0]

    def bars(self, kernels: Iterable[str]) -> list[geometry.Bar]:
        return geometry.bars(self.plan, self.launch_by_name, self.occupancies, kernels)

    def holders(self, variable: str) -> list[str]:
        """The kernels that pay for a variable, worst first."""
        plan = self.lowering.plan
        holders = []
        for kernel in self.ranking:
            frame = plan.frames[kernel]
            is_static = any(plan.transformed.has(struct.mask, variable) for _, struct in frame.structs)
            if is_static or any(placement.variable == variable for placement in frame.dynamic):
                holders.append(kernel)
        return holders

    def matching(self) -> list[str]:
        """The kernels, worst first, whose names have every word of the search."""
        words = self.selection.search.lower().split()
        if not words:
            return self.ranking
        names = searchable(self.lowering.plan.module)
        return [kernel for kernel in self.ranking if all(word in names[kernel] for word in words)]

    def variables(self, kernels: Iterable[str]) -> list[str]:
        """Those that some kernels reach, largest first."""
        module = self.lowering.plan.module
        mask = 0
        for kernel in kernels:
            mask |= reach.reached(module)[kernel]
        return [variable.name for variable in sorted(module.members(mask), key=lambda variable: -variable.size)]

    def featured(self, most: int) -> list[str]:
        """The kernels for a picture: the worst that the selection leaves, or all in file order if they fit."""
        selection = self.selection
        frames = self.lowering.plan.frames
        kernels = self.matching()
        if len(frames) <= most:
            return [kernel for kernel in frames if kernel in kernels]
        if selection.variable:
            holders = set(self.holders(selection.variable))
            kernels = [kernel for kernel in kernels if kernel in holders]
        if selection.kernel and selection.kernel in kernels[most:]:
            return [*kernels[: most - 1], selection.kernel]
        return kernels[:most]

    def scene(self) -> Scene:
        """The graphs around the selection, as they stand after the step on show."""
        selection = self.selection
        module = self.plan.module if selection.step is None else self.plan.transformed
        focus = selection.variable or selection.function or selection.kernel
        emphasis = self.step.emphasis
        laid_out = scene(module, focus, self.ranking).lit(focus, fade_calls=emphasis is Emphasis.USES)
        return laid_out.with_homes(self.plan.choices) if emphasis in (Emphasis.HOMES, Emphasis.LAYOUT) else laid_out

    # The words.

    @property
    def name(self) -> str:
        """Every file, without the folders unless they tell two apart."""
        module = self.program.module
        files = module.files or [module.origin]
        names = [PurePath(file).name for file in files]
        return printable(listing(names if len(set(names)) == len(names) else files, len(files)))

    @property
    def what_if(self) -> str:
        changes = self.program.module.changes
        return f"What if, and not the real file: {'; '.join(changes)}." if changes else ""

    @property
    def title(self) -> str:
        described = self.lowering.plan.describe()
        if self.selection.step is None:
            return described[0].upper() + described[1:]
        return f"After step {self.step.number} of {len(self.lowering.steps)} ({described})"

    @property
    def headline(self) -> str:
        return waves.headline(self.plan, self.occupancies)

    @property
    def difference(self) -> str:
        """Where LLVM's figures are not the model's, the sentence that goes before all else."""
        confirmation = self.lowering.plan.confirmation
        differs = confirmation and confirmation.outcome in (Outcome.DIFFERS, Outcome.REPLACED)
        return self.lowering.confirmation if differs else ""

    def conditions(self, kernels: Iterable[str]) -> str:
        occupancies = self.occupancies
        shown = [occupancies[kernel] for kernel in kernels if occupancies]
        return f"Waves per SIMD on {waves.conditions(shown)}." if shown else ""

    @property
    def confirmation(self) -> str:
        """What came of LLVM's run, unless it is a difference. It holds for the result only."""
        return "" if self.difference or self.selection.step is not None else self.lowering.confirmation

    @cached_property
    def warnings(self) -> list[str]:
        lowering = self.lowering
        sentences = [*self._about_target(), *lowering.warnings, *texts(self._known(lowering.plan)[1])]
        return [sentence for sentence in dict.fromkeys(sentences) if sentence != lowering.confirmation]

    def _about_target(self) -> list[str]:
        target = self.launch.target
        built = {kernel.info.target for kernel in self.lowering.module.kernels.values()}
        others = sorted(name for name in built if name and name != target)
        if not (target and others):
            return []
        return [f"The code was built for {listing(others)}. A build for {target} may have other sizes."]

    @property
    def python(self) -> str:
        """The line that gives what is on show."""
        selection = self.selection
        lowering = self.lowering
        foreign = strategies.settings().keys() - lowering.plan.options.strategy.settings.keys()
        choices = {key: value for key, value in self.choices.items() if key not in foreign}
        launch = self.launch.given()
        if "target" in launch:
            choices["target"] = launch.pop("target")
        line = f"{self.program.recipe}.lower({', '.join(_arguments(choices))})"
        if selection.step is not None:
            return f"{line}.confirmed().steps[{selection.step}]"
        if selection.kernel:
            return f"{line}.why({', '.join([repr(lowering.module.label(selection.kernel)), *_arguments(launch)])})"
        return f"{line}.overview({', '.join(_arguments(launch))})"

    @property
    def link(self) -> str:
        """What to put after the address of the review page, to open this view there."""
        plan = self.lowering.plan
        parts = {}
        if self.selection.kernel:
            parts["kernel"] = plan.module.label(self.selection.kernel)
        if not plan.already_lowered:
            parts["strategy"] = plan.options.strategy.name
            parts["order"] = plan.options.policy.name
        if self.selection.search:
            parts["find"] = self.selection.search
        return "#" + urlencode(parts, quote_via=quote)

    def orders(self, orders: Iterable[Any]) -> Iterator["View"]:
        """This view's result under each order that is possible."""
        for order in orders:
            view = self.switched(order=order).selecting(step=None)
            try:
                view.lowering  # noqa: B018
            except Error:
                continue
            yield view


@per_module
def searchable(module: Module) -> dict[str, str]:
    return {kernel: f"{module.label(kernel)} {kernel} {demangle(kernel)}".lower() for kernel in module.kernels}


def _choices_for(options: Options, module: Module) -> dict[str, Any]:
    """Arguments that give `options`. An old release stays under other strategies, unless this one brought it."""
    choices = planner.arguments(options, module.backend_flags, module.own_release)
    release = options.release
    came_with_strategy = (
        release.number == options.strategy.default_release and release.strategy != options.strategy.name
    )
    if release != RELEASES.get(module.own_release or 0, DEFAULT) and not came_with_strategy:
        choices["llvm"] = release.number
    if options.strategy != strategies.STRATEGIES.get(options.strategy.name):
        choices["strategy"] = options.strategy
    return choices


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
