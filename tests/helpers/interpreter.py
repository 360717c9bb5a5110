"""Runs a workgroup of a kernel, to show what a program means. It shares no code with the package.

It reads integer and pointer IR as LLVM prints it. An LDS variable with an absolute address lives there, inside the
frame that the kernel records; any other global gets a place of its own. None stands for poison and unwritten memory.

One wave runs until all its lanes wait at `s.barrier` or have ended, and then the next has its turn. Inside a wave, the
lanes take turns in the same way between calls of `wave.barrier`. So a chosen order shows what a missing barrier allows.
"""

import operator
import re
from functools import cache
from typing import NamedTuple

NAME = r'(?:"[^"]*"|[-\w$.]+)'
TOKEN = re.compile(rf"[@%!#]?{NAME}|<\{{|\}}>|\S")
TYPE = re.compile(r"i\d+$|ptr$|void$|half$|float$|double$|[%[{<]")
CONSTANTS = {"null": 0, "true": 1, "false": 0, "poison": None, "undef": None, "zeroinitializer": 0}
CASTS = {"bitcast", "addrspacecast", "ptrtoint", "inttoptr", "zext", "sext", "trunc"}
BINARY = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "udiv": operator.floordiv,
    "urem": operator.mod,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shl": operator.lshift,
    "lshr": operator.rshift,
    "ashr": operator.rshift,
}
ATOMIC = BINARY | {"xchg": lambda old, new: new, "umax": max, "umin": min}
BARRIER = "@llvm.amdgcn.s.barrier"
WAVE_BARRIER = "@llvm.amdgcn.wave.barrier"
ELSEWHERE = 0x4000  # above every frame in the tests, and in reach of a 16-bit pointer
CODE = 2**31  # where the addresses of functions start


class Fault(Exception):
    """The program did something that has no meaning on a GPU."""


class Type(NamedTuple):
    size: int
    align: int
    bits: int = 0
    element: "Type | None" = None
    members: tuple = ()  # of a struct: (offset, type)

    def part(self, index):
        """The offset and type of an element or a member."""
        if self.element:
            return index * self.element.size, self.element
        return self.members[index]


class Function(NamedTuple):
    header: str
    parameters: list
    entry: str
    blocks: dict  # from label to instructions


