"""Advice as a table, as sections for reading, and as one patch."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

from ...core.launch import Launch
from ...core.lowering.plan import Plan
from ...core.occupancy import Limit
from ...explain import caveats, formats
from ...explain.answers import conditions, waves_text
from ...explain.formats import tag
from ...explain.results import Result
from ...explain.tables import table
from ...explain.waves import worst_first
from ...model import Module
from ...support.errors import count, whole
from ..accesses.runs import MOST_WORK, check_arguments
from . import reading
from .best import Best, best_set
from .change import Baseline, Change, Remedy, Standing
from .reading import Offer, Section
from .search import Search, template_of
from .source.compiles import rebuilt
from .source.text import Edit, folder_for, unified_diff
from .trials import kernels_of

WORK_FOR_EACH = 30_000  # instructions, to follow the lanes of one kernel among several
MOST_NAMED = 20  # kernels that a change makes worse
MOST_ALIKE = 3  # kernels on show for one flag
MOST_REFUSALS = 5
_FLAGS = (Remedy.LOWERING, Remedy.PROMOTION)


class Row(NamedTuple):
    kernel: str
    label: str
    change: str
    waves_won: int
    bytes_saved: int  # static and dynamic
    waves_per_simd: int
    lds_bytes: int
    makes_worse: str
    compiler_can: bool
    how: str
    kind: Remedy
    arguments: dict[str, Any]
    total_bytes: int
    limits: str  # all that bind afterwards
    keeps_meaning: bool
    patch: str
    standing: str
    cycles_saved: float | None
    vgprs: int | None


@dataclass(repr=False, eq=False, kw_only=True)
class Advice(Result):
    """`table` is ranked by waves won, then bytes. Displays go by kernel, and put first what keeps the meaning."""

    offers: dict[str, list[Offer]]  # by kernel, worst first
    sections: list[Section]
    baseline: Baseline
    changes: list[Change]  # in the order of `offers`

    @cached_property
    def best(self) -> Best | None:
        """The best set of checked edits. It is checked again, as a whole, when it is first asked for."""
        return best_set(self.baseline, self.changes)

    @property
    def patch(self) -> bytes:
        """The best set as a unified diff; empty if there is none."""
        return unified_diff(self.best.edit) if self.best else b""

    def about_patch(self, name: str) -> str:
        """What a file that holds `patch` has in it, and how to apply it."""
        if not self.best:
            return f"{name} is empty, as no edit passed its check and costs no wave."
        edits = count(len(self.best.changes), "edit") + " that were checked together" * (len(self.best.changes) > 1)
        return f"{name} has {edits}. Apply it with: patch -p1{_folder_option(self.best.edit)} < {name}"

    def patched(self, tile: bool = False) -> Module:
        """The program with `patch` applied, or else with the first tile size that was compiled."""
        module = self.baseline.module
        if not tile:
            if not self.best:
                raise module.error("no edit of its source passed the check, so there is no patch")
            return rebuilt(module, self.best.edit)
        for change in self.changes:
            if change.standing is Standing.COMPILED:
                return change.plan.module
        raise module.error("no tile size was compiled; that takes source in which one macro sizes several arrays")

    def __repr__(self) -> str:
        return "\n\n".join(filter(None, [self.headline, reading.text(self.sections), "\n".join(self.notes)]))

    def markup(self, most_rows: int | None = 40) -> Markup:
        headline = tag("p", tag("b", self.headline))
        left_out = len(self.sections[most_rows:]) if most_rows else 0
        notes = [*[f"Not shown: {count(left_out, 'more kernel')}."] * bool(left_out), *self.notes]
        return tag(
            "div", headline, reading.html(self.sections[:most_rows]), formats.paragraphs(notes), cls=formats.NO_MATH
        )

    def to_markdown(self) -> str:
        parts = [formats.markdown_text(self.headline), reading.markdown(self.sections)]
        return "\n\n".join(filter(None, [*parts, *map(formats.markdown_text, self.notes)])) + "\n"


def advise(plan: Plan, launch: Launch, kernel: str | None, most: int, may_compile: bool = True) -> Advice:
    """Without `may_compile`, no edit is tried, and what would be a patch is described in words."""
    whole("most", most, 0)
    check_arguments(plan.module, launch)
    name = plan.module.find("kernel", kernel, plan.frames) if kernel else None
    baseline = Baseline(plan, launch, MOST_WORK if name else WORK_FOR_EACH, may_compile)
    search = Search(baseline, [name] if name else worst_first(baseline.before), most, is_limited=not name)
    changes = [change for found in search.found.values() for change in found]
    rows = [_row(baseline, change) for change in changes]
    offers: dict[str, list[Offer]] = {}
    for row, change in zip(rows, changes, strict=True):
        offers.setdefault(row.kernel, []).append(_offer(baseline, row, change))
    notes = [*_notes(search, changes), *caveats.beside(plan, search.found)]
    ranked = table(sorted(rows, key=lambda row: (-row.waves_won, -row.bytes_saved)), Row._fields, None, ["vgprs"])
    ranked["cycles_saved"] = ranked["cycles_saved"].astype("Float64")
    ranked.attrs["notes"] = notes
    sections = list(_sections(baseline, offers))
    return Advice(
        _headline(baseline, changes),
        ranked,
        notes,
        offers=offers,
        sections=sections,
        baseline=baseline,
        changes=changes,
    )


def _row(baseline: Baseline, change: Change) -> Row:
    kernel = change.kernel
    old, new = baseline.before[kernel], baseline.after(kernel, change.plan, **change.launch)
    is_compiled = change.standing in (Standing.CHECKED, Standing.COMPILED)
    is_lowered_again = change.plan is not baseline.plan and change.kind not in _FLAGS and not is_compiled
    options = change.plan.options
    can = baseline.plan.already_lowered or options.strategy.in_llvm(options) or change.kind is Remedy.WORKGROUP
    patch = unified_diff(change.proposal.edit) if is_compiled and change.proposal and change.proposal.edit else b""
    needs_words = change.standing is not Standing.CHECKED or change.kind is Remedy.COMBINED
    return Row(
        kernel=kernel,
        label=baseline.module.label(kernel),
        change=change.words + " (if its promoted arrays stay)" * (is_lowered_again and baseline.has_promoted(kernel)),
        waves_won=new.waves_per_simd - old.waves_per_simd,
        bytes_saved=old.total_bytes - new.total_bytes,
        waves_per_simd=new.waves_per_simd,
        lds_bytes=new.lds_bytes,
        makes_worse=_makes_worse(baseline, change),
        compiler_can=can and change.kind is not Remedy.NONE,
        how=change.how if needs_words else "",
        kind=change.kind,
        arguments=change.arguments,
        total_bytes=new.total_bytes,
        limits=", ".join(new.limits),
        keeps_meaning=change.standing.keeps_meaning,
        patch=patch.decode(errors="replace"),
        standing="" if change.kind is Remedy.NONE else str(change.standing),
        cycles_saved=None if change.cycles_saved is None else round(change.cycles_saved, 3),
        vgprs=new.run.vgprs,
    )


def _makes_worse(baseline: Baseline, change: Change) -> str:
    """The other kernels that grow. In a compile that several edits shared, only this edit's kernels count."""
    if change.plan is baseline.plan:
        return ""
    if change.proposal and change.standing is Standing.CHECKED:
        own = kernels_of(baseline, change.proposal)
        worse = [name for name in baseline.before if name in own and baseline.waves_won(name, change.plan) < 0]
    else:
        worse = baseline.grown(change.plan)
    worse = [name for name in worse if name != change.kernel]
    return baseline.module.listing(worse, MOST_NAMED) if worse else ""


