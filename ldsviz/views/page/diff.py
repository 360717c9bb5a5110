"""The page of a diff: two builds, losers first. Kernels that are the same come last."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
from markupsafe import Markup

from ...builds.changes import Diff
from ...explain import formats
from ...explain.formats import lines, tag
from ...explain.results import records
from ...support.labels import demangle, printable
from ...support.notes import Note, affecting, texts
from .. import geometry
from ..geometry import Scale
from ..panels import maps, words
from .document import Document

Row = Mapping[str, Any]  # of `Diff.kernels`
_HEADS = {"bytes": "bytes", "registers": "VGPRs", "waves": "waves per SIMD", "group": "change"}
_VARIABLE_COLUMNS = ["label", "old_size", "new_size", "delta_bytes", "old_offset", "new_offset", "reached"]


def page(diff: Diff) -> str:
    document = Document()
    rows = records(diff.kernels)
    caveats = affecting(diff.caveats, [row["kernel"] for row in rows])
    general = [note for note in caveats if all(note.concerns(row["kernel"]) for row in rows)]
    variables = dict(iter(diff.variables.groupby(["file", "target", "kernel"], dropna=False)))
    labels = geometry.change_labels(rows)
    figures = [_figures(row) for row in rows]
    heads = {column: head for column, head in _HEADS.items() if any(own[column] for own in figures)}
    stored = []
    for number, (row, label) in enumerate(zip(rows, labels, strict=True)):
        names = [label, printable(f"{row['file']}: {row['label']}"), row["label"], row["kernel"]]
        document.add_kernel(names, f"{label} {row['kernel']} {demangle(row['kernel'])} {row['status']}".lower())
        own = [note for note in caveats if row["kernel"] in note.kernels and note not in general]
        cells = _cells(row, label, {column: figures[number][column] for column in heads}, own)
        detail = _detail(row, own, variables.get((row["file"], row["target"], row["kernel"])))
        stored.append((number, document.store(cells), document.store(detail)))

    others = [text for text in diff.notes if text not in texts(caveats)]
    head = [
        tag("p", diff.headline, cls="lv-answer"),
        words.notes(texts(general)),
        formats.paragraphs(others),
    ]
    largest = max([1, *(row[column] or 0 for row in rows for column in ("old_bytes", "new_bytes"))])
    widths = [max([len(head), *(len(own[column]) for own in figures)]) for column, head in heads.items()]
    style = maps.grid_style(Scale(largest, 0), labels, widths)
    sheet = document.sheet(lines(head), stored, style, maps.heads("kernel", "old, then new", heads))
    title = f"LDS diff: {printable(diff.old.name)} → {printable(diff.new.name)}"
    return document.html(title, {"": {"": [sheet]}}, {"strategy": "", "order": ""})


def _assumes(row: Row, side: str, what: str) -> bool:
    return what in (row[f"{side}_assumed"] or "").split(", ")


def _pair(values: Sequence[object]) -> str:
    old, new = ("–" if value is None else value for value in values)
    return str(new) if old == new else f"{old} → {new}"


def _waves(row: Row, side: str) -> str | None:
    waves = row[f"{side}_waves"]
    if not waves:
        return None if waves is None else "too big"
    is_bound = _assumes(row, side, "vgprs") or _assumes(row, side, "dynamic_lds")
    return f"at most {waves}" if is_bound else str(waves)


def _figures(row: Row) -> dict[str, str]:
    sides = "old", "new"
    registers = [None if _assumes(row, side, "vgprs") else row[f"{side}_vgprs"] for side in sides]
    last_waves = row["old_waves"] if row["new_waves"] is None else row["new_waves"]
    unit = {None: "", 0: "", 1: " wave"}.get(last_waves, " waves")
    return {
        "bytes": _pair([row["old_bytes"], row["new_bytes"]]) + " B",
        "registers": _pair(registers) if any(value is not None for value in registers) else "",
        "waves": _pair([_waves(row, side) for side in sides]) + unit,
        "group": row["status"],
    }


def _cells(row: Row, label: str, figures: Mapping[str, str], caveats: Sequence[Note]) -> Markup:
    bars = [maps.total_bar(row[f"{side}_bytes"] or 0, row[f"{side}_dynamic"] or 0, side) for side in ("old", "new")]
    is_open = _assumes(row, "old" if row["new_bytes"] is None else "new", "dynamic_lds")
    remarks: dict[str, tuple[str, ...]] = {
        "bytes": (f"({row['delta_bytes']:+})" if row["delta_bytes"] else "", "+ ? dynamic" if is_open else "")
    }
    costs = {"spills": "spills", "scratch": "B scratch"}
    pairs = {unit: [row[f"old_{name}"], row[f"new_{name}"]] for name, unit in costs.items()}
    remarks["registers"] = tuple(f"{_pair(pair)} {unit}" for unit, pair in pairs.items() if any(pair))
    cells = [maps.name_cell(label), tag("div", *bars, cls="lv-track")]
    for column, text in figures.items():
        alarm = " lv-bad" if row["regression"] and column in ("waves", "group") else ""
        cells.append(maps.cell(f"lv-{column}{alarm}", text, *remarks.get(column, ())))
    return lines([*cells, maps.doubts(geometry.doubts_text(caveats), "\n".join(texts(caveats)))])


def _detail(row: Row, caveats: Sequence[Note], variables: pd.DataFrame | None) -> Markup:
    status, cause = row["status"], row["cause"]
    told = cause if cause.startswith(status) else ": ".join(filter(None, [status, cause]))
    sentences = [printable(f"{told[0].upper()}{told[1:]}.")]
    if row["target"]:
        sentences.append(f"On {row['target']}{' (assumed)' if _assumes(row, 'new', 'target') else ''}.")
    if row["old_label"] and row["old_label"] != row["label"]:
        sentences.append(f"It is compared with {row['old_label']}.")
    parts = [tag("p", " ".join(sentences)), words.notes(texts(caveats))]
    if variables is not None:
        parts.append(tag("div", formats.html(variables[_VARIABLE_COLUMNS], None), cls="lv-scroll"))
    if (spelled := printable(demangle(row["kernel"]))) != row["label"]:
        parts.append(tag("p", tag("small", spelled), cls="lv-full"))
    return lines(parts)
