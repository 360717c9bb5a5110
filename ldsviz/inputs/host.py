"""The optimised host IR of a HIP file: its kernels, what can run, and the constants that an operand can have."""

import operator
import re
import struct
from collections.abc import Callable, Hashable, Iterator
from functools import cached_property

import networkx as nx

from ..ir import debug, syntax
from ..ir.function import Body, Instruction, Operand
from ..model import Module

REGISTER = "__hipRegisterFunction"
STUB = "__device_stub__"
MOST_STEPS = 400  # spent on one question; what is left then counts as not constant
DEEPEST = 40
# These are among the choices of a value that is the minimum or maximum of something computed, or that a loop changes.
CLAMPED = "clamped"
LOOPED = "looped"

_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "add": operator.add, "sub": operator.sub, "mul": operator.mul, "and": operator.and_, "or": operator.or_,
    "xor": operator.xor, "shl": lambda a, b: a << min(b, 64), "lshr": operator.rshift,
    "udiv": lambda a, b: a // (b or 1), "urem": lambda a, b: a % (b or 1),
}  # fmt: skip
_CLAMP = re.compile(r"llvm\.([us])(min|max)\.i\d+")

Value = int | float | str | None  # an unsigned integer, a float, the name of a global, or not constant
Choices = dict[Hashable, Hashable]  # the way taken at each branch, so that values which depend on it stay together
Outcome = tuple[Value, Choices]


class Host:
    """`alone` is false where other files are known to belong to the program."""

    def __init__(self, text: str, alone: bool):
        self.module = Module("host code", text, {}, {})
        self.pieces = syntax.pieces(text)
        self.bodies = {name: Body(piece) for name, piece in self.pieces.functions.items() if piece.startswith("define")}
        self.is_whole_program = alone and "main" in self.bodies
        self.mentions = nx.DiGraph()
        for name, piece in (self.pieces.functions | self.pieces.globals).items():
            self.mentions.add_node(name)
            self.mentions.add_edges_from((name, named) for named in syntax.globals_in(piece))
        self._calls: dict[str, list[tuple[str, Instruction | None]]] = {}

    def users_of(self, *names: str) -> list[str]:
        """The functions that can run, and mention any of the names."""
        users = (user for name in names if name in self.mentions for user in self.mentions.predecessors(name))
        return [user for user in dict.fromkeys(users) if user in self.bodies and user in self.live]

    @cached_property
    def live(self) -> set[str]:
        """What can run. In a whole program, that excludes a function that stays behind, inlined into all its callers.

        It would have parameters where they have constants. One with no caller at all may be a library's callback.
        """
        if not self.is_whole_program:
            return set(self.mentions)
        inlined = self._inlined_launchers()
        roots = [name for name in self.mentions if name not in inlined]
        return {name for layer in nx.bfs_layers(self.mentions, roots) for name in layer}

    def _inlined_launchers(self) -> set[str]:
        """The functions that lead to a launch, and that the debug information shows to be inlined into another."""
        launching = [name for name in self.pieces.functions if re.search(f"{STUB}|Launch|PushCall", name)]
        callers = {name for layer in nx.bfs_layers(self.mentions.reverse(copy=False), launching) for name in layer}
        function_of: dict[str, str] = {}
        inlined: set[str] = set()
        for function in callers & self.bodies.keys():
            for call in self.bodies[function]:
                if call.call and (frames := debug.inlined_frames(self.module, call.location)):
                    function_of[frames[-1].subprogram] = function
                    inlined.update(frame.subprogram for frame in frames[:-1])
        return {function_of[subprogram] for subprogram in inlined & function_of.keys()}

    @cached_property
    def kernels(self) -> dict[str, str]:
        """The device's name for each global that stands for a kernel: its stub, and the handle that holds the stub."""
        kernels = {name: _kernel_of_stub(name) for name in self.pieces.functions if STUB in name}
        kernels |= {handle: handle for handle in kernels.values()}
        for name, piece in self.pieces.globals.items():  # another file's kernel may leave nothing but its handle
            if re.search(r"= external [\w ]*constant ptr\b", piece) and not name.startswith("_ZT"):
                kernels[name] = name
        for function in self.users_of(REGISTER):
            for call in self.bodies[function]:
                if call.callee != REGISTER:
                    continue
                handle, name = (operand.symbol or "" for operand in call.operands[1:3])
                string = re.search(r' c"(.*)\\00"', self.pieces.globals.get(name, ""))
                if string and handle in self.mentions:
                    stubs = [named for named in self.mentions.successors(handle) if STUB in named]
                    kernels |= dict.fromkeys([handle, *stubs], syntax.decode(f'"{string[1]}"'))
        return kernels

    def calls_of(self, function: str) -> list[tuple[str, Instruction | None]]:
        """The calls that can run. None stands for those that cannot be seen: through a pointer, or in another file."""
        if function in self._calls:
            return self._calls[function]
        users = [user for user in self.mentions.predecessors(function) if user in self.live]
        calls: list[tuple[str, Instruction | None]] = []
        linkage = syntax.header(self.bodies[function].text)[2].split()
        is_own_copy = "internal" in linkage or "linkonce_odr" in linkage  # another file that calls it has one too
        has_unseen = not is_own_copy and not self.is_whole_program
        for user in users:
            uses = [use for use in self.bodies.get(user, ()) if function in use.globals]
            calls += [(user, use) for use in uses if use.callee == function]
            has_unseen |= user not in self.bodies or any(use.callee != function for use in uses)
        self._calls[function] = [*calls, ("", None)] if has_unseen or not calls else calls
        return self._calls[function]


