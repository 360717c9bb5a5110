"""A kernel with its calls written out, as one graph: its barriers, its LDS accesses, and where lanes may part ways."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import networkx as nx

from ...core.graphs import INDIRECT, call_graph, carry_up
from ...ir.debug import Place
from ...ir.function import FLAT, PASS_POINTERS_ON, PRIVATE, Instruction, Loop
from ...ir.scan import USED_LISTS
from ...model import Kind, Module, Role, per_module
from ...support.traversal import closure
from ..accesses.transfers import expanded, is_memory_intrinsic, source_place, touches_no_memory

MOST_INSTRUCTIONS = 100_000  # after calls are written out
BARRIERS = {"llvm.amdgcn.s.barrier", "_Z7barrierj", "_Z18work_group_barrierj"}
_SAME_IN_ALL_LANES = (
    "llvm.amdgcn.workgroup.id.", "llvm.amdgcn.implicitarg.ptr", "llvm.amdgcn.dispatch.ptr", "llvm.amdgcn.wavefrontsize",
    "llvm.umin.", "llvm.umax.", "llvm.smin.", "llvm.smax.", "llvm.abs.", "llvm.ctlz.", "llvm.cttz.", "llvm.ctpop.",
    "llvm.usub.sat.", "llvm.fmuladd.", "llvm.fabs.", "__ockl_get_group_id", "__ockl_get_local_size",
    "__ockl_get_num_groups", "_Z12get_group_idj", "_Z14get_local_sizej", "_Z14get_num_groupsj",
)  # fmt: skip

Call = int | None  # the step that made a call; None stands for the kernel itself
Name = tuple[Call, str] | str  # a local in one call of its function, or a variable


class Step(NamedTuple):
    call: Call
    instruction: Instruction
    place: Place | None
    in_loop: bool
    is_barrier: bool


class _TooLarge(Exception):
    pass


class Timeline:
    """Steps are numbered so that, loops aside, each comes after all that lead to it."""

    def __init__(self, module: Module, kernel: str):
        self.steps: list[Step] = []
        self.graph = nx.DiGraph()
        self.accesses: dict[str, list[int]] = {}
        self.escapes: dict[str, tuple[str, Place | None]] = {}  # how and where sight of a variable is lost
        self._users: dict[Name, list[int]] = {}
        self._gives: dict[int, list[tuple[Name | None, Name]]] = {}  # (only from this operand, to this value)
        self._entered: set[int] = set()  # the calls that are written out
        self._open: set[str] = set()  # the functions that are being written out
        self._closures: dict[tuple[str, str], set[int]] = {}
        try:
            self._write_out(module, kernel, None, in_loop=False)
        except (_TooLarge, RecursionError):
            self.steps.clear()
            self.graph.clear()
            self.escapes = dict.fromkeys(module.variables, ("the kernel is too large to follow", None))
            return
        self._follow_pointers(module, kernel)

    # The graph

    def _write_out(self, module: Module, function: str, call: Call, in_loop: bool) -> list[int]:
        """Add the steps of one call, and give those that return."""
        body = expanded(module, function)
        self._open.add(function)
        firsts = {}
        lasts = {}
        for label, looping in _blocks(body.nest, in_loop):
            firsts[label] = len(self.steps)
            previous: list[int] = []
            for instruction in body.blocks[label]:
                step = self._add(module, call, instruction, looping)
                self.graph.add_edges_from((earlier, step) for earlier in previous)
                previous = [step]
                callee = instruction.callee
                if callee in self._open:
                    self._lose_all(module, callee, "it is used in a recursion", self.steps[step].place)
                elif _is_followed(module, callee):
                    self._enter(module, step, callee)
                    previous = self._write_out(module, callee, step, looping)
            lasts[label] = previous
        self._open.remove(function)
        for label, previous in lasts.items():
            self.graph.add_edges_from((step, firsts[target]) for step in previous for target in body.cfg[label])
        return [step for label in lasts if body.blocks[label][-1].opcode == "ret" for step in lasts[label]]

    def _add(self, module: Module, call: Call, instruction: Instruction, in_loop: bool) -> int:
        step = len(self.steps)
        if step > MOST_INSTRUCTIONS:
            raise _TooLarge
        caller = None if call is None else self.steps[call]
        place = source_place(module, [instruction], caller.place if caller else None)
        self.steps.append(Step(call, instruction, place, in_loop, instruction.callee in BARRIERS))
        self.graph.add_node(step)
        used: list[Name] = [(call, local) for local in instruction.locals]
        for name in dict.fromkeys(used + list(instruction.globals)):
            self._users.setdefault(name, []).append(step)
        if instruction.opcode == "ret" and caller and caller.instruction.result:
            self._gives[step] = [(None, (caller.call, caller.instruction.result))]
        elif instruction.result:
            self._gives[step] = [(None, (call, instruction.result))]
        return step

    def _enter(self, module: Module, step: int, callee: str) -> None:
        call, instruction = self.steps[step][:2]
        pairs = zip(instruction.operands, expanded(module, callee).parameters, strict=False)
        self._gives[step] = [(given.symbol or (call, given.value), (step, to.value)) for given, to in pairs]
        self._entered.add(step)
        self.graph.add_edge(step, step + 1)

    def _results(self, step: int, operand: Name) -> list[Name]:
        return [result for source, result in self._gives.get(step, ()) if source in (None, operand)]

    def live(self, module: Module) -> list[int]:
        """For each step, a mask of the variables that are accessed both up to it and from it on."""
        accessed: dict[int, int] = {}
        for variable, steps in self.accesses.items():
            for step in steps:
                accessed[step] = accessed.get(step, 0) | module.mask([variable])
        ahead = carry_up(self.graph, accessed)
        behind = carry_up(self.graph.reverse(copy=False), accessed)
        return [ahead[step] & behind[step] for step in range(len(self.steps))]

    def after(self, variable: str) -> set[int]:
        """The accesses to a variable, and every step that can follow one."""
        return self._closure("after", variable, self._following)

    def before(self, variable: str) -> set[int]:
        return self._closure("before", variable, self._preceding)

    def before_barrier(self, variable: str) -> set[int]:
        """Like `after`, but no further than the next barrier."""
        return self._closure("before barrier", variable, self._without_barriers)

    def _closure(self, direction: str, variable: str, edges: dict[int, Iterable[int]]) -> set[int]:
        if (direction, variable) not in self._closures:
            self._closures[direction, variable] = set(closure(edges, self.accesses.get(variable, ())))
        return self._closures[direction, variable]

    @cached_property
    def _following(self) -> dict[int, Iterable[int]]:
        """A plain dict, as each variable walks it and networkx makes a view at each look."""
        return dict(self.graph.adjacency())

    @cached_property
    def _preceding(self) -> dict[int, Iterable[int]]:
        return dict(self.graph.reverse(copy=False).adjacency())

    @cached_property
    def _without_barriers(self) -> dict[int, Iterable[int]]:
        return {step: following for step, following in self._following.items() if step not in self.barriers}

    @cached_property
    def _dominators(self) -> dict[int, list[int]]:
        """For each step, the last that every way to it passes."""
        return {step: [above] for step, above in nx.immediate_dominators(self.graph, 0).items()}

    def on_every_way_to(self, variable: str) -> set[int]:
        """The steps that no access to it can be reached without. The latest climbs its dominators until all meet."""
        if ("on every way", variable) not in self._closures:
            climbers = set(self.accesses[variable])
            for step in range(max(climbers), 0, -1):
                if step in climbers and len(climbers) > 1:
                    climbers.remove(step)
                    climbers.update(self._dominators.get(step, ()))
            self._closures["on every way", variable] = set(closure(self._dominators, climbers))
        return self._closures["on every way", variable]

    # Pointers

    def _follow_pointers(self, module: Module, kernel: str) -> None:
        if INDIRECT in closure(call_graph(module), [kernel]):
            self._lose_all(module, INDIRECT, "a call through a pointer may use it", None)
        has_alias = any(variable.kind is Kind.ALIAS for variable in module.ordered)
        compared: dict[int, str] = {}
        for variable in module.ordered:
            if has_alias or set(variable.named_by).difference(USED_LISTS):
                self.escapes[variable.name] = ("an alias or an initialiser may hold its address", None)
            accesses = set()
            pointers: list[Name] = [variable.name]
            seen = set(pointers)
            for pointer in pointers:
                for step in self._users.get(pointer, ()):
                    instruction = self.steps[step].instruction
                    if instruction.opcode in PASS_POINTERS_ON or step in self._entered:
                        fresh = [result for result in self._results(step, pointer) if result not in seen]
                        seen.update(fresh)
                        pointers += fresh
                    elif instruction.opcode == "icmp":
                        if compared.setdefault(step, variable.name) != variable.name:
                            self._lose(variable.name, "its address is compared with another's", step)
                            self._lose(compared[step], "its address is compared with another's", step)
                    elif _only_accesses(instruction, pointer):
                        accesses.add(step)
                    elif not touches_no_memory(instruction):
                        self._lose(variable.name, "its address escapes", step)
            if accesses:
                self.accesses[variable.name] = sorted(accesses)

    def _lose(self, variable: str, how: str, step: int) -> None:
        self.escapes.setdefault(variable, (how, self.steps[step].place))

    def _lose_all(self, module: Module, function: str, how: str, place: Place | None) -> None:
        for name in closure(call_graph(module), [function]):
            if name != INDIRECT:
                self.escapes |= dict.fromkeys(module.functions[name].uses, (how, place))

    # Divergence

    @cached_property
    def divergent(self) -> list[set[int]]:
        """For each branch on which lanes may disagree, the steps from it to where they are all together again."""
        end = -1
        backwards = self.graph.reverse()
        backwards.add_node(end)
        backwards.add_edges_from((end, step) for step, following in self.graph.succ.items() if not following)
        joins = nx.immediate_dominators(backwards, end)
        barriers = [index for index, step in enumerate(self.steps) if step.is_barrier]
        matter = set(closure(self.graph.pred, barriers + [step for steps in self.accesses.values() for step in steps]))
        pending = [index for index, step in enumerate(self.steps) if self._differs_by_lane(index, step.instruction)]
        varying = {result for step in pending for _, result in self._gives.get(step, ())}
        names = list(varying)
        regions: list[set[int]] = []
        inside: set[int] = set()

        def vary(results: Iterable[Name]) -> None:
            fresh = set(results) - varying
            varying.update(fresh)
            names.extend(fresh)

        for name in names:
            for step in self._users.get(name, ()):
                vary(self._results(step, name))
                # Lanes that leave for good, with no barrier or access ahead of them, disturb nobody.
                if step in inside or len(matter.intersection(self.graph[step])) < 2:
                    continue
                join = joins.get(step, end)
                region = set(self._until(step, join))
                regions.append(region)
                inside |= region
                chosen = [*region, *self._phis_at(join)]
                vary(result for member in chosen for _, result in self._gives.get(member, ()))
        return regions

    def _differs_by_lane(self, step: int, instruction: Instruction) -> bool:
        if instruction.call:
            return step not in self._entered and not instruction.callee.startswith(_SAME_IN_ALL_LANES)
        access = instruction.access
        if not access:
            return False
        return instruction.has_effect or access.address.space in (FLAT, PRIVATE)

    def _until(self, branch: int, join: int) -> Iterator[int]:
        seen = {join}
        pending = list(self.graph[branch])
        while pending:
            step = pending.pop()
            if step not in seen:
                seen.add(step)
                pending += self.graph[step]
                yield step

    def _phis_at(self, step: int) -> Iterator[int]:
        while step >= 0 and self.steps[step].instruction.opcode == "phi":
            yield step
            step += 1

    @cached_property
    def unaligned(self) -> set[int]:
        """The steps after a barrier that only some lanes reach. The hardware counts waves, whichever barrier they
        stand at, so from there on a barrier may meet a different one."""
        doubtful = [step for region in self.divergent for step in region if self.steps[step].is_barrier]
        return set(closure(self.graph.succ, doubtful))

    @cached_property
    def barriers(self) -> set[int]:
        """Those that all lanes reach together."""
        return {index for index, step in enumerate(self.steps) if step.is_barrier} - self.unaligned


@per_module
def timeline(module: Module, kernel: str) -> Timeline:
    return Timeline(module, kernel)


def _blocks(nest: Sequence[str | Loop], in_loop: bool) -> Iterator[tuple[str, bool]]:
    for item in nest:
        if isinstance(item, Loop):
            yield from _blocks(item.nest, in_loop=True)
        else:
            yield item, in_loop


def _is_followed(module: Module, callee: str) -> bool:
    is_known = callee in BARRIERS or callee.startswith(_SAME_IN_ALL_LANES)
    return callee in module.functions and module.functions[callee].role is not Role.EXTERNAL and not is_known


def _only_accesses(instruction: Instruction, pointer: Name) -> bool:
    """Whether it reads or writes through the pointer, without keeping the pointer itself."""
    if not instruction.access:
        return is_memory_intrinsic(instruction)
    values = list(instruction.operands)
    values.remove(instruction.access.address)
    spelling = pointer if isinstance(pointer, str) else pointer[1]
    return not any(spelling in (value.symbol, value.value) for value in values)
