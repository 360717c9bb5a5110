"""Lifetimes as tables."""

from dataclasses import dataclass

import pandas as pd

from ...explain.results import Result, records
from ...explain.tables import table
from ...model import Module
from .lifetimes import Lifetimes, Phase, lifetimes
from .pairs import Verdict
from .pictures import panel


def lifetime_tables(result: Lifetimes) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The variables, their pairs and the phases, which are counted from 1."""
    module = result.module
    separated = [pair[:2] for pair in result.pairs if pair.verdict is Verdict.SEPARATED]
    rows = []
    for life in result.variables:
        partners = [name for pair in separated if life.variable in pair for name in pair if name != life.variable]
        span = (life.live[0] + 1, life.live[-1] + 1) if life.live else (None, None)
        lines = life.first_line, life.last_line
        shares = ", ".join(map(module.label, partners))
        rows.append((result.kernel, life.variable, life.label, life.size or None, *span, *lines, shares, life.escapes))
    numbers = ["size", "first_phase", "last_phase", "first_line", "last_line"]
    variables = table(rows, ["kernel", "variable", "label", *numbers, "can_share_with", "escapes"], optional=numbers)
    pairs = table(
        (
            (*map(module.label, pair[:2]), pair.verdict is Verdict.SEPARATED, pair.verdict, pair.reason)
            for pair in result.pairs
        ),
        ["first", "second", "can_share", "verdict", "reason"],
    )
    numbered = ((number, *phase) for number, phase in enumerate(result.phases, 1))
    return variables, pairs, table(numbered, ["phase", *Phase._fields], "phase", ["first_line", "last_line"])


@dataclass(repr=False, eq=False, kw_only=True)
class LifetimeTables(Result):
    """`table` has a row for each variable, `pairs` for each two of them, and `phases` for each phase."""

    pairs: pd.DataFrame
    phases: pd.DataFrame
    analysis: Lifetimes

    def _repr_html_(self) -> str:
        return str(panel(self.analysis))

    def _record(self) -> dict[str, object]:
        return {**super()._record(), "pairs": records(self.pairs), "phases": records(self.phases)}


def lifetimes_of(module: Module, kernel: str) -> LifetimeTables:
    analysis = lifetimes(module, module.find("kernel", kernel, module.kernels))
    variables, pairs, phases = lifetime_tables(analysis)
    columns = ["label", "size", "first_phase", "last_phase", "first_line", "last_line", "can_share_with"]
    headline, notes = analysis.headline(), analysis.notes()
    return LifetimeTables(
        headline, variables, notes, columns, ["escapes"], pairs=pairs, phases=phases, analysis=analysis
    )
