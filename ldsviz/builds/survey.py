"""A whole build tree as one table of kernels."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future, as_completed
from contextlib import nullcontext
from dataclasses import replace
from typing import Any, NamedTuple

import pandas as pd

from ..api.load import PathLike
from ..api.lowering import Lowering
from ..api.program import Program
from ..core.launch import Launch
from ..explain import tables
from ..explain.rows import Row, table_of
from ..gpus import processor
from ..inputs.bundles import NoGpuCode
from ..inputs.database import Command
from ..inputs.pieces import Piece, targets_of
from ..inputs.reader import Reader
from ..llvm.process import workers
from ..model import Module
from ..support.errors import Error, listing
from ..support.labels import demangle, printable
from ..support.notes import Note, texts
from ..support.progress import progress
from .arguments import Arguments, checked_arguments
from .build import Build, add_variables, of_rows, rows_of, settings_of
from .files import files_under, given_paths, is_superseded

NUMBERS = (
    *tables.Account._fields,
    "dynamic_lds",
    "total_bytes",
    "workgroup_size",
    "vgprs",
    "waves_per_simd",
    "bytes_to_next_wave",
    "waves_min",
    "waves_max",
    "num_warps",
    "num_stages",
    "budget_bytes",
    "budget_waves",
)
WORDS = ("fits", "limited_by", "workgroup_from", "assumed", "left_out", "warnings", "error", "unread")
COLUMNS = ("file", "kernel", "label", "target", *NUMBERS, *WORDS)


class Job(NamedTuple):
    """A file to open, or one entry of a compile database to compile for one GPU."""

    file: str
    command: Command | None = None
    target: str | None = None


def survey(
    paths: PathLike | Iterable[PathLike], executor: Executor | None = None, *, jobs: int | None = None, **arguments: Any
) -> pd.DataFrame:
    """A row for each kernel and GPU of each file, and one with an `error` for each file that gives none.

    Folders are searched for what builds leave; source and compile databases are compiled only where they are named.
    `arguments` are those of `load`, `lower` and `occupancy`. Each argument of `lower` that is a list is compared, and
    the column `lowering` then names each row's design. Threads do by default, as the work is in LLVM's processes.
    """
    checked = checked_arguments("survey", {**arguments, "jobs": jobs})
    given = given_paths(paths)
    rows = _surveyed(given, checked, executor)
    columns = COLUMNS if "" in checked.designs else ("lowering", *COLUMNS, "hazard")
    table = table_of(rows, columns, None, NUMBERS)
    table = table.astype({"unread": bool})
    table.attrs["settings"] = _settings(rows)
    table.attrs["caveats"] = [(str(note.kind), note.text) for note in _notes(rows)]
    table.attrs["folder"] = _only_folder(given)
    return table


def of_folder(folder: str, arguments: Arguments) -> Build:
    """A survey that keeps each kernel's variables."""
    rows = _surveyed([folder], arguments._replace(with_variables=True), None)
    return replace(of_rows(folder, _settings(rows), rows, _only_folder([folder])), notes=_notes(rows))


def _surveyed(paths: list[str], arguments: Arguments, executor: Executor | None) -> list[Row]:
    first_jobs = [Job(file) for file in dict.fromkeys(files_under(paths)) if not is_superseded(file, paths)]
    with nullcontext(executor) if executor else workers(arguments.jobs or os.cpu_count()) as pool:
        return _run_all(pool, first_jobs, arguments)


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


def _run_all(pool: Executor, jobs: list[Job], arguments: Arguments) -> list[Row]:
    """The rows of all jobs, and of the jobs that those give, in order."""
    running: dict[Future[tuple[list[Row], list[Job]]], tuple[tuple[int, ...], Job]] = {}
    rows: dict[tuple[int, ...], list[Row]] = {}

    def submit(more: list[Job], parent: tuple[int, ...]) -> None:
        for index, job in enumerate(more):
            running[pool.submit(_run, job, arguments)] = ((*parent, index), job)

    with progress("surveying", len(jobs)) as bar:
        try:
            submit(jobs, ())
            while running:
                for future in as_completed(list(running)):
                    place, job = running.pop(future)
                    failure = future.exception()
                    if failure:
                        rows[place] = [_failed(job.file, job.target, Error(repr(failure)))]
                    else:
                        rows[place], more = future.result()
                        submit(more, place)
                        bar.total = len(rows) + len(running)
                    bar.update()
        finally:
            for future in running:
                future.cancel()
    return [row for place in sorted(rows) for row in rows[place]]


