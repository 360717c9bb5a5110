"""Which kernels may gain LDS after the lowering, when the back end moves a private array there (`PromoteAlloca`)."""

from ...ir.addresses import has_alloca, has_local_alloca
from ...model import Module, per_code
from ...support.traversal import closure
from ..graphs import call_graph
from .plan import Plan


def promotable(plan: Plan) -> list[str]:
    """The kernels whose private memory the back end may move into LDS."""
    return [kernel for kernel in _with_promotable_allocas(plan.module, plan.inlined) if kernel in plan.frames]


@per_code
def _with_promotable_allocas(module: Module, inlined: tuple[str, ...]) -> tuple[str, ...]:
    """The kernels that have a suitable alloca once `inlined` is inlined. Nothing is promoted at -O0."""
    inlined_calls = call_graph(module).subgraph(inlined)
    with_allocas = [name for name in inlined if has_alloca(module.functions[name])]
    bringing_allocas = set(closure(inlined_calls.pred, with_allocas))
    kernels = []
    for name, kernel in module.kernels.items():
        if kernel.unoptimised or kernel.info.lds_arguments:
            continue
        callees = [callee for callee in kernel.calls if callee in inlined_calls]
        if callees:  # inlining brings allocas in, and can stop an address from escaping
            may_move = has_alloca(kernel) or not bringing_allocas.isdisjoint(callees)
        else:
            may_move = has_alloca(kernel) and has_local_alloca(module, name)
        if may_move:
            kernels.append(name)
    return tuple(kernels)
