"""Run all lanes of one workgroup at once, far enough to know the addresses of its LDS accesses.

Only what feeds an address or a branch is computed, and no memory is kept but the lanes' private variables. A branch
splits the lanes into paths, which join again where their blocks meet. A lane whose condition is unknown takes both.
"""

import struct
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import prod
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...ir import syntax
from ...ir.function import CASTS, FLAT, LDS, PRIVATE, Body, Instruction, Loop, Operand, address_space, operand
from ...ir.types import Type, types
from ...model import Module, Role, per_module
from . import arithmetic
from .arithmetic import SAMPLED, Mask, Taint, Taints, Value, derive, number, stand_in, unknown, unknown_lanes, wrap
from .transfers import Transfer, expanded, is_memory_intrinsic, store_size, transfers

LOOP_WORK = 4_000  # a loop is left after so many instructions, once it has made two trips
TAINTED_TRIPS = 12  # of a loop whose end depends on something unknown
DEEPEST_CALL = 40
INACTIVE = -1

# A pointer is a region's number above a 32-bit offset, so an address that is unknown still names its variable. In
# LDS the offset is the real address.
_REGION = np.uint64(32)
_OFFSET = np.uint64(2**32 - 1)
_ELSEWHERE, _SOME_LDS, _ARGUMENTS, _IMPLICIT_ARGUMENTS, _DISPATCH_PACKET, _FIRST_VARIABLE = range(6)
_SOME_ADDRESS = 4096  # in global memory
_RETURN = "return"
_AXES = {"x": 0, "y": 1, "z": 2}
_WORK_ITEM_FUNCTIONS = ("local_id", "local_size", "group_id", "num_groups", "global_id", "global_size")

Datum: TypeAlias = "Value | list[Datum]"  # a vector or an aggregate is a list, or one value that stands for each part
Cells: TypeAlias = dict[int, tuple[int, Value]]  # one private variable: offset -> (bytes, value)


class Scenario(NamedTuple):
    shape: tuple[int, int, int]
    shape_known: bool
    wave_size: int
    addresses: Mapping[str, int]  # of the LDS variables, and of the kernel's LDS pointer parameters
    argument: int  # the sample for every integer argument
    group: int  # the sample for the workgroup's number on each axis
    trust_samples: bool = True  # if not, a branch on a sample goes both ways


class AccessSite(NamedTuple):
    """One access, as reached through one chain of calls."""

    function: str
    calls: tuple[Instruction, ...]
    instruction: Instruction
    transfer: Transfer
    variable: str | None


@dataclass
class Trace:
    """All executions of a site."""

    executions: list[NDArray[np.int64]] = field(default_factory=list)  # each lane's address, or INACTIVE
    address_taints: Taints = frozenset()
    branch_taints: Taints = frozenset()  # about which lanes come here, and how often
    known: bool = True


class _Branch(NamedTuple):
    """A tainted branch whose sides have not met again."""

    join: tuple[int, str | None]  # call depth and block
    taints: Taints
    splits_lanes: bool  # neighbours may really go different ways, and it is unknown which


class _Path(NamedTuple):
    """Lanes that are at the same place. In other lanes its values mean nothing."""

    lanes: Mask
    values: dict[str, Datum]
    memory: dict[int, Cells]
    branches: frozenset[_Branch]


class _Block(NamedTuple):
    phis: list[Instruction]
    steps: list[Instruction]  # those that matter, without the terminator
    temporaries: list[str]  # results that no other block uses


class _Activation(NamedTuple):
    """One call of a function."""

    function: str
    body: Body
    blocks: dict[str, _Block]
    needed: set[Instruction]
    transfers: dict[Instruction, list[Transfer]]
    calls: tuple[Instruction, ...]
    waiting: dict[str, _Path]  # by the block that they run next


class _OutOfWork(Exception):
    pass


def trace(module: Module, kernel: str, scenario: Scenario, most_work: int) -> tuple[dict[AccessSite, Trace], bool, int]:
    """The LDS accesses that ran, whether the run kept within its limits, and how many instructions it evaluated."""
    machine = _Machine(module, scenario, most_work)
    try:
        with np.errstate(all="ignore"):  # idle lanes divide by zero
            machine.start(kernel)
    except (_OutOfWork, RecursionError):
        return machine.traces, False, machine.work
    return machine.traces, machine.finished, machine.work


