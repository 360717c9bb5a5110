"""A whole build tree as one table of kernels."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future, as_completed
from contextlib import nullcontext
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from ..analysis import tables
from ..analysis.waves import by_name
from ..errors import Error, listing, whole
from ..gpus import processor
from ..inputs import kinds, triton
from ..inputs.bundles import NoGpuCode
from ..inputs.reader import Piece, Reader, targets_of
from ..inputs.source import Command
from ..labels import demangle, printable
from ..llvm.process import workers
from ..lowering.strategies import settings
from ..model import Module
from ..occupancy import Setting, dynamic_of, target_of
from ..program import PathLike, Program, options_for
from ..progress import progress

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
)
WORDS = ("fits", "limited_by", "workgroup_from", "assumed", "warnings", "error", "unread")
COLUMNS = ("file", "kernel", "label", "target", *NUMBERS, *WORDS)

Row = dict[str, Any]


class Arguments(NamedTuple):
    """What the user asked for, by the call that takes it."""

    load: dict[str, Any]
    lower: dict[str, Any]
    launch: dict[str, Any]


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
    `arguments` are those of `load`, `lower` and `occupancy`. Threads do by default, as the work is in LLVM's processes.
    """
    if jobs is not None:
        whole("jobs", jobs, 1, 4096)
    checked = _checked(arguments)
    first_jobs = [Job(file) for file in dict.fromkeys(_files(paths))]
    with nullcontext(executor) if executor else workers(jobs or os.cpu_count()) as pool:
        rows = _run_all(pool, first_jobs, checked)
    table = tables.table(([row.get(name) for name in COLUMNS] for row in rows), COLUMNS, None, NUMBERS)
    return table.astype({"unread": bool})


def _checked(arguments: dict[str, Any]) -> Arguments:
    """Sort the arguments. A wrong one is one error, not one for each file."""
    load_names = ["target", "clang", "flags", "optimize", "limits", "rocm"]
    launch_names = [field.name for field in fields(Setting) if field.name not in load_names]
    lower_names = ["strategy", "order", "super_align", "llvm", "time_limit", "measure", "confirm", *settings()]
    known = [*load_names, *lower_names, *launch_names]
    unknown = [repr(name) for name in arguments if name not in known]
    if unknown:
        raise Error(f"survey takes no argument {listing(unknown)}; choose from {', '.join(known)}")

    def given(names: list[str]) -> dict[str, Any]:
        return {name: arguments[name] for name in names if name in arguments}

    checked = Arguments(given(load_names), given(lower_names), given(launch_names))
    Setting(arguments.get("target"), **checked.launch)
    options_for(**{name: value for name, value in checked.lower.items() if name not in ("measure", "confirm")})
    return checked


# Finding files


def _files(paths: PathLike | Iterable[PathLike]) -> Iterator[str]:
    for given in paths if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]:
        if not isinstance(given, str | os.PathLike):
            raise Error(f"survey takes paths of files and folders, not {given!r}")
        folder = os.path.expanduser(given)
        if os.path.isdir(folder):
            yield from map(str, sorted(_walk(folder)))
        else:
            yield os.fspath(given)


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
    return kinds.is_build_output(path) and not _has_later_stage(path)


def _has_later_stage(path: Path) -> bool:
    """A Triton cache keeps each kernel as IR, as assembly and as a binary."""
    if path.suffix not in triton.STAGES:
        return False
    later = triton.STAGES[: triton.STAGES.index(path.suffix)]
    return any(os.path.isfile(path.with_suffix(suffix)) for suffix in later)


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
    message = str(error).removeprefix(f"{printable(file)}: ")
    return {"file": file, "target": target, "error": message, "unread": not isinstance(error, NoGpuCode)}


def _rows(file: str, target: str | None, reader: Reader, pieces: list[Piece], arguments: Arguments) -> list[Row]:
    try:
        module = replace(reader, pieces=pieces, warnings=list(reader.warnings)).module()
        lowering = Program(module, "program").lower(**arguments.lower).confirmed()
        launch = _for_module(arguments.launch, module)
        overview = lowering.overview(**launch)
    except Error as error:
        return [_failed(file, target, error)]
    has_occupancy = "fits" in overview.table
    notes = lowering.warnings if has_occupancy else [*lowering.warnings, *overview.notes]
    shared = {"file": file, "warnings": " ".join(notes), "error": None, "unread": False}
    setting = by_name(lowering.plan, Setting(**launch))
    rows = []
    for record in overview.table.reset_index().to_dict("records"):
        row: Row = {**record, **shared}
        info = lowering.plan.info(row["kernel"])
        row["target"] = target or target_of(info)
        row["num_warps"] = info.num_warps
        row["num_stages"] = info.num_stages
        if not has_occupancy:
            chosen: Any = setting.for_kernel(row["kernel"]).dynamic_lds
            row["dynamic_lds"] = dynamic_of(info, chosen)
            row["total_bytes"] = row["lds_bytes"] + (row["dynamic_lds"] or 0)
        rows.append(row)
    return rows or [shared | {"target": target}]


def _for_module(launch: dict[str, Any], module: Module) -> dict[str, Any]:
    """A mapping by kernel is for the whole tree, so each file takes the entries that are its own."""
    mappings = Setting(**launch).by_kernel()
    if not mappings:
        return launch
    names = {spell(kernel) for kernel in module.kernels for spell in (str, module.label, demangle)}
    own = {name: {k: value for k, value in mapping.items() if k in names} for name, mapping in mappings.items()}
    return launch | own
