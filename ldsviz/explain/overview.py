"""Every kernel's bytes and waves in one table, worst first."""

from collections.abc import Sequence

import pandas as pd

from ..core.launch import Launch
from ..core.lowering.plan import Outcome, Plan
from ..model import Module
from ..support.errors import listing
from ..support.notes import MAY_TAKE_MORE, affecting, texts
from . import answers, tables, waves
from .accounting import Account
from .results import Digest, Result
from .rows import SIZE_COLUMNS, Rows, table_of

MOST_WITH_LAUNCHES = 5  # kernels whose launches are spelled out


def overview(plan: Plan, launch: Launch, kernels: Sequence[str] | None = None) -> Result:
    rows = Rows(plan, launch, kernels)
    table = _table(rows)
    shown = ["label", "lds_bytes"]
    parts = [name for name in Account._fields[1:] if table[name].any()]
    if parts != ["needed_bytes"]:
        shown += parts
    if plan.model_bytes:
        shown.append("model_bytes")
    sentences = []
    digest = table
    if rows.occupancies:
        digest = waves.for_reading(table)
        if table["dynamic_lds"].any():
            shown += ["dynamic_lds", "total_bytes"]
        shown += [*waves.register_columns(digest), "workgroup_size", "waves_per_simd", "limited_by"]
        shown += [name for name in ("bytes_to_next_wave", "waves_min", "waves_max") if table[name].notna().any()]
        sentences.append(f"Waves per SIMD on {answers.conditions(rows.occupancies.values())}.")
    return with_caveats(rows, answers.headline(plan, rows.occupancies), table, sentences, shown, digest=digest)


def made_with(module: Module) -> str:
    """The compilers and flags that compiled its source; empty if it was not compiled here."""
    return listing(dict.fromkeys(source.made_with for source in module.sources), 2) if module.sources else ""


def _about_launches(rows: Rows) -> list[str]:
    """Every launch of the worst kernels that are launched in several ways."""
    worst_first = waves.worst_first(rows.occupancies)
    several = list(filter(None, (answers.launches_text(rows.plan, rows.launch, kernel) for kernel in worst_first)))
    if not several:
        return []
    advice = "To pick a launch, give --launch-number, or launch_number= in Python."
    if len(several) > MOST_WITH_LAUNCHES:
        advice += " Those of other kernels are in their own reports."
    return [*several[:MOST_WITH_LAUNCHES], advice]


def _table(rows: Rows) -> pd.DataFrame:
    """The columns of `summary`, then those of `occupancy`."""
    plan = rows.plan
    columns = ["kernel", "label", *SIZE_COLUMNS, "proven_optimal"]
    if plan.measured is not None or plan.module.binary:
        columns += tables.RESOURCES
    if plan.model_bytes:
        columns.append("model_bytes")
    if rows.occupancies:
        columns += waves.OCCUPANCY_COLUMNS
    optional = ["model_bytes", *tables.RESOURCES, *waves.OPTIONAL_COLUMNS]
    if plan.module.binary or any(frame.unexplained for frame in plan.frames.values()):
        optional += Account._fields[1:]
    return table_of(rows.worst_first(), list(dict.fromkeys(columns)), "kernel", optional)


def with_caveats(
    rows: Rows,
    headline: str,
    table: pd.DataFrame,
    sentences: Sequence[str],
    *columns: Sequence[str],
    digest: pd.DataFrame | None = None,
) -> Result:
    """A result about some kernels, with where their figures come from and every caveat on them."""
    plan = rows.plan
    caveats = affecting(rows.notes, rows.by_kernel)
    compiler = made_with(plan.module)
    origin = f"Lowering: {plan.describe()}." + (f" Compiled by {compiler}." if compiler else "")
    sentences = [*sentences, *_about_launches(rows), origin]
    confirmation = plan.confirmation
    may_take_more = any(note.kind in MAY_TAKE_MORE for note in caveats)
    if confirmation and confirmation.outcome in (Outcome.DIFFERS, Outcome.REPLACED):
        headline = f"{confirmation.sentence} {headline}"
    elif confirmation and not (confirmation.outcome is Outcome.CONFIRMED and may_take_more):
        sentences.append(confirmation.sentence)
    notes = list(dict.fromkeys([*sentences, *texts(caveats)]))
    return Digest(headline, table, notes, *columns, digest=table if digest is None else digest)
