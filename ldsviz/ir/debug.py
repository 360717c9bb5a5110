"""Source names, lines and member lists from debug info, read only when asked for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..model import Module, per_module
from . import syntax
from .function import Body
from .types import Type, types

_FILE = re.compile(r'!DIFile\(filename: ("[^"]*"), directory: ("[^"]*"), checksumkind: CSK_(\w+), checksum: "(\w+)"')
_PARAMETER = re.compile(r'\n(!\d+) = !DILocalVariable\(name: "[^"]*", arg: (\d+), scope: (!\d+)')
_FIELD = re.compile(r'(\w+): ("[^"]*"|[^,)]*)')


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file.rpartition('/')[2]}:{self.line}"


class Member(NamedTuple):
    """A part of a variable. Offsets count from the variable's start."""

    name: str
    type: str
    offset: int
    size: int
    kind: str  # "struct", "union", "array" or "scalar"
    members: tuple["Member", ...] = ()


@per_module
def _nodes(module: Module) -> dict[str, str]:
    return dict(re.findall(r"\n(!\d+) = ([^\n]*)", module.text))


def _fields(module: Module, node: str | None) -> dict[str, str]:
    found = _FIELD.findall(_nodes(module).get(node or "", ""))
    return {key: syntax.decode(value) for key, value in reversed(found)}


def _place(module: Module, fields: dict[str, str]) -> Place | None:
    file = fields.get("file") or _fields(module, fields.get("scope")).get("file")
    name = _fields(module, file).get("filename")
    return Place(name, int(fields["line"])) if name and fields.get("line", "0") != "0" else None


def _variable(module: Module, name: str) -> dict[str, str]:
    node = module.variables[name].debug if name in module.variables else None
    return {} if node is None else _fields(module, _fields(module, f"!{node}").get("var"))


def declaration(module: Module, name: str) -> tuple[str | None, Place | None]:
    """A variable's name in the source, and where it is declared."""
    fields = _variable(module, name)
    return fields.get("name"), _place(module, fields)


@per_module
def places(module: Module, location: str | None) -> list[Place]:
    """An instruction's own line, then that of each call through which it was inlined."""
    chain, seen = [], set()
    while location and location not in seen:
        seen.add(location)
        fields = _fields(module, location)
        if place := _place(module, fields):
            chain.append(place)
        location = fields.get("inlinedAt")
    return chain


class InlinedFrame(NamedTuple):
    """A function of the source in which an instruction stands."""

    subprogram: str  # its node
    first_line: int  # of the function
    place: Place | None  # of the instruction, or of the call that leads to it


@per_module
def inlined_frames(module: Module, location: str | None) -> list[InlinedFrame]:
    """The function that an instruction was written in, then each one into which that was inlined."""
    chain, seen = [], set()
    while location and location not in seen:
        seen.add(location)
        fields = _fields(module, location)
        chain.append(InlinedFrame(*_subprogram(module, fields.get("scope", "")), _place(module, fields)))
        location = fields.get("inlinedAt")
    return chain


@per_module
def _subprogram(module: Module, scope: str) -> tuple[str, int]:
    """The node and first line of the function around a scope."""
    seen = set()
    while "DILexicalBlock" in _nodes(module).get(scope, "") and scope not in seen:
        seen.add(scope)
        scope = _fields(module, scope).get("scope", "")
    return scope, _bits(_fields(module, scope), "line")


def parameter_names(module: Module, function: str) -> dict[int, str]:
    """The source name of each parameter that has one, by its position in the source."""
    return {position: _fields(module, node)["name"] for position, node in _parameters(module, function).items()}


def parameter_structure(module: Module, function: str, position: int, depth: int) -> Member | None:
    """The inside of a parameter down to `depth`, if debug info tells it."""
    fields = _fields(module, _parameters(module, function).get(position))
    return _from_debug(module, fields["name"], fields["type"], 0, depth) if "type" in fields else None


def _parameters(module: Module, function: str) -> dict[int, str]:
    subprogram = re.search(r" !dbg (!\d+)", syntax.first_line(module.functions[function].text))
    return _parameters_by_scope(module).get(subprogram[1], {}) if subprogram else {}


@per_module
def _parameters_by_scope(module: Module) -> dict[str, dict[int, str]]:
    nodes: dict[str, dict[int, str]] = {}
    for node, number, scope in _PARAMETER.findall(module.text):
        nodes.setdefault(scope, {})[int(number) - 1] = node
    return nodes