def _run(job: Job, arguments: Arguments) -> tuple[list[Row], list[Job]]:
    """Runs in a worker, so it takes and returns plain data."""
    reader = Reader(**arguments.load)
    try:
        if job.command:
            piece = reader.compile_command(job.command, job.target)
            return _rows(job.file, _spell(job.target, job.command.targets), reader, [piece], arguments), []
        opened = reader.open_file(job.file)
        rows = []
        for target, pieces in _groups(reader, opened.pieces):
            rows += _rows(job.file, target, reader, pieces, arguments)
    except Error as error:
        return [_failed(job.file, job.target or reader.target, error)], []
    entries = []
    for command in opened.commands:
        entries += [Job(str(command.file), command, target) for target in reader.targets_for(command)]
    return rows, entries


def _groups(reader: Reader, pieces: list[Piece]) -> Iterator[tuple[str | None, list[Piece]]]:
    """The pieces that make one module each: those of one GPU, with IR apart from compiled code."""
    targets = targets_of(pieces)
    by_gpu: dict[str | None, list[Piece]] = {}
    if reader.target or not targets:
        by_gpu[reader.target] = reader.pick(pieces)
    else:
        for target in targets:
            by_gpu[target] = [piece for piece in pieces if piece.image.target in (None, target)]
    for gpu, own in by_gpu.items():
        compiled = [piece for piece in own if piece.is_compiled]
        ir = [piece for piece in own if not piece.is_compiled]
        for group in filter(None, [compiled, ir]):
            yield _spell(gpu, targets), group


def _spell(target: str | None, among: list[str]) -> str | None:
    """A target keeps its features only where they tell it from another of the same file."""
    if not target:
        return None
    namesakes = [other for other in among if processor(other) == processor(target)]
    return target if len(namesakes) > 1 else processor(target)


def _failed(file: str, target: str | None, error: Error) -> Row:
    message = error.cause_for(printable(file))
    is_unread = not isinstance(error, NoGpuCode)
    return {"file": file, "kernel": None, "target": target, "error": message, "unread": is_unread}


def _rows(file: str, target: str | None, reader: Reader, pieces: list[Piece], arguments: Arguments) -> list[Row]:
    try:
        program = Program(replace(reader, pieces=pieces, notes=list(reader.notes)).module())
        launch = _for_module(arguments.launch, program.module)
    except Error as error:
        return [_failed(file, target, error)]
    rows = []
    for name, design in arguments.designs.items():
        try:
            own = _lowered_rows(program.lower(**design).confirmed(), launch, arguments.with_variables)
        except Error as error:
            own = [_failed(file, target, error)]
        for row in own:
            row.update(file=file, lowering=name or None, target=target or row.get("target"))
        rows += own
    return rows


def _lowered_rows(lowering: Lowering, launch: Launch, with_variables: bool) -> list[Row]:
    """Worst first. A file with no kernel still has a row."""
    rows = rows_of(lowering, launch)
    if with_variables:
        add_variables(rows)
    shared = {"warnings": " ".join(texts(rows.notes)), "unread": False, "settings": settings_of(lowering)}
    return [row | shared | {"notes": rows.notes} for row in rows.worst_first() or [{"kernel": None}]]


def _for_module(launch: Launch, module: Module) -> Launch:
    """A mapping by kernel is for the whole tree, so each file takes the entries that are its own."""
    mappings = launch.by_kernel()
    if not mappings:
        return launch
    names = {spell(kernel) for kernel in module.kernels for spell in (str, module.label, demangle)}
    own: dict[str, Any] = {}
    for name, mapping in mappings.items():
        own[name] = {kernel: value for kernel, value in mapping.items() if kernel in names}
    return replace(launch, **own)