@per_module
def _slice(module: Module, function: str) -> tuple[dict[str, _Block], set[Instruction]]:
    """Each block without what cannot change an LDS address, and the instructions whose own effect is needed."""
    body = expanded(module, function)
    accesses = transfers(module, function)
    pending = [instruction for instruction in body if _steers(module, instruction)]
    addresses = (transfer.address.value for listed in accesses.values() for transfer in listed)
    pending += [body.definitions[address] for address in addresses if address in body.definitions]
    needed = set(pending)
    while pending:
        for name in pending.pop().locals:
            definition = body.definitions.get(name)
            if definition and definition not in needed:
                needed.add(definition)
                pending.append(definition)
    blocks = {}
    for label, block in body.blocks.items():
        kept = [instruction for instruction in block[:-1] if instruction in needed or instruction in accesses]
        steps = [instruction for instruction in kept if instruction.opcode != "phi"]
        results = [instruction.result for instruction in steps if instruction.result]
        local = [name for name in results if all(_is_step_of(label, user) for user in body.users.get(name, ()))]
        blocks[label] = _Block([instruction for instruction in kept if instruction.opcode == "phi"], steps, local)
    return blocks, needed


def _is_step_of(label: str, instruction: Instruction) -> bool:
    """A phi does not count, since it takes its value at the end of another block."""
    return instruction.block == label and instruction.opcode != "phi"


def _steers(module: Module, instruction: Instruction) -> bool:
    """Whether it directs control, or may write a private variable, or may let an LDS address out."""
    if instruction.opcode in ("br", "switch", "ret"):
        return True
    if instruction.call and not instruction.callee.startswith("llvm."):
        return True
    if is_memory_intrinsic(instruction):
        return instruction.operands[0].space in (FLAT, PRIVATE)
    access = instruction.access
    if not access or access.kind == "load":
        return False
    return access.address.space in (FLAT, PRIVATE) or address_space(access.type) == FLAT


def _pointer(region: int, offset: int = 0) -> Value:
    return number(region << 32 | offset)


def _leaves(datum: Datum) -> list[Value]:
    return [leaf for part in datum for leaf in _leaves(part)] if isinstance(datum, list) else [datum]


def _map(function: Callable[..., Value], *data: Datum) -> Datum:
    """Apply `function` part by part."""
    for datum in data:
        if isinstance(datum, list):
            return [_map(function, *(_part(each, index) for each in data)) for index in range(len(datum))]
    return function(*data)


def _part(datum: Datum, index: int) -> Datum:
    if not isinstance(datum, list):
        return datum
    return datum[index] if index < len(datum) else unknown(Taint.UNMODELLED)


def _parts(layout: Type) -> list[tuple[int, Type]]:
    """The offset and type of each part of a vector or aggregate. Long arrays are not taken apart."""
    element = layout.element
    if not element or not element.size:
        return list(layout.fields)
    count = layout.bits // element.bits if layout.bits else layout.size // element.size
    return [(index * element.size, element) for index in range(count)] if count <= 64 else []


def _forget(datum: Datum, taint: Taint) -> Datum:
    def forget(value: Value) -> Value:
        vague = value._replace(taints=value.taints | {taint}, shifted=True)
        return vague if value.uniform else vague.exact

    return _map(forget, datum)


def _taints(path: _Path) -> Taints:
    return frozenset(taint for branch in path.branches for taint in branch.taints)


def _join(first: _Path, second: _Path) -> _Path:
    """One path for the lanes of two. A lane that is in both knows only what they agree on."""
    joined = _Path(first.lanes | second.lanes, {}, {}, first.branches | second.branches)
    both = first.lanes & second.lanes
    overlap = both.any()
    taints = _taints(joined)
    together = overlap and (both == joined.lanes).all() and not any(branch.splits_lanes for branch in joined.branches)

    def meet(one: Value, other: Value) -> Value:
        if one is other:
            return one
        if together and one.uniform and other.uniform:
            agree = one.bits[0] == other.bits[0]
            return derive(one.bits, [one, other] if agree else [one, other, stand_in(*taints)])
        value = arithmetic.blend(first.lanes, one, other)
        return arithmetic.undecided(value, both, one, other, taints) if overlap else value

    for name, one in first.values.items():
        other = second.values.get(name)
        if other is not None:
            joined.values[name] = one if one is other else _map(meet, one, other)
    joined.memory.update(second.memory)
    for region, cells in first.memory.items():
        others = second.memory.get(region, cells)
        if cells is not others:
            cells = others | cells
            for offset, (size, value) in others.items():
                same_size = cells[offset][0] == size
                cells[offset] = (size, meet(cells[offset][1], value) if same_size else unknown(Taint.UNMODELLED))
        joined.memory[region] = cells
    return joined


