"""From what `plot.compare` is given, lowerings or their table, to an entry for each kernel and lowering."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import pandas as pd

from ..api.lowering import Lowering
from ..api.program import Program
from ..api.program import designs as combinations
from ..core.launch import Launch
from ..core.lowering.strategies import STRATEGIES
from ..explain.accounting import Ledger
from ..support.errors import Error
from ..support.notes import texts
from . import geometry
from .geometry import Entry
from .state import View

Lowerings = Mapping[str, Lowering] | Iterable[Lowering]
Entries = dict[tuple[str, str], dict[str, Entry]]  # by kernel and its label, then by column


def caveats_of(views: Iterable[View], kernels: Collection[str]) -> list[str]:
    """What must stand under a plot of some kernels, as nothing else is shown with it."""
    sentences = []
    for view in views:
        sentences += [view.what_if, view.difference, *texts(view.caveats(kernels))]
    return list(filter(None, dict.fromkeys(sentences)))


def spread(entries: list[Entry | None]) -> int:
    sizes = [entry.size for entry in entries if entry]
    return max(sizes) - min(sizes)


def lowerings_of(program: Program, choices: dict[str, Any]) -> dict[str, Lowering | None]:
    """None stands for one that is refused."""
    choices.pop("costs", None)
    if not any(isinstance(value, Iterable) and not isinstance(value, str) for value in choices.values()):
        choices["strategy"] = [choices["strategy"]] if "strategy" in choices else list(STRATEGIES)
    named: dict[str, Lowering | None] = {}
    for name, arguments in combinations(choices).items():
        try:
            named[name] = program.lower(**arguments)
        except Error:
            named[name] = None
    return named


def by_name(lowerings: Lowerings) -> Mapping[str, Lowering]:
    """Those with no name get the words in which their description differs from the others'."""
    listed = list(lowerings.values() if isinstance(lowerings, Mapping) else lowerings)
    if not listed or not all(isinstance(lowering, Lowering) for lowering in listed):
        raise Error("a comparison takes lowerings, such as [program.lower(), program.lower(order='size')]")
    if isinstance(lowerings, Mapping):
        return {str(name): lowering for name, lowering in lowerings.items()}
    descriptions = [lowering.plan.describe().split(", ") for lowering in listed]
    common = set(descriptions[0]).intersection(*descriptions)
    names = [", ".join(word for word in words if word not in common) or "default" for words in descriptions]
    if len(set(names)) < len(names):
        names = [f"{number}. {name}" for number, name in enumerate(names, 1)]
    return dict(zip(names, listed, strict=True))


def entries_of(named: Mapping[str, Lowering | None], launch: Mapping[str, Any]) -> tuple[Entries, list[str]]:
    """With their caveats."""
    entries: Entries = defaultdict(dict)
    views = {column: View.of(lowering, Launch.of(launch)) for column, lowering in named.items() if lowering}
    for column, view in views.items():
        ledger = Ledger(view.plan)
        for bar in view.bars(view.plan.frames):
            entries[bar.kernel, bar.label][column] = geometry.entry(ledger, bar)
    return entries, caveats_of(views.values(), [kernel for kernel, _ in entries])


def lacks_registers(assumed: object) -> bool:
    return isinstance(assumed, str) and "vgprs" in assumed.split(", ")


def _number(value: Any) -> int | None:
    return None if pd.isna(value) else int(value)


def entries_in(table: pd.DataFrame) -> Entries:
    entries: Entries = defaultdict(dict)
    for row in table.dropna(subset=["lds_bytes"]).to_dict("records"):
        size = int(row["lds_bytes"])
        rounded = _number(row.get("rounded_bytes")) or size
        is_broken = bool(_number(row.get("hazard")))
        entries[row["kernel"], row["label"]][row["lowering"]] = Entry(
            size,
            _number(row["waves_per_simd"]),
            rounded,
            is_broken,
            is_upper_bound=lacks_registers(row.get("assumed")),
        )
    return entries
