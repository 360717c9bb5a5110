"""Open the structs of a module that is already lowered, so that each field counts as a variable."""

import re
from dataclasses import replace
from math import gcd

from ..model import Function, Kind, Module, Variable, per_module
from . import syntax
from .accesses import trace
from .probes import MODULE_STRUCT, kernel_struct
from .types import types


def _pointed_at(module: Module, function: Function) -> set[tuple[str, int]]:
    """The (struct, offset) of each constant address that the function's code takes."""
    tracer = trace(module, function.name)
    found = {(pointer.variable, pointer.offset) for pointer in tracer.known.values()}
    for line in syntax.instructions("\n".join(tracer.lines)):
        result = syntax.RESULT.match(line)
        if "ExplicitUse" not in line and not (result and result[1] in tracer.known):
            found |= {(name, 0) for name in syntax.globals_in(line) if name in module.variables}
    return found


@per_module
def unpack(module: Module) -> tuple[Module, dict[str, list[tuple[int, str]]]]:
    """The module with a variable for each field, and for each former variable its (offset, new name)s."""
    owners = {kernel_struct(kernel): kernel for kernel in module.kernels}
    pointed = {name: _pointed_at(module, f) for name, f in module.functions.items() if f.uses}
    anywhere = set().union(*pointed.values())
    table = "\n".join(re.findall(r"\n@llvm.amdgcn.lds.offset.table = .*", module.text))
    variables: dict[str, Variable] = {}
    inside: dict[str, list[tuple[int, str]]] = {}
    for whole in module.ordered:
        is_struct = re.fullmatch(r"llvm\.amdgcn\..*\.lds", whole.name) and whole.kind is Kind.STATIC
        fields = types(module)[whole.type].fields if is_struct else ()
        inside[whole.name] = [] if fields else [(0, whole.name)]
        if not fields:
            variables[whole.name] = whole._replace(number=len(variables))
        owner = "module" if whole.name == MODULE_STRUCT else module.label(owners.get(whole.name, whole.name))
        for index, (offset, field) in enumerate(fields):
            filler = index and re.fullmatch(r"\[\d+ x i8\]", field.text) and field.size < whole.align
            looked_up = f"@{syntax.encode(whole.name)}, i32 0, i32 {index})" in table
            if filler and not looked_up and all((whole.name, offset + i) not in anywhere for i in range(field.size)):
                continue
            name, align = f"{whole.name}.{index}", gcd(whole.align, offset)
            label = f"{owner} field {index}"
            variables[name] = Variable(
                name, label, field.size, align, field.align, field.text, Kind.STATIC, len(variables)
            )
            inside[whole.name].append((offset, name))

    def uses(function: Function) -> tuple[str, ...]:
        """A kernel needs all of its own struct; of any other, a function needs the fields that it points into."""
        own = inside.get(kernel_struct(function.name), [])
        return tuple(name for _, name in own) + tuple(
            name
            for whole in function.uses
            for start, name in inside[whole]
            if (start, name) not in own
            and (
                name == whole
                or any(w == whole and 0 <= at - start < variables[name].size for w, at in pointed[function.name])
            )
        )

    functions = {name: f._replace(uses=uses(f)) for name, f in module.functions.items()}
    return replace(module, variables=variables, functions=functions), inside
