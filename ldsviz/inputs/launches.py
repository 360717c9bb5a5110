"""The launches in the optimised host IR of a HIP file.

Clang turns `kernel<<<grid, group, lds>>>(...)` into a call that pushes the configuration, and then a call of the
kernel's stub, which pops it again and calls `hipLaunchKernel`. The stub is often inlined. A program may also call
`hipLaunchKernel` itself.
"""

import operator
import re
from collections.abc import Callable, Hashable, Iterator
from functools import cached_property
from typing import NamedTuple

import networkx as nx

from ..ir import debug, syntax
from ..ir.function import Body, Instruction, Operand
from ..model import LaunchSite, Module, Shape

PUSH = "__hipPushCallConfiguration"
POP = "__hipPopCallConfiguration"
REGISTER = "__hipRegisterFunction"
LAUNCHERS = {
    "hipLaunchKernel", "hipLaunchKernel_spt", "hipLaunchCooperativeKernel", "hipLaunchCooperativeKernel_spt",
    "hipExtLaunchKernel",
}  # fmt: skip
STUB = "__device_stub__"
MOST_STEPS = 400  # spent on the values of one launch; what is left then counts as not constant
DEEPEST = 40

_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "add": operator.add, "sub": operator.sub, "mul": operator.mul, "and": operator.and_, "or": operator.or_,
    "xor": operator.xor, "shl": lambda a, b: a << min(b, 64), "lshr": operator.rshift,
    "udiv": lambda a, b: a // (b or 1),
}  # fmt: skip

Value = int | str | None  # a number, the name of a global, or not constant
Choices = dict[Hashable, Hashable]  # the way taken at each branch, so that values which depend on it stay together
Outcome = tuple[Value, Choices]


class LaunchCall(NamedTuple):
    """The operands that describe one launch."""

    call: Instruction  # the one that has the launch's line
    kernel: Operand
    group: list[Operand]
    lds: Operand


def launches(text: str) -> dict[str, tuple[LaunchSite, ...]]:
    """Each kernel's launches in the order of their lines, under the kernel's name in the device code."""
    return _Host(text).launches()


