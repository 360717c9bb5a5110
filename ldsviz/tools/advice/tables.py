"""Advice as a table, and set out for reading."""

from ...core.launch import Launch
from ...core.lowering.plan import Plan
from ...core.occupancy import Limit
from ...explain import caveats
from ...explain.results import Digest
from ...explain.tables import table
from ...explain.waves import occupancies
from ...support.errors import whole
from .advice import Advice, advice, for_reading, headline


def advise(plan: Plan, launch: Launch, kernel: str | None, most: int) -> Digest:
    """`table` is ranked by waves won, then bytes. Displays put first what keeps the program's meaning."""
    whole("most", most, 0)
    name = plan.module.find("kernel", kernel, plan.frames) if kernel else None
    rows, notes = advice(plan, launch, name, most)
    notes += caveats.beside(plan, [name] if name else plan.frames)
    changes = table(rows, Advice._fields)
    changes.attrs["notes"] = notes
    positions, more_notes = for_reading(rows)
    before = occupancies(plan, launch, dict.fromkeys(row.kernel for row in rows))
    digest = changes.iloc[positions]
    return Digest(
        headline(rows, any(Limit.LDS in each.limits for each in before.values())),
        changes,
        [*notes, *more_notes],
        ["label", "kind", "waves_won", "bytes_saved", "lds_bytes", "waves_per_simd", "limits", "compiler_can"],
        ["change", "how", "makes_worse"],
        digest=digest.assign(makes_worse=[names and f"makes worse: {names}" for names in digest["makes_worse"]]),
    )
