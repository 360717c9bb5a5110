"""Turn the constant expressions around LDS addresses into instructions.

LLVM shares one constant among all functions that spell it alike, so no function can change it for itself. After
expansion each use has instructions of its own, and a variable appears only as a plain operand.
"""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from ..model import Module, per_code
from . import syntax
from .function import Body, Instruction
from .syntax import NAME

_OPERATOR = (
    r"getelementptr(?: (?:inbounds|nusw|nuw))*(?: inrange\([^)]*\))?|(?:add|sub|xor|trunc)(?: n[su]w)*"
    r"|addrspacecast|bitcast|ptrto\w+|inttoptr|(?:extract|insert)element|shufflevector"
)
_TOKEN = re.compile(
    rf'@(?P<name>{NAME})|%?"[^"]*"|(?<![\w.%])(?P<operator>{_OPERATOR}) \('
    rf"|(?P<open><\{{|[([{{<])|(?P<close>\}}>|[])}}>])"
)
_MAYBE_AGGREGATE = re.compile(r"[{<[] ?(?:ptr|i\d+) [^\n]*@")


@dataclass
class _Bracket:
    opener: str
    operator: str | None = None
    parts: list[str] = field(default_factory=list)
    has_lds: bool = False


class _Expander:
    def __init__(self, names: Collection[str], prefix: str):
        self.names, self.prefix, self.count = names, prefix, 0

    def emit(self, made: list[str], instruction: str) -> str:
        self.count += 1
        made.append(f"  %{self.prefix}{self.count} = {instruction}")
        return f"%{self.prefix}{self.count}"

    def expand(self, text: str, made: list[str]) -> str:
        """`text` with its expressions replaced by the results of instructions, which are added to `made`."""
        stack, position = [_Bracket("")], 0
        for token in _TOKEN.finditer(text):
            top = stack[-1]
            top.parts.append(text[position : token.start()])
            position = token.end()
            if token["operator"] or token["open"]:
                stack.append(_Bracket(token[0], token["operator"]))
            elif token["close"] and len(stack) > 1:
                stack.pop()
                stack[-1].parts.append(self.close(top, token[0], stack[-1], made))
                stack[-1].has_lds |= top.has_lds
            else:
                top.parts.append(token[0])
                top.has_lds |= bool(token["name"]) and syntax.decode(token["name"]) in self.names
        return "".join(bracket.opener + "".join(bracket.parts) for bracket in stack) + text[position:]

    def close(self, bracket: _Bracket, closer: str, outer: _Bracket, made: list[str]) -> str:
        inner = "".join(bracket.parts)
        if not bracket.has_lds or bracket.opener == "(" or inner.startswith(' "'):  # arguments, or an operand bundle
            return bracket.opener + inner + closer
        operands = syntax.split(inner)
        if bracket.operator:
            if re.match(r"(add|sub|xor)\b", bracket.operator):
                inner = f"{operands[0]}, {syntax.take_type(operands[1])[1]}"
            return self.emit(made, f"{bracket.operator.partition(' inrange')[0]} {inner}")
        types = [syntax.take_type(operand)[0] for operand in operands]
        if bracket.opener in "[<":
            type = f"{bracket.opener}{len(types)} x {types[0]}{closer}"
        else:
            named = re.search(rf"(%{NAME})(?: \w+)* $", "".join(outer.parts))
            type = named[1] if named else f"{bracket.opener} {', '.join(types)} {closer}"
        value = "poison"
        for index, operand in enumerate(operands):
            opcode, at = ("insertelement", f"i32 {index}") if bracket.opener == "<" else ("insertvalue", index)
            value = self.emit(made, f"{opcode} {type} {value}, {operand}, {at}")
        return value


def expand(function: str, names: Collection[str]) -> str:
    """The function, with instructions in place of the constant expressions that hold one of `names`."""
    body = Body(function)
    expander = _Expander(names, syntax.fresh_prefix("lds.expr", function) + ".")
    lines = list(body.lines)
    before: dict[int, list[str]] = defaultdict(list)  # new instructions, by the line that they precede
    computed: dict[tuple[str, str], str] = {}

    def expand_phi(phi: Instruction) -> str:
        """A phi's expression is computed at the end of the block that it comes from, once for each such block."""
        type, rest = syntax.take_type(syntax.skip_to_type(phi.rest))
        entries = syntax.split(rest)
        for number, entry in enumerate(entries):
            if not entry.startswith("["):
                continue
            value, block = syntax.split(entry[1:-1])
            if (value, block) not in computed:
                typed = expander.expand(f"{type} {value}", before[body.blocks[block][-1].line])
                computed[value, block] = typed.removeprefix(f"{type} ")
            entries[number] = f"[ {computed[value, block]}, {block} ]"
        return phi.text.removesuffix(rest) + ", ".join(entries)

    for instruction in body.containing("@"):
        if not any(name in names for name in instruction.globals):
            continue
        if instruction.opcode == "phi":
            lines[instruction.line] = expand_phi(instruction)
        else:
            lines[instruction.line] = expander.expand(lines[instruction.line], before[instruction.line])
    return "\n".join(text for number, line in enumerate(lines) for text in (*before.get(number, ()), line))


def _expressions(function: str, names: Collection[str]) -> dict[str, list[str]]:
    """The constant expressions in a function, at every depth, each with the variables that it contains."""
    spelled: dict[str, list[str]] = {}
    for instruction in Body(function).containing("@"):
        line = instruction.text
        stack: list[tuple[re.Match[str], list[str]]] = []
        for token in _TOKEN.finditer(line):
            if token["operator"] or token["open"]:
                stack.append((token, []))
            elif token["close"] and stack:
                opener, inside = stack.pop()
                if inside and opener["operator"]:
                    spelled[line[opener.start() : token.end()]] = inside
                if stack:
                    stack[-1][1].extend(name for name in inside if name not in stack[-1][1])
            elif token["name"] and stack and (name := syntax.decode(token["name"])) in names:
                stack[-1][1].append(name)
    return spelled


@per_code
def shared_expressions(module: Module) -> tuple[int, dict[str, list[str]]]:
    """How many constant expressions hold LDS addresses, and for each variable the functions that share one of them."""
    spellers: dict[str, list[str]] = defaultdict(list)
    contents: dict[str, list[str]] = {}
    for name, function in module.functions.items():
        if not function.uses:
            continue
        for expression, variables in _expressions(function.text, module.variables).items():
            spellers[expression].append(name)
            contents[expression] = variables
    sharers: dict[str, dict[str, None]] = defaultdict(dict)
    for expression, functions in spellers.items():
        if len(functions) > 1:
            for variable in contents[expression]:
                sharers[variable].update(dict.fromkeys(functions))
    return len(spellers), {variable: list(functions) for variable, functions in sharers.items()}


@per_code
def aggregate_uses(module: Module) -> dict[str, tuple[set[str], set[str]]]:
    """For each function with an LDS address in a constant aggregate: the variables inside such, and those outside."""
    uses = {}
    for name, function in module.functions.items():
        if not (function.uses and _MAYBE_AGGREGATE.search(function.text)):
            continue
        inside: set[str] = set()
        outside: set[str] = set()
        for instruction in Body(function.text).containing("@"):
            for operand in instruction.operands:
                is_aggregate = operand.value.startswith(("{", "[", "<"))
                (inside if is_aggregate else outside).update(syntax.globals_in(operand.value))
        if inside.intersection(function.uses):
            uses[name] = inside.intersection(function.uses), outside
    return uses