class _Host:
    def __init__(self, text: str):
        self.module = Module("host code", text, {}, {})
        self.pieces = syntax.pieces(text)
        self.bodies = {name: Body(piece) for name, piece in self.pieces.functions.items() if piece.startswith("define")}
        self.mentions = nx.DiGraph()
        for name, piece in (self.pieces.functions | self.pieces.globals).items():
            self.mentions.add_edges_from((name, named) for named in syntax.globals_in(piece))
        self.steps = 0

    def launches(self) -> dict[str, tuple[LaunchSite, ...]]:
        live: dict[tuple[str, LaunchSite], None] = {}
        dead: dict[tuple[str, LaunchSite], None] = {}
        for function in self.users_of(PUSH, *sorted(LAUNCHERS)):
            kept = live if function in self.live else dead
            for site in self.sites(function):
                kept.update(dict.fromkeys(self.read(function, site)))
        # A function that was inlined into all its callers may stay behind, with parameters where they have constants.
        inlined = {(kernel, launch.file, launch.line) for kernel, launch in live}
        uncalled = [(kernel, launch) for kernel, launch in dead if (kernel, launch.file, launch.line) not in inlined]
        by_kernel: dict[str, list[LaunchSite]] = {}
        for kernel, launch in sorted([*live, *uncalled], key=lambda pair: (pair[1].file or "", pair[1].line or 0)):
            by_kernel.setdefault(kernel, []).append(launch)
        return {kernel: tuple(listed) for kernel, listed in by_kernel.items()}

    def users_of(self, *names: str) -> list[str]:
        users = (user for name in names if name in self.mentions for user in self.mentions.predecessors(name))
        return [user for user in dict.fromkeys(users) if user in self.bodies]

    @cached_property
    def is_whole_program(self) -> bool:
        return "main" in self.bodies

    @cached_property
    def live(self) -> set[str]:
        """What can run. In a file without `main`, another file may call anything."""
        if not self.is_whole_program:
            return set(self.bodies)
        roots = [name for name in ("main", "llvm.global_ctors") if name in self.mentions]
        return set(roots).union(*(nx.descendants(self.mentions, root) for root in roots))

    @cached_property
    def kernels(self) -> dict[str, str]:
        """The device's name for each global that stands for a kernel: its stub, and the handle that holds the stub."""
        kernels = {name: _kernel_of_stub(name) for name in self.pieces.functions if STUB in name}
        kernels |= {handle: handle for handle in kernels.values()}
        for function in self.users_of(REGISTER):
            for call in self.bodies[function]:
                if call.callee != REGISTER:
                    continue
                handle, name = (operand.symbol or "" for operand in call.operands[1:3])
                string = re.search(r' c"(.*)\\00"', self.pieces.globals.get(name, ""))
                if string and handle in self.mentions:
                    standing_for_it = [handle, *self.mentions.successors(handle)]
                    kernels |= dict.fromkeys(standing_for_it, syntax.decode(f'"{string[1]}"'))
        return kernels

    def sites(self, function: str) -> Iterator[LaunchCall]:
        body = self.bodies[function]
        popped = {operand.value for call in body if call.callee == POP for operand in call.operands}
        for call in body:
            if call.callee == PUSH:
                group, rest = _second_dim3(call.operands)
                for kernel in self.kernels_after(body, call, popped):
                    yield LaunchCall(call, kernel, group, rest[0])
            elif call.callee in LAUNCHERS and not _is_inlined_stub(body, call, popped):
                group, rest = _second_dim3(call.operands[1:])
                yield LaunchCall(call, call.operands[0], group, rest[1])

    def kernels_after(self, body: Body, push: Instruction, popped: set[str]) -> Iterator[Operand]:
        """What may be the kernel that takes a pushed configuration, on each path up to the next push."""
        block = body.blocks[push.block]
        pending = [block[block.index(push) + 1 :] or [push]]
        seen = set()
        while pending:
            instructions = pending.pop()
            for call in instructions:
                if call.callee == PUSH and call is not push:
                    break
                if call.callee in LAUNCHERS and _is_inlined_stub(body, call, popped):
                    yield call.operands[0]
                    break
                if STUB in call.callee:
                    yield Operand("ptr", "@" + syntax.encode(call.callee))
                    break
                if call.call and call.call.sigil == "%":
                    yield Operand("ptr", call.rest[call.call.start : call.call.opening])
            else:
                targets = [target for target in instructions[-1].targets if target not in seen]
                seen.update(targets)
                pending += [body.blocks[target] for target in targets]

    def read(self, function: str, site: LaunchCall) -> Iterator[tuple[str, LaunchSite]]:
        places = debug.places(self.module, site.call.location)
        place = next((place for place in places if "/include/hip/" not in place.file), None)
        self.steps = 0
        by_calls: dict[tuple[str, frozenset[Instruction]], list[LaunchSite]] = {}
        for values, choices in self.together(function, [site.kernel, site.lds, *site.group], {}, 0):
            kernel, lds, *group = values
            if not isinstance(kernel, str) or kernel not in self.kernels:
                continue
            dynamic = lds if isinstance(lds, int) and lds < 2**32 else None
            launch = LaunchSite(_shape(group), dynamic, place.line if place else None, place.file if place else None)
            calls = frozenset(way for way in choices.values() if isinstance(way, Instruction))
            by_calls.setdefault((self.kernels[kernel], calls), []).append(launch)
        for (kernel, _), ways in by_calls.items():
            yield from ((kernel, launch) for launch in _constant_on_every_way(ways))

    def together(
        self, function: str, operands: list[Operand], choices: Choices, depth: int
    ) -> Iterator[tuple[list[Value], Choices]]:
        """The values that several operands can have at once."""
        if not operands:
            yield [], choices
            return
        for first, chosen in self.values(function, operands[0], choices, depth):
            for rest, all_chosen in self.together(function, operands[1:], chosen, depth):
                yield [first, *rest], all_chosen

    def values(self, function: str, operand: Operand, choices: Choices, depth: int) -> Iterator[Outcome]:
        """Each value that an operand can have, with the choices that lead to it."""
        if not operand.value.startswith("%"):
            yield operand.symbol or _unsigned(operand.integer, operand.type), choices
            return
        self.steps += 1
        definition = self.bodies[function].definitions.get(operand.value)
        if self.steps > MOST_STEPS or depth > DEEPEST:
            yield None, choices
        elif not definition:
            yield from self.arguments(function, operand, choices, depth + 1)
        elif definition.opcode in ("select", "phi"):
            yield from self.alternatives(function, definition, choices, depth + 1)
        elif definition.opcode in (*_ARITHMETIC, "zext", "sext", "trunc", "freeze", "load"):
            for inputs, chosen in self.together(function, definition.operands, choices, depth + 1):
                yield self.compute(definition, inputs), chosen
        else:
            yield None, choices

    def compute(self, instruction: Instruction, inputs: list[Value]) -> Value:
        if instruction.opcode == "load":  # a pointer to a kernel is its handle, which holds the stub
            return inputs[0] if inputs[0] in self.kernels else None
        numbers = [number for number in inputs if isinstance(number, int)]
        if len(numbers) < len(inputs):
            return None
        if instruction.opcode in _ARITHMETIC:
            return _unsigned(_ARITHMETIC[instruction.opcode](*numbers), instruction.type)
        is_negative = instruction.opcode == "sext" and numbers[0] >> (_width(instruction.operands[0].type) - 1)
        return None if is_negative else _unsigned(numbers[0], instruction.type)

    def alternatives(self, function: str, merge: Instruction, choices: Choices, depth: int) -> Iterator[Outcome]:
        if merge.opcode == "phi":
            branch, ways = merge.block, merge.incoming
        else:
            branch, ways = merge.operands[0].value, {"true": merge.operands[1], "false": merge.operands[2]}
        key = (function, merge.opcode, branch)
        order = self.bodies[function].order
        for way, operand in ways.items():
            if choices.get(key, way) != way:
                continue
            chosen = choices | {key: way}
            comes_round_a_loop = merge.opcode == "phi" and way in order[order.index(merge.block) :]
            if comes_round_a_loop and operand.value.startswith("%"):
                yield None, chosen
            else:
                yield from self.values(function, operand, chosen, depth)

    def arguments(self, function: str, parameter: Operand, choices: Choices, depth: int) -> Iterator[Outcome]:
        """What each call passes for a parameter."""
        position = [known.value for known in self.bodies[function].parameters].index(parameter.value)
        key = (function, "call")
        for caller, call in self.calls_of(function):
            if choices.get(key, call) is not call:
                continue
            chosen = choices | {key: call}
            if call is None or caller == function or position >= len(call.operands):
                yield None, chosen
            else:
                yield from self.values(caller, call.operands[position], chosen, depth)

    def calls_of(self, function: str) -> list[tuple[str, Instruction | None]]:
        """The calls that can run. None stands for those that cannot be seen: through a pointer, or in another file."""
        users = [user for user in self.mentions.predecessors(function) if user in self.live or user not in self.bodies]
        calls: list[tuple[str, Instruction | None]] = []
        is_internal = "internal" in syntax.header(self.bodies[function].text)[2].split()
        has_unseen = not is_internal and not self.is_whole_program
        for user in users:
            uses = [use for use in self.bodies.get(user, ()) if function in use.globals]
            calls += [(user, use) for use in uses if use.callee == function]
            has_unseen |= user not in self.bodies or any(use.callee != function for use in uses)
        return [*calls, ("", None)] if has_unseen or not calls else calls