class _Machine:
    def __init__(self, module: Module, scenario: Scenario, most_work: int):
        self.module = module
        self.most_work = most_work
        self.scenario = scenario
        self.layouts = types(module)
        self.count = prod(scenario.shape)
        self.variables = dict(enumerate(scenario.addresses, _FIRST_VARIABLE))
        self.pointers = {name: _pointer(region, scenario.addresses[name]) for region, name in self.variables.items()}
        self.first_private = _FIRST_VARIABLE + len(self.variables)
        self.allocas: dict[tuple[int, Instruction], int] = {}
        self.constants: dict[Operand, Datum] = {}
        self.steps: dict[Instruction, tuple[int, list[tuple[Operand, int]]]] = {}  # of each `getelementptr`
        self.traces: dict[AccessSite, Trace] = {}
        self.work = 0
        self.finished = True  # until a call is too deep to follow
        self.leaving_loop = False
        self.escaped = False  # whether a flat pointer to LDS was stored where it cannot be followed

    # Control

    def start(self, kernel: str) -> None:
        parameters = expanded(self.module, kernel).parameters
        arguments = [self.argument(parameter) for parameter in parameters]
        self.run(kernel, arguments, _Path(np.ones(self.count, bool), {}, {}, frozenset()), ())

    def argument(self, parameter: Operand) -> Datum:
        if parameter.value in self.pointers:
            return self.pointers[parameter.value]
        if parameter.space == 4:  # a struct that is passed by value
            return _pointer(_ARGUMENTS)
        return self.sample(self.layouts[parameter.type])

    def sample(self, layout: Type) -> Datum:
        if parts := _parts(layout):
            return [self.sample(part) for _, part in parts]
        if address_space(layout.text) is not None:
            return number(_SOME_ADDRESS, Taint.ARGUMENT)
        if not layout.text.startswith("i") or layout.bits > 64:
            return stand_in(Taint.ARGUMENT, Taint.UNMODELLED)
        return number(self.scenario.argument % 2**layout.bits, Taint.ARGUMENT)

    def run(self, function: str, arguments: list[Datum], caller: _Path, calls: tuple[Instruction, ...]) -> _Path | None:
        """The lanes that return, with what they return."""
        self.spend(8)
        body = expanded(self.module, function)
        values = {parameter.value: argument for parameter, argument in zip(body.parameters, arguments, strict=False)}
        waiting = {body.entry: caller._replace(values=values)}
        blocks, needed = _slice(self.module, function)
        activation = _Activation(function, body, blocks, needed, transfers(self.module, function), calls, waiting)
        self.run_nest(activation, body.nest)
        return waiting.get(_RETURN)

    def run_nest(self, activation: _Activation, nest: Sequence[str | Loop]) -> None:
        self.spend(len(nest) // 16)
        for item in nest:
            if isinstance(item, Loop):
                self.run_loop(activation, item)
            elif item in activation.waiting:
                self.run_block(activation, item)

    def run_loop(self, activation: _Activation, loop: Loop) -> None:
        start = self.work
        trips = tainted_trips = 0
        while not loop.blocks.isdisjoint(activation.waiting):
            before = activation.waiting.get(loop.header)
            self.run_nest(activation, loop.nest)
            trips += 1
            after = activation.waiting.get(loop.header)
            if after is None:
                return
            tainted_trips += bool(_taints(after._replace(branches=self.exits(activation, loop, after))) - SAMPLED)
            long_enough = trips >= 2 and self.work - start > LOOP_WORK
            if long_enough or tainted_trips >= TAINTED_TRIPS or self.leaving_loop:
                self.leave_loop(activation, loop, before or after, after)

    @staticmethod
    def exits(activation: _Activation, loop: Loop, path: _Path) -> frozenset[_Branch]:
        """The tainted branches that may have ended this loop."""
        join = activation.body.post_dominators.get(loop.header)
        while join in loop.blocks:
            join = activation.body.post_dominators.get(join)
        return frozenset(branch for branch in path.branches if branch.join == (len(activation.calls), join))

    def leave_loop(self, activation: _Activation, loop: Loop, before: _Path, after: _Path) -> None:
        """One trip stands for all the rest: it forgets what the loop changes, so that lanes take every exit."""
        values = dict(after.values)
        for phi in activation.blocks[loop.header].phis:
            assert phi.result
            values[phi.result] = _forget(values[phi.result], Taint.CUT)
        memory = dict(after.memory)
        for region, cells in after.memory.items():
            old = before.memory.get(region, {})
            changed = {offset: cell for offset, cell in cells.items() if old.get(offset) is not cell}
            memory[region] = cells | {
                at: (size, _leaves(_forget(v, Taint.CUT))[0]) for at, (size, v) in changed.items()
            }
        activation.waiting[loop.header] = after._replace(values=values, memory=memory)
        was_leaving = self.leaving_loop
        self.leaving_loop = True
        self.run_nest(activation, loop.nest)
        self.leaving_loop = was_leaving
        activation.waiting.pop(loop.header, None)

    def run_block(self, activation: _Activation, label: str) -> None:
        arrived = activation.waiting.pop(label)
        block = activation.blocks[label]
        self.spend(2 + len(block.phis) + len(block.steps) + (len(arrived.values) + len(arrived.memory)) // 32)
        closed = frozenset(branch for branch in arrived.branches if branch.join == (len(activation.calls), label))
        path = _Path(arrived.lanes, dict(arrived.values), dict(arrived.memory), arrived.branches - closed)
        # A phi is control-dependent on the branches that meet here, so it takes the taint of their samples.
        if sampled := _taints(arrived._replace(branches=closed)) & SAMPLED:
            for name in (phi.result or "" for phi in block.phis):
                path.values[name] = _map(partial(arithmetic.tainted, sampled), path.values[name])
        for instruction in block.steps:
            for transfer in activation.transfers.get(instruction, ()):
                self.record(activation, instruction, transfer, path)
            if instruction in activation.needed:
                result = self.execute(activation, instruction, path)
                if instruction.result:
                    path.values[instruction.result] = result
        terminator = activation.body.blocks[label][-1]
        if terminator.opcode == "ret":
            returned = {_RETURN: self.read(terminator.operands[0], path)} if terminator.operands else {}
            self.send(activation, _RETURN, path._replace(values=returned))
            return
        kept = dict(path.values)
        for name in block.temporaries:
            kept.pop(name, None)
        for target, lanes, branches in self.ways_out(activation, terminator, path):
            phis = {phi.result or "": self.read(phi.incoming[label], path) for phi in activation.blocks[target].phis}
            self.send(activation, target, _Path(lanes, kept | phis, path.memory, branches))

    def ways_out(
        self, activation: _Activation, terminator: Instruction, path: _Path
    ) -> Iterator[tuple[str, Mask, frozenset[_Branch]]]:
        targets = terminator.targets
        if len(targets) < 2 or terminator.opcode not in ("br", "switch"):
            yield from ((target, path.lanes, path.branches) for target in targets[:1])
            return
        condition = self.scalar(terminator.operands[0], path)
        if condition.taints & SAMPLED and not self.scenario.trust_samples:
            condition = condition._replace(shifted=True)
        either = unknown_lanes(condition.exact) & path.lanes
        undecided = bool(either.any())
        branches = path.branches
        if taints := (condition.taints if undecided else condition.taints & SAMPLED):
            join = (len(activation.calls), activation.body.post_dominators.get(terminator.block))
            branches |= {_Branch(join, taints, undecided and not condition.uniform)}
        cases = {0: targets[1]} if terminator.opcode == "br" else terminator.cases
        width = self.layouts[terminator.operands[0].type].bits
        self.spend(len(cases))
        taken = dict.fromkeys(targets, either)
        rest = path.lanes
        for case, target in cases.items():
            matches = path.lanes & (condition.bits == np.uint64(case % 2 ** min(width, 64)))
            taken[target] = taken[target] | matches
            rest = rest & ~matches
        taken[targets[0]] = taken[targets[0]] | rest
        yield from ((target, lanes, branches) for target, lanes in taken.items() if lanes.any())

    def send(self, activation: _Activation, target: str, path: _Path) -> None:
        if target in activation.waiting:
            self.spend(2 + len(path.values) // 8)
            path = _join(activation.waiting[target], path)
        activation.waiting[target] = path

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > self.most_work:
            raise _OutOfWork

    def record(self, activation: _Activation, instruction: Instruction, transfer: Transfer, path: _Path) -> None:
        pointer = self.scalar(transfer.address, path)
        lanes = path.lanes
        regions = np.broadcast_to(pointer.bits >> _REGION, lanes.shape)
        if transfer.address.space == FLAT:
            lost = self.escaped and Taint.LOADED in pointer.taints and (regions[lanes] == _ELSEWHERE).any()
            if lost:
                pointer = unknown(Taint.LOADED)
            else:
                lanes = lanes & self.is_lds(regions)
        if not lanes.any():
            return
        self.spend(1 + self.count // 128)
        variable = self.variables.get(int(regions[lanes.argmax()]))
        site = AccessSite(activation.function, activation.calls, instruction, transfer, variable)
        taints = _taints(path)
        if self.leaving_loop:
            taints |= {Taint.CUT}
        trace = self.traces.setdefault(site, Trace())
        trace.branch_taints |= taints
        if self.leaving_loop and trace.executions:
            return
        trace.address_taints |= pointer.taints
        if pointer.unknown is not None and (pointer.unknown & lanes).any():
            trace.known = False
        else:
            trace.executions.append(np.where(lanes, (pointer.bits & _OFFSET).view(np.int64), INACTIVE))

    def is_lds(self, regions: arithmetic.Bits) -> Mask:
        return (regions == _SOME_LDS) | ((regions >= _FIRST_VARIABLE) & (regions < self.first_private))

    # Values

    def read(self, source: Operand, path: _Path) -> Datum:
        datum = path.values.get(source.value)
        if datum is not None:
            return datum
        if source not in self.constants:
            self.constants[source] = self.constant(source)
        return self.constants[source]

    def scalar(self, source: Operand, path: _Path) -> Value:
        datum = self.read(source, path)
        return arithmetic.opaque(_leaves(datum)) if isinstance(datum, list) else datum

    def constant(self, source: Operand) -> Datum:
        text = source.value
        if source.symbol in self.pointers:
            return self.pointers[source.symbol]
        if source.integer is not None:
            return number(source.integer % 2 ** self.layouts[source.type].bits)
        if text in ("true", "false", "null", "zeroinitializer", "undef", "poison"):
            return number(text == "true")
        if source.type in ("float", "double") and text.lstrip("-")[0].isdigit():
            real = struct.unpack(">d", int(text, 16).to_bytes(8, "big"))[0] if "x" in text else float(text)
            double = Value(np.array([real]).view(np.uint64))
            return double if source.type == "double" else arithmetic.cast("fptrunc", double, 64, 32)
        if text.startswith("splat ("):
            return self.constant(operand(text.removeprefix("splat (")[:-1]))
        if text.startswith(("<", "[", "{")) and not text.startswith("<{"):
            return [self.constant(operand(part)) for part in syntax.split(text[1:-1])]
        if source.space not in (None, LDS) and "@" in text:
            return _pointer(_ELSEWHERE, _SOME_ADDRESS)
        return unknown(Taint.UNMODELLED) if text.startswith("%") else stand_in(Taint.UNMODELLED)

    def width(self, type: str) -> int:
        """The bits of a scalar, or of a vector's element."""
        layout = self.layouts[type]
        return 64 if type.startswith("ptr") else (layout.element or layout).bits

    def execute(self, activation: _Activation, instruction: Instruction, path: _Path) -> Datum:
        opcode = instruction.opcode
        operands = instruction.operands
        if opcode == "getelementptr":
            return self.element_pointer(instruction, path)
        if opcode == "alloca":
            region = self.allocas.setdefault(
                (len(activation.calls), instruction), self.first_private + len(self.allocas)
            )
            path.memory[region] = {}
            return _pointer(region)
        if opcode == "load":
            return self.load_named(operands[0]) or self.load(self.scalar(operands[0], path), instruction.type, path)
        data = [self.read(each, path) for each in operands]
        if opcode in arithmetic.OPERATIONS or opcode == "icmp":
            name = instruction.flags[-1] if opcode == "icmp" else opcode
            if opcode == "or" and "disjoint" in instruction.flags:
                name = "add"
            return self.operate(name, operands[0].type, data)
        if opcode in CASTS:
            return self.cast(instruction, data[0])
        if opcode == "select":
            return _map(arithmetic.select, *data)
        if opcode == "freeze":
            return data[0]
        if opcode == "store":
            self.store(self.scalar(operands[1], path), self.layouts[operands[0].type], data[0], path)
            return unknown()
        if instruction.call:
            return self.call(activation, instruction, data, path)
        if instruction.access:
            self.clobber(_leaves(data[0]), path)
            return unknown(Taint.LOADED)
        if opcode.startswith(("extract", "insert", "shuffle")):
            return self.rearrange(instruction, data)
        return arithmetic.opaque(_leaves(data))

    def operate(self, name: str, type: str, data: list[Datum]) -> Datum:
        width = self.width(type)
        return _map(lambda *values: arithmetic.operate(name, width, values), *data)

    def cast(self, instruction: Instruction, datum: Datum) -> Datum:
        source = instruction.operands[0]
        old_width = self.width(source.type)
        width = self.width(instruction.type)
        if instruction.opcode == "bitcast" and width != old_width:
            cells: Cells = {}
            self.write(cells, 0, self.layouts[source.type], datum)
            return self.fetch(cells, 0, self.layouts[instruction.type])
        if instruction.opcode == "addrspacecast" and source.space == LDS and isinstance(datum, Value):
            return datum._replace(
                bits=np.where(datum.bits > _OFFSET, datum.bits, datum.bits | _pointer(_SOME_LDS).bits)
            )
        return _map(lambda value: arithmetic.cast(instruction.opcode, value, old_width, width), datum)

    def element_pointer(self, instruction: Instruction, path: _Path) -> Value:
        base, *indices = instruction.operands
        if instruction not in self.steps:
            self.steps[instruction] = self.layouts.offsets(instruction.type, indices)
        constant, steps = self.steps[instruction]
        parts = [self.scalar(base, path)]
        offset = parts[0].bits + np.uint64(constant % 2**32)
        for index, step in steps:
            parts.append(self.scalar(index, path))
            width = self.width(index.type)
            bits = arithmetic.signed(parts[-1].bits, width).view(np.uint64) if width < 32 else parts[-1].bits
            offset = offset + bits * np.uint64(step % 2**32)
        return derive((parts[0].bits & ~_OFFSET) | (offset & _OFFSET), parts, linear=True)

    def rearrange(self, instruction: Instruction, data: list[Datum]) -> Datum:
        """The instructions that move the parts of vectors and aggregates."""
        layout = self.layouts[instruction.operands[0].type]
        chooser = data[1:] if instruction.opcode.startswith("extract") else data[2:]
        positions = _leaves(chooser)
        if not all(position.exact.uniform for position in positions):  # a private array that became a vector
            is_chosen = [self.operate("eq", "i64", [positions[0], number(n)]) for n in range(len(_parts(layout)))]
            if instruction.opcode == "insertelement":
                return [_map(arithmetic.select, hit, data[1], _part(data[0], n)) for n, hit in enumerate(is_chosen)]
            picked = _part(data[0], 0)
            for index, hit in enumerate(is_chosen):
                picked = _map(arithmetic.select, hit, _part(data[0], index), picked)
            return picked
        indices = [int(position.bits[0]) for position in positions]
        if instruction.opcode == "shufflevector":
            both = [_part(vector, index) for vector in data[:2] for index in range(len(_parts(layout)))]
            return [_part(both, index) for index in indices] if isinstance(chooser[0], list) else both[indices[0]]
        if instruction.opcode.startswith("insert"):
            return self.insert(data[0], layout, indices, data[1])
        datum = data[0]
        for index in indices:
            datum = _part(datum, index)
        return datum

    def insert(self, whole: Datum, layout: Type, indices: list[int], new: Datum) -> Datum:
        if not indices:
            return new
        parts = _parts(layout)
        if indices[0] >= len(parts):
            return unknown(Taint.UNMODELLED)
        result = [_part(whole, index) for index in range(len(parts))]
        result[indices[0]] = self.insert(result[indices[0]], parts[indices[0]][1], indices[1:], new)
        return result

    # Calls

    def call(self, activation: _Activation, instruction: Instruction, arguments: list[Datum], path: _Path) -> Datum:
        name = instruction.callee
        if is_memory_intrinsic(instruction):
            self.copy(instruction, _leaves(arguments), path)
            return unknown()
        if name.startswith("llvm."):
            return self.intrinsic(name.removeprefix("llvm."), instruction, arguments)
        if result := self.library_function(name, _leaves(arguments)):
            return result
        is_defined = name in self.module.functions and self.module.functions[name].role is not Role.EXTERNAL
        if is_defined and len(activation.calls) < DEEPEST_CALL and activation.calls.count(instruction) < TAINTED_TRIPS:
            returned = self.run(name, arguments, path, (*activation.calls, instruction))
            if returned:
                path.memory.update({region: returned.memory[region] for region in path.memory})
                return returned.values.get(_RETURN, unknown())
        elif is_defined:
            self.finished = False
        self.clobber(_leaves(arguments), path)
        return unknown(Taint.UNMODELLED)

    def intrinsic(self, name: str, instruction: Instruction, arguments: list[Datum]) -> Datum:
        stem, _, suffix = name.rpartition(".")
        for operation in (name, stem):
            if operation in arithmetic.OPERATIONS:
                return self.operate(operation, instruction.type, arguments)
        if stem in ("amdgcn.workitem.id", "amdgcn.workgroup.id"):
            return self.work_item("local_id" if "workitem" in stem else "group_id", _AXES[suffix])
        if name in ("amdgcn.implicitarg.ptr", "amdgcn.dispatch.ptr"):
            return _pointer(_IMPLICIT_ARGUMENTS if "implicit" in name else _DISPATCH_PACKET)
        if name == "amdgcn.wavefrontsize":
            return number(self.scenario.wave_size)
        values = _leaves(arguments)
        lane = np.arange(self.count, dtype=np.uint64) % np.uint64(self.scenario.wave_size)
        if stem == "amdgcn.mbcnt":  # the mask's bits that belong to lower lanes
            below = np.minimum(lane, 32) if suffix == "lo" else np.maximum(lane, 32) - np.uint64(32)
            lower = derive(values[0].bits & ((np.uint64(1) << below) - np.uint64(1)), values[:1])
            return arithmetic.operate("add", 32, [arithmetic.operate("ctpop", 32, [lower]), values[1]])
        if name.startswith(("amdgcn.readfirstlane", "expect.")):  # the first is meant for what a wave agrees on
            return arguments[0]
        if name.startswith("amdgcn."):
            return unknown(Taint.LOADED if "load" in name or "atomic" in name else Taint.UNMODELLED)
        return arithmetic.opaque(values)

    def library_function(self, name: str, arguments: list[Value]) -> Value | None:
        """The work-item functions of OpenCL and of ROCm's device library, which need not be linked in."""
        if len(arguments) != 1 or not arguments[0].uniform or arguments[0].bits[0] > 2:
            return None
        for query in _WORK_ITEM_FUNCTIONS:
            if name in (f"__ockl_get_{query}", f"_Z{len(query) + 4}get_{query}j"):
                return self.work_item(query, int(arguments[0].bits[0]))
        return None

    def work_item(self, query: str, axis: int) -> Value:
        shape = self.scenario.shape
        size = shape[axis]
        groups = self.scenario.group + 2
        if axis and query.startswith("local") and not self.scenario.shape_known:
            return number(query == "local_size", Taint.SHAPE)
        if query == "local_id":
            ids = np.arange(self.count) // prod(shape[:axis]) % size
            return Value(ids.astype(np.uint64)) if size > 1 else number(0)
        if query == "global_id":
            first = number(self.scenario.group * size, Taint.GRID)
            return arithmetic.operate("add", 64, [first, self.work_item("local_id", axis)])
        if query == "local_size":
            return number(size)
        samples = {"group_id": self.scenario.group, "num_groups": groups, "global_size": groups * size}
        return number(samples[query], Taint.GRID)

    # Memory

    def load_named(self, address: Operand) -> Value | None:
        """The device library's switches, which the linker would fill in."""
        if address.value == "@__oclc_ABI_version":
            return number(500)
        return number(self.scenario.wave_size == 64) if address.value == "@__oclc_wavefrontsize64" else None

    def launch_cells(self, region: int) -> Cells:
        """What the runtime tells a kernel about its launch, as code object version 5 lays it out."""
        cells: Cells = {}
        for axis in range(3):
            size = (2, self.work_item("local_size", axis))
            if region == _DISPATCH_PACKET:
                cells[4 + 2 * axis] = size
                cells[12 + 4 * axis] = (4, self.work_item("global_size", axis))
            else:
                cells[4 * axis] = (4, self.work_item("num_groups", axis))
                cells[12 + 2 * axis] = size
                cells[18 + 2 * axis] = (2, number(0))  # the size of a partial workgroup
                cells[40 + 8 * axis] = (8, number(0))  # OpenCL's global offset
        return cells

    def places(self, pointer: Value, path: _Path) -> Iterator[tuple[int, int, Mask]]:
        """The region and offset of each place that some active lanes point to, with those lanes."""
        addresses = pointer.bits if pointer.bits.size == 1 else np.unique(pointer.bits[path.lanes])
        self.spend(addresses.size - 1)
        for address in addresses:
            yield int(address >> _REGION), int(address & _OFFSET), pointer.bits == address

    def load(self, pointer: Value, type: str, path: _Path) -> Datum:
        layout = self.layouts[type]
        region = int(pointer.bits[path.lanes.argmax() % pointer.bits.size] >> _REGION)
        vague = pointer.shifted or (pointer.unknown is not None and (pointer.unknown & path.lanes).any())
        if region in path.memory:
            if vague:
                return unknown(*pointer.taints)
            result = None
            for region, offset, lanes in self.places(pointer, path):
                datum = self.fetch(path.memory.get(region, {}), offset, layout)
                result = datum if result is None else _map(partial(arithmetic.blend, lanes), datum, result)
            return unknown(Taint.UNMODELLED) if result is None else result
        if not pointer.uniform:
            return unknown(Taint.LOADED)
        if region == _ARGUMENTS:
            return self.sample(layout)
        if region in (_IMPLICIT_ARGUMENTS, _DISPATCH_PACKET) and not vague:
            offset = int(pointer.bits[0] & _OFFSET)
            if region == _IMPLICIT_ARGUMENTS and layout.text == "i64" and offset < 24:
                return number(0)  # the global offset, before version 5
            return self.fetch(self.launch_cells(region), offset, layout)
        return stand_in(Taint.LOADED)

    def fetch(self, cells: Cells, offset: int, layout: Type) -> Datum:
        if parts := _parts(layout):
            return [self.fetch(cells, offset + start, part) for start, part in parts]
        size = store_size(layout)
        if offset in cells and cells[offset][0] == size:
            return cells[offset][1]
        bits = number(0).bits
        sources = []
        covered = 0
        for start in range(offset - 7, offset + size):
            length, value = cells.get(start, (0, None))
            if value is not None and start + length > offset and size <= 8:
                distance = np.uint64(8 * abs(start - offset))
                bits = bits | (value.bits << distance if start > offset else value.bits >> distance)
                sources.append(value)
                covered += min(start + length, offset + size) - max(start, offset)
        return derive(wrap(bits, 8 * size), sources) if sources and covered == size else unknown(Taint.LOADED)

    def write(self, cells: Cells, offset: int, layout: Type, datum: Datum) -> None:
        parts = _parts(layout)
        for index, (start, part) in enumerate(parts):
            self.write(cells, offset + start, part, _part(datum, index))
        if not parts:
            size = store_size(layout)
            self.erase(cells, offset, size)
            if isinstance(datum, Value) and layout.bits == 8 * size <= 64:
                cells[offset] = (size, datum)

    def erase(self, cells: Cells, offset: int, size: int) -> None:
        """Drop some bytes, and keep the other bytes of the cells that held them."""
        end = offset + size
        for start in list(cells) if size > len(cells) else range(offset - 7, end):
            if start in cells and start < end and start + cells[start][0] > offset:
                length, value = cells.pop(start)
                for byte in range(length):
                    if not offset <= start + byte < end:
                        cells[start + byte] = (1, derive(wrap(value.bits >> np.uint64(8 * byte), 8), [value]))

    def store(self, pointer: Value, layout: Type, datum: Datum, path: _Path) -> None:
        is_private = pointer.bits >> _REGION >= self.first_private
        if not (is_private & path.lanes).any():
            is_flat = address_space(layout.text) == FLAT
            self.escaped |= is_flat and any(self.is_lds(leaf.bits >> _REGION).any() for leaf in _leaves(datum))
            return
        if (unknown_lanes(pointer.exact) & path.lanes).any():
            self.clobber([pointer], path)
            return
        for region, offset, lanes in self.places(pointer, path):
            if region in path.memory:
                cells = dict(path.memory[region])
                self.spend(len(cells) // 64)
                new = datum
                if pointer.bits.size > 1:
                    new = _map(partial(arithmetic.blend, lanes), datum, self.fetch(cells, offset, layout))
                self.write(cells, offset, layout, new)
                path.memory[region] = cells

    def copy(self, instruction: Instruction, arguments: list[Value], path: _Path) -> None:
        """`memcpy`, `memmove` or `memset` into a private variable."""
        target, source, length = arguments[:3]
        region, offset = divmod(int(target.bits[0]), 2**32)
        size = int(length.bits[0])
        if region not in path.memory or not all(value.exact.uniform for value in (target, source, length)):
            self.clobber([target], path)
            return
        cells = dict(path.memory[region])
        self.erase(cells, offset, size)
        if "memset" in instruction.callee:
            cells |= {offset + byte: (1, source) for byte in range(min(size, 256))}
        else:
            from_region, first = divmod(int(source.bits[0]), 2**32)
            for start, cell in path.memory.get(from_region, {}).items():
                if first <= start <= first + size - cell[0]:
                    cells[offset + start - first] = cell
        self.spend(len(cells) // 16)
        path.memory[region] = cells

    def clobber(self, pointers: list[Value], path: _Path) -> None:
        """Forget the private variables that these may point to."""
        for pointer in pointers:
            for region in np.unique(pointer.bits >> _REGION).tolist():
                if region in path.memory:
                    path.memory[region] = {}
