"""The parts of a kernel's account as HTML: its answer, its map, its launches, its source and its changes."""

from collections.abc import Iterable

from markupsafe import Markup

from ...explain.formats import NOTHING, lines, tag
from ...support.labels import printable
from ...tools.accesses.pictures import bank_picture
from ...tools.advice.change import Standing
from ...tools.advice.reading import Offer
from ..account import Summary
from ..changes import Changes
from ..geometry import Bar, Scale
from ..source import Excerpt, Remark, Source, SourceLine
from . import maps
from .words import notes, small


def answer(summary: Summary, caveats: Iterable[str]) -> Markup:
    sentence = tag("p", summary.answer, cls="lv-answer lv-bad" if summary.bar.is_bad else "lv-answer")
    return lines([sentence, tag("p", summary.figures), small(summary.conditions), notes(caveats)])


def memory_map(bar: Bar, lit: str | None = None) -> Markup:
    """The kernel's bar across the whole width, with every name."""
    if not bar.blocks:
        return NOTHING
    scale = Scale.of([bar]) if bar.is_bad else Scale(max(bar.total, 1), 0)
    return tag("div", maps.track(bar, lit), cls="lv-own", style=f"--scale:{scale.span}")


def launches(summary: Summary) -> Markup:
    if not summary.launches:
        return NOTHING
    if len(summary.launches) == 1:
        return tag("p", f"It is launched with {summary.launches[0].words}.")
    items = [
        tag("li", f"{line.words}: {line.outcome}", cls="lv-winner" if line.is_on_show else None)
        for line in summary.launches
    ]
    key = " The figures are for the bold ones." if not all(line.is_on_show for line in summary.launches) else ""
    return tag("p", f"Launches in the host code.{key}") + tag("ol", lines(items), cls="lv-launches")


def source(listing: Source) -> Markup:
    parts = [tag("p", " ".join(listing.headlines)), *map(_excerpt, listing.excerpts)]
    return tag("div", lines(parts), small(*listing.notes), cls="lv-source")


def _excerpt(excerpt: Excerpt) -> Markup:
    rows = [tag("div", excerpt.title, cls="lv-file")]
    for line in excerpt.lines:
        if line.follows_gap:
            rows.append(tag("div", "⋯", cls="lv-gap"))
        rows.append(_line(line))
    drawn = [remark.access for line in excerpt.lines for remark in line.remarks if remark.access]
    pictures = (tag("div", bank_picture(access), cls="lv-banks") for access in drawn)
    return lines([tag("div", lines(rows), cls="lv-excerpt"), *pictures])


def _line(line: SourceLine) -> Markup:
    """Remarks stand beside their code where there is room, and else under it."""
    code = tag("code", line.text) if line.text else NOTHING
    remarks = tag("div", *map(_remark, line.remarks), cls="lv-remarks") if line.remarks else NOTHING
    number = tag("span", line.number or "", cls="lv-number")
    return tag("div", number, tag("div", code, remarks), cls="lv-line lv-marked" if line.remarks else "lv-line")


def _remark(remark: Remark) -> Markup:
    return tag("div", remark.text, cls=f"lv-remark lv-on-{remark.topic}")


def changes(advice: Changes) -> Markup:
    real = [_change(offer) for offer in advice.offers if offer.standing]
    parts = [tag("p", advice.headline)] if advice.headline else []
    parts += [tag("ol", lines(real), cls="lv-changes")] if real else []
    parts += [tag("p", offer.sentence) for offer in advice.offers if not offer.standing]
    return lines([*parts, small(*advice.notes)])


def _change(offer: Offer) -> Markup:
    is_safe = Standing(offer.standing).keeps_meaning
    standing = tag("span", offer.standing, cls="lv-standing lv-checked" if is_safe else "lv-standing")
    parts = [tag("p", tag("b", offer.sentence), tag("br"), offer.gain.replace("->", "→"), " ", standing)]
    parts.append(notes([offer.makes_worse and f"It makes worse: {offer.makes_worse}."]))
    parts += [tag("p", line, cls="lv-how") for line in offer.how.splitlines()]
    if offer.patch:
        rows = (tag("div", _whole(line), cls=_kind_of(line)) for line in offer.patch.splitlines())
        parts.append(tag("div", lines(rows), cls="lv-patch"))
    return tag("li", lines(parts), cls="lv-change")


def _whole(line: str) -> str:
    """A line of a patch is never clipped, as it may be copied."""
    return line[:1] + printable(line[1:].expandtabs().rstrip())


def _kind_of(line: str) -> str:
    if line.startswith(("--- a/", "+++ b/")):
        return "lv-context"
    return {"+": "lv-added", "-": "lv-removed"}.get(line[:1], "lv-context")
