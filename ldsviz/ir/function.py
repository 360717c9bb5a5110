"""One function, instruction by instruction: its blocks, its control-flow graph, and who defines and uses each value.

Locals and labels keep their `%`, and globals their `@`. An instruction's operands are parsed only when asked for.
"""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import networkx as nx

from . import syntax
from .syntax import NAME

CASTS = {
    "trunc", "zext", "sext", "fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp", "ptrtoint", "ptrtoaddr",
    "inttoptr", "bitcast", "addrspacecast",
}  # fmt: skip
BINARY = {
    "add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or", "xor", "fadd", "fsub",
    "fmul", "fdiv", "frem",
}  # fmt: skip
FLAT = 0  # the address spaces
LDS = 3
PRIVATE = 5
LDS_POINTER = f"ptr addrspace({LDS})"
CALLS = {"call", "invoke", "callbr"}
PASS_POINTERS_ON = {"getelementptr", "addrspacecast", "bitcast", "phi", "select", "freeze", "ret"}
_KIND_OF_ACCESS = {"load": "load", "store": "store", "atomicrmw": "atomic", "cmpxchg": "atomic"}

_START = re.compile(rf"  (?:(%{NAME}) = )?(?:(?:must|no)?tail )?(\w+) ?")
_TARGET = re.compile(rf"label (%{NAME})")
_CONSTANT_WORDS = "|".join([*CASTS, *BINARY, "getelementptr", "splat", r"\w+element", "shufflevector", "blockaddress"])
_ATTRIBUTE = re.compile(rf'align \d+ |"[^"]*"(?:="[^"]*")? |(?!(?:{_CONSTANT_WORDS})\b)[a-z_]+[ (]')
_ASSEMBLY = re.compile(r'"([^"]*)", "([^"]*)"\(')
_ORDERING = re.compile(r'(?: syncscope\("[^"]*"\))?(?: (?:unordered|monotonic|acquire|release|acq_rel|seq_cst))+$')


@lru_cache(maxsize=256)
def address_space(type: str) -> int | None:
    pointer = re.fullmatch(r"ptr(?: addrspace\((\d+)\))?", type)
    return int(pointer[1] or FLAT) if pointer else None


class Operand(NamedTuple):
    type: str
    value: str  # a local, a global, or a constant as LLVM spells it

    @property
    def symbol(self) -> str | None:
        """The global's name, if this is one."""
        return syntax.decode(self.value[1:]) if self.value.startswith("@") else None

    @property
    def space(self) -> int | None:
        """The address space, if this is a pointer."""
        return address_space(self.type)

    @property
    def integer(self) -> int | None:
        return int(self.value) if re.fullmatch(r"-?\d+", self.value) else None


def operand(text: str) -> Operand:
    """From a type, any attributes, and a value."""
    type, rest = syntax.take_type(text)
    while attribute := _ATTRIBUTE.match(rest):
        has_arguments = attribute[0].endswith("(")
        end = syntax.closing(rest, attribute.end() - 1) + 1 if has_arguments else attribute.end()
        rest = rest[end:].lstrip()
    return Operand(type, rest)


class Loop(NamedTuple):
    header: str
    blocks: frozenset[str]
    nest: "list[str | Loop]"  # the header first


class Access(NamedTuple):
    """What an instruction does to memory."""

    kind: str  # "load", "store" or "atomic"
    address: Operand
    type: str
    align: int


class Assembly(NamedTuple):
    """A call of inline assembly."""

    statements: list[str]  # in lower case, without comments
    constraints: list[str]
    arguments: list[Operand]


