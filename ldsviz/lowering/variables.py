"""How a release treats each variable, and the alignment that it gives it."""

from typing import NamedTuple

from ..layout.packing import Item
from ..model import Kind, Module, Variable, per_module
from .releases import Release


class Classes(NamedTuple):
    """Masks. A variable in none of them takes no LDS."""

    static: int  # may go into a struct
    dynamic: int
    late: int  # gets its address during instruction selection


def treatment(variable: Variable, release: Release) -> str | None:
    match variable.kind:
        case Kind.DYNAMIC if variable.defined:
            rule = release.empty_is_dynamic
            return "dynamic" if rule == "always" or (rule == "external" and not variable.internal) else "static"
        case Kind.DYNAMIC:
            return "dynamic"
        case Kind.STATIC | Kind.POINTER:
            return "static" if variable.defined or release.declarations == "lowered" else "late"
        case Kind.GDS:
            return "late" if release.gds_in_frame else None
        case Kind.BARRIER:
            return None
    return "late"


@per_module
def classes(module: Module, release: Release) -> Classes:
    return Classes(
        *(module.mask(v.name for v in module.ordered if treatment(v, release) == name) for name in Classes._fields)
    )


def alignment(variable: Variable, super_align: bool) -> int:
    """`superAlignLDSGlobals`: wide loads need their width as alignment, so raise it with the size, up to 16."""
    if not (super_align and variable.defined) or variable.kind in (Kind.GDS, Kind.ALIAS):
        return variable.align
    return max(variable.align, min(16, 1 << max(variable.size - 1, 0).bit_length()))


def late_alignment(variable: Variable, super_align: bool) -> int:
    """Instruction selection sees only an alignment that is written down; without one it takes the type's."""
    raised = alignment(variable, super_align)
    return raised if variable.explicit_align or raised > variable.align else variable.abi_align


@per_module
def items(module: Module, super_align: bool, late: bool) -> list[Item]:
    """The variables as the sorting policies see them, in the order of the mask bits."""
    mentioned = dict.fromkeys(name for function in module.functions.values() for name in function.uses)
    rank = {name: index for index, name in enumerate(mentioned)}
    align = late_alignment if late else alignment
    return [
        Item(v.name, v.label, v.size, align(v, super_align), v.abi_align, v.number, rank.get(v.name, 0))
        for v in module.ordered
    ]
