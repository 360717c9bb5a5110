"""Sentences, notes and the style sheet."""

from collections.abc import Iterable
from pathlib import Path

from markupsafe import Markup

from ...explain.formats import NOTHING, lines, paragraphs, tag
from ...support.errors import count
from ..state import View

KEPT = 16384  # fragments in each cache; most look the same under most choices


def style_sheet(*names: str) -> Markup:
    """The rules for the panels, and then those in some other files of `views/`."""
    views = Path(__file__).parent.parent
    paths = [views / "panels" / "panels.css", *(views / name for name in names)]
    return tag("style", *(Markup(path.read_text(encoding="utf-8")) for path in paths))


def notes(sentences: Iterable[str], bad: bool = False) -> Markup:
    shown = [tag("p", text, cls="lv-note lv-error" if bad else "lv-note") for text in sentences if text]
    return lines(shown) if shown else NOTHING


def small(*sentences: str) -> Markup:
    words = " ".join(filter(None, sentences))
    return tag("p", tag("small", words)) if words else NOTHING


def folded(sentences: list[str]) -> Markup:
    """Remarks that cast no doubt on the figures on show."""
    if not sentences:
        return NOTHING
    return tag("details", tag("summary", count(len(sentences), "more note")), paragraphs(sentences), cls="lv-fold")


def alarms(view: View) -> Markup:
    """What a reader must know before any figure."""
    return notes([view.what_if, view.difference], bad=True)
