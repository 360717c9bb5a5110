"""A whole build tree as one table of kernels."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor, as_completed
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from ..api.load import PathLike
from ..explain import tables
from ..explain.rows import Row, table_of
from ..inputs.glance import are_programs
from ..inputs.together import with_shared_launches
from ..llvm.process import workers
from ..support.errors import Error, count, listing
from ..support.labels import printable
from ..support.notes import Caveat, Note
from ..support.progress import progress
from ..support.version import VERSION
from .arguments import Arguments, checked_arguments
from .build import Build, of_rows
from .files import Folder, folder_at, given_paths, is_source, is_superseded, sources_in
from .jobs import EntryJob, FileJob, Item, LoweringJob, failed

NUMBERS = (
    *tables.Account._fields,
    "dynamic_lds",
    "total_bytes",
    "workgroup_size",
    "vgprs",
    "vgpr_spills",
    "scratch_bytes",
    "wave_size",
    "waves_per_simd",
    "bytes_to_next_wave",
    "waves_min",
    "waves_max",
    "num_warps",
    "num_stages",
    "budget_bytes",
    "budget_waves",
    "waves_without_registers",
)
WORDS = ("fits", "limited_by", "workgroup_from", "assumed", "left_out", "warnings", "error", "unread")
COLUMNS = ("file", "kernel", "label", "target", *NUMBERS, *WORDS)


class _Findings(NamedTuple):
    rows: list[Row]
    notes: list[Note]
    passed_over: list[str]  # sources and links to folders, whose kernels may be in no row


def survey(
    paths: PathLike | Iterable[PathLike], executor: Executor | None = None, *, jobs: int | None = None, **arguments: Any
) -> pd.DataFrame:
    """A row for each kernel and GPU of each file, and one with an `error` for each file that gives none.

    Folders are searched for what builds leave. Where that has no kernel, their source is compiled.
    `arguments` are those of `load`, `lower` and `occupancy`. Each argument of `lower` that is a list is compared, and
    the column `lowering` then names each row's design. Threads do by default, as the work is in LLVM's processes.
    """
    checked = checked_arguments("survey", {**arguments, "jobs": jobs})
    given = given_paths(paths)
    found = _surveyed(given, checked, executor)
    columns = COLUMNS if "" in checked.designs else ("lowering", *COLUMNS, "hazard")
    table = table_of(found.rows, columns, None, NUMBERS)
    table = table.astype({"unread": bool})
    table.attrs["version"] = VERSION
    table.attrs["settings"] = _settings(found.rows)
    table.attrs["caveats"] = [(str(note.kind), note.text) for note in found.notes]
    table.attrs["folder"] = _only_folder(given)
    table.attrs["passed_over"] = found.passed_over
    return table


def of_survey(path: str, arguments: Arguments) -> Build:
    """A survey of a folder or a compile database that keeps each kernel's variables and code."""
    found = _surveyed([path], arguments._replace(with_details=True), None)
    build = of_rows(path, _settings(found.rows), found.rows, _only_folder([path]))
    return replace(build, notes=found.notes, passed_over=found.passed_over)


def _surveyed(paths: list[str], arguments: Arguments, executor: Executor | None) -> _Findings:
    folders = {path: folder_at(path) for path in paths}
    found = (file for path, folder in folders.items() for file in (folder.outputs if folder else [path]))
    files = [file for file in dict.fromkeys(found) if not is_superseded(file, paths)]
    with nullcontext(executor) if executor else workers(arguments.jobs or os.cpu_count()) as pool:
        rows = _rows(pool, files, arguments)
        with_kernels = {row["file"] for row in rows if row["kernel"] is not None}
        uncompiled: list[str] = []
        passed_over: list[str] = []
        for folder in filter(None, folders.values()):
            to_compile, others = ([], folder.sources) if with_kernels & set(folder.outputs) else _to_compile(folder)
            rows += _rows(pool, [file for file in to_compile if file not in paths], arguments)
            compiled = {os.path.realpath(row["file"]) for row in rows} if others else set()
            others = [source for source in others if os.path.realpath(source) not in compiled]
            uncompiled += others
            passed_over += [*folder.without_output(others, with_kernels), *folder.links]
    return _Findings(rows, [*_notes(rows), *_about_uncompiled(uncompiled)], passed_over)


def _to_compile(folder: Folder) -> tuple[list[str], list[str]]:
    """The files to compile in a folder with no built kernels, and its other sources. A database knows the flags."""
    listed = sources_in(folder.databases)
    if not listed:
        return [*folder.databases, *folder.sources], []
    return folder.databases, [source for source in folder.sources if os.path.realpath(source) not in listed]


def _about_uncompiled(sources: list[str]) -> list[Note]:
    text = (
        f"{count(len(sources), 'source file')} beside a build's own files {'is' if len(sources) == 1 else 'are'} not "
        f"compiled: {listing(sources)}. To read launches, name the source or its compile database."
    )
    return [Note(Caveat.LAUNCH, printable(text))] if sources else []


def _rows(pool: Executor, files: list[str], arguments: Arguments) -> list[Row]:
    """Open the files, compile the entries of the databases among them, and lower what had to wait for those."""
    sources = [path for path in map(Path, map(os.path.expanduser, files)) if is_source(path) and path.is_file()]
    alone = len(files) == 1 or (are_programs(sources) and not any(file.endswith(".json") for file in files))
    items: list[Item] = [FileJob(file, alone) for file in files]
    items = _after(FileJob, "surveying", items, pool, arguments)
    items = _after(EntryJob, "compiling", items, pool, arguments)
    items = _after(LoweringJob, "lowering", _sharing_launches(items), pool, arguments)
    return [item for item in items if isinstance(item, dict)]


def _after(kind: type[Any], doing: str, items: Sequence[Item], pool: Executor, arguments: Arguments) -> list[Item]:
    """The items, with each job of one kind replaced by what it gives."""
    jobs = {place: item for place, item in enumerate(items) if isinstance(item, kind)}
    given: dict[int, list[Item]] = {}
    if not jobs:
        return list(items)
    places = {pool.submit(job.run, arguments): place for place, job in jobs.items()}
    with progress(doing, len(jobs)) as bar:
        try:
            for future in as_completed(places):
                place = places[future]
                crash = future.exception()
                given[place] = [failed(jobs[place].file, None, Error(repr(crash)))] if crash else future.result()
                bar.update()
        finally:
            for future in places:
                future.cancel()
    return [result for place, item in enumerate(items) for result in given.get(place, [item])]


def _sharing_launches(items: list[Item]) -> list[Item]:
    waiting = [item for item in items if isinstance(item, LoweringJob)]
    pieces = iter(with_shared_launches([job.pieces[0] for job in waiting], [job.defined for job in waiting]))
    return [item._replace(pieces=[next(pieces)]) if isinstance(item, LoweringJob) else item for item in items]


def _settings(rows: list[Row]) -> str:
    return " or ".join(dict.fromkeys(row["settings"] for row in rows if "settings" in row))


def _notes(rows: list[Row]) -> list[Note]:
    """Each note once, after the files that it is about."""
    files: dict[Note, dict[str, None]] = defaultdict(dict)
    for row in rows:
        for note in row.get("notes", ()):
            files[note][printable(row["file"])] = None
    return [note._replace(text=f"{listing(own, 2)}: {note.text}") for note, own in files.items()]


def _only_folder(paths: list[str]) -> str | None:
    folders = [os.path.expanduser(path) for path in paths]
    return folders[0] if len(folders) == 1 and os.path.isdir(folders[0]) else None
