"""Which lanes meet in which bank, as HTML and as a plot."""

from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from ...explain import formats, theme
from ...explain.axes import axes_for, set_title
from ...explain.formats import tag
from ...explain.results import Digest
from ...explain.theme import SMALL_TEXT
from ...support.errors import Error, listing, whole
from .banks import JudgedAccess, WavePattern
from .rules import WORD
from .summary import by_line, running

if TYPE_CHECKING:
    from matplotlib.axes import Axes


MOST_LINES = 12  # of a table of conflicts in a panel
_CLEAR = theme.PALETTE[5]


def _touches(execution: WavePattern) -> list[tuple[int, int, int]]:
    """Each lane and bank that meet, with the distinct words which that bank must give to the lane's group."""
    touches = []
    for group in execution.groups:
        words_of_lane = {}
        for lane in group:
            address = execution.addresses[lane]
            if address is not None:
                words_of_lane[lane] = range(address // WORD, (address + execution.width - 1) // WORD + 1)
        banks_of_words = [word % execution.banks for word in set().union(*words_of_lane.values())]
        for lane, words in words_of_lane.items():
            touches += [(lane, word % execution.banks, banks_of_words.count(word % execution.banks)) for word in words]
    return touches


def _caption(access: JudgedAccess) -> str:
    outcome = "no conflict" if access.ways == 1 else f"{access.ways}-way conflict"
    return f"{outcome} in {access.describe()} ({access.bytes} B a lane, {access.evidence} rule)"


def panel(result: Digest) -> Markup:
    parts = [tag("p", tag("b", result.headline))]
    if len(result.digest):
        parts.append(formats.html(result.digest[[*result.columns, *result.prose]], MOST_LINES))
    lines = by_line(access for access in result.analysis[0].accesses if access.worst)
    if lines and lines[0].ways != 1:
        parts.append(_lanes_svg(lines[0].worst))
    return tag("div", *parts, formats.paragraphs(result.notes), cls=formats.NO_MATH)


def _lanes_svg(access: JudgedAccess) -> Markup:
    execution = access.worst
    assert execution
    width = len(execution.addresses)
    squares = {False: "", True: ""}
    for lane, bank, words in _touches(execution):
        squares[words > 1] += f"M{lane} {bank}h.9v.9h-.9z"
    picture = tag(
        "svg",
        tag("path", d=squares[False], fill=_CLEAR),
        tag("path", d=squares[True], fill=theme.ALERT),
        viewBox=f"-.5 -.5 {width + 1} {execution.banks + 1}",
        role="img",
        aria_label=_caption(access),
        style=f"width:{6 * width}px;max-width:100%;border:1px solid {theme.GREY}",
    )
    key = f"Lanes 0 to {width - 1} across, banks 0 to {execution.banks - 1} down; orange lanes wait for each other."
    return tag("div", picture, tag("p", f"{_caption(access)}. {key}", style=SMALL_TEXT))


def plot(
    result: Digest, ax: "Axes | None", kernel: str | None, line: int | None, variable: str | None, access: int | None
) -> "Axes":
    chosen = _chosen_access(result, kernel, line, variable, access)
    ax = axes_for(ax, 4.6)
    if chosen is None or chosen.worst is None:
        set_title(ax, f"No picture of {chosen.describe()}: {chosen.note}" if chosen else "No lane accesses LDS.")
        ax.set_axis_off()
        return ax
    execution = chosen.worst
    touches = _touches(execution)
    alone = [(lane, bank) for lane, bank, words in touches if words == 1]
    waiting = [(lane, bank) for lane, bank, words in touches if words > 1]
    for points, colour, marker, label in [
        (alone, _CLEAR, "o", "served at once"),
        (waiting, theme.ALERT, "s", "waits: its group wants other words of this bank"),
    ]:
        if points:
            lanes, their_banks = zip(*points, strict=True)
            ax.scatter(lanes, their_banks, s=22, color=colour, marker=marker, label=label)
    group_of = {lane: number for number, group in enumerate(execution.groups) for lane in group}
    for lane in range(1, len(execution.addresses)):
        if group_of[lane] != group_of[lane - 1]:
            ax.axvline(lane - 0.5, color=theme.GREY, linewidth=0.6, linestyle=":")
    ax.set(xlim=(-1, len(execution.addresses)), ylim=(execution.banks, -1), ylabel="bank")
    ax.set_xticks(range(0, len(execution.addresses), 4))
    ax.set_yticks(range(0, execution.banks, 4))
    ax.set_xlabel(f"lane of wave {execution.wave}; {len(execution.groups[0])} lanes are served together")
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.13), ncols=2, frameon=False, fontsize=9)
    set_title(ax, _caption(chosen))
    return ax


def _chosen_access(
    result: Any, kernel: str | None, line: int | None, variable: str | None, number: int | None
) -> JudgedAccess | None:
    accesses = running(result.analysis)
    if number is not None and accesses:
        whole("access", number, 0, len(accesses) - 1)
        return accesses[number]
    matching = []
    for access, label in zip(accesses, result.table["label"], strict=True):
        spellings = (None, access.name, access.variable, (access.variable or "").rpartition("::")[2])
        if kernel in (None, access.kernel, label) and line in (None, access.line) and variable in spellings:
            matching.append(access)
    if accesses and not matching:
        wanted = {"kernel": kernel, "line": line, "variable": variable}
        given = listing(f"{name} {value!r}" for name, value in wanted.items() if value is not None)
        raise Error(f"no LDS access has {given}")
    lines = by_line([access for access in matching if access.worst] or matching)
    return lines[0].worst if lines else None
