"""Builds from the JSON that `report` and `survey` wrote, in this release or an earlier one."""

import json
import re
from dataclasses import replace
from typing import Any

from ..support.errors import Error
from ..support.labels import printable
from ..support.notes import Caveat, Note
from .build import Build, Variable, checked_record, of_rows, with_attributes

# The earliest surveys have no `unread` column, so only the message tells of a file with no GPU code.
_NO_GPU_CODE = re.compile(r"no AMDGPU code|not for an AMD GPU")


def of_json(name: str, data: bytes) -> Build:
    """What `report` or `survey` wrote with `--format json`."""
    try:
        saved = json.loads(data)
        if saved.get("schema") != 1:
            raise ValueError("its schema is not 1")
        build = _of_report(name, saved) if "kernels" in saved else _of_survey(name, saved)
        return replace(build, is_of_first_release="version" not in saved)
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
            row["variables"] = tuple(checked_record(Variable, variable) for variable in kernel["variables"])
        rows.append(row)
    words = ["as compiled"]
    if saved.get("llvm"):
        words = [f"LLVM {saved['llvm']}", saved["strategy"], f"{saved['order']} order"]
    if saved.get("super_align") is False:
        words.append("no super-alignment")
    unread = [Note(Caveat.UNREAD, printable(text)) for text in saved.get("unread", ())]
    return replace(of_rows(name, f"a saved report, {', '.join(words)}", rows), notes=unread)


def _of_survey(name: str, saved: dict[str, Any]) -> Build:
    rows = saved["rows"]
    if not all("file" in row and "error" in row for row in rows):
        raise ValueError("another command wrote it")
    rows = [{"unread": not _NO_GPU_CODE.search(row["error"] or ""), **row} for row in rows]
    settings = ", ".join(filter(None, ["a saved survey", saved.get("settings")]))
    folder = saved.get("folder")
    return with_attributes(of_rows(name, settings, rows, folder and str(folder)), saved)
