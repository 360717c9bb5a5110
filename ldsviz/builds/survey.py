"""A whole build tree as one table of kernels."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future, as_completed
from contextlib import nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from ..api.load import LOAD_ARGUMENTS, PathLike
from ..api.lowering import Lowering
from ..api.program import LOWERING_ARGUMENTS, Program, designs
from ..core.launch import LAUNCH_ARGUMENTS, Launch
from ..explain import tables
from ..explain.results import Result, records
from ..explain.rows import Row, table_of
from ..gpus import processor
from ..inputs import kinds, source, triton
from ..inputs.bundles import NoGpuCode
from ..inputs.reader import Piece, Reader, targets_of
from ..inputs.source import Command
from ..llvm.process import workers
from ..model import Module
from ..support.errors import Error, count, listing, whole
from ..support.labels import demangle, printable
from ..support.limits import DEFAULT_LIMITS
from ..support.notes import Note, texts
from ..support.progress import progress
from .build import Build, add_variables, full_name, of_rows, rows_of, settings_of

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


class Arguments(NamedTuple):
    """What the user asked for, by the call that takes it."""

    load: dict[str, Any]
    designs: dict[str, dict[str, Any]]  # those of `lower`, under the name "" if none is a list
    launch: Launch  # without the GPU, as loading chooses that
    jobs: int | None
    with_variables: bool = False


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
    given = _given(paths)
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
    first_jobs = [Job(file) for file in dict.fromkeys(_files(paths)) if not _is_superseded(file, paths)]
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


def checked_arguments(call: str, arguments: dict[str, Any]) -> Arguments:
    """Sort the arguments. A wrong one is one error, not one for each file."""
    load_names = ["target", *LOAD_ARGUMENTS]
    launch_names = [name for name in LAUNCH_ARGUMENTS if name not in load_names]
    known = [*load_names, *LOWERING_ARGUMENTS, *launch_names, "jobs"]
    unknown = [repr(name) for name in arguments if name not in known]
    if unknown:
        raise Error(f"{call} takes no argument {listing(unknown)}; choose from {', '.join(known)}")

    def given(names: Iterable[str]) -> dict[str, Any]:
        return {name: arguments[name] for name in names if name in arguments}

    jobs = arguments.get("jobs")
    if jobs is not None:
        whole("jobs", jobs, 1, 4096)
    checked = Arguments(given(load_names), designs(given(LOWERING_ARGUMENTS)), Launch(**given(launch_names)), jobs)
    if not checked.designs:
        raise Error(f"{call} was given an empty list to compare")
    replace(checked.launch, target=arguments.get("target"))  # refuses a GPU that cannot run the launch
    return checked


# Finding files


def _given(paths: PathLike | Iterable[PathLike]) -> list[str]:
    several = list(paths) if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
    for path in several:
        if not isinstance(path, str | os.PathLike):
            raise Error(f"survey takes paths of files and folders, not {path!r}")
    return [os.fspath(path) for path in several]


def _files(paths: list[str]) -> Iterator[str]:
    for path in paths:
        folder = os.path.expanduser(path)
        if os.path.isdir(folder):
            yield from map(str, sorted(_walk(folder)))
        else:
            yield path


def _walk(top: str) -> Iterator[Path]:
    """The build outputs under a folder, and the folders that cannot be listed. Links to folders are not followed."""
    failures: list[OSError] = []
    for folder, subfolders, names in os.walk(top, onerror=failures.append):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        paths = [Path(folder, name) for name in names if not name.startswith(".")]
        yield from (path for path in paths if _is_wanted(path))
    yield from (Path(failure.filename) for failure in failures)


def _is_wanted(path: Path) -> bool:
    if not os.path.isfile(path):
        is_broken_link = not os.path.exists(path)
        return is_broken_link and path.suffix in kinds.BUILT_SUFFIXES
    return kinds.is_build_output(path)


def _is_superseded(file: str, named: list[str]) -> bool:
    """A Triton cache keeps each kernel as IR, as assembly and as a binary, and the last of them will do."""
    path = Path(file)
    if path.suffix not in triton.STAGES or file in named:
        return False
    later = triton.STAGES[: triton.STAGES.index(path.suffix)]
    return any(os.path.isfile(path.with_suffix(suffix)) for suffix in later)


def inputs_of(paths: list[str]) -> Iterator[Path]:
    """The files that opening some paths leads to, except the headers that source includes."""
    for file in _files(paths):
        path = Path(os.path.expanduser(file))
        yield path
        if not os.path.isfile(path):
            continue
        with suppress(Error):  # it is reported when the file is opened
            if triton.record_beside(path):
                yield path.with_suffix(".json")
            if path.suffix == ".json":
                text = kinds.read(path, DEFAULT_LIMITS).decode("utf-8-sig", errors="replace")
                yield from (command.file for command in source.commands(text, path) or ())


# Running jobs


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


# Who wins and who loses


class Standing(NamedTuple):
    """One design against the first. The counts are of kernels that both designs lower."""

    lowering: str
    against: str
    kernels: int
    refused: int  # files
    smaller: int
    larger: int
    delta_bytes: int
    more_waves: int
    fewer_waves: int
    worst_bytes: str
    worst_waves: str
    best_bytes: str
    best_waves: str


def standings(table: pd.DataFrame) -> Result:
    """Each design against the first, from the table of a `survey` that compares designs, or of `Program.compare`."""
    if not isinstance(table, pd.DataFrame) or "lowering" not in table:
        raise Error('standings takes a comparison, such as survey(folder, strategy=["hybrid", "table"])')
    by_design = defaultdict(list)
    unread = set()
    folder = table.attrs.get("folder")
    for row in records(table):
        if folder:
            row["file"] = os.path.relpath(row["file"], folder)
        if row["lowering"] is not None:
            by_design[row["lowering"]].append(row)
        elif row.get("unread"):
            unread.add(row["file"])
    notes = []
    if unread:
        notes.append(printable(f"{count(len(unread), 'file')} could not be read: {listing(sorted(unread))}."))
    if not by_design:
        return Result("No kernel was found.", tables.table([], Standing._fields), notes)

    first, *others = by_design
    baseline = {_identity(row): row for row in by_design[first] if row["kernel"] is not None}
    names_gpu = len({row.get("target") for row in baseline.values()}) > 1
    rows = [_standing(by_design[name], first, baseline, names_gpu) for name in others]
    for name, own in by_design.items():
        notes += map(printable, _objections(name, own))
    return Result(
        printable(f"{count(len(others), 'design')} against {first}, over {count(len(baseline), 'kernel')}."),
        tables.table(rows, Standing._fields),
        notes,
        ["lowering", "kernels", "refused", "smaller", "larger", "delta_bytes", "more_waves", "fewer_waves"],
        ["worst_bytes", "worst_waves"],
    )


def _identity(row: Row) -> tuple[str | None, ...]:
    return row.get("file"), row.get("target"), row["kernel"]


def _standing(rows: list[Row], first: str, baseline: dict[Any, Row], names_gpu: bool) -> Standing:
    bytes_added = []
    waves_won = []
    for row in rows:
        before = baseline.get(_identity(row))
        if not before:
            continue
        name = full_name(row.get("file", ""), row["label"], row["target"] if names_gpu else None)
        bytes_added.append((row["lds_bytes"] - before["lds_bytes"], name))
        if row["waves_per_simd"] is not None:
            waves_won.append((row["waves_per_simd"] - before["waves_per_simd"], name))
    larger = [change for change in bytes_added if change[0] > 0]
    smaller = [change for change in bytes_added if change[0] < 0]
    more_waves = [change for change in waves_won if change[0] > 0]
    fewer_waves = [change for change in waves_won if change[0] < 0]
    return Standing(
        lowering=rows[0]["lowering"],
        against=first,
        kernels=len(bytes_added),
        refused=len({row.get("file") for row in rows if row["error"]}),
        smaller=len(smaller),
        larger=len(larger),
        delta_bytes=sum(delta for delta, _ in bytes_added),
        more_waves=len(more_waves),
        fewer_waves=len(fewer_waves),
        worst_bytes=_greatest(larger, "byte"),
        worst_waves=_greatest(fewer_waves, "wave"),
        best_bytes=_greatest(smaller, "byte"),
        best_waves=_greatest(more_waves, "wave"),
    )


def _greatest(changes: list[tuple[int, str]], unit: str) -> str:
    if not changes:
        return ""
    delta, name = max(changes, key=lambda change: abs(change[0]))
    return f"{name} ({'+' if delta > 0 else '-'}{count(abs(delta), unit)})"


def _objections(design: str, rows: list[Row]) -> Iterator[str]:
    """What bytes and waves do not tell: the first file that a design cannot lower, and the kernels that it breaks."""
    refused = next((row for row in rows if row["error"]), None)
    if refused:
        yield f"{design} refuses {refused.get('file', 'the program')}: {refused['error']}"
    broken = [full_name(row.get("file", ""), row["label"]) for row in rows if row.get("hazard")]
    if broken:
        yield f"{design} breaks {listing(broken)} at run time; see `hazards`."
