"""A change to one kernel, and the unchanged program that it is compared with."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum, auto
from functools import cached_property
from typing import Any, NamedTuple

from ...core.launch import Launch
from ...core.lowering import planner
from ...core.lowering.plan import Home, Options, Plan
from ...core.occupancy import Occupancy
from ...explain.waves import by_name, occupancies
from ...model import Kind, Module, Variable
from ..accesses.banks import Banks, kernel_banks
from ..accesses.runs import KernelRun, array_shape, kernel_runs
from ..confirm.judge import Judge
from ..confirm.measure import carried
from . import whatif
from .source.declarations import has_source
from .source.text import Edit

Shape = tuple[int, ...]


class Remedy(StrEnum):
    """Each has the call that takes a row's `arguments`."""

    LOWERING = auto()  # lower
    PROMOTION = auto()
    SHARE = auto()  # share
    PAD = auto()  # resize
    SWIZZLE = auto()  # resize, to the size that it has
    RESIZE = auto()  # resize
    DYNAMIC = auto()  # occupancy
    COMBINED = auto()  # `steps` has a kind and arguments for each change
    WORKGROUP = auto()  # occupancy
    CUT = auto()  # cut
    NONE = auto()


class Standing(StrEnum):
    """How far a change can be trusted, in the words that stand beside it."""

    FLAG = "a compiler flag"
    CHECKED = "compiled and checked"
    PROVEN = "proven on the IR"
    COMPILED = "compiled; yours to judge"
    UNCHECKED = "not compiled; yours to judge"

    @property
    def keeps_meaning(self) -> bool:
        return self in (Standing.FLAG, Standing.CHECKED, Standing.PROVEN)


class Move(NamedTuple):
    """An array whose elements get new places."""

    variable: str
    doubt: str  # the use for which its form does not make that safe; empty if there is none
    size: int  # that the edit must give it


class Proposal(NamedTuple):
    """An edit of the source, and what its check must show."""

    edit: Edit
    checked: Edit  # the edit without its unions, so that the check can still tell their members apart
    moves: tuple[Move, ...] = ()
    apart: tuple[tuple[str, str], ...] = ()  # pairs of variables that come to share bytes
    structs: tuple[tuple[str, ...], ...] = ()  # variables that come to lie one after another
    otherwise: "Proposal | None" = None  # to try if this one does not compile

    @property
    def variables(self) -> set[str]:
        return {move.variable for move in self.moves}.union(*self.apart)

    def __or__(self, other: "Proposal") -> "Proposal":
        return Proposal(
            self.edit + other.edit,
            self.checked + other.checked,
            self.moves + other.moves,
            self.apart + other.apart,
            self.structs + other.structs,
        )


class Change(NamedTuple):
    kernel: str
    kind: Remedy
    words: str
    how: str
    arguments: dict[str, Any]
    plan: Plan  # once it is made
    standing: Standing = Standing.UNCHECKED
    launch: Mapping[str, int] = {}  # what it sets at the kernel's launch
    proposal: Proposal | None = None
    cycles_saved: float | None = None  # as a share of the kernel's LDS cycles


