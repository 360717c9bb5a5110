"""The text of a union. Its members keep their own words, and references keep their names for the other code."""

import re
from collections.abc import Iterator, Sequence

from ....ir.debug import Place
from ....model import Module
from .declarations import Declaration, declaration_of, file_named
from .text import Edit, File, Obstacle, Replacement

_STORAGE = re.compile(r"\b(__shared__|static|__device__|__local|local)\s+|\s+(__shared__|__local|local)$")
_WIDTH = 80  # of a union on one line


def overlay(module: Module, groups: Sequence[Sequence[str]], wanted: str, constructor: bool) -> Edit:
    """Members whose type has a constructor need one in the union too, or the union has none at all."""
    declared = [[declaration_of(module, variable) for variable in group] for group in groups]
    members = sorted({member for group in declared for member in group}, key=lambda member: member.position)
    if len(members) < sum(map(len, groups)):
        raise Obstacle(f"the one declaration at {members[0].place} gives several of them")
    file = members[0].file
    start = _place_for(members)
    for member in members:
        _need_plain_uses(member)
    name = file.unused_name(wanted)
    fields: dict[Declaration, str] = {}
    for member in members:
        fields[member] = member.name + "_" * sum(other.name == member.name for other in fields)

    lines = []
    paths: dict[Declaration, str] = {}
    for group in declared:
        texts = " ".join(_field(member, fields[member]) for member in group)
        struct = "_".join(fields[member] for member in group)
        lines.append(f"struct {{ {texts} }} {struct};" if len(group) > 1 else texts)
        paths |= {member: ".".join([name, *[struct] * (len(group) > 1), fields[member]]) for member in group}
    is_opencl = module.language == "opencl"
    opening = "local union {" if is_opencl else "__shared__ union {"
    if constructor:
        opening = f"__shared__ union {name.capitalize()} {{"
        lines.append(f"__device__ {name.capitalize()}() {{}}")
    gap = file.line_break(start)
    inner = " " if len(" ".join(lines)) < _WIDTH - len(opening) or gap == " " else gap + (gap[1:] or "  ")[:4]
    union = f"{opening}{inner}{inner.join(lines)}{inner if inner == ' ' else gap}}} {name};"

    edit = [] if start == members[0].statement.start else [file.insert(file.tokens[start].start, union + gap)]
    for statement in dict.fromkeys(member.statement for member in members):
        own = [member for member in members if member.statement == statement]
        new = [union] * (statement.start == start) + list(_left_behind(own))
        new += [f"auto &{member.name} = {paths[member]};" for member in own if not is_opencl]
        edit.append(file.replace(statement, file.line_break(statement.start).join(new)) if new else _removed(own[0]))
    if is_opencl:  # which has no references
        edit += [file.replace(range(at, at + 1), paths[member]) for member in members for at in member.mentions]
    return tuple(edit)


def _place_for(members: list[Declaration]) -> int:
    """The statement before which all members can be declared: the first one's, or one around it."""
    file = members[0].file
    last = members[-1].position
    start = members[0].statement.start
    if any(member.file != file for member in members):
        raise Obstacle("they are declared in different files")
    while file.closing(start) < last:
        start = file.statement_start(file.opening(start))
    if not _is_in_function(file, start):
        raise Obstacle("they are not declared in one function")
    between = range(start, last)
    if any(file.tokens[index].directive not in ("", "pragma") for index in between):
        raise Obstacle("a directive of the preprocessor stands between their declarations")
    for member in members:
        words = {file.word(index) for index in member.statement if re.match(r"[A-Za-z_]", file.word(index))}
        for index in range(start, member.statement.start):
            is_defined = file.word(index + 1) in ("=", "{") or file.word(file.statement_start(index)) == "typedef"
            if file.word(index) in words - {member.name} and is_defined:
                raise Obstacle(f"{file.word(index)} is defined between their declarations")
    return start


def _is_in_function(file: File, index: int) -> bool:
    while (index := file.opening(index)) >= 0:
        heading = [file.word(each) for each in range(file.statement_start(index), index)]
        if "(" in heading and "namespace" not in heading:
            return True
    return False


def _field(member: Declaration, name: str) -> str:
    file = member.file
    specifiers, declarators = member.parts()
    declarator = next((each for each in declarators if member.position in each), None)
    if declarator is None or not _STORAGE.search(file.spelling(specifiers)):
        raise Obstacle(f"a macro is part of the declaration at {member.place}")
    before = file.spelling(range(declarator.start, member.position))
    after = file.spelling(range(member.position, declarator.stop)).removeprefix(member.name)
    return f"{_STORAGE.sub('', file.spelling(specifiers))} {before}{name}{after};"


def _left_behind(members: list[Declaration]) -> Iterator[str]:
    """A declaration for the other variables of the members' statement."""
    file = members[0].file
    specifiers, declarators = members[0].parts()
    others = [file.spelling(each) for each in declarators if not any(member.position in each for member in members)]
    if others:
        yield f"{file.spelling(specifiers)} {', '.join(others)};"


def _removed(member: Declaration) -> Replacement:
    """Its statement goes, and so does the line if that holds nothing else."""
    removal = member.file.replace(member.statement, "")
    text = member.file.text
    start = text.rfind("\n", 0, removal.start)
    if text[start : removal.start].isspace() and text.startswith(("\n", "\r\n"), removal.end):
        return removal._replace(start=start - (text[start - 1] == "\r"))
    return removal


def _need_plain_uses(member: Declaration) -> None:
    """The check reads one compile's accesses, and so sees neither other branches of an `#if` nor a changed type."""
    file = member.file
    mentions = member.mentions
    varying = [at for at in member.under_if() if at in mentions or file.word(at) in ("__syncthreads", "barrier")]
    if varying := varying + member.macros_under_if():
        place = file.place(file.tokens[varying[0]].start)
        raise Obstacle(f"the code at {place} is under an #if, and only one branch was compiled")
    for at in mentions:
        if file.word(at - 2) == "decltype" and file.word(at + 1) == ")":
            raise Obstacle(f"the decltype at {file.place(file.tokens[at].start)} would become a reference")


def barrier_before(module: Module, place: Place | None) -> Replacement:
    """A barrier ahead of the statement on a line, and of the pragmas that belong to it."""
    file = file_named(module, place.file) if place else None
    if not place or not file or not file.on_line(place.line):
        raise Obstacle("it needs a barrier where no line of the source is")
    start = file.statement_start(file.on_line(place.line).start)
    gap = file.line_break(start)
    call = "barrier(CLK_LOCAL_MEM_FENCE);" if module.language == "opencl" else "__syncthreads();"
    while file.tokens[start - 1].directive == "pragma":
        start -= 1
    if file.tokens[start].directive:
        offset = file.text.rfind("\n", 0, file.tokens[start].start) + 1
        return file.insert(offset, f"{gap[1:]}{call}\n")
    return file.insert(file.tokens[start].start, call + gap)