def up(value, align):
    return -(-value // align) * align


def signed(value, bits):
    return value - 2**bits if value >> bits - 1 else value


def compare(predicate, left, right, bits):
    if predicate.startswith("s"):
        left = signed(left, bits)
        right = signed(right, bits)
    return int(getattr(operator, predicate[-2:])(left, right))


@cache
def split(text):
    return TOKEN.findall(text)[::-1]


class Tokens(list):
    """A stack with the next token on top."""

    def __init__(self, text):
        super().__init__(split(text))

    def take(self, token):
        present = bool(self) and self[-1] == token
        if present:
            self.pop()
        return present

    def skip_past(self, token):
        while self.pop() != token:
            pass

    def skip_to_type(self):
        while not TYPE.match(self[-1]):
            self.pop()

    def has_operand(self):
        return len(self) > 1 and self[-1] == "," and not self[-2].startswith("!")


def read_function(header, body):
    parameters = re.findall(rf" (%{NAME})[,)]", header[header.index("@") :])
    label = f"%{sum(name[1:].isdigit() for name in parameters)}"  # an entry block without a name takes the next number
    blocks = {}
    for line in re.sub(r"\n    |\n  (?=\])", " ", body).splitlines():  # a switch goes on one line
        if line.startswith("  "):
            blocks.setdefault(label, []).append(line)
        elif line:
            label = "%" + re.match(NAME, line)[0]
    return Function(header, parameters, next(iter(blocks)), blocks)


class Machine:
    """A loaded module. The variables named in `share` lie at one address, like the members of a union."""

    def __init__(self, text, share=()):
        self.named_types = dict(re.findall(rf"(?m)^(%{NAME}) = type (.*)", text))
        self.nodes = dict(re.findall(r"(?m)^(!\d+) = !\{i32 (\d+)", text))
        self.groups = dict(re.findall(r"(?m)^attributes (#\d+) = (.*)", text))
        self.functions = {}
        for header, name, body in re.findall(rf"(?ms)^(define [^@]*(@{NAME})\(.*?\{{)\n(.*?)\n\}}", text):
            self.functions[name] = read_function(header, body)
        self.address = {name: CODE + index for index, name in enumerate(self.functions)}
        self.aliases = dict(re.findall(rf"(?m)^(@{NAME}) = [\w ]*alias .* (@{NAME})$", text))
        self.memory = {}
        self.top = ELSEWHERE
        self.load_globals(text, ["@" + name for name in share])
        self.initial = dict(self.memory)
        self.stack_base = self.top

    def load_globals(self, text, shared):
        sizes = {}
        initialisers = []
        for name, rest in re.findall(rf"(?m)^(@{NAME}) = .*?\b(?:global|constant) (.*)", text):
            tokens = Tokens(rest)
            type = self.type(tokens)
            sizes[name] = type.size
            absolute = re.search(r"!absolute_symbol (!\d+)", rest)
            self.address[name] = int(self.nodes[absolute[1]]) if absolute else self.allocate(type.size)
            if tokens and tokens[-1] not in (",", "undef", "poison") and not name.startswith("@llvm.used"):
                initialisers.append((name, type, tokens))
        if shared:
            union = self.allocate(max(sizes[name] for name in shared))
            self.address |= dict.fromkeys(shared, union)
        for name, type, tokens in initialisers:
            self.write(self.address[name], type, self.value(tokens, type, {}))

    def allocate(self, size):
        address = self.top
        self.top = up(address + max(size, 64), 64)
        return address

    def resolve(self, name):
        while name in self.aliases:
            name = self.aliases[name]
        return name

    # Types and values

    def type(self, tokens):
        token = tokens.pop()
        if token in ("[", "<"):
            length = int(tokens.pop())
            tokens.take("x")
            element = self.type(tokens)
            tokens.pop()
            size = length * element.size
            align = element.align if token == "[" else 1 << (size - 1).bit_length()
            return Type(up(size, align), align, element=element)
        if token in ("{", "<{"):
            return self.struct_type(tokens, packed=token == "<{")
        if token.startswith("%"):
            return self.type(Tokens(self.named_types[token]))
        bits = {"void": 8, "half": 16, "float": 32, "double": 64, "ptr": 64}.get(token) or int(token[1:])
        if tokens.take("addrspace"):
            bits = 32 if tokens[-2] in "235" else 64
            tokens.skip_past(")")
        size = 1 << ((bits + 7) // 8 - 1).bit_length()
        return Type(size, min(size, 8), bits)

    def struct_type(self, tokens, packed):
        members = []
        end = 0
        align = 1
        while not tokens.take("}>" if packed else "}"):
            member = self.type(tokens)
            if not packed:
                end = up(end, member.align)
                align = max(align, member.align)
            members.append((end, member))
            end += member.size
            tokens.take(",")
        return Type(up(end, align), align, members=tuple(members))

    def typed(self, tokens, local):
        tokens.skip_to_type()
        type = self.type(tokens)
        return type, self.value(tokens, type, local)

    def operand(self, tokens, local):
        return self.typed(tokens, local)[1]

    def value(self, tokens, type, local):
        token = tokens.pop()
        while token in ("noundef", "nonnull", "signext", "zeroext", "inreg"):
            token = tokens.pop()
        if token.startswith("%"):
            return local[token]
        if token.startswith("@"):
            return self.address.get(self.resolve(token))
        if token in ("[", "{", "<", "<{"):
            values = [self.operand(tokens, local)]
            while tokens.pop() == ",":
                values.append(self.operand(tokens, local))
            return values
        if token in CASTS or token in BINARY or token == "getelementptr":
            tokens.skip_past("(")
            result = self.operation(token, tokens, local, constant=True)
            tokens.take(")")
            return result
        return CONSTANTS[token] if token in CONSTANTS else int(token) % 2**type.bits

    def operation(self, opcode, tokens, local, constant=False):
        """What instructions and constant expressions have in common."""
        if opcode == "getelementptr":
            return self.element_address(tokens, local)
        type, left = self.typed(tokens, local)
        tokens.pop()
        if left is not None and opcode in ("sext", "ashr"):
            left = signed(left, type.bits)
        if opcode in CASTS:
            bits = self.type(tokens).bits
            return None if left is None else left % 2**bits
        right = self.operand(tokens, local) if constant else self.value(tokens, type, local)
        if left is None or right is None:
            return None
        return BINARY[opcode](left, right) % 2**type.bits

    def element_address(self, tokens, local):
        tokens.skip_to_type()
        type = Type(0, 1, element=self.type(tokens))  # the first index steps over whole objects
        address = self.operand(tokens, local)
        while tokens.has_operand():
            index_type, index = self.typed(tokens, local)
            if index is None:
                address = None
            offset, type = type.part(signed(index or 0, index_type.bits))
            if address is not None:
                address += offset
        return address

    # Memory

    def check(self, address, type):
        if address is None:
            raise Fault("access through poison or an unset pointer")
        if address < ELSEWHERE and address + type.size > self.frame and not self.dynamic:
            raise Fault(f"address {address} is outside the frame of {self.frame}")

    def read(self, address, type):
        data = [self.memory.get(address + byte) for byte in range(type.size)]
        return None if None in data else int.from_bytes(data, "little")

    def write(self, address, type, value):
        if isinstance(value, list):
            for index, element in enumerate(value):
                offset, inner = type.part(index)
                self.write(address + offset, inner, element)
            return
        for byte in range(type.size):
            self.memory[address + byte] = None if value is None else value >> 8 * byte & 255

    # Running

    def run(self, kernel):
        """Every value that a single work-item stores to @out."""
        return self.launch(kernel)[0]

    def launch(self, kernel, threads=1, wave_size=64, wave_order=None, last_lane_first=False, arguments=()):
        """For each work-item of one workgroup, every value that it stores to @out.

        `wave_order` lists the waves' numbers in the order of their turns.
        """
        self.prepare(kernel)
        items = [WorkItem(self, number, number % wave_size) for number in range(threads)]
        runs = [item.call("@" + kernel, arguments) for item in items]
        waves = [runs[start : start + wave_size] for start in range(0, threads, wave_size)]
        if wave_order is not None:
            assert sorted(wave_order) == list(range(len(waves))), "each wave needs one turn"
            waves = [waves[number] for number in wave_order]
        if last_lane_first:
            waves = [lanes[::-1] for lanes in waves]
        while any(waves):
            waves = [run_to_barrier(lanes) for lanes in waves]
        return [item.output for item in items]

    def prepare(self, kernel):
        header = self.functions["@" + kernel].header
        size = re.search(r'"amdgpu-lds-size"="(\d+)', self.attributes("@" + kernel))
        number = re.search(r"kernel.id (!\d+)", header)
        self.frame = int(size[1]) if size else 0
        self.kernel_id = int(self.nodes[number[1]]) if number else None
        self.dynamic = f"@llvm.amdgcn.{kernel}.dynlds" in self.address
        self.memory = dict(self.initial)
        self.top = self.stack_base

    def attributes(self, name):
        return " ".join(self.groups[group] for group in re.findall(r" (#\d+)", self.functions[name].header))


def run_to_barrier(lanes):
    """Give a wave its turn, and return the lanes that now wait for the other waves."""
    waiting = []
    while lanes:
        stops = [(lane, next(lane, "end")) for lane in lanes]
        waiting += [lane for lane, stop in stops if stop == BARRIER]
        lanes = [lane for lane, stop in stops if stop == WAVE_BARRIER]
    return waiting


class WorkItem:
    def __init__(self, machine, number, lane):
        self.machine = machine
        self.number = number
        self.lane = lane
        self.stack = []
        self.output = []

    def call(self, name, arguments):
        """A generator, which yields each barrier that it meets and returns the function's result."""
        if name in (BARRIER, WAVE_BARRIER):
            yield name
            return None
        if name not in self.machine.functions:
            return self.external(name, arguments)
        if self.stack.count(name) > 1:  # recursion is cut off at two levels
            return 0
        self.stack.append(name)
        function = self.machine.functions[name]
        result = yield from self.run_body(function, dict(zip(function.parameters, arguments, strict=False)))
        self.stack.pop()
        return result

    def external(self, name, arguments):
        if name == "@llvm.trap":
            raise Fault("trap")
        if name == "@llvm.amdgcn.lds.kernel.id":
            # The id travels in a register, which a function with this attribute neither gets nor passes on.
            lost = any("amdgpu-no-lds-kernel-id" in self.machine.attributes(caller) for caller in self.stack)
            return None if lost else self.machine.kernel_id
        if name == "@llvm.amdgcn.workitem.id.x":
            return self.number
        if name in ("@llvm.amdgcn.mbcnt.lo", "@llvm.amdgcn.mbcnt.hi"):
            mask, base = arguments
            lanes_below = (1 << self.lane) - 1
            half = lanes_below if name.endswith("lo") else lanes_below >> 32
            return base + (mask & half).bit_count()
        return 0

    def run_body(self, function, local):
        block = function.entry
        previous = None
        while True:
            on_entry = dict(local)  # the phis of a block all read the values from before it
            for line in function.blocks[block]:
                tokens = Tokens(line)
                result = None
                if len(tokens) > 1 and tokens[-2] == "=":
                    result = tokens.pop()
                    tokens.pop()
                tokens.take("tail")
                opcode = tokens.pop()
                if opcode == "ret":
                    return None if tokens[-1] == "void" else self.machine.operand(tokens, local)
                if opcode in ("br", "switch"):
                    previous = block
                    block = self.successor(opcode, tokens, local)
                elif opcode == "phi":
                    local[result] = self.phi(tokens, on_entry, previous)
                elif opcode == "call":
                    local[result] = yield from self.call(*self.callee_and_arguments(tokens, local))
                else:
                    local[result] = self.instruction(opcode, tokens, local)

    def successor(self, opcode, tokens, local):
        if tokens.take("label"):
            return tokens.pop()
        value = self.machine.operand(tokens, local)  # a branch on unwritten memory goes the second way
        tokens.skip_past("label")
        first = tokens.pop()
        if opcode == "br":
            tokens.skip_past("label")
            return first if value else tokens.pop()
        tokens.take("[")
        while not tokens.take("]"):
            case = self.machine.operand(tokens, local)
            tokens.skip_past("label")
            target = tokens.pop()
            if case == value:
                return target
        return first

    def phi(self, tokens, local, previous):
        type = self.machine.type(tokens)
        while True:
            tokens.skip_past("[")
            is_local = tokens[-1].startswith("%")  # that of another edge may not exist yet
            value = local.get(tokens.pop()) if is_local else self.machine.value(tokens, type, local)
            tokens.take(",")
            if tokens.pop() == previous:
                return value

    def callee_and_arguments(self, tokens, local):
        if "asm" in tokens:
            return "asm", []
        while not (tokens[-1][0] in "@%" and tokens[-2] == "("):
            tokens.pop()
        callee = tokens.pop()
        tokens.take("(")
        arguments = []
        while not tokens.take(")"):
            arguments.append(self.machine.operand(tokens, local))
        if callee.startswith("%"):
            callee = list(self.machine.functions)[local[callee] - CODE]
        return self.machine.resolve(callee), arguments

    def instruction(self, opcode, tokens, local):
        machine = self.machine
        if opcode in ("load", "store", "atomicrmw"):
            return getattr(self, opcode)(tokens, local)
        if opcode == "fence":
            return None
        if opcode == "unreachable":
            raise Fault("unreachable code was reached")
        if opcode == "alloca":
            return machine.allocate(machine.type(tokens).size)
        if opcode == "icmp":
            tokens.take("samesign")
            predicate = tokens.pop()
            type, left = machine.typed(tokens, local)
            tokens.take(",")
            right = machine.value(tokens, type, local)
            return None if left is None or right is None else compare(predicate, left, right, type.bits)
        if opcode == "select":
            condition, if_true, if_false = (machine.operand(tokens, local) for _ in range(3))
            return if_true if condition else if_false
        if opcode in ("insertvalue", "insertelement"):
            whole = machine.operand(tokens, local) or [None] * 8
            part = machine.operand(tokens, local)
            return [part if index == int(tokens[0]) else old for index, old in enumerate(whole)]
        if opcode in ("extractvalue", "extractelement"):
            return machine.operand(tokens, local)[int(tokens[0])]
        return machine.operation(opcode, tokens, local)

    def load(self, tokens, local):
        volatile = "volatile" in tokens
        tokens.skip_to_type()
        type = self.machine.type(tokens)
        address = self.machine.operand(tokens, local)
        if volatile or address != 0:  # a dead use of a variable that got no place reads address 0
            self.machine.check(address, type)
        return self.machine.read(address, type)

    def store(self, tokens, local):
        type, value = self.machine.typed(tokens, local)
        address = self.machine.operand(tokens, local)
        self.machine.check(address, type)
        tokens.skip_past("align")
        if address < ELSEWHERE and address % int(tokens.pop()):
            raise Fault(f"address {address} lacks its stated alignment")
        self.machine.write(address, type, value)
        if address == self.machine.address.get("@out"):
            self.output.append(value)

    def atomicrmw(self, tokens, local):
        tokens.take("volatile")
        combine = ATOMIC[tokens.pop()]
        address = self.machine.operand(tokens, local)
        type, value = self.machine.typed(tokens, local)
        self.machine.check(address, type)
        old = self.machine.read(address, type)
        self.machine.write(address, type, None if old is None or value is None else combine(old, value))
        return old
