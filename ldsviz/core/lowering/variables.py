"""How a release treats each variable, and what a sorting policy sees of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from ...ir.addresses import accesses
from ...ir.constants import aggregate_uses
from ...model import Kind, Module, Variable, bits, per_code, per_module
from ..graphs import use_graph
from ..layout import Item
from . import reach
from .releases import Absolute, Declarations, EmptyIsDynamic, Release, Ties


class Treatment(Enum):
    STATIC = auto()  # may go into a struct
    DYNAMIC = auto()
    LATE = auto()  # gets its address during instruction selection


class Masks(NamedTuple):
    """The variables with each treatment. One with none takes no LDS."""

    static: int
    dynamic: int
    late: int


def treatment(variable: Variable, release: Release) -> Treatment | None:
    match variable.kind:
        case Kind.STATIC if variable.ranged and release.absolute is not Absolute.IGNORED:
            return Treatment.LATE
        case Kind.STATIC | Kind.POINTER:
            is_lowered = variable.defined or release.declarations is Declarations.LOWERED
            return Treatment.STATIC if is_lowered else Treatment.LATE
        case Kind.DYNAMIC if variable.defined:
            rule = release.empty_is_dynamic
            is_dynamic = rule is EmptyIsDynamic.ALWAYS or (rule is EmptyIsDynamic.EXTERNAL and not variable.internal)
            return Treatment.DYNAMIC if is_dynamic else Treatment.STATIC
        case Kind.DYNAMIC:
            return Treatment.DYNAMIC
        case Kind.GDS:
            return Treatment.LATE if release.gds_in_frame else None
        case Kind.BARRIER | Kind.PROMOTED:
            return None
    return Treatment.LATE


@per_code
def masks(module: Module, release: Release) -> Masks:
    names: dict[Treatment | None, list[str]] = {kind: [] for kind in (*Treatment, None)}
    for variable in module.ordered:
        names[treatment(variable, release)].append(variable.name)
    return Masks(*(module.mask(names[kind]) for kind in Treatment))


def super_aligned(variable: Variable) -> int:
    """`superAlignLDSGlobals`: wide loads need their width as alignment, so raise it with the size, up to 16."""
    if not variable.defined or variable.kind in (Kind.GDS, Kind.ALIAS) or variable.ranged:
        return variable.align
    width = 1 << max(variable.size - 1, 0).bit_length()
    return max(variable.align, min(16, width))


def late_alignment(variable: Variable, super_align: bool) -> int:
    """Instruction selection sees only an alignment that is written down; without one it takes the type's."""
    align = super_aligned(variable) if super_align else variable.align
    is_written = variable.explicit_align or align > variable.align
    return align if is_written else variable.abi_align


class Usage:
    """How much each variable is used. Counting reads every function, so it waits until a policy asks."""

    def __init__(self, module: Module):
        # `catalogue` is cached in a weak table by module. Holding the module itself would keep that entry alive.
        self._module = replace(module)

    @cached_property
    def _kernels(self) -> dict[str, int]:
        return reach.transpose(self._module, reach.reached(self._module))

    @cached_property
    def _accesses(self) -> Counter[str]:
        users = (name for name, function in self._module.functions.items() if function.uses)
        return Counter(a.pointer.variable for name in users for a in accesses(self._module, name) if a.pointer)

    def kernels(self, variable: str) -> int:
        return self._kernels.get(variable, 0).bit_count()

    def accesses(self, variable: str) -> int:
        return self._accesses[variable]


@per_code
def _first_uses(module: Module) -> dict[str, int]:
    mentioned = dict.fromkeys(variable for _, variable in use_graph(module).edges)
    return {name: rank for rank, name in enumerate(mentioned)}


@dataclass(eq=False, slots=True)
class Contents:
    """What goes into one struct."""

    mask: int
    items: list[Item]  # in the order that breaks the release's ties


class Catalogue:
    """The variables as policies see them. No policy changes that, so a switch of policy finds it ready."""

    def __init__(self, module: Module, super_align: bool, ties: Ties):
        self.ties = ties
        self.items = []  # by number
        self._contents: dict[tuple[int, tuple[str, ...]], Contents] = {}
        first_uses = _first_uses(module)
        usage = Usage(module)
        for v in module.ordered:
            align = super_aligned(v) if super_align else v.align
            first_use = first_uses.get(v.name, 0)
            self.items.append(Item(v.name, v.label, v.size, align, v.abi_align, v.number, first_use, usage))

    def contents(self, mask: int, own_uses: tuple[str, ...] = ()) -> Contents:
        """Kernels with the same variables, which name the same ones themselves, get the same object."""
        contents = self._contents.get((mask, own_uses))
        if contents is None:
            members = [self.items[number] for number in bits(mask)]
            if self.ties is Ties.NAME:
                members.sort()
            else:
                members.reverse()
            contents = self._contents[mask, own_uses] = Contents(mask, own_first(members, own_uses))
        return contents


@per_module
def catalogue(module: Module, super_align: bool, ties: Ties) -> Catalogue:
    return Catalogue(module, super_align, ties)


def own_first(members: list[Item], own_uses: Sequence[str]) -> list[Item]:
    """For `first_use`, a kernel's own text comes before that of its callees."""
    if not own_uses or len(members) == 1:
        return members
    ranks = {name: index - len(own_uses) for index, name in enumerate(own_uses)}
    return [item._replace(first_use=ranks[item.name]) if item.name in ranks else item for item in members]


def without_aggregate_uses(module: Module) -> Module:
    """The module as a pass sees it that misses the addresses in its functions' constant aggregates."""
    functions = dict(module.functions)
    for name, (inside, outside) in aggregate_uses(module).items():
        if name not in module.kernels:
            uses = tuple(used for used in functions[name].uses if used in outside or used not in inside)
            functions[name] = functions[name]._replace(uses=uses)
    return replace(module, functions=functions) if aggregate_uses(module) else module
