"""What each byte of a frame is for. The tables, `why` and every memory map start from this one judgement."""

from collections.abc import Iterator
from enum import StrEnum, auto
from itertools import accumulate
from typing import NamedTuple

from ..core.lowering import reach
from ..core.lowering.plan import Addressing, Frame, Home, Placement, Plan, Struct
from ..model import Kind, Module, bits, per_module, up

CROWDED = 12  # members of a struct; beyond that, a picture sums those that the kernel cannot use
_LONG_RUN = 4


class Use(StrEnum):
    NEEDED = auto()  # by a variable that the kernel reaches
    UNREACHED = auto()
    PADDING = auto()
    OVERHEAD = auto()  # the lowering's own
    PROMOTED = auto()
    DYNAMIC = auto()
    TOTAL = auto()  # not known


_USE_OF_KIND = {Kind.POINTER: Use.OVERHEAD, Kind.PROMOTED: Use.PROMOTED}


class Account(NamedTuple):
    """The parts are None where only the total is known."""

    lds_bytes: int
    needed_bytes: int | None = None
    unreached_bytes: int | None = None
    padding_bytes: int | None = None
    overhead_bytes: int | None = None
    promoted_bytes: int | None = None


class Block(NamedTuple):
    """A run of bytes with one cause."""

    use: Use
    offset: int
    size: int
    label: str
    cause: str
    variable: str = ""


@per_module
def _of_kind(module: Module, kind: Kind) -> int:
    return module.mask(variable.name for variable in module.ordered if variable.kind is kind)


class _Index(NamedTuple):
    """For finding one's way in a crowded struct without walking it."""

    positions: dict[str, int]
    pointers_before: list[int]


