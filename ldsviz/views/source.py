"""Where in its source a kernel's LDS matters: sizes, bank conflicts, findings and barriers, each beside its line."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum, auto
from pathlib import PurePath
from textwrap import dedent
from typing import NamedTuple

from ..explain.accounting import Use
from ..ir import debug
from ..ir.debug import Place
from ..model import NO_VARIABLES, Module
from ..support.errors import count, listing
from ..support.labels import printable
from ..tools.accesses import banks, lint, lint_tables, summary
from ..tools.accesses.banks import JudgedAccess
from ..tools.lifetimes.lifetimes import Phase, lifetimes
from . import geometry, quotes
from .geometry import Bar
from .state import View, per_view

MOST_WORK = 150_000  # instructions evaluated in one run of a kernel's lanes
MOST_REMARKS = 12  # on each topic
SLIGHT_SHARE = 0.05
CONTEXT = 1  # lines that are quoted before and after one with a remark


class Topic(StrEnum):
    """From the gravest to the mildest."""

    FAULT = auto()  # a finding that is certain
    CONFLICT = auto()
    SUSPICION = auto()  # a finding that is not
    SLIGHT = auto()  # a conflict on a line that takes few of the kernel's LDS cycles
    UNKNOWN = auto()  # whether an access conflicts
    SIZE = auto()
    BARRIER = auto()


class Remark(NamedTuple):
    topic: Topic
    place: Place | None
    text: str
    gist: str = ""  # a word or two for the kernel's row, if something is wrong
    access: JudgedAccess | None = None  # to draw its banks


class SourceLine(NamedTuple):
    number: int | None
    text: str  # empty where the file is not quoted
    remarks: tuple[Remark, ...] = ()
    follows_gap: bool = False


class Excerpt(NamedTuple):
    title: str
    lines: list[SourceLine]


class Source(NamedTuple):
    headlines: list[str]
    excerpts: list[Excerpt]
    notes: list[str]  # where the analyses stop
    gists: list[str]  # the gravest first
    work: int = 0  # instructions evaluated

    @property
    def quotes_source(self) -> bool:
        return any(line.text for excerpt in self.excerpts for line in excerpt.lines)


@per_view
def source_of(view: View, kernel: str, most_work: int = MOST_WORK, may_quote: bool = True) -> Source:
    """With no work allowed, it has the sizes alone."""
    view = view.selecting(step=None)
    module = view.plan.module
    (bar,) = view.bars([kernel])
    if module.binary:
        return Source([NO_VARIABLES], [], [], [])
    if not bar.blocks:
        return Source([f"{bar.label} uses no LDS."], [], [], [])
    remarks = list(_sizes(bar))
    headlines = []
    if not (most_work or remarks):
        return Source([], [], [], [])
    notes: list[str] = []
    work = 0
    if most_work and bar.occupancy:
        judged = banks.kernel_banks(view.plan, kernel, view.launch, most_work)
        linted = lint.lint(view.plan, view.launch, kernel, most_work)
        accesses = summary.running([judged])
        remarks += [*_findings(linted), *_conflicts(accesses)]
        headlines.append(summary.headline(accesses))
        if accesses:
            headlines.append(f"Bounds, races and alignment: {_lower_first(lint_tables.headline(linted))}")
        notes += summary.notes(module, [judged])
        work = judged.work + sum(result.run.work for result in linted)
    if most_work:
        remarks += _barriers(module, kernel)
    kept, left_out = _gravest(remarks)
    if left_out:
        notes.append(f"{count(left_out, 'more remark')} not shown: see ldsviz banks, lint and lifetimes.")
    gists = {remark.topic: remark.gist for remark in reversed(kept) if remark.gist}
    excerpts = list(_excerpts(module, kept, may_quote))
    return Source(headlines, excerpts, notes, [gists[topic] for topic in Topic if topic in gists], work)


def _sizes(bar: Bar) -> Iterator[Remark]:
    for block in sorted(bar.blocks, key=lambda block: -block.size):
        name, place = debug.declaration(bar.module, block.variable)
        if place:
            remark = {Use.UNREACHED: ", never reached", Use.DYNAMIC: ", sized at launch"}.get(block.use, "")
            yield Remark(
                Topic.SIZE, place, geometry.name_and_size(block._replace(label=printable(name or block.label))) + remark
            )


def _lower_first(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]


def _findings(results: Sequence[lint.Lint]) -> Iterator[Remark]:
    """A race stands at both its lines."""
    for finding in lint.distinct(finding for result in results for finding in result.findings):
        topic = Topic.FAULT if finding.certain else Topic.SUSPICION
        gist = finding.kind.replace("-", " ") if finding.certain else f"possible {finding.kind}"
        first, *others = dict.fromkeys(finding.places)
        yield Remark(topic, first, f"{gist}: {lint_tables.explanation(finding)}", gist)
        yield from (Remark(topic, place, f"the other side of the {gist} at {first}", gist) for place in others if first)


def _conflicts(accesses: Sequence[JudgedAccess]) -> Iterator[Remark]:
    """Those with the largest share of the cycles first, and the very first with a picture."""
    for rank, line in enumerate(summary.by_line(accesses)):
        worst = line.worst
        short_name = worst.variable and worst.variable.rpartition("::")[2]
        text = line._replace(worst=worst._replace(variable=short_name)).remark()
        if line.ways is None:
            yield Remark(Topic.UNKNOWN, worst.place, text)
        elif line.ways > 1 and line.share is not None and line.share < SLIGHT_SHARE and not line.misaligned:
            yield Remark(Topic.SLIGHT, worst.place, text)
        elif line.ways > 1:
            drawn = worst if rank == 0 and worst.worst else None
            yield Remark(Topic.CONFLICT, worst.place, text, f"{line.ways}-way conflict", drawn)
        elif line.misaligned:
            yield Remark(Topic.CONFLICT, worst.place, text, "misaligned")


def _barriers(module: Module, kernel: str) -> Iterator[Remark]:
    """One for each line with a barrier, with the variables whose last use it follows."""
    analysis = lifetimes(module, kernel)
    dying = defaultdict(list)
    for life in analysis.variables:
        if life.live and not life.escapes:
            dying[life.live[-1]].append(printable(debug.declaration(module, life.variable)[0] or life.label))
    ending_at = defaultdict(list)  # a line ends several phases if it is unrolled, or in a helper
    for number, place in analysis.barriers.items():
        ending_at[place].append(number)
    for place, numbers in ending_at.items():
        phases = [analysis.phases[number] for number in numbers]
        is_divergent = any(phase.divergent for phase in phases)
        text = "barrier, which lanes may not reach together" if is_divergent else "barrier"
        if (dead := [name for number in numbers for name in dying[number]]) and not is_divergent:
            text += f"; {listing(dead)} {'is' if len(dead) == 1 else 'are'} dead {_from_when(phases)}"
        yield Remark(Topic.BARRIER, place, text)


def _from_when(phases: Sequence[Phase]) -> str:
    """Where a barrier is passed again, a variable's contents may still be needed after the first time."""
    if any(phase.in_loop for phase in phases):
        return "once the looping ends"
    return "from here" if len(phases) == 1 else "after the last time here"


