"""Other lowerings, and the back end's flag against moving private arrays into LDS."""

from collections.abc import Iterator
from dataclasses import replace

from ...core.layout.policies import OPTIMAL
from ...core.lowering import planner
from ...core.lowering.plan import Options, Plan
from ...core.lowering.releases import DEFAULT
from ...core.lowering.strategies import STRATEGIES
from ...explain.accounting import Ledger
from ...llvm.backend import NO_PROMOTION
from ...support.errors import Error
from ..confirm.measure import carried
from .change import Baseline, Change, Remedy, Standing


def flags(baseline: Baseline) -> Iterator[Change]:
    """Each holds for all kernels, and so names none."""
    plan = replace(baseline.model, measured=baseline.plan.measured)
    words = "keep private arrays in scratch memory, which is slower"
    yield Change("", Remedy.PROMOTION, words, f"-mllvm {NO_PROMOTION}", {}, plan, Standing.FLAG)

    module, now = baseline.module, baseline.plan.options
    upgrade = "" if now.release == DEFAULT else f" of LLVM {DEFAULT.number}"
    choices = {
        f"use the {name} strategy{upgrade}": planner.options(name, now.policy, now.super_align)
        for name in DEFAULT.strategies
        if STRATEGIES[name].runs_pass
    }
    choices["turn super-alignment off"] = now._replace(super_align=False)
    choices["pack in the optimal order"] = now._replace(policy=OPTIMAL)
    for words, options in choices.items():
        try:
            plan = _lowered(baseline, options)
        except Error:  # an impossible strategy is no advice
            continue
        if options.policy != now.policy:
            plan = _as_structs(plan)
        arguments = planner.arguments(options, module.backend_flags, module.own_release)
        if options.strategy.in_llvm(options):
            how = " ".join(f"-mllvm {flag}" for flag in options.strategy.llvm_flags(options)) or "the default"
            yield Change("", Remedy.LOWERING, words, how, arguments, plan, Standing.FLAG)
        else:
            how = "LLVM has no such order; put the variables in one struct, in that order"
            yield Change("", Remedy.LOWERING, words, how, arguments, plan)


def _lowered(baseline: Baseline, options: Options) -> Plan:
    """Whether a private array moves into LDS depends on the lowering, so where one may, the back end is asked."""
    model = planner.plan(baseline.module, options)
    if not baseline.plan.compiled:
        return carried(model, baseline.plan)
    return replace(baseline.judge.sized(model, baseline.launch.target), measured=baseline.plan.measured)


def _as_structs(plan: Plan) -> Plan:
    """A user gets an order only through a C struct, whose size is rounded up to its members' alignment."""
    ledger = Ledger(plan)
    frames = {kernel: replace(frame, size=ledger.rounded(kernel)) for kernel, frame in plan.frames.items()}
    return replace(plan, frames=frames)
