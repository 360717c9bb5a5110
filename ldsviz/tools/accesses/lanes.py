"""Run all lanes of one workgroup at once, far enough to know the addresses of its LDS accesses.

This is abstract interpretation. Only what feeds an address or a branch is computed. A branch splits the lanes into
paths, which join again where their blocks meet, and a lane whose condition is unknown takes both. A long loop is
widened: one last trip, whose values stand for those of all the rest, takes every exit.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np

from ...ir.function import Instruction, Loop
from ...model import Module
from .arithmetic import signed
from .evaluator import Evaluator
from .events import AccessSite, Arrival, Execution, Scenario, Trace
from .paths import Branch, Path, join, opened, taints_of, widen
from .recording import execution_of
from .regions import Mask
from .slicing import Slice, slice_of
from .taints import CLEAN, Taint, Taints, of_launch
from .transfers import is_defined
from .values import Datum, by_part, tainted, unknown

TAINTED_TRIPS = 4  # are followed of a loop whose end is unknown
PATIENT_TRIPS = 40  # are followed if widening then loses an address
ASSUMED_TRIPS = 16  # count towards the cycles of such a loop
DEEPEST_CALL = 40
DEEPEST_RECURSION = 12
_RETURN = "return"

NewEvaluator = Callable[[Module, str, Scenario, Callable[[int], None]], Evaluator]


class _Activation(NamedTuple):
    """One call of a function."""

    code: Slice
    calls: tuple[Instruction, ...]
    waiting: dict[str, Path]  # by the block that they run next
    tested: dict[str, Path]  # the latest path to reach the end of each block


class _OutOfWork(Exception):
    pass


def trace(
    module: Module, kernel: str, scenario: Scenario, most_work: int, evaluator: NewEvaluator = Evaluator
) -> Trace:
    """The accesses and barriers of one workgroup, in the order in which they run."""
    machine = _Machine(module, kernel, scenario, most_work, evaluator)
    everyone = Path(np.ones(machine.evaluator.workgroup.threads.size, bool), {}, {}, ())
    unfinished: frozenset[AccessSite] = frozenset()
    try:
        with np.errstate(all="ignore"):  # idle lanes divide by zero
            machine.run(kernel, machine.evaluator.kernel_arguments(), everyone, ())
    except (_OutOfWork, RecursionError):
        machine.complete = False
        in_open_loops = machine.events[machine.loop_starts[0] :] if machine.loop_starts else []
        unfinished = frozenset(event.site for event in in_open_loops if isinstance(event, Execution))
    taints = CLEAN
    needs_shape = machine.evaluator.workgroup.needs_shape
    for event in machine.events:
        if needs_shape:  # then each lane's x was a guess as well
            event.control_taints |= {Taint.SHAPE}
            event.sure = ~everyone.lanes
        taints |= event.taints if isinstance(event, Execution) else event.control_taints
    return Trace(machine.events, machine.complete, machine.work, taints, unfinished, needs_shape)


class _Machine:
    def __init__(self, module: Module, kernel: str, scenario: Scenario, most_work: int, evaluator: NewEvaluator):
        self.module = module
        self.scenario = scenario
        self.most_work = most_work
        self.evaluator = evaluator(module, kernel, scenario, self.spend)
        self.events: list[Execution | Arrival] = []
        self.work = 0
        self.complete = True
        self.undecided_branches = 0  # so far
        self.loop_starts: list[int] = []  # the first event of each loop that is running
        self.widened_loops = 0  # around the present instruction

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > self.most_work:
            raise _OutOfWork

    # Functions

    def run(self, function: str, arguments: list[Datum], caller: Path, calls: tuple[Instruction, ...]) -> Path | None:
        """The lanes that return from a function, with what they return."""
        self.spend(8)
        code = slice_of(self.module, function, self.scenario.as_written, self.evaluator.follows_data)
        values = {each.value: argument for each, argument in zip(code.body.parameters, arguments, strict=False)}
        activation = _Activation(code, calls, {code.body.entry: caller._replace(values=values)}, {})
        self.run_nest(activation, code.body.nest)
        return activation.waiting.get(_RETURN)

    def call(self, activation: _Activation, instruction: Instruction, path: Path) -> Datum:
        if result := self.evaluator.library_function(instruction, path):
            return result
        calls = activation.calls
        if is_defined(self.module, instruction.callee) and instruction not in activation.code.barriers:
            if len(calls) < DEEPEST_CALL and calls.count(instruction) < DEEPEST_RECURSION:
                arguments = [self.evaluator.read(each, path) for each in instruction.operands]
                if returned := self.run(instruction.callee, arguments, path, (*calls, instruction)):
                    path.memory.update({region: returned.memory[region] for region in path.memory})
                    return returned.values.get(_RETURN, unknown())
            else:
                self.complete = False
        return self.evaluator.execute(instruction, path, len(calls))

    def run_nest(self, activation: _Activation, nest: Sequence[str | Loop]) -> None:
        self.spend(len(nest) // 16)
        for item in nest:
            if isinstance(item, Loop):
                self.loop_starts.append(len(self.events))
                self.run_loop(activation, item)
                self.loop_starts.pop()
            elif item in activation.waiting:
                self.run_block(activation, item)

    # Loops

    def run_loop(self, activation: _Activation, loop: Loop) -> None:
        waiting = activation.waiting
        work_limit = self.work + self.scenario.loop_work
        trip_limit = TAINTED_TRIPS
        may_try_again = True
        trips = tainted_trips = 0
        while not loop.blocks.isdisjoint(waiting):
            before, tested = waiting.get(loop.header), dict(activation.tested)
            first_event, first_work, first_branch = len(self.events), self.work, self.undecided_branches
            self.run_nest(activation, loop.nest)
            trips += 1
            after = waiting.get(loop.header)
            if after is None:
                continue
            exits = (branch for branch in after.branches if branch.meeting[1] != loop.header)
            tainted_trips += any(branch.number > first_branch for branch in exits)
            if trips < 2 or (self.work < work_limit and tainted_trips < trip_limit):
                continue
            last_trip = [event for event in self.events[first_event:] if isinstance(event, Execution)]
            trip_work = self.work - first_work
            left = self.trips_left(activation, loop, tested)
            snapshot, events = dict(waiting), len(self.events)
            self.run_rest_of_loop(activation, loop, before or after, after)
            more_trips = PATIENT_TRIPS if left is None else left + 2
            can_afford = more_trips * trip_work < (self.most_work - self.work) / 3
            if may_try_again and can_afford and _loses_addresses(last_trip, self.events[events:]):
                self.restore(activation, snapshot, events)
                work_limit, trip_limit = self.work + 2 * more_trips * trip_work, tainted_trips + more_trips
                may_try_again = False
                continue
            for execution in last_trip:
                execution.weight *= 1 + (max(ASSUMED_TRIPS - trips, 0) if left is None else left)

    def run_rest_of_loop(self, activation: _Activation, loop: Loop, before: Path, after: Path) -> None:
        """Widen the path at the header until one more trip changes nothing. That trip stands for all the rest."""
        phis = [phi.result or "" for phi in activation.code.blocks[loop.header].phis]
        snapshot, events = dict(activation.waiting), len(self.events)
        widened = widen(after, before, phis) or after
        self.widened_loops += 1
        for attempt in count():
            activation.waiting[loop.header] = widened
            self.run_nest(activation, loop.nest)
            again = activation.waiting.pop(loop.header, None)
            wider = again and widen(widened, again, phis, coarsely=attempt > 0)
            if not wider:
                break
            widened = wider
            self.restore(activation, snapshot, events)
        self.widened_loops -= 1

    def restore(self, activation: _Activation, waiting: dict[str, Path], events: int) -> None:
        activation.waiting.clear()
        activation.waiting.update(waiting)
        del self.events[events:]

    def trips_left(self, activation: _Activation, loop: Loop, earlier: dict[str, Path]) -> int | None:
        """An estimate, from how fast the two sides of an exit's comparison came together in the last trip."""
        body = activation.code.body
        estimates = []
        for label in loop.blocks & earlier.keys():
            branch = body.blocks[label][-1]
            is_exit = branch.opcode == "br" and not loop.blocks.issuperset(branch.targets)
            test = body.definitions.get(branch.operands[0].value) if is_exit and branch.operands else None
            if test and test.opcode == "icmp":
                old, new = self.gap(test, earlier[label]), self.gap(test, activation.tested[label])
                if old is not None and new is not None and old > new:
                    tests_first = label == loop.header and label not in branch.targets  # before the trip's work
                    estimates.append(max(-(-new // (old - new)) - tests_first, 0))
        return min(estimates, default=None)

    def gap(self, test: Instruction, path: Path) -> int | None:
        """How far apart the operands of a comparison are, in the lane where that is most."""
        left, right = (self.evaluator.scalar(each, path) for each in test.operands)
        width = self.evaluator.width(test.operands[0].type)
        if width > 64 or not left.is_exact_in(path.lanes) or not right.is_exact_in(path.lanes):
            return None
        return int((np.abs(signed(left.bits - right.bits, width)) * path.lanes).max())

    # Blocks

    def run_block(self, activation: _Activation, label: str) -> None:
        code = activation.code
        block = code.blocks[label]
        path = self.enter(activation, label)
        self.spend(2 + len(block.phis) + len(block.steps) + (len(path.values) + len(path.memory)) // 32)
        for instruction in block.steps:
            self.record(activation, instruction, path)
            if instruction in code.needed:
                if instruction.call:
                    result = self.call(activation, instruction, path)
                else:
                    result = self.evaluator.execute(instruction, path, len(activation.calls))
                if instruction.result:
                    path.values[instruction.result] = result
        activation.tested[label] = path
        terminator = code.body.blocks[label][-1]
        if terminator.opcode == "ret":
            returned = {_RETURN: self.evaluator.read(terminator.operands[0], path)} if terminator.operands else {}
            self.send(activation, _RETURN, path._replace(values=returned))
            return
        kept = dict(path.values)
        for name in block.temporaries:
            kept.pop(name, None)
        for target, lanes, branches in self.ways_out(activation, terminator, path):
            phis = {
                phi.result or "": self.evaluator.read(phi.incoming[label], path) for phi in code.blocks[target].phis
            }
            self.send(activation, target, Path(lanes, kept | phis, path.memory, branches))

    def enter(self, activation: _Activation, label: str) -> Path:
        """The path that waits at a block, without the branches whose sides meet there."""
        arrived = activation.waiting.pop(label)
        here = (len(activation.calls), label)
        values = dict(arrived.values)
        # A phi is control-dependent on the branches that meet here, so it takes the taint of their samples.
        if sampled := self.samples_in(taints_of(branch for branch in arrived.branches if branch.meeting == here)):
            for name in (phi.result or "" for phi in activation.code.blocks[label].phis):
                values[name] = by_part(partial(tainted, sampled), values[name])
        still_open = tuple(branch for branch in arrived.branches if branch.meeting != here)
        return Path(arrived.lanes, values, dict(arrived.memory), still_open)

    def samples_in(self, taints: Taints) -> Taints:
        return CLEAN if self.scenario.sample is None else of_launch(taints) | (taints & {Taint.GROUP})

    def ways_out(
        self, activation: _Activation, terminator: Instruction, path: Path
    ) -> Iterator[tuple[str, Mask, tuple[Branch, ...]]]:
        """Each block that some lanes may go to next, with those lanes and the branches that are then open."""
        targets = terminator.targets
        if len(targets) < 2 or terminator.opcode not in ("br", "switch"):
            yield from ((target, path.lanes, path.branches) for target in targets[:1])
            return
        condition = self.evaluator.scalar(terminator.operands[0], path)
        undecided = condition.inexact & path.lanes
        cases = {0: targets[1]} if terminator.opcode == "br" else terminator.cases
        width = self.evaluator.layouts[terminator.operands[0].type].bits
        self.spend(len(cases))
        taken = dict.fromkeys(targets, undecided)
        rest = path.lanes
        for case, target in cases.items():
            matches = path.lanes & (condition.bits == np.uint64(case % 2 ** min(width, 64)))
            taken[target] = taken[target] | matches
            rest = rest & ~matches
        taken[targets[0]] = taken[targets[0]] | rest

        number = 0
        taints = self.samples_in(condition.taints)
        if undecided.any():
            self.undecided_branches += 1
            number, taints = self.undecided_branches, condition.taints or frozenset({Taint.UNMODELLED})
        meeting = (
            len(activation.calls),
            activation.code.body.post_dominators.get(terminator.block) if taints else None,
        )
        splitting = CLEAN if condition.uniform or not number else taints
        decision = number if of_launch(taints) or Taint.GROUP in taints else 0
        unsure = path.lanes if self.samples_in(taints) else undecided
        for target, lanes in taken.items():
            if lanes.any() and taints:
                yield target, lanes, opened(path.branches, Branch(meeting, taints, splitting, unsure, number, decision))
            elif lanes.any():
                yield target, lanes, path.branches

    def send(self, activation: _Activation, target: str, path: Path) -> None:
        if target in activation.waiting:
            self.spend(2 + len(path.values) // 8)
            path = join(activation.waiting[target], path)
        activation.waiting[target] = path

    def record(self, activation: _Activation, instruction: Instruction, path: Path) -> None:
        """Add the events of an instruction."""
        code = activation.code
        rest_of_loop = self.widened_loops > 0
        for transfer in code.transfers.get(instruction, ()):
            where = (code.function, activation.calls, instruction)
            if execution := execution_of(self.evaluator, where, transfer, path, rest_of_loop):
                self.spend(1 + path.lanes.size // 128)
                self.events.append(execution)
        if barrier := code.barriers.get(instruction):
            taints = taints_of(path.branches) | ({Taint.CUT} if rest_of_loop else CLEAN)
            sure = path.sure & (not rest_of_loop)
            self.events.append(Arrival(instruction, activation.calls, barrier, path.lanes, sure, taints))


def _loses_addresses(last_trip: list[Execution], rest: list[Execution | Arrival]) -> bool:
    """Whether an access whose address was known in a loop's last trip is unknown in the trip for the rest."""
    known = {execution.site.instruction for execution in last_trip}
    known -= {execution.site.instruction for execution in last_trip if execution.addresses is None}
    return any(
        isinstance(each, Execution) and each.addresses is None and each.site.instruction in known for each in rest
    )
