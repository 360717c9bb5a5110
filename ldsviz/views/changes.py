"""What to change in a kernel: its advice, as an account holds it."""

from typing import NamedTuple

from ..tools.advice.reading import Offer
from ..tools.advice.tables import Advice, advise
from .state import View, per_view

MOST_SEARCHED = 10  # kernels in which one search looks for edits


class Changes(NamedTuple):
    headline: str  # why there are none, if so
    offers: list[Offer]  # best first
    notes: list[str]


@per_view
def changes_of(view: View, kernel: str, may_quote: bool = True) -> Changes:
    """Unless it may quote the source, an edit is described in words and has no patch."""
    if not view.occupancies:
        return Changes("There is no advice without figures for the GPU.", [], [])
    advice = advise(view.lowering.plan, view.launch, kernel, MOST_SEARCHED, may_quote)
    offers = _for_account(advice.offers.get(kernel, []))
    return Changes(
        "" if any(offer.standing for offer in offers) else advice.headline, offers, _own_notes(view, advice, [kernel])
    )


def changes_of_all(view: View, may_quote: bool, most: int) -> tuple[dict[str, list[Offer]], list[str]]:
    """For the kernels that have any, with the notes on all. It costs less than `changes_of` for each.

    Compiler flags are tried for all kernels, and edits for the `most` worst.
    """
    if not view.occupancies:
        return {}, []
    advice = advise(view.lowering.plan, view.launch, None, most, may_quote)
    return {kernel: _for_account(offers) for kernel, offers in advice.offers.items()}, _own_notes(
        view, advice, view.ranking
    )


def _for_account(offers: list[Offer]) -> list[Offer]:
    """One that only says what must go also repeats the answer and the declarations, which the account has already."""
    return [
        offer if offer.standing else offer._replace(sentence=offer.how.partition("\n")[0].rstrip(".") + ".", how="")
        for offer in offers
    ]


def _own_notes(view: View, advice: Advice, kernels: list[str]) -> list[str]:
    """Without what already stands beside the kernels' figures."""
    said = {view.conditions(kernels), *view.warnings}
    return [note for note in advice.notes if note not in said]
