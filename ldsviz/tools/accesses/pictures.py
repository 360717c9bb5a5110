"""Which words pile up in which bank, as HTML and as a plot."""

from typing import TYPE_CHECKING, Any, NamedTuple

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
_WIDTH, _ROW, _LEFT, _RIGHT, _TOP, _BOTTOM = 448, 12, 44, 150, 18, 34  # of the SVG's parts, in pixels


class Piles(NamedTuple):
    """The words that one group of lanes wants from each bank, which gives one in each cycle."""

    lanes: tuple[int, ...]  # the group
    banks: dict[int, list[tuple[int, list[int]]]]  # each word, with the lanes that want it

    @property
    def busiest(self) -> int:
        return max(sorted(self.banks), key=lambda bank: len(self.banks[bank]))

    @property
    def height(self) -> int:
        return max(map(len, self.banks.values()), default=0)

    def cells(self) -> list[tuple[int, int]]:
        """The bank and cycle of each word. Cycles count from 1."""
        return [(bank, cycle) for bank, words in sorted(self.banks.items()) for cycle in range(1, len(words) + 1)]

    def labels(self) -> list[str]:
        """What the busiest bank gives in each cycle."""
        return [
            f"word {word}, lane {lanes[0]}{' and others' * (len(lanes) > 1)}"
            for word, lanes in self.banks[self.busiest]
        ]


def piles_of(pattern: WavePattern) -> Piles:
    """The piles of the group of lanes that takes longest."""
    found = []
    for group in pattern.groups:
        wanted: dict[int, list[int]] = {}
        for lane in group:
            if (address := pattern.addresses[lane]) is not None:
                for word in range(address // WORD, (address + pattern.width - 1) // WORD + 1):
                    wanted.setdefault(word, []).append(lane)
        banks: dict[int, list[tuple[int, list[int]]]] = {}
        for word, lanes in wanted.items():
            banks.setdefault(word % pattern.banks, []).append((word, lanes))
        found.append(Piles(group, banks))
    return max(found, key=lambda piles: piles.height)


def _colour(cycle: int) -> str:
    return theme.GOOD if cycle == 1 else theme.ALERT


def _caption(access: JudgedAccess) -> str:
    outcome = "No conflict" if access.ways == 1 else f"{access.ways}-way conflict"
    return f"{outcome} in {access.describe()} ({access.bytes} B a lane, {access.evidence} rule)"


def _axis_title(pattern: WavePattern, piles: Piles) -> str:
    firsts = [lane for lane in piles.lanes if lane - 1 not in piles.lanes]
    lasts = [lane for lane in piles.lanes if lane + 1 not in piles.lanes]
    runs = listing(f"{first}-{last}" for first, last in zip(firsts, lasts, strict=True))
    return f"bank; lanes {runs} of wave {pattern.wave} are served together"


def panel(result: Digest) -> Markup:
    parts = [tag("p", tag("b", result.headline))]
    if len(result.digest):
        parts.append(formats.html(result.digest[[*result.columns, *result.prose]], MOST_LINES))
    lines = by_line(access for access in running(result.analysis) if access.conflicts)
    if lines:
        parts.append(bank_picture(lines[0].worst))
    return tag("div", *parts, formats.paragraphs(result.notes), cls=formats.NO_MATH)


def bank_picture(access: JudgedAccess) -> Markup:
    """The piles of an access that has a figure, as SVG with a caption."""
    pattern = access.worst
    assert pattern
    piles = piles_of(pattern)
    column = _WIDTH // pattern.banks
    floor = _TOP + _ROW * max(piles.height, 3)
    right = _LEFT + _WIDTH

    def text(words: object, x: float, y: float, anchor: str = "middle") -> Markup:
        return tag("text", str(words), x=x, y=y, text_anchor=anchor)

    parts = [tag("path", d=f"M{_LEFT - 1} {_TOP}V{floor}H{right}", fill="none", stroke=theme.GREY)]
    for bank, cycle in piles.cells():
        corner = {"x": _LEFT + bank * column, "y": floor - cycle * _ROW}
        parts.append(tag("rect", **corner, width=column - 1, height=_ROW - 1, fill=_colour(cycle)))
    parts += [text(bank, _LEFT + (bank + 0.5) * column, floor + 12) for bank in range(0, pattern.banks, 4)]
    for cycle, label in enumerate(piles.labels(), 1):
        baseline = floor - (cycle - 1) * _ROW - 3
        parts += [text(cycle, _LEFT - 5, baseline, "end"), text(label, right + 6, baseline, "start")]
    parts += [
        text("cycle", _LEFT - 5, _TOP - 6, "end"),
        text(f"bank {piles.busiest} gives", right + 6, _TOP - 6, "start"),
    ]
    parts.append(text(_axis_title(pattern, piles), _LEFT + _WIDTH / 2, floor + 27))
    picture = tag(
        "svg",
        *parts,
        viewBox=f"0 0 {right + _RIGHT} {floor + _BOTTOM}",
        role="img",
        aria_label=_caption(access),
        fill="currentColor",
        style=f"width:{right + _RIGHT}px;max-width:100%;font:10px sans-serif",
    )
    key = "Each box is a word that some lane wants; orange ones wait for a later cycle."
    return tag("div", picture, tag("p", f"{_caption(access)}. {key}", style=SMALL_TEXT))


def plot(
    result: Digest, ax: "Axes | None", kernel: str | None, line: int | None, variable: str | None, access: int | None
) -> "Axes":
    chosen = _chosen_access(result, kernel, line, variable, access)
    if chosen is None or chosen.worst is None:
        ax = axes_for(ax, 1.2)
        set_title(ax, f"No picture of {chosen.describe()}: {chosen.note}" if chosen else "No lane accesses LDS.")
        ax.set_axis_off()
        return ax
    pattern = chosen.worst
    piles = piles_of(pattern)
    rows = max(piles.height, 4)
    ax = axes_for(ax, 1.8 + 0.13 * rows)
    for cells, label in [
        ([cell for cell in piles.cells() if cell[1] == 1], "a word that is served at once"),
        ([cell for cell in piles.cells() if cell[1] > 1], "a word that waits for its bank"),
    ]:
        if cells:
            banks, cycles = zip(*cells, strict=True)
            ax.bar(banks, 0.86, 0.86, [cycle - 0.43 for cycle in cycles], color=_colour(cycles[0]), label=label)
    ax.set(xlim=(-0.7, pattern.banks - 0.3), ylim=(0.4, rows + 0.6), xlabel=_axis_title(pattern, piles), ylabel="cycle")
    ax.set_xticks(range(0, pattern.banks, 4))
    ax.set_yticks(range(1, rows + 1) if rows <= 8 else [1, *range(4, rows + 1, 4)])
    words = ax.secondary_yaxis("right")
    words.set_yticks(range(1, piles.height + 1), piles.labels(), fontsize=7)
    words.set_ylabel(f"bank {piles.busiest} gives")
    # The legend stands a fixed distance below the axes, however tall they are.
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0), borderaxespad=4, ncols=2, frameon=False, fontsize=9)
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
