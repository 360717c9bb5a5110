"""The runs of the lanes for each launch of a kernel. Banks, lint and advice all start here."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ...core.graphs import call_graph, called_indirectly
from ...core.launch import Launch, Origin, Run, runs_of
from ...core.lowering.plan import Plan
from ...explain.tables import slots_of
from ...explain.waves import by_name
from ...ir.debug import Place
from ...ir.function import FLAT, LDS
from ...ir.types import types
from ...model import Module, per_module, up
from ...support.traversal import closure
from . import lanes
from .arguments import argument_names, known_arguments
from .arguments import check_arguments as check_arguments
from .events import LOOP_WORK, AccessSite, Scenario, Trace
from .merging import address_of
from .places import place_of
from .rules import WORD
from .slicing import slice_of
from .taints import CLEAN, Taint, of_launch
from .transfers import expanded, is_defined

MOST_WORK = 150_000  # instructions evaluated in one run
MOST_ARGUMENT_LISTS = 8  # for one shape. Beyond that, only the arguments that all launches agree on are known.


class Array(NamedTuple):
    """A variable as one kernel has it."""

    address: int
    size: int | None  # None for dynamic LDS
    shape: tuple[int, ...]  # its dimensions; (0,) for dynamic LDS, and none if it is no array
    element: int  # bytes


@dataclass(eq=False)
class KernelRun:
    """One launch of a kernel. Each trace is made when it is first asked for."""

    module: Module
    kernel: str
    run: Run
    arrays: dict[str, Array]  # by name in the IR
    scenario: Scenario
    most_work: int = MOST_WORK
    work: int = 0  # instructions evaluated for the traces so far
    _places: dict[AccessSite, Place | None] = field(default_factory=dict)

    @cached_property
    def general(self) -> Trace:
        """The trace that holds for every workgroup and all values of the unknown arguments. Nothing is sampled."""
        if not self.arrays and not self._visible_sites:
            return Trace([], True, 0, CLEAN, frozenset(), False)
        return self._trace(self.scenario)

    @cached_property
    def first_workgroup(self) -> Trace:
        """The trace of workgroup 0, which every launch has."""
        return self._trace(self.scenario._replace(group=0)) if Taint.GROUP in self.general.taints else self.general

    @cached_property
    def sampled(self) -> Trace:
        """The trace of workgroup 0 with `sample` for each unknown argument, which shows only what may happen."""
        if not of_launch(self.general.taints):
            return self.first_workgroup
        return self._trace(self.scenario._replace(group=0, sample=self.sample))

    @property
    def sample(self) -> int:
        """A power of two that no lane's number reaches, so that a guard such as `i < n` lets all lanes through."""
        return max(64, 1 << (self.run.workgroup_size - 1).bit_length())

    def _trace(self, scenario: Scenario) -> Trace:
        trace = lanes.trace(self.module, self.kernel, scenario, self.most_work)
        self.work += trace.work
        return trace

    def unreached(self, trace: Trace) -> list[AccessSite]:
        """The accesses to LDS, in all that the kernel may call, that a trace did not come to."""
        reached = {execution.site.instruction for execution in trace.executions}
        sites = self._visible_sites
        return [site for site in sites if site.instruction not in reached or site.function in self._called_by_pointer]

    def may_run(self, site: AccessSite, trace: Trace) -> bool:
        """Whether an access that a trace did not come to may run all the same."""
        return not trace.complete or trace.needs_shape or site.function in self._called_by_pointer

    @cached_property
    def _functions(self) -> list[str]:
        return [name for name in closure(call_graph(self.module), [self.kernel]) if is_defined(self.module, name)]

    @cached_property
    def _called_by_pointer(self) -> frozenset[str]:
        """The functions that a call through a pointer in this kernel may lead to."""
        targets = called_indirectly(self.module).intersection(self._functions)
        calls = (each.call for name in self._functions for each in expanded(self.module, name) if each.call)
        return targets if targets and any(call.sigil == "%" for call in calls) else frozenset()

    @cached_property
    def _visible_sites(self) -> list[AccessSite]:
        return [site for name in self._functions for site in _sites_in(self.module, name, self.scenario.as_written)]

    def place(self, site: AccessSite) -> Place | None:
        if site not in self._places:
            self._places[site] = place_of(self.module, site)
        return self._places[site]

    def label(self, variable: str | None) -> str | None:
        parameters = [parameter.value for parameter in expanded(self.module, self.kernel).parameters]
        if variable in parameters:
            return f"argument {parameters.index(variable)}"
        return self.module.label(variable) if variable else None