def _gravest(remarks: Iterable[Remark]) -> tuple[list[Remark], int]:
    """The first few on each topic, each once, and how many that leaves out."""
    distinct: dict[tuple[Place | None, str], Remark] = {}
    for remark in remarks:
        distinct.setdefault((remark.place, remark.text), remark)
    by_topic = ([remark for remark in distinct.values() if remark.topic is topic] for topic in Topic)
    kept = [remark for alike in by_topic for remark in alike[:MOST_REMARKS]]
    return kept, len(distinct) - len(kept)


def _excerpts(module: Module, remarks: Sequence[Remark], may_quote: bool) -> Iterator[Excerpt]:
    """One for each file, that with the gravest remark first, and one for the remarks that have no line."""
    by_file: dict[str, dict[int, list[Remark]]] = defaultdict(lambda: defaultdict(list))
    for remark in remarks:
        if remark.place:
            by_file[remark.place.file][remark.place.line].append(remark)
    for file, by_line in by_file.items():
        text = quotes.lines_of(module, file) if may_quote else []
        title = printable(_short_path(file, by_file))
        if text and max(by_line) <= len(text):
            yield Excerpt(title, _quoted(text, by_line))
        else:
            reason = " (not quoted: the file that was compiled is not at hand)" if may_quote else ""
            yield Excerpt(title + reason, [SourceLine(line, "", tuple(by_line[line])) for line in sorted(by_line)])
    if unplaced := [SourceLine(None, "", (remark,)) for remark in remarks if not remark.place]:
        yield Excerpt("With no line, which only debug info (-g) would tell", unplaced)


def _short_path(file: str, files: Iterable[str]) -> str:
    """A file's name, after as many of its folders as tell it from the other files."""
    parts = PurePath(file).parts
    others = [PurePath(other).parts for other in files if other != file]
    for length in range(1, len(parts)):
        if all(other[-length:] != parts[-length:] for other in others):
            return PurePath(*parts[-length:]).as_posix()
    return file


def _quoted(text: Sequence[str], by_line: dict[int, list[Remark]]) -> list[SourceLine]:
    """The lines with remarks, and a little context around what is wrong."""
    troubled = [line for line, remarks in by_line.items() if any(remark.gist for remark in remarks)]
    context = {line + step for line in troubled for step in range(-CONTEXT, CONTEXT + 1)}
    wanted = {*by_line, *(line for line in context if 1 <= line <= len(text))}
    wanted |= {line + 1 for line in wanted if line + 2 in wanted}  # a gap of one line saves nothing
    numbers = sorted(wanted)
    code = dedent("\n".join(quotes.readable(text[number - 1]) for number in numbers)).split("\n")
    return [
        SourceLine(number, line, tuple(by_line.get(number, ())), number != numbers[0] and number - 1 not in wanted)
        for number, line in zip(numbers, code, strict=True)
    ]
