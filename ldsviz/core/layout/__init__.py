"""Variables in, offsets out: the two ways to pack an order. Nothing in this package knows IR."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple, Protocol

_ALIGN_AND_SIZE = attrgetter("align", "size")


class Usage(Protocol):
    def kernels(self, variable: str) -> int: ...

    def accesses(self, variable: str) -> int: ...


class Item(NamedTuple):
    """A variable as a policy sees it."""

    name: str
    label: str
    size: int
    align: int  # after super-alignment, where that is on
    abi_align: int
    number: int  # position in the file
    first_use: int  # rank of its first mention
    usage: Usage | None = None  # counted only if a policy asks

    @property
    def kernels(self) -> int:
        """How many kernels use it, themselves or through calls."""
        return self.usage.kernels(self.name) if self.usage else 0

    @property
    def accesses(self) -> int:
        """How many loads, stores and atomics in the program's text can be traced to it."""
        return self.usage.accesses(self.name) if self.usage else 0


class Layout(NamedTuple):
    members: Sequence[Item]  # by offset
    offsets: Sequence[int]
    size: int
    proven: bool = True  # false where `optimal` ran out of time
    shifted: bool = False  # LLVM's struct moved members from where its sorting put them, perhaps off their alignment


def in_order(items: Sequence[Item]) -> Layout:
    """Each item at the next offset that suits its alignment, with no tail padding."""
    offsets = []
    end = 0
    for item in items:
        end += -end % item.align
        offsets.append(end)
        end += item.size
    return Layout(items, offsets, end)


def like_llvm(items: Sequence[Item]) -> Layout:
    """`createLDSVariableReplacement` over `performOptimizedStructLayout`. Ties keep the order of `items`.

    Members are sorted by alignment, then size, and the next one is always the first that needs the least padding.
    LLVM then builds an ordinary struct from the members and fillers, so each also obeys its type's own alignment,
    and the size is rounded up to the largest of those.
    """
    queues: dict[int, list[Item]] = {}  # by alignment, largest first
    for item in sorted(items, key=_ALIGN_AND_SIZE, reverse=True):
        queues.setdefault(item.align, []).append(item)
    members = []
    offsets = []
    cursor = 0  # where the sorting believes that it stands
    end = 0  # where the struct really ends
    tail = 1
    while queues:
        align = next(iter(queues))
        if cursor % align:
            align = min(queues, key=lambda candidate: -cursor % candidate)
        item = queues[align].pop(0)
        if not queues[align]:
            del queues[align]
        filler = -cursor % align
        cursor += filler + item.size
        end += filler
        end += -end % item.abi_align
        members.append(item)
        offsets.append(end)
        end += item.size
        if item.abi_align > tail:
            tail = item.abi_align
    return Layout(members, offsets, end + -end % tail, shifted=end != cursor)