def _offer(baseline: Baseline, row: Row, change: Change) -> Offer:
    if row.kind is Remedy.NONE:
        needs, *places = row.how.split("\n")
        return Offer(row.change, "", "", "\n".join([f"For the next wave, {needs}.", *places]), "", "")
    old = baseline.before[row.kernel]
    gains = [f"{old.waves_per_simd} -> {count(row.waves_per_simd, 'wave')}"] * bool(row.waves_won)
    if row.waves_won and not baseline.after(row.kernel, change.plan, **change.launch).run.knows_registers:
        gains[0] += " if registers allow"
    elif row.waves_won > 0 and change.standing not in (Standing.CHECKED, Standing.COMPILED):
        gains[0] += f" if it still takes {row.vgprs} registers"
    if row.cycles_saved is not None and abs(row.cycles_saved) >= 0.01:
        gains.append(f"{abs(row.cycles_saved):.0%} {'fewer' if row.cycles_saved > 0 else 'more'} LDS cycles")
    if row.bytes_saved:
        gains.append(f"{old.total_bytes} -> {row.total_bytes} bytes")
    elif row.kind is Remedy.SWIZZLE:
        gains.append("no more bytes")
    sentence = f"{row.change[0].upper()}{row.change[1:]}."
    return Offer(sentence, ", ".join(gains), row.standing, row.how, row.patch, row.makes_worse)


