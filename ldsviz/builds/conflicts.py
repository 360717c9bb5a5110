"""The bank conflicts that a change cured or brought, where both sides of a diff have IR."""

from collections.abc import Iterator
from typing import NamedTuple

from ..support.errors import Error
from ..tools.accesses.summary import Conflict, KernelConflicts, kernel_conflicts
from .build import Kernel
from .causes import ConflictChange
from .pairing import Pair

MOST_KERNELS = 40  # whose lanes are run, on both sides


class Compared(NamedTuple):
    by_place: dict[int, ConflictChange]  # in the list of pairs
    notes: list[str]


def compared(pairs: list[Pair[Kernel]]) -> Compared:
    """The kernels that changed come first, as the work is bounded."""
    both = [(place, old, new) for place, (old, new) in enumerate(pairs) if old and new and _has_lds_and_ir(old, new)]
    both.sort(key=lambda item: (item[1].total_bytes == item[2].total_bytes, _text(item[1]) == _text(item[2])))
    by_place = {}
    for place, old, new in both[:MOST_KERNELS]:
        before, after = _conflicts(old), _conflicts(new)
        if before and after:
            by_place[place] = ConflictChange(before.ways, after.ways, *_differences(before, after))
    left_out = len(both) - MOST_KERNELS
    note = f"Bank conflicts are compared for {MOST_KERNELS} kernels, changed ones first, and not for {left_out} more."
    return Compared(by_place, [note] if left_out > 0 else [])


def _has_lds_and_ir(old: Kernel, new: Kernel) -> bool:
    return bool(old.code and new.code) and (old.dynamic, new.dynamic, old.lds_bytes, new.lds_bytes) != (0, 0, 0, 0)


def _text(kernel: Kernel) -> str:
    assert kernel.code
    return kernel.code.plan.module.functions[kernel.kernel].text


def _conflicts(kernel: Kernel) -> KernelConflicts | None:
    assert kernel.code
    try:
        return kernel_conflicts(kernel.code.plan, kernel.kernel, kernel.code.launch)
    except Error:  # such as a GPU whose banks are not known; `banks` gives the reason
        return None


def _differences(before: KernelConflicts, after: KernelConflicts) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """What was brought, and what was cured. An access with no figure may conflict, so it proves neither."""
    brought = (_sentence("brings", "worsens", worse, ways) for worse, ways in _worse(after, before))
    cured = (_sentence("cures", "eases", worse, ways) for worse, ways in _worse(before, after))
    return tuple(brought), tuple(cured)


def _worse(side: KernelConflicts, other: KernelConflicts) -> Iterator[tuple[Conflict, int]]:
    """The conflicts that are worse on one side, each with its ways on the other. Lines move, so they do not pair."""
    theirs = _worst_of_each(other)
    for key, conflict in _worst_of_each(side).items():
        ways = theirs[key].ways if key in theirs else 1
        is_in_doubt = not other.unknown_variables.isdisjoint({conflict.variable, None})  # None may be any variable
        if conflict.ways > ways and not is_in_doubt:
            yield conflict, ways


def _worst_of_each(found: KernelConflicts) -> dict[tuple[str | None, str], Conflict]:
    by_ways = sorted(found.conflicts, key=lambda conflict: conflict.ways)
    return {(conflict.variable, conflict.kind): conflict for conflict in by_ways}


def _sentence(wholly: str, partly: str, conflict: Conflict, other_ways: int) -> str:
    if other_ways == 1:
        return f"{wholly} the {conflict.ways}-way conflict in {conflict.describe()}"
    return f"{partly} the conflict in {conflict.describe()} ({other_ways}-way against {conflict.ways}-way)"
