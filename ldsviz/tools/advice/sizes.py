"""Bytes that no lane touches, and else the plain statement of how many bytes and registers must go."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from ...core.launch import Run
from ...core.occupancy import Limit, Occupancy, occupancy
from ...explain.answers import verdict
from ...model import KernelInfo, Variable
from ...support.errors import listing
from .change import Baseline, Change, Remedy, spell
from .extents import dynamic_extent, extent
from .source.declarations import declaration_of
from .source.macros import macros_of, sweep_command
from .source.text import Obstacle

REGISTERS = (Limit.VGPRS, Limit.SGPRS, Limit.WAVES_PER_EU)
MOST_QUOTED = 3  # declarations


def first_that(candidates: Sequence[int], wins: Callable[[int], bool]) -> int | None:
    """By bisection, as all that follow a winner win too."""
    index = bisect_left(candidates, True, key=wins)
    return candidates[index] if index < len(candidates) else None


def shrinks(baseline: Baseline, kernel: str) -> Iterator[Change]:
    for variable in baseline.variables(kernel)[:2]:
        if baseline.shape(variable) and variable.size > (baseline.before[kernel].bytes_to_next_wave or 0) // 2:
            yield from _shrink(baseline, kernel, variable)


def _shrink(baseline: Baseline, kernel: str, variable: Variable) -> Iterator[Change]:
    """The most rows that win the next wave, if no lane of any kernel goes further."""
    touched = extent(baseline, variable.name)
    if touched is None:
        return
    shape = baseline.shape(variable)
    row = variable.size // shape[0]
    lengths = range(shape[0] - 1, max(touched - 1, 0) // row, -1)
    length = first_that(lengths, lambda n: baseline.waves_won(kernel, baseline.resized({variable.name: n * row})) > 0)
    if length is not None:
        size = length * row
        words = f"shrink {baseline.name(variable.name)} from {variable.size} to {size} bytes"
        how = f"declare it as {spell((length, *shape[1:]))}, not {spell(shape)}; no lane goes past byte {touched}"
        arguments = {"variable": variable.name, "size": size}
        yield Change(kernel, Remedy.RESIZE, words, how, arguments, baseline.resized({variable.name: size}))


def dynamic(baseline: Baseline, kernel: str) -> Iterator[Change]:
    old = baseline.before[kernel]
    fewer = old.bytes_to_next_wave or 0
    size = old.run.dynamic - fewer
    if size <= 0:
        return
    stages = old.run.info.num_stages
    if baseline.module.language == "triton":  # which writes new code for the new size
        how = f"lower num_stages{f', now {stages},' if stages else ''} or " * (stages != 1) + "use smaller blocks"
    elif (touched := dynamic_extent(baseline, kernel)) is None or touched > size:
        return
    elif baseline.module.language == "opencl":
        how = f"give clSetKernelArg at most {size} for the `local` argument; no lane goes past byte {touched}"
    else:
        how = f"pass at most {size} as the third value in <<<...>>>; no lane goes past byte {touched}"
    words = f"ask for {fewer} fewer bytes of dynamic LDS: {size}, not {old.run.dynamic}"
    launch = {"dynamic_lds": size}
    yield Change(kernel, Remedy.DYNAMIC, words, how, launch, baseline.plan, launch=launch)


def what_must_go(baseline: Baseline, kernel: str, may_run_lanes: bool) -> Change:
    """No change, but all that must give way for the next wave, and where its size is set."""
    old = baseline.before[kernel]
    lines = [listing(_way_past(limit, old) for limit in old.limits if limit is Limit.LDS or limit in REGISTERS)]
    if Limit.LDS in old.limits:
        if may_run_lanes and old.run.dynamic and (touched := dynamic_extent(baseline, kernel)):
            used = "all" if touched >= old.run.dynamic else f"{touched} of the"
            lines.append(f"Its lanes use {used} {old.run.dynamic} bytes of dynamic LDS.")
        if baseline.has_source:
            lines += _where_sizes_are_set(baseline, kernel)
    return Change(kernel, Remedy.NONE, verdict(old), "\n".join(lines), {}, baseline.plan)


def _where_sizes_are_set(baseline: Baseline, kernel: str) -> list[str]:
    module = baseline.module
    total = baseline.before[kernel].total_bytes
    declarations = []
    for variable in baseline.variables(kernel)[:MOST_QUOTED]:
        with suppress(Obstacle):
            declarations += [declaration_of(module, variable.name)] if 8 * variable.size >= total else []
    lines = list(dict.fromkeys(declaration.quoted() for declaration in declarations))
    macros = list(dict.fromkeys(macro for declaration in declarations for macro in macros_of(module, declaration)))
    return [*lines, sweep_command(module, macros[:3])] if macros and len(module.sources) == 1 else lines


def _way_past(limit: Limit, old: Occupancy) -> str:
    def alone(**registers: Any) -> Run:
        return old.run._replace(info=KernelInfo(**registers))

    def wins(registers: int) -> bool:
        return occupancy(0, alone(**{limit: registers})._replace(dynamic=0)).waves_per_simd > old.waves_per_simd

    if limit is Limit.LDS:
        return f"lose {occupancy(old.lds_bytes, alone()).bytes_to_next_wave} bytes of LDS"
    if limit is Limit.WAVES_PER_EU:
        return "relax the launch bound or the waves-per-eu attribute"
    most = first_that(range(getattr(old.run, limit) - 1, 0, -1), wins)
    kind = "vector" if limit is Limit.VGPRS else "scalar"
    return f"use at most {most} {kind} registers" if most else "use fewer registers"
