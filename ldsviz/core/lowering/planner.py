"""From a module and the user's arguments to a plan, or to the reason why LLVM would refuse."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...model import NO_VARIABLES, Kind, Module, per_code
from ...support.errors import Error, choose
from ...support.notes import Caveat, Note
from ..layout.policies import LLVM, Order, as_argument, policy_for
from . import placed, reach, variables
from .plan import Frame, Options, Plan
from .preparation import prepared
from .releases import DEFAULT, RELEASES, Absolute, ModuleStructIn, Release, SuperAlign
from .strategies import STRATEGIES
from .strategy import NO_SUPER_ALIGN, Strategy


def options(
    strategy: str | Strategy | None = None,
    order: Order = "llvm",
    super_align: bool | None = None,
    llvm: int | None = None,
    *,
    time_limit: float = 10.0,
    build_flags: Sequence[str] = (),
    own_release: int | None = None,
    **settings: Any,
) -> Options:
    """Check the arguments. The rest comes from the build's flags for LLVM, and else from its compiler's release."""
    if llvm is not None:
        choose("LLVM release", llvm, RELEASES)
    if not isinstance(time_limit, int | float) or not time_limit >= 0:
        raise Error(f"time_limit must be a number of seconds, not {time_limit!r}")
    flags = {_plain(flag) for flag in build_flags}
    own = RELEASES.get(own_release or 0, DEFAULT)
    if strategy is None:
        release = RELEASES[llvm] if llvm else own
        chosen = _asked_for(flags, release) or _named(release.strategy)
    else:
        chosen = strategy if isinstance(strategy, Strategy) else _named(strategy)
        having_it = own if chosen.llvm_name in own.strategies else DEFAULT
        release = RELEASES[llvm or chosen.default_release or having_it.number]
    if super_align is None:
        super_align = chosen.runs_pass and release.super_align is not SuperAlign.NONE and NO_SUPER_ALIGN not in flags
    return Options(_configured(chosen, settings), policy_for(order), bool(super_align), release, time_limit)


def _named(name: str) -> Strategy:
    choose("strategy", name, STRATEGIES)
    return replace(STRATEGIES[name], name=name)


def _configured(strategy: Strategy, settings: dict[str, Any]) -> Strategy:
    """The strategy with its settings. Another strategy's is checked and ignored, so one call can serve several."""
    for name, value in settings.items():
        owners = [known for known in (strategy, *STRATEGIES.values()) if name in known.settings]
        if not owners:
            raise Error(f"a lowering has no argument called {name!r}")
        configured = replace(owners[0], **{name: value})
        if owners[0] is strategy:
            strategy = configured
    return strategy


def _plain(flag: str) -> str:
    """One spelling of the several that LLVM accepts."""
    flag = re.sub(r"=(0|false)$", "=false", "-" + flag.lstrip("-"), flags=re.IGNORECASE)
    return re.sub(r"=(1|true)$", "", flag, flags=re.IGNORECASE)


def _asked_for(flags: set[str], release: Release) -> Strategy | None:
    for strategy in STRATEGIES.values():
        own_flags = strategy.llvm_flags(Options(strategy, LLVM, True, release))
        if own_flags and flags.issuperset(own_flags):
            return strategy
    return None


def arguments(chosen: Options, build_flags: Sequence[str] = (), own_release: int | None = None) -> dict[str, Any]:
    """The fewest arguments for which `options` gives `chosen`."""
    strategy, number = chosen.strategy, chosen.release.number
    named = {"strategy": strategy.name if strategy.name in STRATEGIES else strategy}
    candidates: list[dict[str, Any]] = [{}, named, {"llvm": number}, {"llvm": number, **named}]
    for given in candidates:
        plain = options(**given, build_flags=build_flags, own_release=own_release)
        if (plain.strategy.name, plain.release) == (strategy.name, chosen.release):
            break
    if chosen.policy != plain.policy:
        given["order"] = as_argument(chosen.policy)
    if chosen.super_align != plain.super_align:
        given["super_align"] = chosen.super_align
    if chosen.time_limit != plain.time_limit:
        given["time_limit"] = chosen.time_limit
    return given | {name: value for name, value in strategy.settings.items() if value != plain.strategy.settings[name]}


def plan(module: Module, chosen: Options) -> Plan:
    if module.binary:
        if arguments(chosen):
            module.need_ir("another lowering")
        frames = {
            name: Frame([], kernel.info.lds_size or 0, unexplained="a binary records only the total")
            for name, kernel in module.kernels.items()
        }
        return Plan(module, module, chosen, frames, notes=(Note(Caveat.REMARK, NO_VARIABLES),), already_lowered=True)
    module = prepared(module, chosen.release)
    if problem := _refusal(module, chosen.release, chosen.strategy.runs_pass):
        raise module.error(problem)
    fixed, free = placed.placed_and_free(module)
    if not fixed or free:
        return chosen.strategy.plan(module, chosen)
    if set(arguments(chosen, module.backend_flags)) - {"llvm"} or chosen.release.absolute is not Absolute.KEPT:
        raise module.error(
            "it is already lowered, so other strategies, orders and releases need an earlier file, such as the "
            "*.preopt.bc of an LTO link or the output of clang -emit-llvm"
        )
    return placed.plan(module, chosen)


@per_code
def _refusal(module: Module, release: Release, runs_pass: bool) -> str | None:
    for variable in module.ordered:
        if variable.initialised and variable.kind is not Kind.GDS:
            return (
                f"{variable.label} has an initialiser, and LDS cannot have one (unsupported initializer for address "
                "space). Declare it without, and store the values in the kernel."
            )
    if module.flat_addresses:
        holder, name = module.flat_addresses[0]
        return (
            f"the static initialiser of {holder} holds the address of {module.label(name)} as a flat pointer, which "
            "is known only at run time. Take the address inside a function."
        )
    fixed, free = placed.placed_and_free(module)
    if fixed and free and release.absolute is not Absolute.IGNORED:
        return (
            f"{module.listing(v.name for v in fixed)} already has an absolute address and "
            f"{module.listing(v.name for v in free)} has none, and LLVM cannot mix absolute and non-absolute "
            "variables. Link first and lower once."
        )
    if runs_pass and release.module_struct_in is ModuleStructIn.REACHING and not fixed:
        static, dynamic, _ = variables.masks(module, release)
        for kernel in module.unnamed.intersection(module.kernels):
            through_calls = reach.through_calls(module, release)[kernel]
            if reach.named(module)[kernel] & static or through_calls & (static | dynamic):
                return f"the kernel @{kernel} has no name, and anonymous kernels cannot use LDS. Name it."
    return None
