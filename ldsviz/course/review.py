"""A design review of one kernel: a method for each question of the lesson, which works on any kind of file."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any, NamedTuple, TypeVar

import pandas as pd
from markupsafe import Markup

from ..api.load import LOAD_ARGUMENTS, example, load
from ..api.lowering import Lowering
from ..api.program import Program
from ..builds.diff import diff
from ..core.launch import Launch
from ..core.occupancy import Limit, Occupancy, occupancy, register_ceiling
from ..explain import answers, formats, waves
from ..explain.results import Result
from ..support.errors import Error, count, listing
from ..tools.advice.change import Change, Remedy, Standing
from ..tools.advice.tables import Advice
from ..views.state import START_FOLDER

T = TypeVar("T")
_MOST_EDITS = 4  # that are made one after the other, until the kernel fits
_MOST_PATCH_LINES = 60
_WHAT_IFS: dict[str, Callable[..., Program]] = {
    Remedy.CUT: Program.cut,
    Remedy.SHARE: Program.share,
    Remedy.RESIZE: Program.resize,
}


class Edit(NamedTuple):
    """One change that advice found, and the program with it."""

    words: str
    standing: str
    patch: str  # empty for a what-if
    after: Lowering


@dataclass(repr=False, eq=False, kw_only=True)
class Edits(Result):
    """A result that ends with diffs."""

    patch: str

    def __repr__(self) -> str:
        return "\n\n".join(filter(None, [super().__repr__(), self.patch]))

    def markup(self, most_rows: int | None = 40) -> Markup:
        lines = [line for line in self.patch.splitlines() if not line.startswith(("--- ", "+++ ", "@@"))]
        return super().markup(most_rows) + (formats.diff_html(filter(None, lines), _MOST_PATCH_LINES) if lines else "")


def _sentence(text: str, *notes: str) -> Result:
    return Result(text, pd.DataFrame(), list(filter(None, notes)))


def _or_skipped(question: Callable[["Review"], T]) -> Callable[["Review"], T | Result]:
    """A question that this kind of file cannot answer says so, and the review goes on."""

    @wraps(question)
    def ask(review: "Review") -> T | Result:
        try:
            return question(review)
        except Error as error:
            return _sentence(f"Skipped: {error.cause}")

    return ask


class Review:
    """Reviews `kernel`, or else the one with the fewest waves. Without a file, it reviews the bundled library.

    `more` takes the arguments of `load` and of `occupancy`. A relative path starts where JupyterLab was started.
    """

    def __init__(self, file: str | os.PathLike[str] | None = None, kernel: str | None = None, **more: Any):
        loading = {name: more.pop(name) for name in LOAD_ARGUMENTS if name in more}
        self._launch = more
        if file is None:
            program = example("imaging")
        else:
            path = os.path.join(os.environ.get(START_FOLDER, ""), os.path.expanduser(file))
            program = load(path, target=more.get("target"), **loading)
        self.before = program.lower(target=more.get("target"))
        self._worst_first = list(self.before.overview(**more).table.index)
        if not self._worst_first:
            raise program.module.error("it has no kernel to review")
        self.kernel = program.module.find("kernel", kernel, self._worst_first) if kernel else self._worst_first[0]
        self._label = program.module.label(self.kernel)

    def __repr__(self) -> str:
        return repr(self.before)

    def _ipython_display_(self) -> None:
        from ..views import pictures

        pictures.of_lowering(self.before, Launch.of(self._launch)).publish()

    def _occupancy(self, lowering: Lowering) -> Occupancy:
        launch = Launch.of(self._launch, lowering.target)
        return waves.occupancies(lowering.figures(launch.target), launch, [self.kernel])[self.kernel]

    # Where the bytes go

    def why(self) -> Result:
        return self.before.why(self.kernel, **self._launch)

    @_or_skipped
    def calls(self) -> None:
        """Draw the paths from the kernel to its variables."""
        from .. import plot

        plot.call_graph(self.before.program, variables=True, focus=self.kernel)

    @_or_skipped
    def largest_variable(self) -> Result:
        slots = self.before.slots
        static = slots[(slots["kernel"] == self.kernel) & slots["home"].isin(["module", "kernel"])]
        if static.empty:
            raise Error("no static variable of this kernel is known.")
        return self.before.program.inside(static.at[static["size"].idxmax(), "variable"])

    @_or_skipped
    def strategies(self) -> None:
        """Draw this kernel, and the worst of the others, under each strategy."""
        from .. import plot

        kernels = list(dict.fromkeys([self.kernel, *self._worst_first]))[:4]
        strategies = ["hybrid", "table", "module", "inline"]
        plot.compare(self.before.program, strategy=strategies, kernels=kernels, launch=self._launch)

    # What to change

    @_or_skipped
    def advice(self) -> Result:
        return self._advice

    @cached_property
    def _advice(self) -> Advice:
        return self.before.advise(self.kernel, **self._launch)

    @cached_property
    def _edits(self) -> list[Edit]:
        """The best edit, and more of them for as long as the kernel does not fit."""
        edits: list[Edit] = []
        edit = _best_edit(self.before, self._advice)
        while edit and len(edits) < _MOST_EDITS:
            edits.append(edit)
            if self._occupancy(edit.after).fits:
                break
            edit = _best_edit(edit.after, edit.after.advise(self.kernel, **self._launch))
        return edits

    @property
    def after(self) -> Lowering:
        """The lowering of the changed program. The user's file stays as it is."""
        return self._edits[-1].after if self._edits else self.before

    @property
    def patch(self) -> str:
        """The edits of the source that `after` has, as unified diffs."""
        return "".join(edit.patch for edit in self._edits)

    def apply(self) -> Result:
        """Make the checked patch, else the smaller tile, else the what-if that wins most, in a copy."""
        if not self._edits:
            return _sentence("Advice found no edit to make, so the program stays as it is.")
        table = pd.DataFrame([(edit.words, edit.standing) for edit in self._edits], columns=["edit", "standing"])
        return Edits(
            answers.answer(f"With {self._those}, {self._label}", self._occupancy(self.after)), table, patch=self.patch
        )

    @property
    def _those(self) -> str:
        return "this edit" if len(self._edits) == 1 else "these edits"

    @_or_skipped
    def registers(self) -> Result:
        """Whether the changed kernel's registers allow the waves that its LDS does."""
        now = self._occupancy(self.after)
        if not now.run.knows_registers:
            return _sentence(f"That is not known, as there is no count of the registers of {self._label}.")
        ceiling = register_ceiling(now.run)
        registers = f"{self._label} takes {now.run.vgprs} VGPRs, and its registers allow {count(ceiling, 'wave')}"
        if not now.fits:
            return _sentence(f"It does not run yet. {registers}.")
        if now.waves_per_simd == now.run.gpu.waves:
            return _sentence(f"Yes. {registers}, which is all that a SIMD holds.")
        if ceiling > now.waves_per_simd:
            return _sentence(f"Yes. {registers}. It runs {now.waves_per_simd}, so registers are not the limit.")
        return _sentence(f"No. {registers}, which is what it runs. Less LDS alone wins nothing.")

    @_or_skipped
    def next_waves(self) -> Result:
        """The bytes that each further wave would cost the changed kernel, for as long as LDS is the limit."""
        start = now = self._occupancy(self.after)
        without_dynamic = start.run._replace(dynamic=0)
        size, rows = start.total_bytes, []
        while now.limited_by is Limit.LDS and now.bytes_to_next_wave:
            size -= now.bytes_to_next_wave
            now = occupancy(size, without_dynamic)
            rows.append((now.waves_per_simd, size, start.total_bytes - size))
        if not rows:
            return _sentence(answers.verdict(start, self._label))
        table = pd.DataFrame(rows, columns=["waves_per_simd", "most_bytes", "bytes_to_lose"])
        end = f"After the last row, less LDS wins nothing: {answers.answer('it', now)}"
        return Result(f"{self._label} takes {start.total_bytes} bytes now.", table, [end])

    @_or_skipped
    def decision(self) -> Result:
        """The kernel before and after, what was changed, and what that does to the other kernels."""
        old, new = self._occupancy(self.before), self._occupancy(self.after)
        if not self._edits:
            return _sentence(f"No edit was made. {answers.verdict(old, self._label)}")
        table = pd.DataFrame([self._row("before", self.before), self._row("after", self.after)])
        others = diff(self.before, self.after, **self._launch).changed
        others = others[others["label"] != self._label]
        notes = [f"Edit: {edit.words} ({edit.standing})." for edit in self._edits]
        for verb, chosen in [("Gaining", others["waves_lost"] < 0), ("Losing", others["waves_lost"] > 0)]:
            if chosen.any():
                notes.append(f"{verb} waves too: {listing(others.loc[chosen, 'label'])}.")
        notes.append(f"Waves per SIMD on {answers.conditions([new])}.")
        headline = f"Before, {answers.answer(self._label, old)} After, {answers.answer('it', new)}"
        return Result(headline, table, notes)

    def _row(self, version: str, lowering: Lowering) -> dict[str, object]:
        now = self._occupancy(lowering)
        ways = lowering.banks(self.kernel, **self._launch).table["ways"]
        worst = "none" if ways.empty else "unknown" if ways.isna().all() else count(ways.max(), "way")
        return {
            "version": version,
            "lds_bytes": now.total_bytes,
            "vgprs": now.run.vgprs if now.run.knows_registers else "unknown",
            "runs": answers.waves_text(now) if now.fits else "does not fit",
            "worst_conflict": f"at least {worst}" if ways.isna().any() and ways.notna().any() else worst,
        }


def _with_its_gain(change: Change) -> str:
    saved = change.cycles_saved or 0
    return f"{change.words}, for {saved:.0%} fewer LDS cycles" if saved >= 0.01 else change.words


def _best_edit(lowering: Lowering, advice: Advice) -> Edit | None:
    program, target = lowering.program, lowering.target
    if advice.best:
        words = listing(map(_with_its_gain, advice.best.changes))
        after = Program(advice.patched()).lower(target=target)
        return Edit(words, Standing.CHECKED, advice.patch.decode(errors="replace"), after)
    rows = list(advice.table.itertuples())
    if tile := next((row for row in rows if row.standing == Standing.COMPILED), None):
        return Edit(tile.change, tile.standing, tile.patch, Program(advice.patched(tile=True)).lower(target=target))
    for row in rows:
        steps = row.arguments["steps"] if row.kind == Remedy.COMBINED else [(row.kind, row.arguments)]
        if row.waves_won > 0 and all(kind in _WHAT_IFS for kind, _ in steps):
            for kind, arguments in steps:
                program = _WHAT_IFS[kind](program, **arguments)
            return Edit(row.change, row.standing, "", program.lower(target=target, measure=True))
    return None
