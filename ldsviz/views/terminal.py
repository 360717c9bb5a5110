"""The text painter: a kernel's account for a terminal."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..core.occupancy import Occupancy, register_ceiling, staircase
from ..explain.accounting import Use
from ..explain.results import Result
from ..support.errors import listing
from ..support.labels import clip
from ..support.notes import texts
from ..tools.advice import reading
from ..tools.advice.reading import Section
from . import geometry
from .account import Summary, account_of
from .changes import Changes
from .geometry import Bar
from .source import Excerpt, Source
from .state import View

WIDTH = 100  # characters
_MOST_BLOCKS = 12
_MARGIN = 48  # the column at which a short remark stands beside its line
_FILLS = {Use.PADDING: ".", Use.UNREACHED: "/", Use.DYNAMIC: "~"}


@dataclass(repr=False, eq=False, kw_only=True)
class Told(Result):
    """A result that prints as a kernel's whole account."""

    text: str

    def __repr__(self) -> str:
        return self.text


def told(view: View, kernel: str, results: Sequence[Result]) -> Told:
    """The tables of `results` stand under the pictures."""
    account = account_of(view, kernel)
    summary = account.summary
    bar = summary.bar
    caveats = texts(view.caveats([kernel]))
    layout_notes = [text for text in texts(view.plan.notes) if view.plan.already_lowered and text not in caveats]
    notes = [*account.source.notes, *account.changes.notes, *layout_notes, view.origin]
    found = f"Found in its source: {listing(account.source.gists)}." if account.source.gists else ""
    paragraphs = [
        [view.what_if, view.difference, summary.answer, summary.figures, found, summary.conditions, *caveats],
        [_memory_map(bar)],
        list(_staircase(bar.occupancy)) if bar.occupancy else [],
        *([repr(replace(result, headline="", notes=()))] for result in results),
        list(_launches(summary)),
        *_source(account.source),
        _changes(account.changes),
        notes,
    ]
    text = "\n\n".join(filter(None, ("\n".join(filter(None, lines)) for lines in paragraphs)))
    return Told(summary.answer, results[0].table, [view.difference, *caveats, *notes], text=text)


def _memory_map(bar: Bar) -> str:
    """Blocks by address, each about as wide as its share of the bytes."""
    blocks = geometry.merged(bar.blocks, _MOST_BLOCKS)
    spare = WIDTH - 3 * len(blocks)
    drawn = ""
    for block in blocks:
        room = 1 + spare * block.size // max(bar.total, 1)
        spellings = [f" {geometry.name_and_size(block)} ", f" {block.label} ", clip(block.label, room) * (room > 5)]
        if not block.size:  # dynamic LDS of unknown size
            room = len(spellings[0])
        words = next(words for words in spellings if len(words) <= room)
        drawn += f"[{words:{_FILLS.get(block.use, ' ')}<{room}}]"
    return drawn


def _staircase(occupancy: Occupancy) -> Iterator[str]:
    """A column for each stair, with the kernel's own in brackets."""
    run = occupancy.run
    stairs = [(most, waves) for most, waves in staircase(run) if waves]
    if not stairs or run.cannot_launch:
        return
    own = occupancy.waves_per_simd
    columns = [(str(most), f"[{waves}]" if waves == own else str(waves)) for most, waves in stairs]
    heads = "LDS up to, bytes", "waves per SIMD" if run.knows_registers else "waves, at most"
    ceiling = f"   registers allow {register_ceiling(run)}" if run.knows_registers else ""
    yield f"{heads[0]:16}" + "".join(f"{most:>8}" for most, _ in columns)
    yield f"{heads[1]:16}" + "".join(f"{waves:>8}" for _, waves in columns) + ceiling


def _launches(summary: Summary) -> Iterator[str]:
    if len(summary.launches) > 1:
        yield "Launches (* is on show; pick one with --launch-number)"
    elif summary.launches:
        yield "Launch"
    for line in summary.launches:
        mark = "*" if line.is_on_show and len(summary.launches) > 1 else " "
        yield f"{mark}{line.number:2}. {line.words}: {line.outcome}"


def _source(source: Source) -> list[list[str]]:
    return [source.headlines, *(list(_excerpt(excerpt)) for excerpt in source.excerpts)]


def _excerpt(excerpt: Excerpt) -> Iterator[str]:
    """A remark stands beside its line where both fit, and else under it."""
    yield excerpt.title
    for line in excerpt.lines:
        if line.follows_gap:
            yield "  ..."
        code = f"{line.number or '':5}  {line.text}"
        remarks = [remark.text for remark in line.remarks]
        beside = f"{code:{_MARGIN}}  <- {remarks[0]}" if remarks and line.text else code + "".join(remarks[:1])
        if remarks and (len(beside) <= WIDTH or not line.text):
            code, remarks = beside, remarks[1:]
        yield code.rstrip()
        for remark in remarks:
            yield textwrap.fill(remark, WIDTH, initial_indent=" " * 7 + "^ ", subsequent_indent=" " * 9)


def _changes(advice: Changes) -> list[str]:
    title = f"What to change: {advice.headline}" if advice.headline else "What to change"
    real = [offer for offer in advice.offers if offer.standing]
    return [reading.text([Section(title, real)]), *(offer.sentence for offer in advice.offers if not offer.standing)]
