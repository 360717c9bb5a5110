"""The arguments that host code gives a kernel, where they are constants.

The runtime takes them as an array with a pointer to each. A stub copies its parameters to the stack to make that array.
"""

import re

from ..ir.function import Body, Instruction, Operand
from ..support.labels import demangle
from .host import Choices, Constants, Host, signed

POINTER_BYTES = 8
_NUMBER = re.compile(r"i\d+|float|double")
_PLAIN_PARAMETER = re.compile(r"[^<>()]*\*[\w ]*|((un)?signed|bool|char|short|int|long|float|double| )+")

Arguments = tuple[float | None, ...]


def in_array(host: Host, function: str, array: Operand, choices: Choices) -> Arguments:
    """The arguments that a call of the runtime passes in `array`."""
    body = host.bodies[function]
    slots = _slots(body, array.value)
    positions = range(max(slots, default=-1) + 1)
    return tuple(_constant(host, function, _contents(body, slots, position), choices) for position in positions)


def of_stub_call(host: Host, function: str, call: Instruction, choices: Choices) -> Arguments:
    """The arguments of a call of a stub. The host's ABI may split or drop a struct, so none may be among them."""
    signature = re.search(r"\(([^()]+)\)$", demangle(host.kernels.get(call.callee, "")))
    types = signature[1].split(", ") if signature else []
    if len(types) != len(call.operands) or not all(map(_PLAIN_PARAMETER.fullmatch, types)):
        return ()
    return tuple(_constant(host, function, [operand], choices) for operand in call.operands)


def _slots(body: Body, array: str) -> dict[int, set[str]]:
    """The pointers that are stored at each position of an array on the stack. Empty if that cannot be told."""
    if array not in body.definitions or body.definitions[array].opcode != "alloca":
        return {}
    slots: dict[int, set[str]] = {}
    pending = [(array, 0)]
    while pending:
        element, position = pending.pop()
        for use in body.users.get(element, ()):
            if use.opcode == "store" and use.operands[0].type == "ptr" and use.operands[0].value != element:
                slots.setdefault(position, set()).add(use.operands[0].value)
            elif use.opcode == "getelementptr" and use.result and (step := _elements(use)) is not None:
                pending.append((use.result, position + step))
            elif not use.callee.startswith(("llvm.lifetime", "hip")):
                return {}
    return slots


def _elements(step: Instruction) -> int | None:
    """How many pointers a GEP steps over."""
    indices = [index.integer for index in step.operands[1:]]
    match step.type, indices:
        case "i8", [int(offset)]:
            return offset // POINTER_BYTES
        case ("ptr", [int(position)]) | (_, [0, int(position)]):
            return position
    return None


def _contents(body: Body, slots: dict[int, set[str]], position: int) -> list[Operand]:
    """All that is stored in the variables at one position. Empty if one is no number, or something else may set it."""
    stored = []
    for name in slots.get(position, ()):
        variable = body.definitions.get(name)
        if not variable or variable.opcode != "alloca" or not _NUMBER.fullmatch(variable.type):
            return []
        uses = [use for use in body.users[name] if use.opcode != "load" and not use.callee.startswith("llvm.lifetime")]
        if any(use.opcode != "store" for use in uses):
            return []
        own = [use.operands[0] for use in uses if use.operands[1].value == name]
        places_of_address = {use.operands[1].value for use in uses} - {name}
        if not own or len(places_of_address) > 1 or any(value.type != variable.type for value in own):
            return []
        stored += own
    return stored


def _constant(host: Host, function: str, operands: list[Operand], choices: Choices) -> float | None:
    """The one number that all the operands hold. An integer is given as signed."""
    constants = Constants(host)
    values = {value for operand in operands for value, _ in constants.values(function, operand, choices)}
    match list(values):
        case [int(number)]:
            return number if operands[0].type == "i1" else signed(number, operands[0].type)
        case [float(real)]:
            return real
    return None
