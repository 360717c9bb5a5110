"""Structs and frames: what all strategies do alike once they have chosen the module struct's members.

The kernel struct is review D102954: whatever a kernel needs outside the module struct is sorted into one struct
of its own, which follows the module struct.
"""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..layout.packing import Item, Layout, in_order
from ..layout.policies import arrange
from ..model import Module, bits, up
from ..progress import tracked
from . import reach
from .inlining import force_inline
from .late import live_blocks, selection_order
from .plan import Frame, Options, Plan, Struct
from .variables import classes, items


def start(module: Module, options: Options, everything: bool = False) -> Plan:
    """A plan with no frames yet, after the inlining that comes before any lowering."""
    some = "declarations" if options.release.declarations == "inlined" else "none"
    code, inlined, recursive = force_inline(module, "all" if everything else some)
    notes = []
    if recursive:
        notes.append(
            f"Recursion keeps {module.listing(recursive)} from being inlined. In a cycle of several functions LLVM "
            "inlines some of them, and ldsviz does not predict which."
        )
    return Plan(module, code, options, {}, inlined=inlined, notes=tuple(notes))


def called(plan: Plan) -> dict[str, int]:
    """The static variables that kernels reach through calls, each with the mask of those kernels."""
    code, release = plan.code, plan.options.release
    static = classes(code, release).static
    if static == (1 << len(code.variables)) - 1:
        return reach.reachers(code, release)
    others = {v.name for v in code.members(~static & (1 << len(code.variables)) - 1)}
    return {name: kernels for name, kernels in reach.reachers(code, release).items() if name not in others}


def finish(plan: Plan, access: Mapping[str, str], through: Mapping[str, int] | None = None) -> Plan:
    """The frames of LLVM 16 and later. `through` is what each kernel reaches by calls, if not by the release's rule."""
    code, release = plan.code, plan.options.release
    builder, (static, dynamic, _) = Builder(plan), classes(code, release)
    through = reach.through_calls(code, release) if through is None else through
    if release.declarations != "lowered" and plan.options.strategy != "offset-args":
        dynamic = 0  # functions cannot find dynamic LDS yet
    shared = code.mask(name for name, way in access.items() if way == "module")
    module_struct = builder.struct("module", shared) if shared else None
    direct, frames, found = reach.direct(code), {}, 0
    for kernel, indirect in tracked("packing", through.items()):
        own, fixed = (direct[kernel] | indirect) & static, []
        if module_struct and indirect & shared:
            fixed.append(module_struct)
            own ^= own & shared
        if own:
            fixed.append(builder.struct("kernel", own, kernel))
        frames[kernel] = builder.frame(kernel, fixed, (), indirect & dynamic)
        found |= indirect & dynamic
    return replace(plan, frames=frames, access={**access, **{v.name: "dynamic" for v in code.members(found)}})


class Builder:
    def __init__(self, plan: Plan):
        self.plan, self.code, self.options = plan, plan.code, plan.options
        self.release = release = plan.options.release
        self.classes = classes(self.code, release)
        self.direct = reach.direct(self.code)
        self.items = items(self.code, self.options.super_align, False)
        self.inlined = set(plan.inlined)
        self.deadline = time.monotonic() + self.options.time_limit
        self.by_use = self.options.order in ("first-use", "optimal") or callable(self.options.order)
        self.known: dict[tuple[str, int], Struct] = {}

    @property
    def late_items(self) -> list[Item]:
        return items(self.code, self.options.super_align and self.release.super_align != "members", True)

    def struct(self, home: str, mask: int, kernel: str | None = None) -> Struct:
        personal = self.by_use and kernel and self.code.functions[kernel].uses  # then no other kernel can share it
        if not personal and (home, mask) in self.known:
            return self.known[home, mask]
        members = [self.items[index] for index in bits(mask)]
        members.sort() if self.release.ties == "name" else members.reverse()
        struct = self._struct(home, self._arrange(members, kernel), mask)
        if not personal:
            self.known[home, mask] = struct
        return struct

    def _arrange(self, members: list[Item], kernel: str | None) -> Layout:
        if self.by_use and kernel:  # a kernel's own text comes before that of its callees
            uses = self.code.functions[kernel].uses
            rank = {name: index - len(uses) for index, name in enumerate(uses)}
            members = [Item(*item[:-1], rank[item.name]) if item.name in rank else item for item in members]
        return arrange(members, self.options.order, self.deadline)

    @staticmethod
    def _struct(home: str, layout: Layout, mask: int) -> Struct:
        align = used = 0
        for _, item in layout.members:
            used += item.size
            if item.align > align:
                align = item.align
        return Struct(home, layout.members, layout.size, align, mask, used, layout.proven)

    def singles(self, mask: int) -> list[Struct]:
        table = self.late_items
        return [self._struct("late", in_order([table[index]]), 1 << index) for index in bits(mask)]

    def frame(self, kernel: str, fixed: Sequence[Struct], floating: Sequence[Struct] = (), dynamic: int = 0) -> Frame:
        """`fixed` structs in order, then the late objects that live code uses, then the gap before dynamic LDS."""
        own, bounds, reserved = self.direct[kernel], None, 0
        parts, end = _place(fixed, 0)
        if not (fixed or dynamic) and self.release.declarations == "lowered":
            end = reserved = self.code.functions[kernel].info.lds_size or 0
        if not (floating or dynamic or own & self.classes.late or own & self.classes.dynamic):
            return Frame(parts, end, reserved=reserved)

        # Only now does it matter which uses are dead. A dynamic variable that a function uses makes all of them count.
        blocks = live_blocks(self.plan.module, kernel, self.inlined)
        if added := [name for name in self.code.functions[kernel].uses if name not in self.plan.module.variables]:
            blocks.insert(0, [name for name, pointer in self.plan.pointers.items() if pointer in added] + added)
        live = self.code.mask(name for names in blocks for name in names) & own
        table = self.items if dynamic else self.late_items
        dynamic |= (own if dynamic else live) & self.classes.dynamic
        align = max((table[index].align for index in bits(dynamic)), default=1)
        objects = [*floating, *self.singles(own & self.classes.late)]
        owner = {item.name: index for index, struct in enumerate(objects) for _, item in struct.members}
        objects = [objects[index] for index in selection_order(blocks, owner) if objects[index].mask & live]
        if self.options.order != "llvm" and self.options.strategy == "inline" and objects:
            members = [struct.members[0][1] for struct in objects]
            objects = [self._struct("kernel", self._arrange(members, kernel), sum(s.mask for s in objects))]
        if len(objects) > 1 and len(blocks) > 1:
            bounds = _bounds(end, objects, align)
        late, end = _place(objects, end)
        return Frame(parts + late, up(end, align), dynamic, align, reserved, bounds)


def _place(structs: Sequence[Struct], end: int) -> tuple[tuple[tuple[int, Struct], ...], int]:
    """Each struct at the next aligned address from `end` on, and the new end."""
    parts = []
    for struct in structs:
        end += -end % struct.align
        parts.append((end, struct))
        end += struct.size
    return tuple(parts), end


def _bounds(start: int, objects: Sequence[Struct], dynamic_align: int) -> tuple[int, int]:
    """The least and greatest frame over every order of the late-placed objects."""
    least = start + sum(struct.size for struct in objects)
    grain = min((size & -size for size in [start, *(s.size for s in objects)] if size), default=1)  # divides every end
    most = least + sum(max(0, struct.align - grain) for struct in objects)
    return up(least, dynamic_align), up(most, dynamic_align)
