"""Late placement (`allocateLDSGlobal`): an object gets its address when instruction selection first meets it."""

from collections.abc import Collection, Iterator, Mapping

from ..ir.function import Body
from ..model import Module, per_code

_NEW_BLOCK = ""


@per_code
def _live_mentions(module: Module, name: str) -> list[list[str]]:
    """For each block that can run, in reverse post-order, the variables and direct callees of its live code."""
    function = module.functions[name]
    body = Body(function.text)
    blocks = []
    for label in body.order:
        mentions = []
        for instruction in body.blocks[label]:
            if instruction.globals and instruction in body.live:
                mentions += [named for named in instruction.globals if named in module.variables]
                callee = module.aliases.get(instruction.callee, instruction.callee)
                if callee in function.calls:
                    mentions.append(callee)
        blocks.append(mentions)
    return blocks


def live_blocks(module: Module, kernel: str, inlined: Collection[str]) -> list[list[str]]:
    """The variables that each block of a kernel really uses, once the functions in `inlined` are spliced in."""

    def events(function: str) -> Iterator[str]:
        for index, names in enumerate(_live_mentions(module, function)):
            yield from [_NEW_BLOCK] * bool(index) + names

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
