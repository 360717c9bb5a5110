"""Who wins and who loses under each of several designs."""

import os
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd

from ..explain import tables
from ..explain.results import Result, records
from ..explain.rows import Row
from ..support.errors import Error, count, listing
from ..support.labels import printable
from .build import full_name


class Standing(NamedTuple):
    """One design against the first. The counts are of kernels that both designs lower."""

    lowering: str
    against: str
    kernels: int
    refused: int  # files
    smaller: int
    larger: int
    delta_bytes: int
    more_waves: int
    fewer_waves: int
    worst_bytes: str
    worst_waves: str
    best_bytes: str
    best_waves: str


def standings(table: pd.DataFrame) -> Result:
    """Each design against the first, from the table of a `survey` that compares designs, or of `Program.compare`."""
    if not isinstance(table, pd.DataFrame) or "lowering" not in table:
        raise Error('standings takes a comparison, such as survey(folder, strategy=["hybrid", "table"])')
    by_design = defaultdict(list)
    unread = set()
    folder = table.attrs.get("folder")
    for row in records(table):
        if folder:
            row["file"] = os.path.relpath(row["file"], folder)
        if row["lowering"] is not None:
            by_design[row["lowering"]].append(row)
        elif row.get("unread"):
            unread.add(row["file"])
    notes = []
    if unread:
        notes.append(printable(f"{count(len(unread), 'file')} could not be read: {listing(sorted(unread))}."))
    if not by_design:
        return Result("No kernel was found.", tables.table([], Standing._fields), notes)

    first, *others = by_design
    baseline = {_identity(row): row for row in by_design[first] if row["kernel"] is not None}
    names_gpu = len({row.get("target") for row in baseline.values()}) > 1
    rows = [_standing(by_design[name], first, baseline, names_gpu) for name in others]
    for name, own in by_design.items():
        notes += map(printable, _objections(name, own))
    return Result(
        printable(f"{count(len(others), 'design')} against {first}, over {count(len(baseline), 'kernel')}."),
        tables.table(rows, Standing._fields),
        notes,
        ["lowering", "kernels", "refused", "smaller", "larger", "delta_bytes", "more_waves", "fewer_waves"],
        ["worst_bytes", "worst_waves"],
    )


def _identity(row: Row) -> tuple[str | None, ...]:
    return row.get("file"), row.get("target"), row["kernel"]


def _standing(rows: list[Row], first: str, baseline: dict[Any, Row], names_gpu: bool) -> Standing:
    bytes_added = []
    waves_won = []
    for row in rows:
        before = baseline.get(_identity(row))
        if not before:
            continue
        name = full_name(row.get("file", ""), row["label"], row["target"] if names_gpu else None)
        bytes_added.append((row["lds_bytes"] - before["lds_bytes"], name))
        if row["waves_per_simd"] is not None:
            waves_won.append((row["waves_per_simd"] - before["waves_per_simd"], name))
    larger = [change for change in bytes_added if change[0] > 0]
    smaller = [change for change in bytes_added if change[0] < 0]
    more_waves = [change for change in waves_won if change[0] > 0]
    fewer_waves = [change for change in waves_won if change[0] < 0]
    return Standing(
        lowering=rows[0]["lowering"],
        against=first,
        kernels=len(bytes_added),
        refused=len({row.get("file") for row in rows if row["error"]}),
        smaller=len(smaller),
        larger=len(larger),
        delta_bytes=sum(delta for delta, _ in bytes_added),
        more_waves=len(more_waves),
        fewer_waves=len(fewer_waves),
        worst_bytes=_greatest(larger, "byte"),
        worst_waves=_greatest(fewer_waves, "wave"),
        best_bytes=_greatest(smaller, "byte"),
        best_waves=_greatest(more_waves, "wave"),
    )


def _greatest(changes: list[tuple[int, str]], unit: str) -> str:
    if not changes:
        return ""
    delta, name = max(changes, key=lambda change: abs(change[0]))
    return f"{name} ({'+' if delta > 0 else '-'}{count(abs(delta), unit)})"


def _objections(design: str, rows: list[Row]) -> Iterator[str]:
    """What bytes and waves do not tell: the first file that a design cannot lower, and the kernels that it breaks."""
    refused = next((row for row in rows if row["error"]), None)
    if refused:
        yield f"{design} refuses {refused.get('file', 'the program')}: {refused['error']}"
    broken = [full_name(row.get("file", ""), row["label"]) for row in rows if row.get("hazard")]
    if broken:
        yield f"{design} breaks {listing(broken)} at run time; see `hazards`."
