"""A kernel with its calls inlined, as one graph of instructions. A position is an instruction's number in it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import networkx as nx

from ...ir.debug import Place
from ...ir.function import Instruction, Loop
from ...model import Module, Role, per_module
from ..accesses.barriers import Barrier, barriers
from ..accesses.transfers import expanded, source_place

MOST_INSTRUCTIONS = 100_000  # after inlining
UNIFORM_FUNCTIONS = (  # they give all lanes the same result for the same arguments, and are not inlined
    "llvm.amdgcn.workgroup.id.", "llvm.amdgcn.implicitarg.ptr", "llvm.amdgcn.dispatch.ptr", "llvm.amdgcn.wavefrontsize",
    "llvm.umin.", "llvm.umax.", "llvm.smin.", "llvm.smax.", "llvm.abs.", "llvm.ctlz.", "llvm.cttz.", "llvm.ctpop.",
    "llvm.usub.sat.", "llvm.fmuladd.", "llvm.fabs.", "__ockl_get_group_id", "__ockl_get_local_size",
    "__ockl_get_num_groups", "_Z12get_group_idj", "_Z14get_local_sizej", "_Z14get_num_groupsj",
)  # fmt: skip

Caller = int | None  # the position of the call that was inlined; None stands for the kernel itself
Name = tuple[Caller, str] | str  # a local in one inlined copy of its function, or a variable


class Occurrence(NamedTuple):
    """An instruction in one inlined copy of its function."""

    caller: Caller
    instruction: Instruction
    place: Place | None
    in_loop: bool
    meeting: Barrier | None  # what it does for LDS, if the waves meet here

    @property
    def is_barrier(self) -> bool:
        return self.meeting is Barrier.FULL


class _TooLarge(Exception):
    pass


class Timeline:
    """Control flow and data flow between positions. Loops aside, each position is above all that lead to it."""

    def __init__(self, module: Module, kernel: str):
        self.occurrences: list[Occurrence] = []
        self.graph = nx.DiGraph()
        self.users: dict[Name, list[int]] = {}
        self.inlined: set[int] = set()  # the calls whose callees follow them
        self.recursive: list[int] = []  # the calls that could not be inlined
        self.too_large = False
        self._defines: dict[int, list[tuple[Name | None, Name]]] = {}  # (only from this operand, this value)
        self._open: set[str] = set()  # the functions that are being inlined
        try:
            self._inline(module, kernel, None, in_loop=False)
        except (_TooLarge, RecursionError):
            self.occurrences.clear()
            self.graph.clear()
            self.too_large = True

    def __getitem__(self, position: int) -> Occurrence:
        return self.occurrences[position]

    def __len__(self) -> int:
        return len(self.occurrences)

    def results(self, position: int, operand: Name | None = None) -> list[Name]:
        """The values that an instruction defines: all of them, or those that one operand flows into.

        An inlined call defines its callee's parameters, and a `ret` defines the result of its call.
        """
        defined = self._defines.get(position, ())
        return [result for source, result in defined if operand is None or source in (None, operand)]

    @cached_property
    def successors(self) -> dict[int, Iterable[int]]:
        """The graph as a plain dict, as each variable walks it and networkx makes a view at each look."""
        return dict(self.graph.adjacency())

    @cached_property
    def predecessors(self) -> dict[int, Iterable[int]]:
        return dict(self.graph.reverse(copy=False).adjacency())

    def _inline(self, module: Module, function: str, caller: Caller, in_loop: bool) -> list[int]:
        """Add one copy of a function, and give the positions at which it returns."""
        body = expanded(module, function)
        meetings = barriers(module, body)
        self._open.add(function)
        firsts = {}
        lasts = {}
        for label, looping in _blocks(body.nest, in_loop):
            firsts[label] = len(self)
            previous: list[int] = []
            for instruction in body.blocks[label]:
                place = source_place(module, [instruction], None if caller is None else self[caller].place)
                position = self._add(Occurrence(caller, instruction, place, looping, meetings.get(instruction)))
                self.graph.add_edges_from((earlier, position) for earlier in previous)
                previous = [position]
                if instruction.callee in self._open:
                    self.recursive.append(position)
                elif _can_be_inlined(module, instruction.callee) and instruction not in meetings:
                    self._pass_arguments(module, position)
                    previous = self._inline(module, instruction.callee, position, looping)
            lasts[label] = previous
        self._open.remove(function)
        for label, previous in lasts.items():
            self.graph.add_edges_from((last, firsts[target]) for last in previous for target in body.cfg[label])
        return [last for label in lasts if body.blocks[label][-1].opcode == "ret" for last in lasts[label]]

    def _add(self, occurrence: Occurrence) -> int:
        position = len(self)
        if position > MOST_INSTRUCTIONS:
            raise _TooLarge
        self.occurrences.append(occurrence)
        self.graph.add_node(position)
        caller, instruction = occurrence[:2]
        used: list[Name] = [(caller, local) for local in instruction.locals]
        for name in dict.fromkeys(used + list(instruction.globals)):
            self.users.setdefault(name, []).append(position)
        defining = self[caller] if instruction.opcode == "ret" and caller is not None else occurrence
        if defining.instruction.result:
            self._defines[position] = [(None, (defining.caller, defining.instruction.result))]
        return position

    def _pass_arguments(self, module: Module, call: int) -> None:
        caller, instruction = self[call][:2]
        pairs = zip(instruction.operands, expanded(module, instruction.callee).parameters, strict=False)
        self._defines[call] = [(given.symbol or (caller, given.value), (call, to.value)) for given, to in pairs]
        self.inlined.add(call)
        self.graph.add_edge(call, call + 1)


@per_module
def timeline(module: Module, kernel: str) -> Timeline:
    return Timeline(module, kernel)


def _blocks(nest: Sequence[str | Loop], in_loop: bool) -> Iterator[tuple[str, bool]]:
    for item in nest:
        if isinstance(item, Loop):
            yield from _blocks(item.nest, in_loop=True)
        else:
            yield item, in_loop


def _can_be_inlined(module: Module, callee: str) -> bool:
    has_body = callee in module.functions and module.functions[callee].role is not Role.EXTERNAL
    return has_body and not callee.startswith(UNIFORM_FUNCTIONS)
