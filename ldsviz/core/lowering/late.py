"""Late placement (`allocateLDSGlobal`): an object gets its address when instruction selection first meets it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ...ir import syntax
from ...ir.function import Body, Instruction
from ...model import Module, Opaque, Variable, per_code, up
from . import reach, variables
from .plan import Addressing, Choice, Home, Placement, Plan, Struct
from .releases import SuperAlign

_NEW_BLOCK = ""


class Late(NamedTuple):
    """The part of a frame that follows the pass's structs."""

    structs: list[Struct]  # in the order of their placement
    certain: bool  # whether that order is
    dynamic: list[Variable]
    dynamic_align: int
    dynamic_in_functions: int

    def bounds(self, start: int) -> tuple[int, int] | None:
        """The least and greatest frame over every order, where the order is not certain."""
        if self.certain or len(self.structs) < 2:
            return None
        sizes = [start, *(struct.size for struct in self.structs)]
        grain = min((size & -size for size in sizes if size), default=1)  # a power of two that divides every end
        most_padding = sum(max(0, struct.align - grain) for struct in self.structs)
        return up(sum(sizes), self.dynamic_align), up(sum(sizes) + most_padding, self.dynamic_align)

    def dynamic_at(self, address: int) -> tuple[Placement, ...]:
        placements = []
        for variable in self.dynamic:
            access = Addressing.TABLE if self.dynamic_in_functions >> variable.number & 1 else Addressing.DIRECT
            placements.append(dynamic_placement(variable, address, self.dynamic_align, access))
        return tuple(placements)


def dynamic_placement(
    variable: Variable, address: int, align: int, access: Addressing = Addressing.DIRECT
) -> Placement:
    return Placement(variable.name, address, 0, align, Home.DYNAMIC, access, "sized at launch")


def single(variable: Variable, align: int, home: Home, reason: str) -> Struct:
    """A variable that is an object by itself."""
    choices = {variable.name: Choice(Addressing.DIRECT, reason)}
    return Struct(home, [variable._replace(align=align)], [0], variable.size, 1 << variable.number, choices)


def late_objects(
    plan: Plan, kernel: str, inlined: frozenset[str], structs: Sequence[Struct], singles: int, dynamic: int
) -> Late:
    """What instruction selection places for a kernel. Unlike the pass, it ignores an object whose uses are dead."""
    module, options = plan.transformed, plan.options
    blocks = live_blocks(plan.module, kernel, inlined)
    if added := plan.options.strategy.uses_on_entry(plan, kernel):
        blocks = [added, *blocks]
    named = reach.named(module)[kernel]
    live = module.mask(name for names in blocks for name in names) & named
    super_align = options.super_align and options.release.super_align is not SuperAlign.MEMBERS

    objects = list(structs)
    for variable in module.members(singles):
        align = variables.late_alignment(variable, super_align)
        objects.append(single(variable, align, Home.LATE, "placed by instruction selection, outside any struct"))
    owner = {member.name: index for index, struct in enumerate(objects) for member in struct.members}
    objects = [objects[index] for index in selection_order(blocks, owner) if objects[index].mask & live]

    all_dynamic = variables.masks(module, options.release).dynamic
    if dynamic:  # then the pass places dynamic LDS, and dead uses count too
        used = module.members(dynamic | named & all_dynamic)
        aligns = [variables.super_aligned(variable) if options.super_align else variable.align for variable in used]
    else:
        used = module.members(live & all_dynamic)
        aligns = [variables.late_alignment(variable, super_align) for variable in used]
    return Late(objects, len(blocks) == 1, used, max(aligns, default=1), dynamic)


@per_code
def _live_mentions(module: Module, name: str) -> list[list[str]]:
    """For each block that can run, in reverse post-order, the variables and direct callees of its live code."""
    function = module.functions[name]
    body = Body(function.text)
    makes_no_cast = Opaque.CAST not in function.opaque

    def mentions(instruction: Instruction) -> Iterator[str]:
        named = [variable for variable in instruction.globals if variable in module.variables] if function.uses else []
        if named and (instruction.has_effect or instruction in body.live):
            yield from named
        callee = module.functions.get(instruction.callee)
        if callee and (makes_no_cast or syntax.function_type(callee.text) == syntax.called_type(instruction.rest)):
            yield callee.name

    return [
        [named for instruction in body.blocks[label] if "@" in instruction.text for named in mentions(instruction)]
        for label in body.order
    ]


@per_code
def live_blocks(module: Module, kernel: str, inlined: frozenset[str] = frozenset()) -> list[list[str]]:
    """The variables that each block of a kernel really uses, once the functions in `inlined` are inlined."""

    def events(function: str) -> Iterator[str]:
        """The names that a function mentions, in order, with `_NEW_BLOCK` between its blocks."""
        for index, names in enumerate(_live_mentions(module, function)):
            if index:
                yield _NEW_BLOCK
            yield from names

    blocks: list[list[str]] = [[]]
    stack, seen = [events(kernel)], set()
    while stack:
        name = next(stack[-1], None)
        if name is None:
            stack.pop()
        elif name == _NEW_BLOCK:
            blocks.append([])
        elif name in module.variables:
            blocks[-1].append(name)
        elif name in inlined and name not in seen:
            seen.add(name)
            stack.append(events(name))
    return blocks


def selection_order(blocks: list[list[str]], owner: Mapping[str, int]) -> list[int]:
    """Objects in the order of their placement: block by block, and within a block the last new one first.

    `owner` gives the object of each variable. The back end restructures branches, so only one block is certain.
    """
    order: dict[int, None] = {}
    for names in blocks:
        new = dict.fromkeys(owner[name] for name in names if name in owner and owner[name] not in order)
        order.update(dict.fromkeys(reversed(new)))
    return list(order)