class Constants:
    """Follows operands back through arithmetic, branches and calls. One of these answers one question."""

    def __init__(self, host: Host):
        self.host = host
        self.steps = 0

    def together(
        self, function: str, operands: list[Operand], choices: Choices, depth: int = 0
    ) -> Iterator[tuple[list[Value], Choices]]:
        """The values that several operands can have at once."""
        if not operands:
            yield [], choices
            return
        for first, chosen in self.values(function, operands[0], choices, depth):
            for rest, all_chosen in self.together(function, operands[1:], chosen, depth):
                yield [first, *rest], all_chosen

    def values(self, function: str, operand: Operand, choices: Choices, depth: int = 0) -> Iterator[Outcome]:
        """Each value that an operand can have, with the choices that lead to it."""
        if not operand.value.startswith("%"):
            yield _literal(operand), choices
            return
        self.steps += 1
        definition = self.host.bodies[function].definitions.get(operand.value)
        if self.steps > MOST_STEPS or depth > DEEPEST:
            yield None, choices
        elif not definition:
            yield from self._passed(function, operand, choices, depth + 1)
        elif definition.opcode in ("select", "phi"):
            yield from self._alternatives(function, definition, choices, depth + 1)
        elif _CLAMP.fullmatch(definition.callee):
            for inputs, chosen in self.together(function, definition.operands, choices, depth + 1):
                noted = chosen | {CLAMPED: True} if None in inputs else chosen
                yield from ((value, noted) for value in _clamped(definition, inputs))
        elif definition.opcode in (*_ARITHMETIC, "zext", "sext", "trunc", "freeze", "load"):
            for inputs, chosen in self.together(function, definition.operands, choices, depth + 1):
                yield self._computed(definition, inputs), chosen
        else:
            yield None, choices

    def _computed(self, instruction: Instruction, inputs: list[Value]) -> Value:
        if instruction.opcode == "load":  # a pointer to a kernel is its handle, which holds the stub
            return inputs[0] if inputs[0] in self.host.kernels else None
        numbers = [number for number in inputs if isinstance(number, int)]
        if len(numbers) < len(inputs):
            return None
        if instruction.opcode in _ARITHMETIC:
            result = _ARITHMETIC[instruction.opcode](*numbers)
        else:
            result = signed(numbers[0], instruction.operands[0].type) if instruction.opcode == "sext" else numbers[0]
        return int(result % 2 ** _width(instruction.type))

    def _alternatives(self, function: str, merge: Instruction, choices: Choices, depth: int) -> Iterator[Outcome]:
        if merge.opcode == "phi":
            branch, ways = merge.block, merge.incoming
        else:
            branch, ways = merge.operands[0].value, {"true": merge.operands[1], "false": merge.operands[2]}
        key = (function, merge.opcode, branch)
        order = self.host.bodies[function].order
        for way, operand in ways.items():
            if choices.get(key, way) != way:
                continue
            chosen = choices | {key: way}
            comes_round_a_loop = merge.opcode == "phi" and way in order[order.index(merge.block) :]
            if comes_round_a_loop and operand.value.startswith("%"):
                yield None, chosen | {LOOPED: True}
            else:
                yield from self.values(function, operand, chosen, depth)

    def _passed(self, function: str, parameter: Operand, choices: Choices, depth: int) -> Iterator[Outcome]:
        """What each call passes for a parameter."""
        position = [known.value for known in self.host.bodies[function].parameters].index(parameter.value)
        key = (function, "call")
        for caller, call in self.host.calls_of(function):
            if choices.get(key, call) is not call:
                continue
            chosen = choices | {key: call}
            argument = call.operands[position] if call and position < len(call.operands) else None
            if not argument or (caller == function and argument.value.startswith("%")):
                yield None, chosen
            else:
                yield from self.values(caller, argument, chosen, depth)


def signed(number: int, type: str) -> int:
    size: int = 2 ** _width(type)
    return number - size if number >= size // 2 else number


def _clamped(call: Instruction, inputs: list[Value]) -> list[Value]:
    """A minimum or a maximum is a branch: where one side is not constant, it may be either."""
    numbers = [number for number in inputs if isinstance(number, int)]
    if len(numbers) < len(inputs):
        return inputs
    pick = min if "min" in call.callee else max
    is_signed = call.callee.startswith("llvm.s")
    return [pick(numbers, key=lambda number: signed(number, call.type) if is_signed else number)]


def _literal(operand: Operand) -> Value:
    if operand.type in ("float", "double"):  # both are spelled as a double, in decimal or as its bits
        if re.fullmatch(r"0x[0-9A-F]{1,16}", operand.value):
            return float(struct.unpack("d", struct.pack("Q", int(operand.value, 16)))[0])
        return float(operand.value) if re.fullmatch(r"-?\d+\.\d*(e[+-]\d+)?", operand.value) else None
    number = {"true": 1, "false": 0}.get(operand.value, operand.integer)
    return operand.symbol if number is None else number % 2 ** _width(operand.type)


def _width(type: str) -> int:
    return int(type[1:]) if re.fullmatch(r"i\d+", type) else 64


def _kernel_of_stub(stub: str) -> str:
    """In a mangled name, the two digits before the stub's prefix are the length of the identifier."""
    return re.sub(rf"(\d\d)?{STUB}", lambda match: str(int(match[1]) - len(STUB)) if match[1] else "", stub, count=1)