@per_module
def call_place(module: Module, caller: str, callee: str | None) -> Place | None:
    """Where `caller` first calls `callee`, or with None makes an opaque call. Inlined code gives the outermost line."""
    text = module.functions[caller].text
    if "!dbg" not in text:
        return None
    for instruction in Body(text).containing("call "):
        if instruction.call and instruction.callee == (callee or "") and instruction.location:
            return next(reversed(places(module, instruction.location)), None)
    return None


@per_module
def checksums(module: Module) -> dict[str, set[tuple[str, str, str]]]:
    """For each file name in the debug info, its directory, hash function (in lower case) and checksum."""
    recorded: dict[str, set[tuple[str, str, str]]] = {}
    for name, directory, function, checksum in _FILE.findall(module.text):
        recorded.setdefault(syntax.decode(name), set()).add((syntax.decode(directory), function.lower(), checksum))
    return recorded


def local_names(module: Module, function: str) -> dict[str, str]:
    """The source name of each alloca that has one."""
    text = module.functions[function].text
    declared = re.findall(r"#dbg_declare\(ptr[^%,]*%(\d+), (!\d+)", text)
    declared += [(slot, node) for node, slot in re.findall(r"#dbg_assign\([^!]*(!\d+).*ptr[^%,]*%(\d+), ", text)]
    return {slot: name for slot, node in declared if (name := _fields(module, node).get("name"))}


def structure(module: Module, name: str, depth: int) -> tuple[Member, bool]:
    """The inside of a variable down to `depth`, and whether debug info told it."""
    variable, fields = module.variables[name], _variable(module, name)
    if "type" in fields:
        member = _from_debug(module, fields.get("name", variable.label), fields["type"], 0, depth)
        if member.size == variable.size:  # not so for a piece that the optimiser split off
            return member, True
    return _from_type(variable.label, types(module)[variable.type], 0, depth), False


def _from_type(name: str, layout: Type, offset: int, depth: int) -> Member:
    fields = enumerate(layout.fields if depth else ())
    members = tuple(_from_type(f"field {index}", field, offset + start, depth - 1) for index, (start, field) in fields)
    kind = "struct" if layout.fields else "array" if layout.element else "scalar"
    return Member(name, layout.text, offset, layout.size, kind, members)


def _resolve(module: Module, node: str) -> tuple[dict[str, str], str]:
    """A type without its typedefs and qualifiers, and the first name on the way."""
    fields, name = _fields(module, node), ""
    for _ in range(100):
        name = name or fields.get("name", "")
        if "size" in fields or "baseType" not in fields:
            break
        fields = _fields(module, fields["baseType"])
    return fields, name


def _elements(module: Module, fields: dict[str, str]) -> Iterator[dict[str, str]]:
    return (_fields(module, node) for node in re.findall(r"!\d+", _nodes(module).get(fields.get("elements", ""), "")))


def _bits(fields: dict[str, str], key: str) -> int:
    return int(fields[key]) if fields.get(key, "").isdigit() else 0


def _from_debug(module: Module, name: str, node: str, offset: int, depth: int) -> Member:
    fields, type = _resolve(module, node)
    tag = fields.get("tag", "").removeprefix("DW_TAG_").removesuffix("_type")
    kind = {"structure": "struct", "class": "struct", "union": "union", "array": "array"}.get(tag, "scalar")
    members = []
    if kind == "array":
        lengths = "".join(f"[{element.get('count', '')}]" for element in _elements(module, fields))
        type = _resolve(module, fields.get("baseType", ""))[1] + lengths
    for element in _elements(module, fields) if depth and kind in ("struct", "union") else ():
        if element.get("tag") in ("DW_TAG_member", "DW_TAG_inheritance") and "Static" not in element.get("flags", ""):
            label = element.get("name", "(anonymous)" if element["tag"] == "DW_TAG_member" else "(base)")
            start = _bits(element, "offset")
            member = _from_debug(module, label, element.get("baseType", ""), offset + start // 8, depth - 1)
            if "BitField" in element.get("flags", ""):
                member = member._replace(size=(start % 8 + _bits(element, "size") + 7) // 8)
            members.append(member)
    return Member(name, type or tag, offset, _bits(fields, "size") // 8, kind, tuple(members))
