"""Builds from the JSON that `report` and `survey` wrote, in this release or an earlier one."""

import json
from typing import Any

from ..support.errors import Error
from ..support.labels import printable
from .build import Build, Variable, _record, of_rows


def of_json(name: str, data: bytes) -> Build:
    """What `report` or `survey` wrote with `--format json`."""
    try:
        saved = json.loads(data)
        if saved.get("schema") != 1:
            raise ValueError("its schema is not 1")
        return _of_report(name, saved) if "kernels" in saved else _of_survey(name, saved)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        cause = f"it has no key {error}" if isinstance(error, KeyError) else str(error)
        raise Error(printable(f"{name}: this is no JSON report or survey of ldsviz: {cause}")) from None


def _of_report(name: str, saved: dict[str, Any]) -> Build:
    rows = []
    for kernel in saved["kernels"]:
        row = {"kernel": kernel["name"], "label": kernel["name"], "target": saved.get("target"), **kernel}
        row.update(kernel.get("occupancy") or {}, lds_bytes=kernel["lds_bytes"])
        row["assumed"] = ", ".join(row.get("assumed", ()))
        if kernel.get("variables") is not None:
            row["variables"] = tuple(_record(Variable, variable) for variable in kernel["variables"])
        rows.append(row)
    words = ["as compiled"]
    if saved.get("llvm"):
        words = [f"LLVM {saved['llvm']}", saved["strategy"], f"{saved['order']} order"]
    if saved.get("super_align") is False:
        words.append("no super-alignment")
    if saved.get("measured"):
        words.append("measured")
    return of_rows(name, f"a saved report, {', '.join(words)}", rows)


def _of_survey(name: str, saved: dict[str, Any]) -> Build:
    rows = saved["rows"]
    if not all("file" in row and "error" in row for row in rows):
        raise ValueError("another command wrote it")
    settings = ", ".join(filter(None, ["a saved survey", saved.get("settings")]))
    folder = saved.get("folder")
    return of_rows(name, settings, rows, folder and str(folder))
