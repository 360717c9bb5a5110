"""The value of one instruction in every lane. Branches and calls of the module's functions are in lanes.py."""

import struct
from collections.abc import Callable
from functools import partial

import numpy as np

from ...ir import syntax
from ...ir.function import CASTS, FLAT, LDS, Instruction, Operand, address_space, operand
from ...ir.types import Type, types
from ...model import Module
from . import arithmetic, private, regions, values
from .arguments import CONSTANT, argument_names, field_name, is_struct
from .assembly import numbered_inputs
from .events import Scenario
from .paths import Path
from .regions import OFFSET, is_lds, is_private, moved_to
from .taints import Taint
from .transfers import IDENTITIES, expanded, is_memory_intrinsic
from .values import Datum, Value, by_part, derive, leaves, number, part, parts_of, pointer_to, stand_in, unknown
from .workgroup import QUERIES, SOME_ADDRESS, WorkgroupValues

_AXES = {"x": 0, "y": 1, "z": 2}
# The work-item functions of ROCm's device library and of OpenCL, which need not be linked in.
_LIBRARY = {name: query for query in QUERIES for name in (f"__ockl_get_{query}", f"_Z{len(query) + 4}get_{query}j")}


class Evaluator:
    follows_data = False  # whether what is stored is computed too, and not only where; for a subclass that keeps memory

    def __init__(self, module: Module, kernel: str, scenario: Scenario, spend: Callable[[int], None]):
        self.scenario = scenario
        self.spend = spend
        self.layouts = types(module)
        self.parameters = expanded(module, kernel).parameters
        self.argument_names = argument_names(module, kernel)
        self.field_name = partial(field_name, module, kernel)
        self.workgroup = WorkgroupValues(scenario)
        self.variables = dict(enumerate(scenario.addresses, regions.FIRST_VARIABLE))
        self.pointers = {name: pointer_to(region, scenario.addresses[name]) for region, name in self.variables.items()}
        self.allocas: dict[tuple[int, Instruction], int] = {}
        self.constants: dict[Operand, Datum] = {}
        self.steps: dict[Instruction, tuple[int, list[tuple[Operand, int]]]] = {}  # of each `getelementptr`
        self.escaped = False  # whether a flat pointer to LDS went where it cannot be followed

    # Operands

    def kernel_arguments(self) -> list[Datum]:
        arguments: list[Datum] = []
        for position, (parameter, name) in enumerate(zip(self.parameters, self.argument_names, strict=True)):
            if parameter.value in self.pointers:
                arguments.append(self.pointers[parameter.value])
            elif parameter.space == CONSTANT:
                arguments.append(pointer_to(regions.FIRST_STRUCT_ARGUMENT + position))
            elif is_struct(parameter):
                arguments.append(self.field(position, 0, self.layouts[parameter.type]))
            else:
                given = self.scenario.arguments.get(position)
                arguments.append(self.workgroup.argument(self.layouts[parameter.type], name, given))
        return arguments

    def field(self, position: int, offset: int, layout: Type) -> Datum:
        """A part of a struct argument."""
        if parts := parts_of(layout):
            return [self.field(position, offset + start, each) for start, each in parts]
        name = self.field_name(position, offset, layout.size)
        return self.workgroup.argument(layout, name, self.scenario.fields.get(name))

    def read(self, source: Operand, path: Path) -> Datum:
        datum = path.values.get(source.value)
        if datum is not None:
            return datum
        if source not in self.constants:
            self.constants[source] = self.constant(source)
        return self.constants[source]

    def scalar(self, source: Operand, path: Path) -> Value:
        datum = self.read(source, path)
        return values.opaque(leaves(datum)) if isinstance(datum, list) else datum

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
            return Value(arithmetic.from_float(np.array([real]), self.layouts[source.type].bits))
        if text.startswith("splat ("):
            return self.constant(operand(text.removeprefix("splat (")[:-1]))
        if text.startswith(("<", "[", "{")) and not text.startswith("<{"):
            return [self.constant(operand(each)) for each in syntax.split(text[1:-1])]
        if source.space not in (None, LDS) and "@" in text:
            return pointer_to(regions.ELSEWHERE, SOME_ADDRESS)
        return unknown(Taint.UNMODELLED) if text.startswith("%") else stand_in(Taint.UNMODELLED)

    def width(self, type: str) -> int:
        """The bits of a scalar, or of a vector's element."""
        layout = self.layouts[type]
        return 64 if type.startswith("ptr") else (layout.element or layout).bits

    # Instructions

    def execute(self, instruction: Instruction, path: Path, depth: int) -> Datum:
        opcode = instruction.opcode
        operands = instruction.operands
        if opcode == "getelementptr":
            return self.element_pointer(instruction, path)
        if opcode == "alloca":
            region = self.allocas.setdefault((depth, instruction), regions.FIRST_PRIVATE + len(self.allocas))
            path.memory[region] = {}
            return pointer_to(region)
        if opcode == "load":
            return self.load(operands[0], self.layouts[instruction.type], path)
        data = [self.read(each, path) for each in operands]
        if opcode in ("icmp", "fcmp"):
            predicate = instruction.flags[-1]
            return self.operate(predicate if opcode == "icmp" else f"fcmp {predicate}", operands[0].type, data)
        if opcode in arithmetic.OPERATIONS:
            return self.operate("add" if "disjoint" in instruction.flags else opcode, operands[0].type, data)
        if opcode in CASTS:
            return self.cast(opcode, operands[0], instruction.type, data[0])
        if opcode == "select":
            return by_part(partial(values.select, path.lanes), *data)
        if opcode == "freeze":
            return data[0]
        if opcode == "store":
            self.store(self.scalar(operands[1], path), self.layouts[operands[0].type], data[0], path)
            return unknown()
        if instruction.call:
            return self.call(instruction, data, path)
        if instruction.access:
            self.let_out(leaves(data[1:]), path)
            self.clobber(leaves(data[0]), path)
            return unknown(Taint.LOADED)
        if opcode.startswith(("extract", "insert", "shuffle")):
            return self.rearrange(instruction, data, path)
        return values.opaque(leaves(data))

    def operate(self, name: str, type: str, data: list[Datum]) -> Datum:
        return by_part(partial(self.operate_on_scalars, name, self.width(type)), *data)

    def operate_on_scalars(self, name: str, width: int, *operands: Value) -> Value:
        workgroup = self.workgroup
        result = arithmetic.operate(name, width, operands)
        if Taint.GRID in result.taints:
            result = workgroup.for_whole_workgroups(name, operands, result)
        if result.unknown is not None and all(map(workgroup.is_same_in_each_wave, operands)):
            return stand_in(*result.taints)  # such as `wave * n`
        return result

    def cast(self, opcode: str, source: Operand, type: str, datum: Datum) -> Datum:
        old_width = self.width(source.type)
        width = self.width(type)
        if opcode == "bitcast" and width != old_width:
            cells: private.Cells = {}
            private.write(cells, 0, self.layouts[source.type], datum)
            return private.fetch(cells, 0, self.layouts[type])
        if opcode == "addrspacecast" and source.space == LDS and isinstance(datum, Value):
            by_address = moved_to(regions.LDS_BY_ADDRESS, datum.bits)
            return datum._replace(bits=np.where(is_lds(datum.bits), datum.bits, by_address))
        return by_part(lambda value: arithmetic.cast(opcode, value, old_width, width), datum)

    def element_pointer(self, instruction: Instruction, path: Path) -> Value:
        base, *indices = instruction.operands
        if instruction not in self.steps:
            self.steps[instruction] = self.layouts.offsets(instruction.type, indices)
        constant, steps = self.steps[instruction]
        terms = [self.scalar(base, path)]
        offset = terms[0].bits + np.uint64(constant % 2**32)
        shift = terms[0].shift
        for index, step in steps:
            term = self.scalar(index, path)
            width = self.width(index.type)
            bits = arithmetic.signed(term.bits, width).view(np.uint64) if width < 32 else term.bits
            offset = offset + bits * np.uint64(step % 2**32)
            shift = values.common_shift(shift, term.shift * values.lowest_bit(step))
            terms.append(term)
        return derive((terms[0].bits & ~OFFSET) | (offset & OFFSET), terms, shift)

    def rearrange(self, instruction: Instruction, data: list[Datum], path: Path) -> Datum:
        """The result of an instruction that moves the parts of vectors or aggregates."""
        layout = self.layouts[instruction.operands[0].type]
        chooser = data[1:] if instruction.opcode.startswith("extract") else data[2:]
        positions = leaves(chooser)
        if any(position.constant is None for position in positions):  # a private array that became a vector
            select = partial(values.select, path.lanes)
            is_chosen = [self.operate("eq", "i64", [positions[0], number(n)]) for n in range(len(parts_of(layout)))]
            if instruction.opcode == "insertelement":
                return [by_part(select, hit, data[1], part(data[0], n)) for n, hit in enumerate(is_chosen)]
            picked = part(data[0], 0)
            for index, hit in enumerate(is_chosen):
                picked = by_part(select, hit, part(data[0], index), picked)
            return picked
        indices = [int(position.bits[0]) for position in positions]
        if instruction.opcode == "shufflevector":
            both = [part(vector, index) for vector in data[:2] for index in range(len(parts_of(layout)))]
            return [part(both, index) for index in indices] if isinstance(chooser[0], list) else part(both, indices[0])
        if instruction.opcode.startswith("insert"):
            return _insert(data[0], layout, indices, data[1])
        datum = data[0]
        for index in indices:
            datum = part(datum, index)
        return datum

    # Calls of what the module does not define

    def library_function(self, instruction: Instruction, path: Path) -> Value | None:
        """The answer of a work-item function; None for any other call."""
        if instruction.callee not in _LIBRARY or len(instruction.operands) != 1:
            return None
        axis = self.scalar(instruction.operands[0], path).constant
        return self.workgroup.query(_LIBRARY[instruction.callee], axis) if axis is not None and axis < 3 else None

    def call(self, instruction: Instruction, arguments: list[Datum], path: Path) -> Datum:
        if is_memory_intrinsic(instruction):
            self.copy(instruction, leaves(arguments), path)
            return unknown()
        if instruction.callee.startswith(IDENTITIES):
            return arguments[0]
        if instruction.callee.startswith("llvm."):
            return self.intrinsic(instruction.callee.removeprefix("llvm."), instruction, arguments, path)
        if assembly := instruction.assembly:
            tied = numbered_inputs(assembly).get(0)
            if tied and tied.type == instruction.type and not assembly.statements and "0" in assembly.constraints:
                return self.read(tied, path)  # this only hides a value from the optimiser
            arguments = [self.read(each, path) for each in assembly.arguments]
        self.let_out(leaves(arguments), path)
        self.clobber(leaves(arguments), path)
        return unknown(Taint.UNMODELLED)

    def intrinsic(self, name: str, instruction: Instruction, arguments: list[Datum], path: Path) -> Datum:
        workgroup = self.workgroup
        stem, _, suffix = name.rpartition(".")
        scalars = leaves(arguments)
        for operation in (name, stem):
            if operation in arithmetic.OPERATIONS:
                return self.operate(operation, instruction.type, arguments)
        if stem in ("amdgcn.workitem.id", "amdgcn.workgroup.id"):
            return workgroup.query("local_id" if "workitem" in stem else "group_id", _AXES[suffix])
        if name in ("amdgcn.implicitarg.ptr", "amdgcn.dispatch.ptr"):
            return pointer_to(regions.IMPLICIT_ARGUMENTS if "implicit" in name else regions.DISPATCH_PACKET)
        if name == "amdgcn.wavefrontsize":
            return number(self.scenario.wave_size)
        if name == "amdgcn.wave.id":
            return Value(workgroup.wave.astype(np.uint64))
        if stem == "amdgcn.mbcnt":
            return arithmetic.operate("add", 32, [workgroup.lanes_below(scalars[0], suffix == "hi"), scalars[1]])
        if name.startswith("amdgcn.readfirstlane"):
            return by_part(partial(workgroup.first_lane, path), arguments[0])
        if name.startswith("amdgcn.readlane"):
            return by_part(lambda value: workgroup.other_lane(path, value, scalars[-1]), arguments[0])
        if name == "amdgcn.ds.bpermute":
            return workgroup.other_lane(path, scalars[1], arithmetic.operate("lshr", 32, [scalars[0], number(2)]))
        if stem == "amdgcn.ballot":
            return workgroup.ballot(path, scalars[0], self.width(instruction.type))
        if name.startswith("ptrmask") and len(scalars) == 2:
            offset = arithmetic.operate("and", 32, [arithmetic.cast("trunc", each, 64, 32) for each in scalars])
            return offset._replace(bits=scalars[0].bits & ~OFFSET | offset.bits)
        if name.startswith("amdgcn.addrspacecast."):
            return self.cast("addrspacecast", instruction.operands[0], instruction.type, arguments[0])
        self.let_out(scalars, path)
        if name.startswith("amdgcn."):  # it may differ from lane to lane, even if its operands do not
            return unknown(
                Taint.LOADED if any(word in name for word in ("load", "read.", "atomic")) else Taint.UNMODELLED
            )
        return unknown(Taint.LOADED) if name.startswith("masked.") else values.opaque(scalars)

    # Memory

    def load(self, address: Operand, layout: Type, path: Path) -> Datum:
        if address.value == "@__oclc_ABI_version":  # the device library's switches, which the linker would fill in
            return number(500)
        if address.value == "@__oclc_wavefrontsize64":
            return number(self.scenario.wave_size == 64)
        pointer = self.scalar(address, path)
        first = pointer.bits[[path.lanes.argmax() % pointer.bits.size]]
        if is_private(first)[0]:
            self.spend(pointer.bits.size // 32)
            return private.load(path.memory, pointer, layout, path.lanes)
        region, offset = divmod(int(first[0]), 2**32)
        position = region - regions.FIRST_STRUCT_ARGUMENT
        if 0 <= position < len(self.parameters) and pointer.constant is not None:
            return self.field(position, offset, layout)
        if region in (regions.IMPLICIT_ARGUMENTS, regions.DISPATCH_PACKET) and pointer.constant is not None:
            if region == regions.IMPLICIT_ARGUMENTS and layout.text == "i64" and offset < 24:
                return number(0)  # the global offset, before version 5
            return private.fetch(self.workgroup.cells(region), offset, layout)
        return stand_in(Taint.LOADED) if self.workgroup.is_same_in_each_wave(pointer) else unknown(Taint.LOADED)

    def store(self, pointer: Value, layout: Type, datum: Datum, path: Path) -> None:
        if (is_private(pointer.bits) & path.lanes).any() and pointer.is_exact_in(path.lanes):
            self.spend(pointer.bits.size // 32)
            private.store(path.memory, pointer, layout, datum, path.lanes)
            return
        if address_space((layout.element or layout).text) == FLAT:
            self.let_out(leaves(datum), path)
        self.clobber([pointer], path)

    def copy(self, instruction: Instruction, arguments: list[Value], path: Path) -> None:
        """Follow a `memcpy`, `memmove` or `memset`."""
        target, source, length = arguments[:3]
        is_followed = (target.constant or 0) >> 32 in path.memory
        if not is_followed or target.constant is None or source.constant is None or length.constant is None:
            self.escaped |= private.holds_lds_pointer(path.memory, source)
            self.clobber([target], path)
            return
        self.spend(len(path.memory[target.constant >> 32]) // 16)
        if "memset" in instruction.callee:
            private.fill(path.memory, target.constant, source, length.constant)
        else:
            private.copy(path.memory, target.constant, source.constant, length.constant)

    def let_out(self, given: list[Value], path: Path) -> None:
        """Note that these values go where they cannot be followed, so that a pointer from there may be to LDS."""
        self.escaped = self.escaped or any((is_lds(value.bits) & path.lanes).any() for value in given)

    def clobber(self, pointers: list[Value], path: Path) -> None:
        for pointer in pointers:
            if is_private(pointer.bits).any():
                self.escaped |= private.holds_lds_pointer(path.memory, pointer)
                private.clobber(path.memory, pointer)


def _insert(whole: Datum, layout: Type, indices: list[int], new: Datum) -> Datum:
    if not indices:
        return new
    parts = parts_of(layout)
    if indices[0] >= len(parts):
        return unknown(Taint.UNMODELLED)
    result = [part(whole, index) for index in range(len(parts))]
    result[indices[0]] = _insert(result[indices[0]], parts[indices[0]][1], indices[1:], new)
    return result
