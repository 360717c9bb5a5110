"""Judged accesses gathered for reading: by source line, in a sentence, and with their caveats."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...core.launch import Launch
from ...core.lowering.plan import Plan
from ...ir.debug import Place
from ...model import Module
from ...support.errors import count, listing
from .banks import Banks, JudgedAccess, kernel_banks, severity

QUICK_WORK = 30_000


class Line(NamedTuple):
    """The accesses of one kind to one variable on one source line, such as the copies in an unrolled loop."""

    worst: JudgedAccess
    accesses: list[JudgedAccess]
    ways: int | None  # None if some are unknown and none is seen to conflict
    conflict_cycles: int | None  # summed; None if any is unknown
    unknown: int
    share: float | None  # of the kernel's LDS cycles
    misaligned: bool

    def remark(self) -> str:
        """A sentence for the margin of the source line."""
        what = self.worst._replace(line=None).describe()
        if self.ways is None:
            return f"bank conflicts of {what} are unknown: {self.worst.note}"
        found = [f"{self.ways}-way bank conflict"] if self.ways > 1 else []
        found += ["misaligned address"] if self.misaligned else []
        share = "" if self.share is None else f", {percent(self.share)} of this kernel's LDS cycles"
        return f"{listing(found) if found else 'no bank conflict'} in {what}{share}"


def percent(share: float) -> str:
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def by_line(accesses: Iterable[JudgedAccess]) -> list[Line]:
    """The accesses by source line: lines with a finding, then unknown ones, then clean ones, each by their cycles."""
    groups: dict[tuple[object, ...], list[JudgedAccess]] = {}
    for access in accesses:
        groups.setdefault((access.kernel, access.file, access.line, access.name, access.kind), []).append(access)
    lines = []
    for group in groups.values():
        worst = max(group, key=lambda access: (severity(access), bool(access.misaligned)))
        unknown = sum(access.runs and access.ways is None for access in group)
        cycles = None if unknown or not worst.runs else sum(access.conflict_cycles or 0 for access in group)
        share = sum(access.share or 0 for access in group) if worst.ways else None
        lines.append(Line(worst, group, worst.ways, cycles, unknown, share, any(each.misaligned for each in group)))
    return sorted(lines, key=_rank, reverse=True)


def _rank(line: Line) -> tuple[object, ...]:
    has_finding = line.worst.conflicts or line.misaligned
    return line.worst.runs, has_finding, line.ways is None, line.share or 0, severity(line.worst)


def worst_ways(accesses: Iterable[JudgedAccess]) -> int | None:
    """The most ways of any access. None if none runs, or if some are unknown and none is seen to conflict."""
    worst = max(accesses, key=severity, default=None)
    return worst.ways if worst else None


def running(results: Iterable[Banks]) -> list[JudgedAccess]:
    """The accesses that some lane may reach."""
    return [access for result in results for access in result.accesses if access.runs]


class Conflict(NamedTuple):
    variable: str | None  # its label
    kind: str
    file: str | None
    line: int | None
    ways: int
    share: float | None

    def describe(self) -> str:
        where = f" at {Place(self.file, self.line)}" if self.file and self.line else ""
        return f"the {self.kind} of {self.variable or 'LDS'}{where}"


class KernelConflicts(NamedTuple):
    """What `diff` and `sweep` keep of a kernel's accesses."""

    ways: int | None  # as `worst_ways` gives them
    unknown: int  # accesses without a figure
    conflicts: tuple[Conflict, ...]  # the largest share first
    unknown_variables: frozenset[str | None]
    why_unknown: str  # of the first such access
    misaligned: tuple[str, ...]  # each such line, in words


def kernel_conflicts(plan: Plan, kernel: str, launch: Launch, most_work: int = QUICK_WORK) -> KernelConflicts:
    accesses = running([kernel_banks(plan, kernel, launch, most_work)])
    unknown = [access for access in accesses if access.ways is None]
    lines = by_line(accesses)
    conflicts = [
        Conflict(line.worst.variable, line.worst.kind, line.worst.file, line.worst.line, line.ways, line.share)
        for line in lines
        if line.ways and line.ways > 1
    ]
    return KernelConflicts(
        worst_ways(accesses),
        len(unknown),
        tuple(conflicts),
        frozenset(access.variable for access in unknown),
        f"{unknown[0].describe()}: {unknown[0].note}" if unknown else "",
        tuple(line.worst.describe() for line in lines if line.misaligned),
    )


def headline(accesses: Sequence[JudgedAccess]) -> str:
    if not accesses:
        return "No lane accesses LDS."
    conflicting = sum(access.conflicts for access in accesses)
    unknown = sum(access.ways is None for access in accesses)
    misaligned = sum(bool(access.misaligned) for access in accesses)
    counts = [f"{conflicting} with bank conflicts"] if conflicting or not unknown else []
    counts += [f"{unknown} unknown"] if unknown else []
    counts += [f"{misaligned} misaligned"] if misaligned else []
    text = f"{len(accesses)} LDS {'access' if len(accesses) == 1 else 'accesses'}: {', '.join(counts)}"
    if conflicting:
        worst = next(line for line in by_line(accesses) if line.worst.conflicts)
        share = f", with {percent(worst.share)} of its kernel's LDS cycles" if worst.share else ""
        text += f". The worst is {worst.worst.describe()}, {worst.ways}-way{share}"
    elif unknown:
        text += ", so conflicts are not ruled out"
    return text + "."


def notes(module: Module, results: Sequence[Banks]) -> Iterator[str]:
    """Sentences on how to read the figures, and on where they stop."""
    results = [result for result in results if result.accesses]
    if not results:
        return
    targets = listing(dict.fromkeys(result.run.target for result in results))
    launches = listing(dict.fromkeys(launch for result in results for launch in result.launches))
    yield (
        f"On {targets}, with {launches}. Ways are the most distinct words in one bank at once, so 1 is no "
        "conflict. Evidence says whether that GPU's rule was measured on hardware."
    )
    rated = sorted(
        (result for result in results if result.conflict_rate), key=lambda result: -(result.conflict_rate or 0)
    )
    if rated:
        rates = (
            f"{'about ' * each.is_estimate}{each.conflict_rate:.3g}% in {module.label(each.kernel)}" for each in rated
        )
        yield f"The conflict rate, as rocprof-compute defines it, is {listing(rates)}."
    estimated = [each.kernel for each in results if each.is_estimate and any(a.conflicts for a in each.accesses)]
    if estimated:
        yield f"Shares are estimates in {module.listing(estimated)}, as not all trips and addresses are known."
    unfinished = [result.kernel for result in results if not result.complete]
    if unfinished:
        yield f"The limit on work was reached in {module.listing(unfinished)}, so later accesses are unknown."
    idle = [access for result in results for access in result.accesses if not access.runs]
    if idle:
        places = dict.fromkeys(str(access.place) for access in idle if access.place)
        where = f", at {listing(places)}" if places else ""
        yield f"Left out: {count(len(idle), 'instruction')} that no lane of such a workgroup reaches{where}."
