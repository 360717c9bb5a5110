"""The arguments of a kernel: their names, and the values that the user or the host code gives them."""

from math import isfinite

from ...core.launch import Launch
from ...ir import debug, syntax
from ...model import LaunchSite, Module, per_module
from ...support.errors import Error, listing
from .transfers import expanded, is_defined


@per_module
def argument_names(module: Module, kernel: str) -> list[str]:
    """The name of each argument in the source, or else in the IR, or else its position."""
    parameters = expanded(module, kernel).parameters
    in_source = debug.parameter_names(module, kernel)
    if max(in_source, default=0) >= len(parameters):  # the IR leaves out an empty struct, so the positions differ
        in_source = {}
    in_ir = [syntax.decode(parameter.value[1:]).removesuffix(".coerce") for parameter in parameters]
    return [in_source.get(at) or (str(at) if name.isdigit() else name) for at, name in enumerate(in_ir)]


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
    for given, value in launch.arguments or ():
        kernels = [kernel for kernel in module.kernels if is_defined(module, kernel)]
        types = [
            parameter.type
            for kernel in kernels
            for position, parameter in enumerate(expanded(module, kernel).parameters)
            if given in (argument_names(module, kernel)[position], str(position))
        ]
        if not types:
            names = dict.fromkeys(name for kernel in kernels for name in argument_names(module, kernel))
            raise Error(f"no kernel has an argument called {given!r}; the arguments are {listing(names, 12)}")
        is_whole = isinstance(value, int) or (isfinite(value) and value == int(value))
        if not is_whole and not {"float", "double"} & set(types):
            raise Error(f"the argument {given} must be a whole number, not {value!r}")
