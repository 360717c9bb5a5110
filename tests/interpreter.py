"""Runs one work-item of a kernel, to show that a rewrite keeps its meaning. It shares no code with the package.

It reads IR as LLVM prints it. An LDS variable with an absolute address lives there, inside the frame that the kernel
records; any other global gets a place of its own.
"""

import re

TOKEN = re.compile(r'[@%]?"[^"]*"|[@%!#]?[-\w$.]+|<\{|\}>|\S')
TYPE = re.compile(r"i\d+$|ptr$|void$|half$|float$|double$|[%[{<]")
CASTS = {"bitcast", "addrspacecast", "ptrtoint", "inttoptr", "zext", "trunc"}
BINARY = {"add": int.__add__, "sub": int.__sub__, "and": int.__and__, "xor": int.__xor__, "mul": int.__mul__}
ELSEWHERE = 0x4000  # above every frame in the tests, and in reach of a 16-bit pointer


class Fault(Exception):
    pass


def up(value, align):
    return -(-value // align) * align


class Tokens(list):
    def __init__(self, text):
        super().__init__(reversed(TOKEN.findall(text)))

    def take(self, token):
        return bool(self and self[-1] == token and self.pop())

    def skip_group(self):
        while self.pop() != ")":
            pass


class Machine:
    def __init__(self, text):
        self.named = dict(re.findall(r'(?m)^(%(?:"[^"]*"|\S+)) = type (.*)', text))
        self.nodes = dict(re.findall(r"(?m)^(!\d+) = !\{i32 (\d+)", text))
        self.groups = dict(re.findall(r"(?m)^attributes (#\d+) = (.*)", text))
        self.functions = {
            m[2]: (m[1], m[3].split("\n")) for m in re.finditer(r"(?ms)^(define [^@]*(@[^(]+)\(.*?\{)\n(.*?)\n\}", text)
        }
        self.address = {name: 2**31 + index for index, name in enumerate(self.functions)}
        self.initial, self.pinned, end, pending = {}, set(), ELSEWHERE, []
        for name, rest in re.findall(r'(?m)^(@(?:"[^"]*"|\S+)) = .*?(?:global|constant) (.*)', text):
            tokens = Tokens(rest)
            type = self.type(tokens)
            if absolute := re.search(r"!absolute_symbol (!\d+)", rest):
                self.address[name] = int(self.nodes[absolute[1]])
            else:
                self.address[name], end = end, up(end + max(type[0], 64), 64)
            if tokens and tokens[-1] not in (",", "undef", "poison") and not name.startswith("@llvm.used"):
                pending.append((name, type, tokens))
        self.memory = self.initial
        for name, type, tokens in pending:
            self.write(self.address[name], type, self.value(tokens, type, {}))
        self.top = end

    def type(self, t):
        """(size, alignment, bits, parts), where parts are (offset, type) or (None, element)."""
        token = t.pop()
        if token in ("[", "<"):
            length, _ = int(t.pop()), t.pop()
            element, _ = self.type(t), t.pop()
            size = length * element[0]
            align = element[1] if token == "[" else 1 << (size - 1).bit_length()
            return up(size, align), align, 0, [(None, element)]
        if token in ("{", "<{"):
            parts, end, align = [], 0, 1
            while not (t.take("}") or t.take("}>")):
                member = self.type(t)
                step = member[1] if token == "{" else 1
                parts.append((up(end, step), member))
                end, align = up(end, step) + member[0], max(align, step)
                t.take(",")
            return up(end, align), align, 0, parts
        if token.startswith("%"):
            return self.type(Tokens(self.named[token]))
        bits = {"void": 8, "half": 16, "float": 32, "double": 64, "ptr": 64}.get(token) or int(token[1:])
        if t.take("addrspace"):
            bits = 32 if t[-2] in "235" else 64
            t.skip_group()
        size = 1 << ((bits + 7) // 8 - 1).bit_length()
        return size, min(size, 8), bits, []

    def typed(self, t, local):
        while not TYPE.match(t[-1]):
            t.pop()
        type = self.type(t)
        return type, self.value(t, type, local)

    def value(self, t, type, local):
        token = t.pop()
        if token[0] in "%@":
            return local[token] if token[0] == "%" else self.address.get(token)
        if token in ("[", "{", "<", "<{"):
            values = [self.typed(t, local)[1]]
            while t.pop() == ",":
                values.append(self.typed(t, local)[1])
            return values
        if token in CASTS or token in BINARY or token == "getelementptr":
            while t.pop() != "(":
                pass
            result = self.operation(token, t, local, True)
            t.pop()
            return result
        constants = {"null": 0, "true": 1, "false": 0, "poison": None, "undef": None, "zeroinitializer": 0}
        return constants[token] if token in constants else int(token)

    def operation(self, opcode, t, local, constant=False):
        if opcode == "getelementptr":
            while not TYPE.match(t[-1]):
                t.pop()
            type, _ = self.type(t), t.pop()
            address, first = self.typed(t, local)[1], True
            while len(t) > 1 and t[-1] == "," and t[-2][0] != "!":
                index = self.typed(t, local)[1]
                offset, type = (None, type) if first else type[3][0 if type[3][0][0] is None else index]
                address, first = (
                    None if address is None else address + (index * type[0] if offset is None else offset),
                    False,
                )
            return address
        type, left = self.typed(t, local)
        if opcode in CASTS:
            t.pop()
            bits = self.type(t)[2]
            return None if left is None else left % 2**bits
        t.pop()
        right = self.typed(t, local)[1] if constant else self.value(t, type, local)
        return None if left is None or right is None else BINARY[opcode](left, right) % 2 ** type[2]

    def check(self, address, type):
        if address is None:
            raise Fault("access through poison or an unset pointer")
        if address < ELSEWHERE and address + type[0] > self.frame and not self.dynamic:
            raise Fault(f"address {address} is outside the frame of {self.frame}")

    def write(self, address, type, value):
        if isinstance(value, list):
            for index, element in enumerate(value):
                offset, inner = type[3][0 if type[3][0][0] is None else index]
                self.write(address + (index * inner[0] if offset is None else offset), inner, element)
            return
        for byte in range(type[0]):
            self.memory[address + byte] = None if value is None else value >> 8 * byte & 255
        if address == self.address.get("@out") and self.memory is not self.initial:
            self.trace.append(value)

    def run(self, kernel):
        """Every value that the kernel stores to @out. None stands for memory that nothing wrote."""
        header = self.functions["@" + kernel][0]
        attributes = header + "".join(self.groups[group] for group in re.findall(r"#\d+", header))
        size, number = re.search(r'"amdgpu-lds-size"="(\d+)', attributes), re.search(r"kernel.id (!\d+)", header)
        self.frame, self.id = int(size[1]) if size else 0, int(self.nodes[number[1]]) if number else None
        self.dynamic = f"@llvm.amdgcn.{kernel}.dynlds" in self.address
        self.memory, self.trace, self.stack = dict(self.initial), [], []
        self.call("@" + kernel, [])
        return self.trace

    def call(self, name, arguments):
        if name == "@llvm.trap":
            raise Fault("trap")
        if name not in self.functions or self.stack.count(name) > 1:  # recursion is cut off at two levels
            return {"@llvm.amdgcn.lds.kernel.id": self.id}.get(name, 0)
        header, lines = self.functions[name]
        parameters = re.findall(r" (%[\w.]+)[,)]", header[header.index(name) :])
        local = dict(zip(parameters, arguments, strict=False))
        labels = {"%" + m[1]: at for at, line in enumerate(lines) if (m := re.match(r"([\w.]+):", line))}
        block, previous, at = f"%{sum(p[1:].isdigit() for p in parameters)}", None, 0
        self.stack.append(name)
        while True:
            line, at = lines[at], at + 1
            if not line.startswith("  "):
                block = "%" + line.partition(":")[0]
                continue
            t = Tokens(line)
            result = (t.pop(), t.pop())[0] if len(t) > 1 and t[-2] == "=" else None
            t.take("tail")
            opcode = t.pop()
            if opcode == "ret":
                self.stack.pop()
                return None if t[-1] == "void" else self.typed(t, local)[1]
            if opcode in ("br", "switch"):
                targets = re.findall(r"label (%[\w.]+)", line)
                chosen = targets[0] if t[-1] == "label" else targets[-1]
                value = None if t[-1] == "label" else self.typed(t, local)[1]
                chosen = targets[0] if opcode == "br" and value else chosen
                while opcode == "switch" and (case := re.match(r"\s+i32 (\d+), label (\S+)", lines[at])):
                    chosen, at = case[2] if int(case[1]) == value else chosen, at + 1
                previous, at = block, labels[chosen]
            else:
                local[result] = self.instruction(opcode, t, local, previous)

    def instruction(self, opcode, t, local, previous):
        if opcode == "load":
            volatile, type, address = t.take("volatile"), self.type(t), self.typed(t, local)[1]
            if volatile or address != 0:  # a dead use of a variable that got no place reads address 0
                self.check(address, type)
            data = [self.memory.get(address + byte) for byte in range(type[0])]
            return None if None in data else int.from_bytes(data, "little")
        if opcode == "store":
            (type, value), address = self.typed(t, local), self.typed(t, local)[1]
            self.check(address, type)
            if address < ELSEWHERE and address % int(t[t.index("align") - 1]):
                raise Fault(f"address {address} lacks its stated alignment")
            return self.write(address, type, value)
        if opcode == "call":
            return self.invoke(t, local)
        if opcode == "alloca":
            self.top += 64
            return self.top
        if opcode == "phi":
            type, incoming = self.type(t), {}
            while t.take("["):
                value = local.get(t.pop()) if t[-1][0] == "%" else self.value(t, type, local)
                incoming[(t.pop(), t.pop(), t.pop(), t.take(","))[1]] = value
            return incoming[previous]
        if opcode == "icmp":
            (type, left), _ = self.typed(t, local), t.pop()
            return int(left == self.value(t, type, local))
        if opcode in ("insertvalue", "insertelement"):
            whole, part = self.typed(t, local)[1] or [None] * 8, self.typed(t, local)[1]
            return [part if index == int(t[0]) else old for index, old in enumerate(whole)]
        if opcode in ("extractvalue", "extractelement"):
            return self.typed(t, local)[1][int(t[0])]
        return None if opcode == "atomicrmw" else self.operation(opcode, t, local)

    def invoke(self, t, local):
        if "asm" in t:
            return None
        while not (t[-1][0] in "@%" and t[-2] == "("):
            t.pop()
        callee, arguments = (t.pop(), t.pop())[0], []
        while not t.take(")"):
            arguments.append(self.typed(t, local)[1])
        if callee[0] == "%":
            callee = next(name for name in self.functions if self.address[name] == local[callee])
        return self.call(callee, arguments)