def _constant_on_every_way(ways: list[LaunchSite]) -> list[LaunchSite]:
    """A value that some path computes is not constant. Its other paths mostly hold a loop's start or a clamp."""
    if any(way.workgroup is None for way in ways):
        ways = [way._replace(workgroup=None) for way in ways]
    if any(way.dynamic_lds is None for way in ways):
        ways = [way._replace(dynamic_lds=None) for way in ways]
    return ways


def _kernel_of_stub(stub: str) -> str:
    """In a mangled name, the two digits before the stub's prefix are the length of the identifier."""
    return re.sub(rf"(\d\d)?{STUB}", lambda match: str(int(match[1]) - len(STUB)) if match[1] else "", stub, count=1)


def _is_inlined_stub(body: Body, launch: Instruction, popped: set[str]) -> bool:
    stream = body.definitions.get(launch.operands[-1].value)
    return bool(stream and stream.access and stream.access.address.value in popped)


def _second_dim3(operands: list[Operand]) -> tuple[list[Operand], list[Operand]]:
    """The operands of the workgroup's size, which follows the grid's, and those after it.

    x86-64 passes a dim3 as an i64 and an i32. AArch64 and POWER pass an array of two i64, and Windows a pointer.
    """
    if operands[0].type == "i64":
        return operands[2:4], operands[4:]
    words = re.fullmatch(r"\[i64 (-?\d+), i64 (-?\d+)\]", operands[1].value)
    return [Operand("i64", words[1]), Operand("i32", words[2])] if words else [], operands[2:]


def _shape(words: list[Value]) -> Shape | None:
    match words:
        case [int(x_and_y), int(z)]:
            y, x = divmod(x_and_y, 2**32)
            return (x, y, z) if x and y and z else None
    return None


def _width(type: str) -> int:
    return int(type[1:]) if re.fullmatch(r"i\d+", type) else 64


def _unsigned(number: int | None, type: str) -> int | None:
    return None if number is None else number % 2 ** _width(type)
