"""The members, unions and holes of one variable."""

from collections.abc import Iterator
from typing import NamedTuple

from ..ir import debug
from ..model import Module


class Part(NamedTuple):
    depth: int
    name: str
    kind: str  # "struct", "union", "array", "scalar" or "padding"
    type: str
    offset: int
    size: int


def parts(module: Module, variable: str, depth: int) -> tuple[list[Part], str]:
    """The variable and its parts in tree order, and where the knowledge comes from."""
    root, from_debug = debug.structure(module, variable, depth)
    place = debug.declaration(module, variable)[1]
    source = (
        "from debug info" if from_debug else "from its IR type, which has no member names or unions; compile with -g"
    )
    return list(_walk(root, 0)), (f"declared at {place}; " if place else "") + source


def _walk(member: debug.Member, depth: int) -> Iterator[Part]:
    yield Part(depth, member.name, member.kind, member.type, member.offset, member.size)
    end = member.offset
    for inner in member.members:
        if inner.offset > end:
            yield Part(depth + 1, "padding", "padding", "", end, inner.offset - end)
        yield from _walk(inner, depth + 1)
        end = max(end, inner.offset + inner.size)
    if member.members and end < member.offset + member.size:
        yield Part(depth + 1, "padding", "padding", "", end, member.offset + member.size - end)
