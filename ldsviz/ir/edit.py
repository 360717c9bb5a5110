"""An editable copy of a printed module."""

import copy
import re
from collections.abc import Collection, Iterable, Mapping

from ..model import Module, per_code
from . import constants, syntax
from .function import Body
from .scan import DEFINITION, USED_LISTS
from .syntax import encode, globals_in

LDS = "ptr addrspace(3)"


class Editor:
    def __init__(self, text: str):
        # These go by a function's text, so all copies share them.
        self._named: dict[str, list[str]] = {}
        self._expanded: dict[tuple[str, ...], str] = {}
        self.load(text)

    def load(self, text: str) -> None:
        self.head, self.globals, self.functions, self.groups, self.metadata, _ = syntax.pieces(text)
        self.nodes: dict[str, int] = {}  # metadata added here
        last = re.compile(r"!(\d+) = ").match(self.metadata, self.metadata.rstrip().rfind("\n") + 1)
        self._first_node = int(last[1]) + 1 if last else 0  # printed nodes are numbered in order

    def copy(self) -> "Editor":
        twin = copy.copy(self)
        for name in ("head", "globals", "functions", "groups", "nodes"):
            setattr(twin, name, getattr(self, name).copy())
        return twin

    def added_metadata(self) -> list[str]:
        return [f"!{number} = !{{{content}}}" for content, number in self.nodes.items()]

    def text(self) -> str:
        sections = [
            "\n".join(self.head),
            "\n".join(self.globals.values()),
            *self.functions.values(),
            "\n".join(f"attributes #{number} = {{ {content} }}" for number, content in self.groups.items()),
            "\n".join(filter(None, [self.metadata.rstrip(), *self.added_metadata()])),
        ]
        return "\n\n".join(filter(None, sections)) + "\n"

    def symbol(self, name: str) -> str:
        """How the text spells a global that exists."""
        if name in self.functions:
            return "@" + syntax.header(self.functions[name])[3]
        return self.globals[name][: next(syntax.GLOBAL.finditer(self.globals[name])).end()]

    def bodies(self) -> list[str]:
        return [name for name, text in self.functions.items() if text.startswith("define")]

    def named_in(self, function: str, names: Collection[str]) -> list[str]:
        """The `names` that the function's instructions mention."""
        text = self.functions[function]
        if text not in self._named:
            self._named[text] = list(dict.fromkeys(globals_in(syntax.code_of(text))))
        return [name for name in self._named[text] if name in names]

    def expand_constants(self, function: str, names: Collection[str]) -> None:
        if used := self.named_in(function, names):
            key = self.functions[function], *used
            if key not in self._expanded:
                self._expanded[key] = constants.expand(self.functions[function], used)
            self.functions[function] = self._expanded[key]

    def node(self, content: str) -> str:
        return f"!{self.nodes.setdefault(content, self._first_node + len(self.nodes))}"

    def fresh(self, name: str) -> str:
        while name in self.globals or name in self.functions:
            name += "_"
        return name

    def declare(self, name: str, result: str, parameters: str = "") -> None:
        self.functions.setdefault(name, f"declare {result} @{name}({parameters})")

    def add_variable(self, name: str, type: str, align: int, dynamic: bool = False) -> str:
        """Returns the name that the variable got."""
        name = self.fresh(name)
        linkage, value = ("external", "") if dynamic else ("internal", " poison")
        self.globals[name] = f"@{encode(name)} = {linkage} addrspace(3) global {type}{value}, align {align}"
        return name

    def add_struct(
        self, name: str, members: Iterable[tuple[int, int, str]], size: int, align: int
    ) -> tuple[str, list[str]]:
        """A packed struct of (offset, size, type) members with explicit padding: its name, and their addresses."""
        name = self.fresh(name)
        type, symbol = "%" + encode(name + ".t"), "@" + encode(name)
        fields, addresses, end = [], [], 0
        for offset, length, field in members:
            if offset > end:
                fields.append(f"[{offset - end} x i8]")
            inside = f"getelementptr inbounds ({type}, {LDS} {symbol}, i32 0, i32 {len(fields)})"
            addresses.append(inside if fields else symbol)
            fields.append(field)
            end = offset + length
        if size > end:
            fields.append(f"[{size - end} x i8]")
        self.head.append(f"{type} = type <{{ {', '.join(fields)} }}>")
        return self.add_variable(name, type, align), addresses

    def set_alignment(self, name: str, align: int) -> None:
        line, group = _without_group(self.globals[name])
        line, replaced = re.subn(r', align \d+(?=[^"]*$)', f", align {align}", line)
        if not replaced:  # it stands ahead of any metadata
            line = re.sub(r'(, ![^"]*)?$', rf", align {align}\1", line, count=1)
        self.globals[name] = line + group

    def set_size(self, name: str, size: int, unit: int) -> None:
        """Make a variable an array of `size` bytes, whose elements have the size and alignment `unit`."""
        match = DEFINITION.match(self.globals[name])
        assert match
        rest = match[3][len(syntax.take_type(match[3])[0]) :]
        element = f"i{8 * unit}" if unit <= 8 else f"<{unit // 4} x i32>"
        self.globals[name] = f"{match.string[: match.start(3)]}[{size // unit} x {element}]{rest}"

    def pin(self, name: str, address: int) -> None:
        self.globals[name] += f", !absolute_symbol {self.node(f'i32 {address}, i32 {address + 1}')}"

    def address(self, name: str, offset: int) -> str:
        """The constant address of a byte of a variable."""
        return f"getelementptr (i8, {LDS} {self.symbol(name)}, i32 {offset})" if offset else self.symbol(name)

    def replace_uses(self, function: str, values: Mapping[str, str]) -> None:
        """Debug records take new values that are constants; others could land inside a constant expression."""
        lines = self.functions[function].split("\n")
        for index, line in enumerate(lines):
            if index and "@" in line:
                record = line.startswith(syntax.DEBUG_RECORD)
                lines[index] = syntax.substitute(line, _constant_only(values) if record else values.get)
        self.functions[function] = "\n".join(lines)

    def prepend(self, function: str, instructions: Iterable[str]) -> None:
        lines = self.functions[function].split("\n")
        first = 2 if syntax.LABEL.match(lines[1]) else 1
        lines[first:first] = ["  " + instruction for instruction in instructions]
        self.functions[function] = "\n".join(lines)

    def mark_use(self, kernel: str, name: str) -> None:
        """Show later passes that a kernel allocates a struct that only its callees name."""
        self.declare("llvm.donothing", "void")
        self.prepend(kernel, [f'call void @llvm.donothing() [ "ExplicitUse"({LDS} {self.symbol(name)}) ]'])

    def trap_uses(self, function: str, names: Collection[str]) -> None:
        """What the back end does with an access that has no address."""
        self.declare("llvm.trap", "void")
        body = Body(self.functions[function])
        lines = list(body.lines)
        for instruction in body.containing("@"):
            if instruction.opcode != "phi" and any(name in names for name in instruction.globals):
                lines[instruction.line] = "  call void @llvm.trap()\n" + lines[instruction.line]
        self.functions[function] = "\n".join(lines)
        self.replace_uses(function, dict.fromkeys(names, "poison"))

    def remove_variables(self, names: Collection[str]) -> None:
        """Delete variables that nothing needs any more. Each used list is rebuilt once, whatever their number."""
        gone = set(names)
        for function in self.bodies():
            gone.difference_update(self.named_in(function, gone))
        for name, line in self.globals.items():
            if name not in USED_LISTS and name not in gone:
                gone.difference_update(globals_in(line))
        for name in USED_LISTS:
            match = DEFINITION.match(self.globals.get(name, ""))
            value = syntax.take_type(match[3])[1] if match else ""
            if match and value.startswith("["):
                end = syntax.closing(value, 0)
                kept = [entry for entry in syntax.split(value[1:end]) if gone.isdisjoint(globals_in(entry))]
                if kept:
                    array = f"[{len(kept)} x {syntax.take_type(kept[0])[0]}] [{', '.join(kept)}]"
                    self.globals[name] = match.string[: match.start(3)] + array + value[end + 1 :]
                else:
                    del self.globals[name]
        poison = dict.fromkeys(gone, "poison")
        for name in gone:
            del self.globals[name]
        for function in self.bodies():
            if syntax.DEBUG_RECORD in self.functions[function]:
                self.replace_uses(function, poison)
        self.metadata = re.sub(r"(?m)^.*@.*$", lambda line: syntax.substitute(line[0], poison.get), self.metadata)

    def set_attributes(self, function: str, add: str = "", remove: str = "") -> None:
        """Add attributes to one definition, and remove those that match the pattern `remove`."""
        text = self.functions[function]
        first, _, body = text.partition("\n")
        end = syntax.closing(first, syntax.header(text).end() - 1) + 1
        slot = re.compile(r"((?: \w*unnamed_addr| addrspace\(\d+\))*)(?: #(\d+))?").match(first, end)
        assert slot
        old = self.groups.get(slot[2], "")
        new = " ".join(re.sub(remove, "", old).split()) if remove and re.search(remove, old) else old
        group = f" #{slot[2] if new == old else self._group(new)}" if new else ""
        rest = re.sub(remove, "", first[slot.end() :]) if remove else first[slot.end() :]
        self.functions[function] = f"{first[: slot.end(1)]}{group}{' ' + add if add else ''}{rest}\n{body}"

    def _group(self, content: str) -> str:
        number = next((n for n, known in self.groups.items() if known == content), str(len(self.groups)))
        self.groups[number] = content
        return number

    def forget_attributes(self, pattern: str) -> None:
        """Remove promises that a rewrite breaks, from every function and call but the intrinsics."""
        for number, content in self.groups.items():
            if "nocallback" not in content:
                self.groups[number] = re.sub(pattern, "", content).strip() or '"ldsviz-rewritten"'  # never empty

    def set_frame(self, kernel: str, size: int) -> None:
        self.set_attributes(kernel, f'"amdgpu-lds-size"="{size}"' if size else "", r' ?"amdgpu-lds-size"="[^"]*"')

    def mark_inline(self, names: Collection[str]) -> None:
        """Make `names`, and no other function, what LLVM's always-inliner will inline."""
        self.forget_attributes(r"\balwaysinline\b")
        for name in names:
            self.set_attributes(name, "alwaysinline", r"\b(?:noinline|optnone)\b")
        forbidding = {number for number, content in self.groups.items() if "noinline" in content}
        if not forbidding:
            return
        for function in self.bodies():
            text = self.functions[function]
            if forbidding.intersection(re.findall(r"#(\d+)", syntax.code_of(text))):
                self.functions[function] = syntax.CALL.sub(lambda call: _inlinable(call, names, forbidding), text)

    def remove_code(self, function: str) -> None:
        self.functions[function] = syntax.first_line(self.functions[function]) + "\n  unreachable\n}"

    def cut_calls(self, caller: str, callee: str | None) -> None:
        """Remove a function's calls to `callee`, or with None its opaque calls. Their results become poison."""

        def cut(match: re.Match[str]) -> str:
            call = syntax.parse_call(match[1])
            if call.callee != (callee or ""):
                return match[0]
            result = syntax.RESULT.match(match[0], 1)
            type = syntax.take_type(syntax.skip_to_type(match[1]))[0]
            return f"\n{result[0]}freeze {type} poison" if result else ""

        self.functions[caller] = syntax.CALL.sub(cut, self.functions[caller])


def _inlinable(call: re.Match[str], names: Collection[str], forbidding: Collection[str]) -> str:
    """A call to one of `names` loses its attribute group, if that is one of those `forbidding` inlining."""
    group = syntax.GROUP.match(call[1])
    if group and group[1] in forbidding and syntax.parse_call(call[1]).callee in names:
        return call[0].replace(f" #{group[1]}", "")
    return call[0]


def _constant_only(values: Mapping[str, str]) -> syntax.Replacement:
    return lambda name: "poison" if values.get(name, "").startswith("%") else values.get(name)


def _without_group(line: str) -> tuple[str, str]:
    """A global's line, and apart from it the attribute group at its end."""
    group = re.search(r" #\d+$", line)
    return (line[: group.start()], group[0]) if group else (line, "")


@per_code
def _unedited(module: Module) -> Editor:
    return Editor(module.text)


def editor_for(module: Module) -> Editor:
    """Quicker than `Editor(module.text)` from the second time on."""
    return _unedited(module).copy()
