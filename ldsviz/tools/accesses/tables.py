"""Bank conflicts as tables."""

from collections.abc import Sequence

import pandas as pd

from ...core.launch import Launch
from ...core.lowering.plan import Plan
from ...explain import caveats
from ...explain.results import Digest
from ...explain.tables import table
from ...model import Module
from ...support.notes import Caveat, affecting, texts
from ...support.progress import tracked
from . import summary
from .arguments import check_arguments
from .banks import COLUMNS, JudgedAccess, kernel_banks
from .summary import by_line, percent

_NO_BEARING = (Caveat.REGISTERS, Caveat.BOUNDED_SIZE)  # on any bank conflict


def accesses_table(module: Module, accesses: Sequence[JudgedAccess]) -> pd.DataFrame:
    rows = ((*access[: len(COLUMNS)], module.label(access.kernel)) for access in accesses)
    plain = ([str(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    numbers = ["line", "bytes", "width", "ways", "conflict_cycles", "total_cycles", "most_ways"]
    result = table(plain, [*COLUMNS, "label"], optional=numbers)
    return result.astype({"share": "Float64", "conflict_rate": "Float64", "misaligned": "boolean"})


def lines_table(module: Module, accesses: Sequence[JudgedAccess]) -> pd.DataFrame:
    """A row for each source line, with the costliest conflict first."""
    rows = []
    for line in by_line(accesses):
        worst = line.worst
        source = str(worst.place) if worst.place else None
        evidence = str(worst.evidence) if worst.evidence else None
        remarks = [worst.note] if worst.note and (line.ways != 1 or line.misaligned or worst.has_assumed_form) else []
        if line.unknown and line.ways:
            remarks.append(f"{line.unknown} of them unknown")
        share = None if line.share is None else percent(line.share)
        figures = len(line.accesses), worst.bytes, line.ways, line.conflict_cycles, share
        rows.append(
            (module.label(worst.kernel), source, worst.variable, worst.kind, *figures, evidence, "; ".join(remarks))
        )
    numbers = ["accesses", "bytes", "ways", "conflict_cycles"]
    return table(rows, ["label", "source", "variable", "kind", *numbers, "share", "evidence", "note"], optional=numbers)


def bank_conflicts(plan: Plan, launch: Launch, kernel: str | None) -> Digest:
    """A row for each LDS access of one kernel, or of all."""
    module = plan.module
    module.need_ir("finding bank conflicts")
    check_arguments(module, launch)
    names = [module.find("kernel", kernel, plan.frames)] if kernel else list(plan.frames)
    results = [kernel_banks(plan, name, launch) for name in tracked("following lanes", names)]
    accesses = summary.running(results)
    relevant = [note for note in caveats.notes(plan) if note.kind not in _NO_BEARING]
    digest = lines_table(module, accesses)
    return Digest(
        summary.headline(accesses),
        accesses_table(module, accesses),
        [*summary.notes(module, results), *texts(affecting(relevant, names))],
        list(digest.columns.drop(["note"] if len(results) > 1 else ["note", "label"])),
        ["note"],
        more_keys={"conflict_rates": {result.kernel: result.conflict_rate for result in results}},
        digest=digest,
        analysis=results,
    )