def kernel_runs(
    plan: Plan,
    kernel: str,
    launch: Launch,
    most_work: int = MOST_WORK,
    as_written: bool = False,
    every_trip: bool = False,
) -> list[KernelRun]:
    """A run for each different launch of a kernel. `every_trip` follows each loop whose end is known to that end."""
    module = plan.module
    module.need_ir("following a kernel's lanes")
    launch = by_name(plan, launch).for_kernel(kernel)
    arrays = arrays_of(plan, kernel)
    found = []
    for run in runs_of(plan.info(kernel), launch, bool(plan.frames[kernel].dynamic)):
        for scenario in _scenarios(module, kernel, launch, run, arrays):
            scenario = scenario._replace(as_written=as_written, loop_work=most_work if every_trip else LOOP_WORK)
            found.append(KernelRun(module, kernel, run, arrays, scenario, most_work))
    return found


def _scenarios(module: Module, kernel: str, launch: Launch, run: Run, arrays: dict[str, Array]) -> Iterator[Scenario]:
    addresses = {name: array.address for name, array in arrays.items()}
    size_known = run.workgroup_from is not Origin.ASSUMED
    fields = {name: value for name, value in launch.arguments or () if "." in name or "+" in name}
    plain = Scenario(run.shape, run.gpu.wave_size, addresses, {}, fields, run.shape_known, size_known)
    # A launch whose shape is no constant borrows that of another, which is only a guess.
    guessed = plain._replace(shape=(run.workgroup_size, 1, 1), shape_known=False, size_known=False)
    borrowing = [site for site in run.sites if site.workgroup is None and run.workgroup_from is Origin.LAUNCH]
    own = [site for site in run.sites if site not in borrowing] if run.sites else [None]
    for scenario, sites in [(plain, own), (guessed, borrowing)]:
        lists = [_used(module, kernel, known_arguments(module, kernel, launch, site)) for site in sites]
        distinct = list(dict.fromkeys(lists))
        if len(distinct) > MOST_ARGUMENT_LISTS:
            distinct = [frozenset.intersection(*distinct)]
        yield from (scenario._replace(arguments=dict(sorted(arguments))) for arguments in distinct)


def _used(module: Module, kernel: str, arguments: dict[int, float]) -> frozenset[tuple[int, float]]:
    """The arguments on which an address or a branch may depend."""
    if not arguments:
        return frozenset()
    code = slice_of(module, kernel, False, False)
    used = {name for instruction in (*code.needed, *code.transfers) for name in instruction.locals}
    return frozenset(pair for pair in arguments.items() if code.body.parameters[pair[0]].value in used)


def describe_launch(kernel_run: KernelRun) -> str:
    """The launch in a few words, such as "8x32 threads (n=64)"."""
    scenario = kernel_run.scenario
    names = argument_names(kernel_run.module, kernel_run.kernel)
    threads = "x".join(map(str, scenario.shape)).removesuffix("x1").removesuffix("x1")
    arguments = [f"{names[position]}={value}" for position, value in scenario.arguments.items()]
    details = ", ".join(arguments if scenario.size_known else ["assumed", *arguments])
    return f"{threads} threads ({details})" if details else f"{threads} threads"


def arrays_of(plan: Plan, kernel: str) -> dict[str, Array]:
    module = plan.module
    arrays = {}
    for slot in slots_of(plan, kernel):
        if slot.variable in module.variables:
            arrays[slot.variable] = Array(slot.offset, slot.size or None, *array_shape(module, slot.variable))
    # The runtime puts OpenCL's `local` arguments after the static variables.
    for parameter in expanded(module, kernel).parameters:
        if parameter.space == LDS:
            arrays[parameter.value] = Array(up(plan.frames[kernel].size, 16), None, (0,), WORD)
    return arrays


def array_shape(module: Module, variable: str) -> tuple[tuple[int, ...], int]:
    """The dimensions of a variable, and the bytes of one element."""
    layout = types(module)[module.variables[variable].type]
    shape = []
    while layout.element and not layout.bits:
        shape.append(layout.size // max(layout.element.size, 1))
        layout = layout.element
    return tuple(shape), layout.size


@per_module
def _sites_in(module: Module, function: str, as_written: bool) -> list[AccessSite]:
    """The accesses of a function that are plainly to LDS."""
    code = slice_of(module, function, as_written, False)
    sites = []
    for instruction, listed in code.transfers.items():
        for transfer in listed:
            base = address_of(transfer.address, code.body, types(module)).base
            variable = transfer.address._replace(value=base).symbol
            if transfer.address.space != FLAT or variable in module.variables:
                sites.append(AccessSite(function, (), instruction, transfer, variable))
    return sites
