"""Bank conflicts as tables."""

from collections.abc import Sequence

import pandas as pd

from ...core.launch import Launch
from ...core.lowering.plan import Plan
from ...explain.results import Digest
from ...explain.tables import table
from ...explain.waves import occupancies
from ...model import Module
from ...support.progress import tracked
from . import banks as conflicts
from . import summary
from .banks import JudgedAccess
from .summary import by_line


def accesses_table(module: Module, accesses: Sequence[JudgedAccess]) -> pd.DataFrame:
    rows = ((*access[: len(conflicts.COLUMNS)], module.label(access.kernel)) for access in accesses)
    plain = ([str(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    numbers = ["line", "bytes", "width", "ways", "conflict_cycles", "total_cycles"]
    return table(plain, [*conflicts.COLUMNS, "label"], optional=numbers)


def lines_table(module: Module, accesses: Sequence[JudgedAccess]) -> pd.DataFrame:
    """By source line, worst first."""
    rows = []
    for line in by_line(accesses):
        worst = line.worst
        source = str(worst.place) if worst.place else None
        evidence = str(worst.evidence) if worst.evidence else None
        remarks = [worst.note] if line.ways != 1 and worst.note else []
        if line.unknown and line.ways:
            remarks.append(f"{line.unknown} of them unknown")
        figures = len(line.accesses), worst.bytes, line.ways, line.conflict_cycles
        rows.append(
            (module.label(worst.kernel), source, worst.variable, worst.kind, *figures, evidence, "; ".join(remarks))
        )
    numbers = ["accesses", "bytes", "ways", "conflict_cycles"]
    return table(rows, ["label", "source", "variable", "kind", *numbers, "evidence", "note"], optional=numbers)


def bank_conflicts(plan: Plan, launch: Launch, kernel: str | None) -> Digest:
    """A row for each LDS access of one kernel, or of all."""
    module = plan.module
    module.need_ir("finding bank conflicts")
    names = [module.find("kernel", kernel, plan.frames)] if kernel else None
    by_kernel = occupancies(plan, launch, names)
    results = [conflicts.banks(plan, name, o.run) for name, o in tracked("following lanes", by_kernel.items())]
    accesses = summary.running(results)
    digest = lines_table(module, accesses)
    return Digest(
        summary.headline(accesses),
        accesses_table(module, accesses),
        list(summary.notes(module, results)),
        list(digest.columns.drop(["note"] if len(results) > 1 else ["note", "label"])),
        ["note"],
        digest=digest,
        analysis=results,
    )
