"""A kernel's row: its figures under one plan and launch, from which every table, report and gate takes its columns."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from ..core.launch import Launch, dynamic_of, target_of
from ..core.lowering.plan import Plan
from ..core.occupancy import Occupancy, occupancy
from ..support.notes import MAY_TAKE_MORE, Note
from . import caveats, tables, waves
from .accounting import Account, Ledger

Row = dict[str, Any]
SIZE_COLUMNS = (*Account._fields, "lds_min", "lds_max")


class Rows:
    """`by_kernel` has the rows in the file's order. `occupancies` is empty where the GPU is unknown."""

    def __init__(self, plan: Plan, launch: Launch, kernels: Sequence[str] | None = None):
        self.plan = plan
        self.launch = waves.by_name(plan, launch)
        self.occupancies, about_gpu = waves.known_occupancies(plan, self.launch, kernels)
        self.notes: list[Note] = [*caveats.notes(plan), *about_gpu, *caveats.about_runs(plan, self.occupancies)]
        self._ledger = Ledger(plan)
        self._broken = {hazard.kernel for hazard in plan.options.strategy.hazards(plan)}
        self._about_size = [note for note in self.notes if note.kind in MAY_TAKE_MORE]
        self.by_kernel = {kernel: self._row(kernel) for kernel in (plan.frames if kernels is None else kernels)}

    def worst_first(self) -> list[Row]:
        return [self.by_kernel[kernel] for kernel in waves.worst_first(self.occupancies) or self.by_kernel]

    def _row(self, kernel: str) -> Row:
        plan = self.plan
        frame = plan.frames[kernel]
        info = plan.info(kernel)
        chosen: Any = self.launch.for_kernel(kernel).dynamic_lds
        most_dynamic = dynamic_of(info, chosen)  # the launch with the fewest waves need not be the one with the most
        most_static = max(frame.size, frame.span[1], plan.model_bytes.get(kernel, 0))
        shown: Occupancy | None = self.occupancies.get(kernel)
        return {
            "kernel": kernel,
            "label": plan.module.label(kernel),
            **{name: getattr(info, name) for name in tables.RESOURCES},
            **(waves.occupancy_row(shown)._asdict() if shown else self._without_gpu(kernel, most_dynamic)),
            **self._ledger.account(kernel)._asdict(),
            "lds_min": frame.span[0],
            "lds_max": frame.span[1],
            "proven_optimal": plan.options.policy.searches and frame.proven,
            "model_bytes": plan.model_bytes.get(kernel),
            "budget_bytes": most_static + (most_dynamic or 0),
            "budget_waves": shown and occupancy(most_static, shown.run).waves_per_simd,
            "left_out": ", ".join(dict.fromkeys(note.kind for note in self._about_size if note.concerns(kernel))),
            "hazard": kernel in self._broken,
            "num_warps": info.num_warps,
            "num_stages": info.num_stages,
        }

    def _without_gpu(self, kernel: str, dynamic: int | None) -> Row:
        """The occupancy columns that no GPU's figures are needed for."""
        frame = self.plan.frames[kernel]
        info = self.plan.info(kernel)
        is_open = dynamic is None and (frame.dynamic or info.lds_arguments or info.may_get_dynamic or info.launches)
        return {
            "target": target_of(info, self.launch.target),
            "dynamic_lds": dynamic,
            "total_bytes": frame.size + (dynamic or 0),
            "assumed": "dynamic_lds" if is_open else "",
        }


def table_of(
    rows: Iterable[Mapping[str, Any]], columns: Sequence[str], index: str | None = None, optional: Iterable[str] = ()
) -> pd.DataFrame:
    """Some columns of some rows. A row may lack any of them; the `optional` ones hold whole numbers."""
    cells = ([row.get(column) for column in columns] for row in rows)
    return tables.table(cells, columns, index, [column for column in optional if column in columns])
