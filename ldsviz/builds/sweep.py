"""Compile one source for each value of its macros, and set the outcomes side by side."""

import os
import re
import shlex
from collections.abc import Iterable, Mapping
from concurrent.futures import as_completed
from itertools import product
from math import prod
from typing import Any

from ..api.load import PathLike, load, parse
from ..api.lowering import Lowering
from ..core.launch import Launch
from ..explain import answers, waves
from ..explain.results import Digest, Result, Table
from ..explain.rows import Row, table_of
from ..llvm.process import workers
from ..support.errors import Error, count, listing
from ..support.notes import affecting, texts
from ..support.progress import progress
from ..tools.accesses.arguments import check_arguments
from ..tools.accesses.runs import MOST_WORK
from ..tools.accesses.summary import KernelConflicts, kernel_conflicts
from .arguments import Arguments, checked_arguments
from .build import rows_of

MOST_COMBINATIONS = 1000
COLUMNS = (
    "kernel", "label", "lds_bytes", "total_bytes", "waves_per_simd", "limited_by", "fits", "worst_ways", "conflict",
    "conditions", "error", "unknown_accesses", "vgprs", "assumed",
)  # fmt: skip
_NUMBERS = ("lds_bytes", "total_bytes", "waves_per_simd", "worst_ways", "unknown_accesses", "vgprs")


def sweep(source: PathLike, defines: Mapping[str, Any], *, jobs: int | None = None, **arguments: Any) -> Table:
    """A row for each combination of the macros' values and each kernel, with its bytes, waves and worst conflict.

    `source` is a path, or the code itself. The other arguments are those of `load`, `lower` and `occupancy`.
    A combination that does not compile has one row, with its `error`.
    """
    if not isinstance(source, str | os.PathLike):
        raise Error("sweep takes the path of a source file, or its code")
    checked = checked_arguments("sweep", {**arguments, "jobs": jobs})
    if len(checked.designs) > 1:
        raise Error("sweep compares the values of macros, under one lowering; to compare lowerings use survey")
    combinations = _combinations(defines)
    with workers(jobs or os.cpu_count()) as pool, progress("compiling", len(combinations)) as bar:
        futures = [pool.submit(_rows, source, macros, checked) for macros in combinations]
        for _ in as_completed(futures):
            bar.update()
    outcomes = [future.result() for future in futures]
    errors = {rows[0]["error"] for rows in outcomes}
    all_fail_alike = len(errors) == 1 and "" not in errors
    if all_fail_alike and (len(outcomes) > 1 or not (_is_code(source) or os.path.isfile(source))):
        (cause,) = errors  # which is not the macros
        raise Error(cause if _is_code(source) else f"{source}: {cause}")
    return Table.of(_result(combinations, outcomes))


def _is_code(source: PathLike) -> bool:
    return isinstance(source, str) and "\n" in source


def _combinations(defines: Mapping[str, Any]) -> list[Row]:
    if not isinstance(defines, Mapping) or not defines:
        raise Error('sweep needs the values of at least one macro, such as defines={"TILE": [32, 64]}')
    choices = {}
    for name, values in defines.items():
        if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z_]\w*", name):
            raise Error(f"{name!r} is not the name of a macro")
        if name in COLUMNS:
            raise Error(f"cannot sweep a macro called {name!r}, as the table has a column of that name")
        is_list = isinstance(values, Iterable) and not isinstance(values, str)
        choices[name] = list(values) if is_list else [values]
        if not choices[name]:
            raise Error(f"the macro {name} was given no values")
    total = prod(map(len, choices.values()))
    if total > MOST_COMBINATIONS:
        raise Error(f"these macros have {total} combinations, and a sweep takes at most {MOST_COMBINATIONS}")
    return [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]


def _rows(source: PathLike, macros: Row, arguments: Arguments) -> list[Row]:
    given = arguments.load.get("flags", ())
    flags = given if isinstance(given, str) else shlex.join(map(str, given))
    for name, value in macros.items():
        flags += " " + shlex.quote(f"-D{name}={int(value) if isinstance(value, bool) else value}")
    loading: dict[str, Any] = arguments.load | {"flags": flags}
    (design,) = arguments.designs.values()
    try:
        program = parse(str(source), **loading) if _is_code(source) else load(source, **loading)
        lowering = program.lower(**design, target=loading.get("target")).confirmed()
        return _kernel_rows(lowering, arguments.launch) or [{"error": "it has no kernel"}]
    except Error as error:
        return [{"error": error.cause_for(str(source))}]


def _kernel_rows(lowering: Lowering, launch: Launch) -> list[Row]:
    check_arguments(lowering.module, launch)
    own = rows_of(lowering, launch)
    rows = []
    for kernel, occupancy in waves.occupancies(own.plan, own.launch).items():
        found = kernel_conflicts(own.plan, kernel, own.launch, MOST_WORK)
        more = {
            "worst_ways": found.ways,
            "conflict": _conflict(found),
            "unknown_accesses": found.unknown,
            "conditions": answers.conditions([occupancy]),
            "caveats": texts(affecting(own.notes, [kernel])),
            "error": "",
        }
        rows.append(own.by_kernel[kernel] | more)
    return rows


def _conflict(found: KernelConflicts) -> str:
    """Where the worst conflict is, what is misaligned, and why any access has no figure."""
    parts = [max(found.conflicts, key=lambda conflict: conflict.ways).describe()] if found.conflicts else []
    parts += [f"misaligned: {listing(found.misaligned)}"] if found.misaligned else []
    parts += [f"{found.unknown} unknown, such as {found.why_unknown}"] if found.unknown else []
    return "; ".join(parts)


def _result(combinations: list[Row], outcomes: list[list[Row]]) -> Result:
    macros = list(combinations[0])
    rows = [row | values for values, own in zip(combinations, outcomes, strict=True) for row in own]
    columns = [*macros, *COLUMNS]
    table = table_of(rows, columns, optional=_NUMBERS)
    table["fits"] = table["fits"].astype("boolean")

    headline = f"{count(len(combinations), 'combination')} of {listing(macros)}"
    too_large = sum(any(row.get("fits") is False for row in own) for own in outcomes)
    if too_large:
        headline += f"; {too_large} over the limit"
    failed = sum(bool(own[0]["error"]) for own in outcomes)
    if failed:
        headline += f"; {failed} did not compile"
    conditions = dict.fromkeys(row["conditions"] for row in rows if "conditions" in row)
    notes = [f"Waves per SIMD on {' or '.join(list(conditions)[:3])}."] if conditions else []
    notes += dict.fromkeys(text for row in rows for text in row.get("caveats", ()))
    if len(outcomes) > 1 and all(own == outcomes[0] for own in outcomes) and not table["unknown_accesses"].any():
        notes.append(
            "The macros changed nothing in this table. A #define in the source wins unless it stands under #ifndef."
        )
    shown = [*macros, "label", "lds_bytes", *waves.register_columns(table), "waves_per_simd", "limited_by", "fits"]
    shown.append("worst_ways")
    if (table["total_bytes"] != table["lds_bytes"]).any():
        shown.insert(shown.index("waves_per_simd"), "total_bytes")
    return Digest(headline + ".", table, notes, shown, ["conflict", "error"], digest=waves.for_reading(table))