class Instruction:
    def __init__(self, text: str, line: int, block: str):
        start = _START.match(text)
        assert start, text
        self.text = text
        self.line = line  # among the function's lines
        self.block = block
        self.result: str | None = start[1]
        self.opcode: str = start[2]
        self._after_opcode = start.end()

    def __repr__(self) -> str:
        return self.text.strip()

    @property
    def rest(self) -> str:
        """All that follows the opcode."""
        return self.text[self._after_opcode :]

    @cached_property
    def flags(self) -> list[str]:
        """The words between the opcode and the first type, such as `volatile`, `nsw`, `ult` or an atomic's `add`."""
        return self.rest.removesuffix(syntax.skip_to_type(self.rest)).split()

    @cached_property
    def _items(self) -> list[str]:
        items = syntax.split(syntax.skip_to_type(self.rest))
        return [item for item in items if not item.startswith(("!", "align ", "label ", "addrspace("))]

    @cached_property
    def type(self) -> str:
        """The type that it names: what a cast, load, call or phi gives, and what an alloca or a GEP steps over."""
        if self.opcode in CASTS:
            return self._items[0].rpartition(" to ")[2]
        return syntax.take_type(syntax.skip_to_type(self.rest))[0]

    @cached_property
    def operands(self) -> list[Operand]:
        """Its values in order, without labels. Those of a call are its arguments."""
        if self.call:
            end = syntax.closing(self.rest, self.call.opening)
            inline_assembly = self.call.sigil == "asm"
            return [] if inline_assembly else list(map(operand, syntax.split(self.rest[self.call.opening + 1 : end])))
        if self.opcode == "phi":
            return list(self.incoming.values())
        if self.opcode in CASTS:
            return [operand(self._items[0].rpartition(" to ")[0])]
        if self.opcode in BINARY or self.opcode in ("icmp", "fcmp"):
            left = operand(self._items[0])
            return [left, Operand(left.type, self._items[1])]
        if self.opcode in ("fence", "unreachable", "landingpad") or self.rest.startswith("void"):
            return []
        items = self._items[1:] if self.opcode in ("load", "alloca", "getelementptr") else self._items
        # The positions of `extractvalue` and `insertvalue` have no type.
        return [Operand("i32", item) if item.isdigit() else operand(_ORDERING.sub("", item)) for item in items]

    @cached_property
    def call(self) -> syntax.Call | None:
        return syntax.parse_call(self.rest) if self.opcode in CALLS else None

    @cached_property
    def assembly(self) -> Assembly | None:
        if not self.call or self.call.sigil != "asm":
            return None
        strings = _ASSEMBLY.search(self.rest, self.call.start)
        assert strings
        lines = syntax.unescape(strings[1]).decode(errors="replace").lower().split("\n")
        statements = [re.split(r";|//", line)[0].strip() for line in lines]
        arguments = self.rest[strings.end() : syntax.closing(self.rest, strings.end() - 1)]
        return Assembly(
            [statement for statement in statements if statement],
            strings[2].split(",") if strings[2] else [],
            list(map(operand, syntax.split(arguments))),
        )

    @property
    def callee(self) -> str:
        """The name that a direct call calls; otherwise empty."""
        return self.call.callee if self.call else ""

    def argument_align(self, position: int) -> int:
        """The alignment that a call promises for a pointer that it passes."""
        assert self.call
        align = re.match(r"[^%@]*\balign (\d+)", syntax.split(self.rest[self.call.opening + 1 :])[position])
        return int(align[1]) if align else 1

    @cached_property
    def incoming(self) -> dict[str, Operand]:
        """For a phi, its value for each block that control may come from."""
        entries = syntax.split(syntax.take_type(syntax.skip_to_type(self.rest))[1])
        pairs = (syntax.split(entry[1:-1]) for entry in entries if entry.startswith("["))
        return {block: Operand(self.type, value) for value, block in pairs}

    @cached_property
    def targets(self) -> list[str]:
        """Where a terminator may go: for `br` the true side first, and for `switch` the default first."""
        return _TARGET.findall(self.text)

    @property
    def cases(self) -> dict[int, str]:
        """For a switch, the target of each value."""
        return {int(value): label for value, label in re.findall(rf"\n +i\d+ (-?\d+), label (%{NAME})", self.text)}

    @cached_property
    def access(self) -> Access | None:
        if self.opcode not in _KIND_OF_ACCESS:
            return None
        address = self.operands[1 if self.opcode == "store" else 0]
        type = self.type if self.opcode in ("load", "store") else self.operands[1].type
        align = re.findall(r", align (\d+)", self.text)
        return Access(_KIND_OF_ACCESS[self.opcode], address, type, int(align[-1]) if align else 1)

    @property
    def locals(self) -> list[str]:
        """Every `%name` after the opcode: the values that it uses, with any labels and named types."""
        return ["%" + name for name in syntax.LOCAL.findall(self.rest) if name]

    @property
    def globals(self) -> list[str]:
        return syntax.globals_in(self.text) if "@" in self.text else []

    @cached_property
    def location(self) -> str | None:
        """Its debug-info node, for `debug.places`."""
        node = re.search(r", !dbg (!\d+)", self.text)
        return node[1] if node else None

    @property
    def has_effect(self) -> bool:
        """Whether it stays even if nothing uses its result."""
        if self.callee == "llvm.assume":  # the back end drops it before it places LDS
            return False
        if self.opcode == "load":
            return "volatile" in self.flags or "atomic" in self.flags
        return self.result is None or self.opcode in CALLS or self.opcode in _KIND_OF_ACCESS

    @property
    def is_static_alloca(self) -> bool:
        return self.opcode == "alloca" and not any(size.value.startswith("%") for size in self.operands)


