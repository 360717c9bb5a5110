"""What is on show: a program, a lowering, a launch and a selection.

Every picture, the line of Python and the link are made from one `View`. Controls only turn one view into the next.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from pathlib import PurePath
from typing import Any, NamedTuple, TypeVar, cast

from ..api.lowering import Lowering
from ..api.program import Program
from ..core.launch import Launch
from ..core.layout.policies import policy_for
from ..core.lowering import planner, reach, strategies
from ..core.lowering.plan import Options, Outcome, Plan
from ..core.lowering.releases import DEFAULT, RELEASES
from ..core.lowering.steps import Emphasis, Step
from ..core.occupancy import Occupancy
from ..explain import answers, caveats, waves
from ..explain.overview import made_with
from ..gpus import processor
from ..model import Kind, Module, per_module
from ..support.errors import Error, listing
from ..support.labels import demangle, printable
from ..support.notes import MAY_TAKE_MORE, Caveat, Note, affecting, texts
from ..tools.confirm.judge import with_registers_of
from ..tools.confirm.measure import open_kernels
from . import geometry
from .scene import Scene, scene

# What the explorer and `ldsviz lab` agree on.
LIVE_MARK = "ldsviz_live"  # in the metadata of the output that holds the widget
START_FOLDER = "LDSVIZ_START_FOLDER"  # in the environment, as kernels run in their notebook's folder

_LARGE_IR = 2_000_000  # characters
_SEARCH_SECONDS = 2  # for the best order, where many lowerings are made at once

F = TypeVar("F", bound=Callable[..., Any])


def per_view(function: F) -> F:
    """Remember `function(view, *arguments)` for all views that differ only in their selection."""

    @wraps(function)
    def remembered(view: "View", *arguments: Hashable) -> Any:
        key = function, arguments
        if key not in view.remembered:
            view.remembered[key] = function(view, *arguments)
        return view.remembered[key]

    return cast(F, remembered)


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
    is_provisional: bool = False  # it leaves out the registers, which are still being counted
    remembered: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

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
            return self._beside(self.measured)
        choices = {**self.choices, "measure": False} if self.is_provisional else self.choices
        return self.program.lower(**choices, target=self.launch.target).confirmed()

    def _beside(self, measured: Lowering) -> Lowering:
        """A large program is not compiled again for the private arrays that may move here; a caveat names them."""
        if is_large(self.program.module):
            other = self.program.lower(**self.choices, target=self.launch.target, confirm=False)
            if open_kernels(other.model):
                other.plan = with_registers_of(other.model, measured.plan)
                return other
        return measured.switched(**self.choices)

    @property
    def is_lowered(self) -> bool:
        return "lowering" in vars(self)

    @property
    def is_possible(self) -> bool:
        try:
            return bool(self.lowering and self.launch_by_name)
        except Error:
            return False

    @cached_property
    def launch_by_name(self) -> Launch:
        return waves.by_name(self.lowering.plan, self.launch)

    @per_view
    def _known(self, plan: Plan) -> tuple[dict[str, Occupancy], list[Note]]:
        return waves.known_occupancies(plan, self.launch_by_name)

    @cached_property
    def ranking(self) -> list[str]:
        """The kernels, worst first in the result, so that they keep still from step to step."""
        plan = self.lowering.plan
        by_size = sorted(plan.frames, key=lambda kernel: -plan.frames[kernel].size)
        broken = _broken_in(plan)
        return sorted(waves.worst_first(self._known(plan)[0]) or by_size, key=lambda kernel: kernel not in broken)

    def largest(self, kernels: Iterable[str]) -> int:
        """The most static bytes that any of some kernels takes in the result."""
        frames = self.lowering.plan.frames
        return max((frames[kernel].size for kernel in kernels if kernel in frames), default=1)

    @property
    def step(self) -> Step:
        step: Step = self.lowering.steps[-1 if self.selection.step is None else self.selection.step]
        return step

    @property
    def plan(self) -> Plan:
        """As it stands after the step on show."""
        return self.lowering.plan if self.selection.step is None else self._after(self.step)

    @per_view
    def _after(self, step: Step) -> Plan:
        """With the registers of the result."""
        return replace(step.state, measured=self.lowering.plan.measured)

    @property
    def _has_hazards(self) -> bool:
        """A hazard is a read of a pointer that is not set, so there is none before the step that adds pointers."""
        if self.selection.step is None:
            return True
        return all(map(_has_pointers, self.lowering.steps[self.selection.step :]))

    @property
    def occupancies(self) -> dict[str, Occupancy]:
        """Empty where the GPU is unknown."""
        return self._known(self.plan)[0]

    @property
    def ranked_occupancies(self) -> dict[str, Occupancy]:
        occupancies = self.occupancies
        return {kernel: occupancies[kernel] for kernel in self.ranking if occupancies}

    @property
    def _broken(self) -> set[str]:
        broken = _broken_in(self.lowering.plan)
        return broken if broken and self._has_hazards else set()

    def bars(self, kernels: Iterable[str]) -> list[geometry.Bar]:
        plan = self.plan
        own_notes = [note for note in self.caveats(plan.frames) if note.kernels]
        return geometry.bars(plan, self.launch_by_name, self.occupancies, kernels, self._broken, own_notes)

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

    def worst(self, most: int) -> list[str]:
        """The worst kernels that the search leaves, with the chosen one among them."""
        kernels = self.matching()
        chosen = self.selection.kernel
        return [*kernels[: most - 1], chosen] if chosen and chosen in kernels[most:] else kernels[:most]

    def featured(self, most: int) -> list[str]:
        """The kernels for a picture: the worst, or all in file order if they fit."""
        frames = self.lowering.plan.frames
        kernels = self.worst(most)
        return [kernel for kernel in frames if kernel in kernels] if len(frames) <= most else kernels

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
    def origin(self) -> str:
        """Which lowering and compiler gave the figures, and whether LLVM agrees."""
        compiler = made_with(self.lowering.plan.module)
        return " ".join(filter(None, [f"{self.title}.", compiler and f"Compiled by {compiler}.", self.confirmation]))

    @property
    def headline(self) -> str:
        return self.headline_for(self.ranking)

    def headline_for(self, kernels: Collection[str]) -> str:
        """The answer for the worst of some kernels. One that is broken is worse than any with few waves."""
        broken = self._broken
        if labels := [self.plan.module.label(kernel) for kernel in kernels if kernel in broken]:
            return broken_answer(labels)
        occupancies = self.occupancies
        return answers.headline(self.plan, {kernel: occupancies[kernel] for kernel in kernels if occupancies})

    @property
    def difference(self) -> str:
        """Where LLVM's figures are not the model's, the sentence that goes before all else."""
        confirmation = self.lowering.plan.confirmation
        differs = confirmation and confirmation.outcome in (Outcome.DIFFERS, Outcome.REPLACED)
        return self.lowering.confirmation if differs else ""

    def conditions(self, kernels: Iterable[str]) -> str:
        occupancies = self.occupancies
        shown = [occupancies[kernel] for kernel in kernels if occupancies]
        return f"Waves per SIMD on {answers.conditions(shown)}." if shown else ""

    @property
    def confirmation(self) -> str:
        """That LLVM gives the same sizes. It holds for the result only, and only where no LDS may be missing."""
        confirmation = self.lowering.plan.confirmation
        if self.selection.step is not None or any(note.kind in MAY_TAKE_MORE for note in self._notes()):
            return ""
        return confirmation.sentence if confirmation and confirmation.outcome is Outcome.CONFIRMED else ""

    @per_view
    def _notes(self) -> list[Note]:
        plan = self.lowering.plan
        occupancies, about_gpu = self._known(plan)
        return [*self._about_target(), *caveats.notes(plan), *about_gpu, *caveats.about_runs(plan, occupancies)]

    def caveats(self, kernels: Collection[str]) -> list[Note]:
        """The notes that must stand beside the figures of some kernels. What goes wrong at run time is the result's."""
        found = affecting(self._notes(), kernels)
        at_run_time = [note for note in found if note.kind is Caveat.RUN_TIME]
        return [note for note in found if note not in at_run_time] if at_run_time and not self._has_hazards else found

    @property
    def warnings(self) -> list[str]:
        """Every note but the difference."""
        return [sentence for sentence in texts(self._notes()) if sentence != self.difference]

    def _about_target(self) -> list[Note]:
        target = self.launch.target
        built = {kernel.info.target for kernel in self.lowering.module.kernels.values()}
        others = sorted(name for name in built if name and target and processor(name) != processor(target))
        text = f"The code was built for {listing(others)}. A build for {target} may have other sizes."
        return [Note(Caveat.GPU, text)] if others else []

    def orders(self, orders: Iterable[Any]) -> Iterator["View"]:
        """This view's result under each order that is possible."""
        for order in orders:
            view = self.switched(order=order).selecting(step=None)
            try:
                view.lowering  # noqa: B018
            except Error:
                continue
            yield view


def _broken_in(plan: Plan) -> set[str]:
    return set() if plan.already_lowered else {hazard.kernel for hazard in plan.options.strategy.hazards(plan)}


def broken_answer(labels: Sequence[str]) -> str:
    if len(labels) == 1:
        return f"{labels[0]} is broken: it would read an address that it has not set."
    return f"{listing(labels)} are broken: each would read an address that it has not set."


def is_large(module: Module) -> bool:
    """Whether one compile of it, or a look inside its kernels, takes longer than all the rest of a page."""
    return len(module.text) > _LARGE_IR and not module.sources


def _has_pointers(step: Step) -> bool:
    return any(variable.kind is Kind.POINTER for variable in step.state.transformed.ordered)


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
