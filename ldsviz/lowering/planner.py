"""From a module and the user's arguments to a plan, or to the reason why LLVM would refuse."""

from ..errors import Error, choose
from ..layout.policies import ORDERS, Order
from ..model import NO_VARIABLES, Kind, Module, per_module
from . import placed, reach
from .plan import Frame, Options, Plan
from .releases import LATEST, RELEASES, Release
from .strategies import STRATEGIES
from .strategies.pointer import ON_HAZARD
from .variables import classes


def options(
    strategy: str | None = None,
    order: Order = "llvm",
    super_align: bool | None = None,
    llvm: int | None = None,
    on_hazard: str = "skip-module",
    base_pointer: bool = True,
    time_limit: float = 10.0,
) -> Options:
    """Check the arguments, and fill in the release's defaults."""
    if strategy is not None:
        choose("strategy", strategy, STRATEGIES)
    if llvm is not None:
        choose("LLVM release", llvm, RELEASES)
    if not callable(order):
        choose("order", order, ORDERS)
    choose("on_hazard", on_hazard, ON_HAZARD)
    if not isinstance(time_limit, int | float) or not time_limit >= 0:
        raise Error(f"time_limit must be a number of seconds, not {time_limit!r}")
    release = RELEASES[llvm or (STRATEGIES[strategy].llvm if strategy else LATEST.number)]
    strategy = strategy or release.strategy
    if super_align is None:  # it is part of the lowering pass, which `inline` does without
        super_align = release.super_align != "none" and strategy != "inline"
    return Options(strategy, order, bool(super_align), release, on_hazard, bool(base_pointer), time_limit)


def arguments(chosen: Options) -> dict[str, object]:
    """The fewest arguments for which `options` gives `chosen`."""
    found: dict[str, object] = {}
    if chosen.strategy != LATEST.strategy:
        found["strategy"] = chosen.strategy
    if chosen.release.number != STRATEGIES[chosen.strategy].llvm:
        own = chosen.strategy == chosen.release.strategy
        found = {"llvm": chosen.release.number} | ({} if own else {"strategy": chosen.strategy})
    plain = options(chosen.strategy, llvm=chosen.release.number)
    return found | {name: value for name, value in chosen._asdict().items() if value != getattr(plain, name)}


def in_llvm(chosen: Options) -> bool:
    """Whether that release's llc can be asked for exactly this."""
    release = chosen.release
    return (
        chosen.strategy in release.strategies
        and chosen.order == "llvm"
        and not (chosen.super_align and chosen.strategy == "inline")
    )


def plan(module: Module, chosen: Options) -> Plan:
    if module.binary:
        if arguments(chosen):
            module.need_ir("another lowering")
        frames = {name: Frame((), kernel.info.lds_size or 0) for name, kernel in module.kernels.items()}
        return Plan(module, module, chosen, frames, notes=(NO_VARIABLES,), given=True)
    fixed, free = placed.placed_and_free(module)
    if problem := _refusal(module, chosen.release, chosen.strategy != "inline"):
        raise module.error(problem)
    if fixed and not free:
        if set(arguments(chosen)) - {"llvm"} or chosen.release.absolute != "kept":
            raise module.error(
                "it is already lowered, so other strategies, orders and releases need an earlier file, such as the "
                "*.preopt.bc of an LTO link or the output of clang -emit-llvm"
            )
        return placed.plan(module, chosen)
    return STRATEGIES[chosen.strategy].plan(module, chosen)


@per_module
def _refusal(module: Module, release: Release, runs_pass: bool) -> str | None:
    for v in module.ordered:
        if v.initialised and v.kind is not Kind.GDS:
            return (
                f"{v.label} has an initialiser, and LDS cannot have one (unsupported initializer for address space). "
                "Declare it without, and store the values in the kernel."
            )
    for holder, name in module.flat_addresses:
        return (
            f"the static initialiser of {holder} holds the address of {module.label(name)} as a flat pointer, which "
            "is known only at run time. Take the address inside a function."
        )
    fixed, free = placed.placed_and_free(module)
    if fixed and free and release.absolute != "ignored":
        return (
            f"{module.listing(v.name for v in fixed)} already has an absolute address and "
            f"{module.listing(v.name for v in free)} has none, and LLVM cannot mix absolute and non-absolute "
            "variables. Link first and lower once."
        )
    if runs_pass and release.module_struct_in == "reaching" and not fixed:
        static, dynamic, _ = classes(module, release)
        for kernel in module.unnamed.intersection(module.kernels):
            if reach.direct(module)[kernel] & static or reach.through_calls(module, release)[kernel] & (
                static | dynamic
            ):
                return f"the kernel @{kernel} has no name, and anonymous kernels cannot use LDS. Name it."
    return None
