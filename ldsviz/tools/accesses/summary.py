"""Judged accesses gathered for reading: by source line, in a sentence, and with their caveats."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...core.launch import Run
from ...model import Module
from ...support.errors import count, listing
from .banks import Banks, JudgedAccess, severity


class Line(NamedTuple):
    """The accesses of one kind to one variable on one source line, such as the copies in an unrolled loop."""

    worst: JudgedAccess
    accesses: list[JudgedAccess]
    ways: int | None  # None if some are unknown and none is seen to conflict
    conflict_cycles: int | None  # summed; None if any is unknown
    unknown: int


def by_line(accesses: Iterable[JudgedAccess]) -> list[Line]:
    """The accesses grouped by source line, variable and kind, with the worst line first."""
    groups: dict[tuple[object, ...], list[JudgedAccess]] = {}
    for access in accesses:
        groups.setdefault((access.kernel, access.file, access.line, access.name, access.kind), []).append(access)
    lines = []
    for group in groups.values():
        worst = max(group, key=severity)
        unknown = sum(access.runs and access.ways is None for access in group)
        cycles = None if unknown or not worst.runs else sum(access.conflict_cycles or 0 for access in group)
        lines.append(Line(worst, group, worst.ways, cycles, unknown))
    return sorted(lines, key=lambda line: (severity(line.worst), line.conflict_cycles or 0), reverse=True)


def worst_ways(accesses: Iterable[JudgedAccess]) -> int | None:
    """The most ways of any access. None if none runs, or if some are unknown and none is seen to conflict."""
    worst = max(accesses, key=severity, default=None)
    return worst.ways if worst else None


def running(results: Iterable[Banks]) -> list[JudgedAccess]:
    """The accesses that some lane may reach."""
    return [access for result in results for access in result.accesses if access.runs]


def headline(accesses: Sequence[JudgedAccess]) -> str:
    if not accesses:
        return "No lane accesses LDS."
    conflicting = [access for access in accesses if access.ways and access.ways > 1]
    unknown = sum(access.ways is None for access in accesses)
    text = (
        f"{len(accesses)} LDS {'access' if len(accesses) == 1 else 'accesses'}: {len(conflicting)} with bank conflicts"
    )
    if unknown:
        text += f", {unknown} unknown"
    if conflicting:
        worst = max(conflicting, key=severity)
        text += f". The worst is {worst.describe()}, {worst.ways}-way"
    return text + "."


def notes(module: Module, results: Sequence[Banks]) -> Iterator[str]:
    """How to read the figures, and where they stop."""
    if not any(result.accesses for result in results):
        return
    targets = listing(dict.fromkeys(result.run.target for result in results))
    shapes = listing(dict.fromkeys(_workgroup(result.run) for result in results if result.accesses))
    yield (
        f"On {targets}, for workgroups of {shapes}. Ways are the most distinct words in one bank at once, so 1 is no "
        "conflict. Evidence says whether that GPU's rule was measured on hardware."
    )
    unfinished = [result.kernel for result in results if not result.complete]
    if unfinished:
        yield f"The limit on work was reached in {module.listing(unfinished)}, so later accesses are unknown."
    idle = [access for result in results for access in result.accesses if not access.runs]
    if idle:
        places = dict.fromkeys(str(access.place) for access in idle if access.place)
        where = f", at {listing(places)}" if places else ""
        yield f"Left out: {count(len(idle), 'instruction')} that no lane of such a workgroup reaches{where}."


def _workgroup(run: Run) -> str:
    sides = "x".join(map(str, run.shape)) if run.shape_known else str(run.workgroup_size)
    return f"{sides} (assumed)" if "workgroup_size" in run.assumed else sides