class Body:
    """A function definition as LLVM prints it."""

    def __init__(self, text: str):
        self.text = text
        self.lines = text.split("\n")

    @cached_property
    def _parameter_texts(self) -> list[str]:
        header = self.lines[0]
        opening = syntax.header(header).end() - 1
        return syntax.split(header[opening + 1 : syntax.closing(header, opening)])

    @cached_property
    def parameters(self) -> list[Operand]:
        return [operand(text) for text in self._parameter_texts if text != "..."]

    @cached_property
    def entry(self) -> str:
        """The first block's label. Where it has none, it is known by the number after the unnamed parameters."""
        if label := syntax.LABEL.match(self.lines[1]):
            return "%" + label[1]
        return f"%{sum(text.rpartition('%')[2].isdigit() for text in self._parameter_texts)}"

    @cached_property
    def blocks(self) -> dict[str, list[Instruction]]:
        blocks: dict[str, list[Instruction]] = {}
        label = self.entry
        for number, line in enumerate(self.lines):
            if number == 0 or line in ("", "}") or line.startswith(syntax.DEBUG_RECORD):
                continue
            if not line.startswith(" "):
                label = "%" + line[: syntax.LABEL.match(line).end() - 1]  # type: ignore[union-attr]
            elif line[2] in " ]":  # `switch` and `invoke` take several lines
                blocks[label][-1].text += "\n" + line
            else:
                blocks.setdefault(label, []).append(Instruction(line, number, label))
        return blocks

    def __iter__(self) -> Iterator[Instruction]:
        return (instruction for block in self.blocks.values() for instruction in block)

    def containing(self, text: str) -> Iterator[Instruction]:
        """A quick way to a few instructions: each is only its first line, and does not know its block."""
        for number, line in enumerate(self.lines):
            if text in line and line.startswith("  ") and line[2] not in " ]":
                yield Instruction(line, number, "")

    @cached_property
    def cfg(self) -> nx.DiGraph:
        graph = nx.DiGraph()
        graph.add_nodes_from(self.blocks)
        for label, block in self.blocks.items():
            graph.add_edges_from((label, target) for target in block[-1].targets)
        return graph

    @cached_property
    def order(self) -> list[str]:
        """The blocks that can run, in reverse post-order: loops aside, each comes after all that lead to it."""
        if len(self.blocks) == 1:
            return [self.entry]
        return list(nx.dfs_postorder_nodes(self.cfg, self.entry))[::-1]

    @cached_property
    def nest(self) -> list[str | Loop]:
        """The blocks that can run, with each loop's gathered: every item comes after all that lead to it."""
        rank = {label: number for number, label in enumerate(self.order)}
        return _nest(self.cfg.subgraph(rank).copy(), rank)

    @cached_property
    def post_dominators(self) -> dict[str, str]:
        """The immediate post-dominator of each block that has one: the first block on every way from it to a return."""
        end = ""
        backwards = self.cfg.reverse()
        backwards.add_node(end)
        backwards.add_edges_from((end, label) for label, block in self.blocks.items() if block[-1].opcode == "ret")
        nearest = nx.immediate_dominators(backwards, end)
        return {label: other for label, other in nearest.items() if other != end}

    @cached_property
    def definitions(self) -> dict[str, Instruction]:
        return {instruction.result: instruction for instruction in self if instruction.result}

    @cached_property
    def users(self) -> dict[str, list[Instruction]]:
        users: dict[str, list[Instruction]] = {}
        for instruction in self:
            for name in dict.fromkeys(instruction.locals):
                users.setdefault(name, []).append(instruction)
        return users

    @cached_property
    def live(self) -> set[Instruction]:
        """The instructions that survive dead-code removal."""
        pending = [instruction for label in self.order for instruction in self.blocks[label] if instruction.has_effect]
        live = set(pending)
        while pending:
            for name in pending.pop().locals:
                definition = self.definitions.get(name)
                if definition and definition not in live:
                    live.add(definition)
                    pending.append(definition)
        return live


def _nest(graph: nx.DiGraph, rank: dict[str, int]) -> list[str | Loop]:
    cycles = nx.condensation(graph)
    first = {cycle: min(members, key=rank.__getitem__) for cycle, members in cycles.nodes(data="members")}
    nest: list[str | Loop] = []
    for cycle in nx.lexicographical_topological_sort(cycles, key=lambda cycle: rank[first[cycle]]):
        header = first[cycle]
        members = cycles.nodes[cycle]["members"]
        if len(members) == 1 and not graph.has_edge(header, header):
            nest.append(header)
            continue
        inside = graph.subgraph(members).copy()
        inside.remove_edges_from(list(inside.in_edges(header)))
        nest.append(Loop(header, frozenset(members), _nest(inside, rank)))
    return nest
