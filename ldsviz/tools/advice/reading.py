"""Advice in the words and the order in which people read it: as text, HTML and Markdown."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from ...explain import formats
from ...explain.formats import tag
from ...support.errors import count
from ...support.labels import printable

MOST_DIFF_LINES = 14  # on show for one change


class Offer(NamedTuple):
    """One change as it is shown. One with no `standing` is no change, but says what must go."""

    sentence: str
    gain: str  # such as "2 -> 4 waves, 32768 -> 16384 bytes"
    standing: str  # such as "compiled and checked"
    how: str  # lines of prose and commands, where there is no patch or it is not all
    patch: str
    makes_worse: str

    @property
    def verdict(self) -> str:
        worse = self.makes_worse and f"makes worse: {self.makes_worse}"
        return "; ".join(filter(None, [self.gain, self.standing, worse]))

    def changed_lines(self) -> list[str]:
        """The patch without its context and its headers, and with no more indent than its lines differ by."""
        lines = [line for line in self.patch.splitlines() if re.match(r"(?!--- a/|\+\+\+ b/)[-+]", line)]
        code = textwrap.dedent("\n".join(line[1:].expandtabs(4) for line in lines)).split("\n")
        shown = [f"{line[0]} {printable(text)}" for line, text in zip(lines, code, strict=False)]
        if len(shown) <= MOST_DIFF_LINES + 1:
            return shown
        return [*shown[:MOST_DIFF_LINES], f"  ... and {count(len(shown) - MOST_DIFF_LINES, 'more line')}"]


class Section(NamedTuple):
    """One kernel, or the instances of a template that take the same edits."""

    title: str
    offers: list[Offer]

    def numbered(self) -> Iterator[tuple[str, Offer]]:
        number = 0
        for offer in self.offers:
            number += bool(offer.standing)
            yield f"{number}." if offer.standing else "", offer


def text(sections: Sequence[Section]) -> str:
    blocks = []
    for section in sections:
        lines = [printable(section.title)]
        for number, offer in section.numbered():
            lines.append(f"{number:>3} {printable(offer.sentence)}")
            lines += [f"    {printable(line)}" for line in [offer.verdict, *offer.how.split("\n")] if line]
            lines += [f"      {line}" for line in offer.changed_lines()]
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def html(sections: Sequence[Section]) -> Markup:
    def block(number: str, offer: Offer) -> Markup:
        parts = [tag("div", f"{number} {offer.sentence}".strip()), tag("div", tag("i", offer.verdict))]
        parts += [tag("div", line, style="white-space:pre-wrap") for line in offer.how.split("\n") if line]
        parts += [formats.diff_html(offer.changed_lines(), 2 * MOST_DIFF_LINES)] if offer.patch else []
        return tag("div", *parts, cls="lv-change", style="margin:0.5em 0 0.8em 1.5em;text-align:left")

    each = ([tag("div", tag("b", one.title)), *(block(*pair) for pair in one.numbered())] for one in sections)
    return formats.NOTHING.join(tag("div", *parts) for parts in each)


def markdown(sections: Sequence[Section]) -> str:
    plain = formats.markdown_text
    blocks = []
    for section in sections:
        blocks.append(f"**{plain(printable(section.title))}**")
        for number, offer in section.numbered():
            lines = [offer.sentence, offer.verdict, *offer.how.split("\n")]
            blocks.append(f"{number or '-'} " + "  \n   ".join(plain(printable(line)) for line in lines if line))
            if offer.patch:  # each of its lines starts with a sign, so none can end the block
                blocks.append(textwrap.indent("\n".join(["```diff", *offer.changed_lines(), "```"]), "   "))
    return "\n\n".join(blocks)
