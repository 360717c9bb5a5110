"""The arguments of a kernel: their names, and the values that the user or the host code gives them."""

from math import isfinite

from ...core.launch import Launch
from ...ir import debug, syntax
from ...ir.function import Operand
from ...model import LaunchSite, Module, per_module
from ...support.errors import Error, listing
from .transfers import expanded, is_defined

CONSTANT = 4  # the address space of the kernel's arguments
_DEEPEST_FIELD = 6


@per_module
def argument_names(module: Module, kernel: str) -> list[str]:
    """The name of each argument in the source, or else in the IR, or else its position."""
    parameters = expanded(module, kernel).parameters
    in_source = debug.parameter_names(module, kernel)
    if max(in_source, default=0) >= len(parameters):  # the IR leaves out an empty struct, so the positions differ
        in_source = {}
    in_ir = [syntax.decode(parameter.value[1:]).removesuffix(".coerce") for parameter in parameters]
    return [in_source.get(at) or (str(at) if name.isdigit() else name) for at, name in enumerate(in_ir)]


@per_module
def field_names(module: Module, kernel: str, position: int) -> dict[tuple[int, int], str]:
    """The name of each scalar in a struct argument, such as `sizes.rows`, by its offset and size."""
    names: dict[tuple[int, int], str] = {}
    whole = debug.parameter_structure(module, kernel, position, _DEEPEST_FIELD)
    pending = [(whole, whole.name)] if whole and whole.name == argument_names(module, kernel)[position] else []
    while pending:
        outer, path = pending.pop()
        for member in outer.members:
            name = path if member.name.startswith("(") else f"{path}.{member.name}"  # a base, or an anonymous union
            if member.kind == "scalar":
                names.setdefault((member.offset, member.size), name)
            pending.append((member, name))
    return names


def field_name(module: Module, kernel: str, position: int, offset: int, size: int) -> str:
    """The name of some bytes of a struct argument. Those that are no one field go by their offset, as `sizes+8`."""
    unnamed = f"{argument_names(module, kernel)[position]}+{offset}"
    return field_names(module, kernel, position).get((offset, size), unnamed)


def known_arguments(module: Module, kernel: str, launch: Launch, site: LaunchSite | None) -> dict[int, float]:
    """The values by position. What the user gives, by name or by position, wins over the constants of a launch."""
    names = argument_names(module, kernel)
    constants = site.arguments if site and len(site.arguments) == len(names) else ()
    known = {position: value for position, value in enumerate(constants) if value is not None}
    given = dict(launch.arguments or ())
    for position, name in enumerate(names):
        if (value := given.get(name, given.get(str(position)))) is not None:
            known[position] = value
    return known


def check_arguments(module: Module, launch: Launch) -> None:
    """Refuse a value that no kernel of the module can take."""
    if not launch.arguments:
        return
    types: dict[str, set[str]] = {}  # of each argument and field, by name
    structs = set()
    for kernel in (kernel for kernel in module.kernels if is_defined(module, kernel)):
        names = argument_names(module, kernel)
        for position, parameter in enumerate(expanded(module, kernel).parameters):
            if is_struct(parameter):
                structs.add(names[position])
                types |= {name: {"float"} for name in field_names(module, kernel, position).values()}  # any number
                continue
            for name in (names[position], str(position)):
                types.setdefault(name, set()).add(parameter.type)
    for given, value in launch.arguments:
        struct, _, offset = given.rpartition("+")
        if given not in types and not (struct in structs and offset.isdigit()):
            known = [name for name in types if not name.isdigit()] or list(types)
            raise Error(f"no kernel has an argument called {given!r}; the arguments are {listing(known, 12)}")
        if not isfinite(value):
            raise Error(f"the argument {given} must be finite, not {value!r}")
        if value != int(value) and not {"float", "double"} & types.get(given, {"float"}):
            raise Error(f"the argument {given} must be a whole number, not {value!r}")


def is_struct(parameter: Operand) -> bool:
    """Whether a kernel's parameter is a struct, which comes as a value or as a pointer to constant memory."""
    return parameter.space == CONSTANT or parameter.type.startswith(("%", "{", "[", "<"))
