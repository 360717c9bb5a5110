"""Every kernel's bytes and waves in one table, worst first."""

from collections.abc import Sequence

import pandas as pd

from ..core.launch import Launch
from ..core.lowering.plan import Outcome, Plan
from ..support.notes import MAY_TAKE_MORE, affecting, texts
from . import tables, waves
from .accounting import Account
from .results import Result
from .rows import SIZE_COLUMNS, Rows, table_of


def overview(plan: Plan, launch: Launch) -> Result:
    rows = Rows(plan, launch)
    table = _table(rows)
    shown = ["label", *(name for name in Account._fields if name == "lds_bytes" or table[name].any())]
    if plan.model_bytes:
        shown.append("model_bytes")
    sentences = []
    if rows.occupancies:
        if table["dynamic_lds"].any():
            shown += ["dynamic_lds", "total_bytes"]
        shown += ["workgroup_size", "waves_per_simd", "limited_by", "bytes_to_next_wave"]
        if table["waves_min"].notna().any():
            shown += ["waves_min", "waves_max"]
        sentences.append(f"Waves per SIMD on {waves.conditions(rows.occupancies.values())}.")
    return with_caveats(rows, f"{plan.describe()}: {waves.headline(plan, rows.occupancies)}", table, sentences, shown)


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
    rows: Rows, headline: str, table: pd.DataFrame, sentences: Sequence[str], *columns: Sequence[str]
) -> Result:
    """A result about some kernels, with what LLVM said of them and every caveat on their figures."""
    caveats = affecting(rows.notes, rows.by_kernel)
    confirmation = rows.plan.confirmation
    may_take_more = any(note.kind in MAY_TAKE_MORE for note in caveats)
    if confirmation and confirmation.outcome in (Outcome.DIFFERS, Outcome.REPLACED):
        headline = f"{confirmation.sentence} {headline}"
    elif confirmation and not (confirmation.outcome is Outcome.CONFIRMED and may_take_more):
        sentences = [*sentences, confirmation.sentence]
    return Result(headline, table, [*sentences, *texts(caveats)], *columns)