class Ledger:
    def __init__(self, plan: Plan):
        self.plan = plan
        self.transformed = plan.transformed
        self._reached = reach.reached(plan.module)
        self._pointers = _of_kind(plan.transformed, Kind.POINTER)
        self._promoted = _of_kind(plan.transformed, Kind.PROMOTED)
        self._weights: dict[int, int] = {}
        self._indexes: dict[Struct, _Index] = {}

    def use_of(self, kernel: str, placement: Placement) -> Use:
        if placement.home is Home.DYNAMIC:
            return Use.DYNAMIC
        if self.transformed.has(self._reached[kernel], placement.variable):
            return Use.NEEDED
        return _USE_OF_KIND.get(self.transformed.variables[placement.variable].kind, Use.UNREACHED)

    def is_reached(self, kernel: str, placement: Placement) -> bool:
        use = self.use_of(kernel, placement)
        if use is Use.OVERHEAD:
            return self.transformed.has(reach.reached(self.transformed)[kernel], placement.variable)
        return use is not Use.UNREACHED

    def _weight(self, mask: int) -> int:
        if mask not in self._weights:
            self._weights[mask] = sum(self.transformed.ordered[number].size for number in bits(mask))
        return self._weights[mask]

    def account(self, kernel: str) -> Account:
        frame = self.plan.frames[kernel]
        if frame.unexplained:
            return Account(frame.size)
        used = needed = pointers = promoted = 0
        for _, struct in frame.structs:
            used += struct.used
            reached = struct.mask & self._reached[kernel]
            if reached == struct.mask:
                needed += struct.used
            else:
                needed += self._weight(reached)
                pointers += self._weight(struct.mask & self._pointers)
                promoted += self._weight(struct.mask & self._promoted)
        unreached = used - needed - pointers - promoted  # these may be thousands, so they are not summed
        padding = frame.size - frame.reserved - used
        return Account(frame.size, needed, unreached, padding, frame.reserved + pointers, promoted)

    def rounded(self, kernel: str) -> int:
        """The frame's size if each struct's tail were rounded up to suit its types, as it is under LLVM's order."""
        frame = self.plan.frames[kernel]
        end = frame.reserved
        for _, struct in frame.structs:
            widest = max((member.abi_align for member in struct.members), default=1)
            end = up(end, struct.align) + up(struct.size, widest if struct.home in (Home.MODULE, Home.KERNEL) else 1)
        return max(frame.size, up(end, frame.dynamic[0].align) if frame.dynamic else end)

    def blocks(self, kernel: str, dynamic: int = 0, fold: bool = False) -> list[Block]:
        """A kernel's blocks, which cover its frame. `dynamic` bytes, or a marker for an unknown number, follow.

        With `fold`, one block stands for each long run of a crowded struct that the kernel cannot use.
        """
        frame = self.plan.frames[kernel]
        if frame.unexplained:
            blocks = [Block(Use.TOTAL, 0, frame.size, "static LDS", frame.unexplained)] if frame.size else []
        else:
            blocks = list(self._static_blocks(kernel, frame, fold))
        if dynamic or frame.dynamic:
            names = [placement.variable for placement in frame.dynamic]
            label = self.transformed.listing(names) if names else "dynamic LDS"
            blocks.append(Block(Use.DYNAMIC, frame.size, dynamic, label, "sized at launch", names[0] if names else ""))
        return blocks

    def _static_blocks(self, kernel: str, frame: Frame, fold: bool) -> Iterator[Block]:
        end = frame.reserved
        if end:
            yield Block(Use.OVERHEAD, 0, end, "reserved", 'the kernel\'s "amdgpu-lds-size" asks for it')
        for address, struct in frame.structs:
            if address > end:
                strictest = max(struct.placements, key=lambda placement: placement.align)
                yield _padding(end, address, self._why_aligned(strictest, address - end))
            yield from self._struct_blocks(kernel, frame, address, struct, fold)
            end = address + struct.size
        if frame.size > end and frame.dynamic:
            yield _padding(end, frame.size, f"dynamic LDS starts at a multiple of {frame.dynamic[0].align}")
        elif frame.size > end:
            yield _padding(end, frame.size, "the back end left it")

    def _struct_blocks(self, kernel: str, frame: Frame, address: int, struct: Struct, fold: bool) -> Iterator[Block]:
        end = address
        idle_runs = self._idle_runs(kernel, struct) if fold and len(struct.placements) > CROWDED else {}
        position = 0
        while position < len(struct.placements):
            placement = struct.placements[position]
            start = address + placement.offset
            if start > end:
                yield _padding(end, start, self._why_aligned(placement, start - end))
            if position in idle_runs:
                block = self._run_block(frame, struct, start, position, idle_runs[position])
            else:
                block = self._variable_block(kernel, struct, start, placement)
            yield block
            end = start + block.size
            position = idle_runs.get(position, position + 1)
        if address + struct.size > end:
            widest = max(struct.members, key=lambda member: member.abi_align)
            cause = (
                f"the {struct.home} struct's size is a multiple of {widest.abi_align}, for the type of {widest.label}"
            )
            yield _padding(end, address + struct.size, cause)

    def _variable_block(self, kernel: str, struct: Struct, start: int, placement: Placement) -> Block:
        use = self.use_of(kernel, placement)
        frame = self.plan.frames[kernel]
        cause = self._why_unreached(frame, struct) if use is Use.UNREACHED else _why_here(use, placement)
        return Block(use, start, placement.size, self.transformed.label(placement.variable), cause, placement.variable)

    def _index(self, struct: Struct) -> _Index:
        if struct not in self._indexes:
            names = [placement.variable for placement in struct.placements]
            are_pointers = (self.transformed.variables[name].kind is Kind.POINTER for name in names)
            positions = {name: position for position, name in enumerate(names)}
            self._indexes[struct] = _Index(positions, list(accumulate(are_pointers, initial=0)))
        return self._indexes[struct]

    def _idle_runs(self, kernel: str, struct: Struct) -> dict[int, int]:
        """From the position at which each long run starts to the one after it."""
        positions = self._index(struct).positions
        used = self.transformed.members(struct.mask & (self._reached[kernel] | self._promoted))
        stops = [*sorted(positions[variable.name] for variable in used), len(positions)]
        starts = [0, *(stop + 1 for stop in stops[:-1])]
        return {start: stop for start, stop in zip(starts, stops, strict=True) if stop - start >= _LONG_RUN}

    def _run_block(self, frame: Frame, struct: Struct, start: int, first: int, stop: int) -> Block:
        last = struct.placements[stop - 1]
        size = last.offset + last.size - struct.placements[first].offset
        pointers_before = self._index(struct).pointers_before
        pointers = pointers_before[stop] - pointers_before[first]
        if pointers == stop - first:
            return Block(Use.OVERHEAD, start, size, f"{pointers} pointers", _why_here(Use.OVERHEAD, last))
        label = f"{stop - first} unreached variables{' and pointers' if pointers else ''}"
        return Block(Use.UNREACHED, start, size, label, f"{self._why_unreached(frame, struct)}; with any padding")

    def _why_aligned(self, placement: Placement, gap: int) -> str:
        variable = self.transformed.variables[placement.variable]
        if placement.offset % placement.align:
            return f"meant to align {variable.label} to {placement.align}, but an earlier member's type shifted it"
        if gap >= placement.align or variable.abi_align > placement.align:
            return f"the type of {variable.label} is aligned to {variable.abi_align}"
        raised = f", raised from {variable.align}" if placement.align > variable.align else ""
        return f"{variable.label} is aligned to {placement.align}{raised}"

    def _why_unreached(self, frame: Frame, struct: Struct) -> str:
        if struct.home is Home.MODULE and frame.pulled_by:
            return f"never reached; {self.transformed.label(frame.pulled_by)} pulls in the whole module struct"
        if struct.home is Home.MODULE and frame.pull_rule:
            return f"never reached; {frame.pull_rule}"
        return f"never reached; it comes with the {struct.home} struct"


def _padding(start: int, end: int, cause: str) -> Block:
    return Block(Use.PADDING, start, end - start, "padding", cause)


def _why_here(use: Use, placement: Placement) -> str:
    if use is Use.OVERHEAD:
        return "a 16-bit pointer, in the module struct"
    if placement.home not in (Home.MODULE, Home.KERNEL):
        return placement.reason
    lookup = ", found through the offset table" if placement.access in (Addressing.TABLE, Addressing.ARGUMENT) else ""
    return f"in the {placement.home} struct{lookup}: {placement.reason}"
