"""Structs and frames: what all strategies do alike once they have chosen how functions find each variable.

The kernel struct is review D102954: whatever a kernel needs outside the module struct is sorted into one struct
of its own, which follows the module struct.
"""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...model import Module, per_module, up
from ...support.progress import tracked
from ..layout import Item, Layout
from . import reach, variables
from .late import Late, late_objects
from .plan import Addressing, Choice, Frame, Home, Plan, Struct
from .releases import Declarations
from .variables import Catalogue, Contents

_OWN = Choice(Addressing.DIRECT, "only kernels name it")
_COPY = Choice(Addressing.MODULE, "a private copy, as this kernel needs no module struct")
_DYNAMIC = Choice(Addressing.TABLE, "it starts where each kernel's frame ends")


def static_reached_by(plan: Plan) -> dict[str, int]:
    """The variables that a strategy decides on: static ones that calls lead to, each with its set of kernels."""
    module, release = plan.transformed, plan.options.release
    others = {
        variable.name for variable in module.members(module.everything & ~variables.masks(module, release).static)
    }
    return {name: kernels for name, kernels in reach.reached_by(module, release).items() if name not in others}


class Share(NamedTuple):
    """The variables that one kernel allocates."""

    own: Contents | None  # in its kernel struct
    pulled_by: str | None  # the variable for whose sake it holds the module struct


@per_module
def _shares(module: Module, catalogue: Catalogue, static: int, shared: int, below: tuple[int, ...]) -> list[Share]:
    """`below` has what each kernel reaches through calls. No order changes this, so a switch finds it ready."""
    named = reach.named(module)
    shares = []
    for kernel, through_calls in zip(module.kernels.values(), below, strict=True):
        own = (named[kernel.name] | through_calls) & static
        pulled_by = None
        if pulling := through_calls & shared:
            own &= ~shared
            pulled_by = module.ordered[pulling.bit_length() - 1].name
        shares.append(Share(catalogue.contents(own, kernel.uses) if own else None, pulled_by))
    return shares


def build(plan: Plan, choices: Mapping[str, Choice], finds_dynamic: bool = False) -> Plan:
    """The frames of LLVM 16 and later. Before 17, functions find no dynamic LDS unless the strategy `finds_dynamic`."""
    plan = replace(plan, choices=choices)
    _check_kernel_access(plan)
    module, release = plan.transformed, plan.options.release
    builder = Builder(plan)
    dynamic = builder.masks.dynamic if finds_dynamic or release.declarations is Declarations.LOWERED else 0
    shared = module.mask(plan.found_by(Addressing.MODULE))
    shares = _shares(module, builder.catalogue, builder.masks.static, shared, tuple(plan.through_calls.values()))
    module_struct = builder.module_struct(shared)
    frames = {}
    dynamic_in_functions = 0
    for (kernel, through_calls), share in zip(tracked("packing", plan.through_calls.items()), shares, strict=True):
        structs = module_struct if share.pulled_by else []
        if share.own:
            structs = [*structs, builder.struct(Home.KERNEL, share.own)]
        frames[kernel] = builder.frame(kernel, structs, builder.late(kernel, dynamic=through_calls & dynamic))
        frames[kernel].pulled_by = share.pulled_by
        dynamic_in_functions |= through_calls & dynamic
    looked_up = {variable.name: _DYNAMIC for variable in module.members(dynamic_in_functions)}
    return replace(plan, frames=frames, choices={**choices, **looked_up})


def _check_kernel_access(plan: Plan) -> None:
    module = plan.transformed
    reached_by = reach.reached_by(module, plan.options.release)
    for name in plan.found_by(Addressing.KERNEL):
        if reached_by[name].bit_count() > 1:
            kernels = module.listing(reach.kernel_names(module, reached_by[name]))
            raise module.error(
                f"the {plan.options.strategy.name} strategy cannot place {module.label(name)}: it is reachable from "
                f'multiple kernels ({kernels}), and with "kernel" access a function has only one address for it. '
                "Use hybrid, table or module."
            )


class Builder:
    """Makes the structs and frames of one plan."""

    def __init__(self, plan: Plan):
        self.plan = plan
        self.transformed = plan.transformed
        self.options = plan.options
        self.masks = variables.masks(plan.transformed, plan.options.release)
        self.named = reach.named(plan.transformed)
        self._inlined = frozenset(plan.inlined)
        self.catalogue = variables.catalogue(plan.transformed, plan.options.super_align, plan.options.release.ties)
        choices = {**dict.fromkeys(plan.transformed.variables, _OWN), **plan.choices}
        copies = dict.fromkeys(plan.found_by(Addressing.MODULE), _COPY)
        self._choices = {Home.MODULE: choices, Home.KERNEL: choices | copies}
        self._deadline = time.monotonic() + plan.options.time_limit
        self._structs: dict[Contents, Struct] = {}

    def struct(self, home: Home, contents: Contents) -> Struct:
        """The contents, laid out by the policy."""
        struct = self._structs.get(contents)
        if struct is None or struct.home is not home:
            struct = self._structs[contents] = self.from_layout(home, self.lay_out(contents.items), contents.mask)
        return struct

    def module_struct(self, shared: int) -> list[Struct]:
        """The struct of the `shared` variables, or none if there are none."""
        return [self.struct(Home.MODULE, self.catalogue.contents(shared))] if shared else []

    def lay_out(self, members: Sequence[Item]) -> Layout:
        return self.options.policy.lay_out(members, self._deadline)

    def from_layout(self, home: Home, layout: Layout, mask: int) -> Struct:
        members, offsets, size, proven, shifted = layout
        return Struct(home, members, offsets, size, mask, self._choices[home], proven, shifted)

    def late(self, kernel: str, structs: Sequence[Struct] = (), singles: int = 0, dynamic: int = 0) -> Late | None:
        """What instruction selection places for a kernel, if anything.

        A strategy may leave `structs` and single variables to it. `dynamic` is the dynamic LDS that calls lead to.
        """
        named = self.named[kernel]
        singles |= named & self.masks.late
        if not (structs or singles or dynamic or named & self.masks.dynamic):
            return None
        return late_objects(self.plan, kernel, self._inlined, structs, singles, dynamic)

    def frame(self, kernel: str, fixed: Sequence[Struct], late: Late | None) -> Frame:
        """The `fixed` structs in order, then the late ones, then the gap before dynamic LDS."""
        reserved = 0
        pass_sets_size = fixed or (late and late.dynamic_in_functions)
        if not pass_sets_size and self.options.release.declarations is Declarations.LOWERED:
            reserved = self.transformed.functions[kernel].info.lds_size or 0
        structs, end = place(fixed, reserved)
        if late is None:
            return Frame(structs, end, (), reserved)
        bounds = late.bounds(end)
        late_structs, end = place(late.structs, end)
        size = up(end, late.dynamic_align)
        return Frame(structs + late_structs, size, late.dynamic_at(size), reserved, bounds)


def place(structs: Sequence[Struct], end: int) -> tuple[list[tuple[int, Struct]], int]:
    """Each struct at the next aligned address from `end` on, and the new end."""
    placed = []
    for struct in structs:
        end += -end % struct.align
        placed.append((end, struct))
        end += struct.size
    return placed, end