def _sections(baseline: Baseline, offers: dict[str, list[Offer]]) -> Iterator[Section]:
    """Instances of one template stand together if their edits are the same, as do kernels that one flag helps."""
    module = baseline.module
    groups: dict[object, list[str]] = {}
    for kernel, own in offers.items():
        edits = tuple(offer.patch or offer.sentence for offer in own if offer.standing)
        has_only_flags = all(offer.standing == Standing.FLAG for offer in own)
        groups.setdefault(("" if has_only_flags else template_of(module, kernel), edits), []).append(kernel)
    for first, *others in groups.values():
        old = baseline.before[first]
        state = f"{waves_text(old)} per SIMD" if old.fits else "does not fit"
        title = f"{module.label(first)}: {state}, {old.total_bytes} bytes of LDS"
        yield Section(
            title + f" (the worst of it and {module.listing(others, MOST_ALIKE)})" * bool(others), offers[first]
        )


def _headline(baseline: Baseline, changes: list[Change]) -> str:
    real = [change for change in changes if change.kind is not Remedy.NONE]
    if real:
        kernels = count(len({change.kernel for change in real}), "kernel")
        checked = sum(change.standing is Standing.CHECKED for change in real)
        return f"{count(len(real), 'change')} for {kernels}" + f", {checked} compiled and checked" * bool(checked) + "."
    if any(baseline.before[change.kernel].limited_by is Limit.LDS for change in changes):
        return "No change was found to try, but this is what must go."
    return "No edit that was tried is safe." if baseline.refusals else "No change to LDS wins anything."


def _folder_option(edit: Edit) -> str:
    folder = folder_for(edit)
    return "" if folder == Path.cwd().resolve() else f" -d {shlex.quote(str(folder))}"


def _notes(search: Search, changes: list[Change]) -> Iterator[str]:
    baseline = search.baseline
    module = baseline.module
    refusals = list(baseline.refusals)
    yield from refusals[:MOST_REFUSALS]
    if refusals[MOST_REFUSALS:]:
        yield f"{count(len(refusals) - MOST_REFUSALS, 'more edit')} failed; advice for one kernel, by name, says why."
    yield f"Waves per SIMD on {conditions(baseline.before[kernel] for kernel in search.found)}."
    guessed = [c.kernel for c in changes if c.cycles_saved and not baseline.before[c.kernel].run.shape_known]
    if guessed:
        yield f"Conflicts take all threads of {module.listing(dict.fromkeys(guessed))} to lie along x."
    if search.untried and not baseline.plan.already_lowered:
        others = "the other" if len(search.untried) == 1 else f"any of the other {len(search.untried)}"
        yield f"Only the worst kernels were searched for edits. Advice for one kernel, by name, covers {others}."
    if search.too_large:
        yield (
            f"The search for edits reached its limit on work in {module.listing(search.too_large, 2)}. Advice for "
            "one kernel, by name, searches further."
        )
    if unmodelled := [kernel for kernel in search.found if kernel not in baseline.modelled]:
        names = module.listing(unmodelled, 2)
        yield f"LLVM's size for {names} is not the model's, so no change to its variables was tried."