class Baseline:
    """The program as it is, with the analyses that several kinds of change need. Each runs once."""

    def __init__(self, plan: Plan, launch: Launch, most_work: int, may_compile: bool):
        self.plan = plan
        self.module = plan.module
        self.launch = by_name(plan, launch)
        self.before = occupancies(plan, launch)
        self.most_work = most_work  # instructions that one run of a kernel's lanes may evaluate
        self.has_source = may_compile and has_source(self.module) and not plan.already_lowered
        self.refusals: dict[str, None] = {}  # a sentence on each edit that could not be made, or failed its check
        self.layouts: dict[object, tuple[Any, Any]] = {}  # the pad and the swizzle chosen for each declaration
        self.judge = Judge(self.module)
        self._grown: dict[Plan, list[str]] = {}
        self._runs: dict[str, list[KernelRun]] = {}
        self._banks: dict[str, Banks] = {}

    @cached_property
    def model(self) -> Plan:
        """The plan without what only the back end adds."""
        return self.plan if self.plan.already_lowered else planner.plan(self.module, self.plan.options)

    @cached_property
    def modelled(self) -> set[str]:
        """The kernels whose size the model explains, so that it can foretell a change."""
        model = self.plan if self.plan.already_lowered else carried(self.model, self.plan)
        return {name for name, frame in self.plan.frames.items() if frame.size == model.frames[name].size}

    def can_edit(self, kernel: str) -> bool:
        return not self.plan.already_lowered and kernel in self.modelled

    def lowered(self, module: Module, options: Options | None = None) -> Plan:
        """A what-if's plan. Registers and promoted arrays stay as they were found."""
        return carried(planner.plan(module, options or self.plan.options), self.plan)

    def resized(self, sizes: Mapping[str, int]) -> Plan:
        return self.lowered(whatif.resized_data(self.module, sizes)) if sizes else self.plan

    def launch_of(self, kernel: str, **changed: Any) -> Launch:
        return replace(self.launch.for_kernel(kernel), **changed)

    def after(self, kernel: str, plan: Plan, **launch: Any) -> Occupancy:
        return occupancies(plan, self.launch_of(kernel, **launch), [kernel])[kernel]

    def waves_won(self, kernel: str, plan: Plan, **launch: Any) -> int:
        return self.after(kernel, plan, **launch).waves_per_simd - self.before[kernel].waves_per_simd

    def gain(self, change: Change) -> int:
        return self.waves_won(change.kernel, change.plan, **change.launch)

    def hope(self, change: Change) -> int:
        """The waves that an edit may win. Registers follow LDS, so until it is compiled only its bytes count."""
        if not change.proposal or not change.proposal.edit or change.standing is not Standing.UNCHECKED:
            return self.gain(change)
        uncounted = self.after(change.kernel, replace(change.plan, measured=None))
        return uncounted.waves_per_simd - self.after(change.kernel, replace(self.plan, measured=None)).waves_per_simd

    def grown(self, plan: Plan) -> list[str]:
        """The kernels that take more bytes in another plan."""
        if plan not in self._grown:
            kernels = (name for name in plan.frames if name in self.modelled)
            self._grown[plan] = [name for name in kernels if plan.frames[name].size > self.before[name].lds_bytes]
        return self._grown[plan]

    def has_promoted(self, kernel: str) -> bool:
        return any(struct.home is Home.PROMOTED for _, struct in self.plan.frames[kernel].structs)

    def variables(self, kernel: str) -> list[Variable]:
        """The static variables in a kernel's frame, largest first."""
        held = (self.module.variables.get(placement.variable) for placement in self.plan.frames[kernel])
        static = [variable for variable in held if variable and variable.kind is Kind.STATIC and variable.size]
        return sorted(static, key=lambda variable: -variable.size)

    def shape(self, variable: Variable) -> Shape:
        return array_shape(self.module, variable.name)[0]

    def name(self, variable: str) -> str:
        """A variable's label without its function's."""
        label = self.module.label(variable)
        return label.partition(".")[2] or label if self.module.language == "opencl" else label.rpartition("::")[2]

    def runs(self, kernel: str) -> list[KernelRun]:
        if kernel not in self._runs:
            self._runs[kernel] = kernel_runs(self.plan, kernel, self.launch_of(kernel), self.most_work, every_trip=True)
        return self._runs[kernel]

    def banks(self, kernel: str) -> Banks:
        if kernel not in self._banks:
            self._banks[kernel] = kernel_banks(self.plan, kernel, self.launch_of(kernel), self.most_work)
        return self._banks[kernel]

    def refuse(self, words: str, reason: object) -> None:
        self.refusals[f"No patch to {words}: {str(reason).rstrip('.')}."] = None


def spell(shape: Shape) -> str:
    return "".join(f"[{length}]" for length in shape)
