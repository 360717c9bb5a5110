"""The two ways to turn an order into offsets: plainly, and as LLVM does."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Item(NamedTuple):
    """A variable as a policy sees it, and as a key function given for `order` does."""

    name: str
    label: str
    size: int
    align: int  # after super-alignment, where that is on
    abi_align: int
    number: int  # position in the file
    first_use: int  # rank of its first mention


class Layout(NamedTuple):
    members: tuple[tuple[int, Item], ...]  # (offset, item), by offset
    size: int
    proven: bool = True  # false where `optimal` ran out of time


def in_order(items: Iterable[Item]) -> Layout:
    """Each item at the next offset that suits its alignment, with no tail padding."""
    members, end = [], 0
    for item in items:
        end += -end % item.align
        members.append((end, item))
        end += item.size
    return Layout(tuple(members), end)


def like_llvm(items: Sequence[Item]) -> Layout:
    """`createLDSVariableReplacement` over `performOptimizedStructLayout`. Ties keep the order of `items`.

    Members are sorted by alignment, then size, and the next one is always the first that needs the least padding.
    LLVM then builds an ordinary struct from the members and fillers, so each also obeys its type's own alignment,
    and the size is rounded up to the largest of those.
    """
    queues: dict[int, list[Item]] = {}
    for item in sorted(items, key=lambda item: (-item.align, -item.size)):
        queues.setdefault(item.align, []).append(item)
    members, cursor, end, tail = [], 0, 0, 1
    while queues:
        padding = align = -1
        for candidate in queues:  # largest alignment first
            if padding < 0 or -cursor % candidate < padding:
                padding, align = -cursor % candidate, candidate
                if not padding:
                    break
        item = queues[align].pop(0)
        if not queues[align]:
            del queues[align]
        cursor += padding + item.size
        end += padding
        end += -end % item.abi_align
        members.append((end, item))
        end += item.size
        tail = max(tail, item.abi_align)
    return Layout(tuple(members), end + -end % tail)
