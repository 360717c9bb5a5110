"""Which variables each kernel reaches (`getTransitiveUsesOfLDS`): the use graph, carried up the call graph.

A set of variables is a mask with a bit for each variable's `number`. A set of kernels has a bit for each kernel.
"""

from collections.abc import Mapping

import networkx as nx

from ...model import Module, Opaque, bits, per_code
from ..graphs import INDIRECT, call_graph, carry_up, use_graph
from .releases import IndirectCalls, Release


@per_code
def named(module: Module) -> dict[str, int]:
    """The variables that each function names itself."""
    uses = dict(use_graph(module).adjacency())
    return {function: module.mask(uses.get(function, ())) for function in module.functions}


def below(graph: nx.DiGraph, module: Module) -> dict[str, int]:
    """For each kernel, the variables that the functions under it in `graph` name. Nothing can call a kernel."""
    in_helpers = {name: mask for name, mask in named(module).items() if name not in module.kernels}
    total = carry_up(graph, in_helpers)
    return {kernel: total[kernel] for kernel in module.kernels}


@per_code
def direct_call_graph(module: Module) -> nx.DiGraph:
    graph = call_graph(module)
    return graph.subgraph(module.functions).copy() if INDIRECT in graph else graph


@per_code
def through_direct_calls(module: Module) -> dict[str, int]:
    return below(direct_call_graph(module), module)


@per_code
def through_any_call(module: Module) -> dict[str, int]:
    """The deep rule: a call with no known callee leads to every function whose address is taken."""
    return below(call_graph(module), module)


@per_code
def through_calls(module: Module, release: Release) -> dict[str, int]:
    """For each kernel, the variables that the release finds through its calls."""
    if not module.address_taken:
        return through_any_call(module)
    if release.indirect_calls is IndirectCalls.SHALLOW:
        return _by_shallow_rule(module)
    also = set(release.also_calls_back)
    callers = [name for name, function in module.functions.items() if also.intersection(function.intrinsics)]
    if not callers:
        return through_any_call(module)
    graph = call_graph(module).copy()
    graph.add_edges_from((caller, INDIRECT) for caller in callers)
    graph.add_edges_from((INDIRECT, target) for target in module.address_taken)
    return below(graph, module)


def _by_shallow_rule(module: Module) -> dict[str, int]:
    """What LLVM 16 to 19 find: they see indirect calls only one level down, and not their targets' callees."""
    functions = module.functions
    through = dict(through_direct_calls(module))
    in_targets = module.mask(name for target in module.address_taken for name in functions[target].uses)
    for name, kernel in module.kernels.items():
        if kernel.opaque or any(functions[callee].opaque for callee in kernel.calls):
            through[name] |= in_targets
    return through


@per_code
def reached(module: Module) -> dict[str, int]:
    """Every variable that each kernel may touch, whatever the release."""
    own = named(module)
    return {kernel: mask | own[kernel] for kernel, mask in through_any_call(module).items()}


def transpose(module: Module, by_kernel: Mapping[str, int]) -> dict[str, int]:
    """From each kernel's set of variables to each variable's set of kernels."""
    alike: dict[int, int] = {}  # kernels with the same variables are handled together
    for index, variables in enumerate(by_kernel.values()):
        alike[variables] = alike.get(variables, 0) | 1 << index
    by_number: dict[int, int] = {}
    for variables, kernels in alike.items():
        for number in bits(variables):
            by_number[number] = by_number.get(number, 0) | kernels
    return {module.ordered[number].name: by_number[number] for number in sorted(by_number)}


@per_code
def reached_by(module: Module, release: Release) -> dict[str, int]:
    """For each variable that calls lead to, the kernels that reach it so. A kernel's own use does not count."""
    return transpose(module, through_calls(module, release))


def kernel_names(module: Module, kernels: int) -> list[str]:
    return [module.kernel_order[index] for index in bits(kernels)][::-1]


def calls_unknown_code(module: Module, function: str) -> bool:
    """Whether it calls through a pointer or a cast. Inline assembly is opaque too, but calls nothing."""
    return any(kind is not Opaque.ASSEMBLY for kind in module.functions[function].opaque)
