"""A whole build tree as one table of kernels."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor, as_completed
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import pandas as pd

from ..analysis import tables
from ..errors import Error
from ..inputs.reader import MAGICS
from ..ir import sniff
from ..lowering import planner
from ..occupancy import Setting
from ..program import PathLike, load
from ..progress import progress

SUFFIXES = {".ll", ".llir", ".bc", ".hsaco", ".co", ".hipfb", ".ccob", ".o", ".so"}
NUMBERS = (*tables.Account._fields, "dynamic_lds", "workgroup_size", "vgprs", "waves_per_simd", "bytes_to_next_wave")
COLUMNS = ("file", "kernel", "label", "target", *NUMBERS, "fits", "limited_by", "assumed", "warnings", "error")
_LOAD = ("target", "clang", "flags", "optimize", "limits", "rocm")


def _is_build_output(path: Path) -> bool:
    try:
        with path.open("rb") as stream:
            head = stream.read(256)
    except OSError:
        return True  # so that it gets a row with the reason
    return path.suffix in SUFFIXES or head.startswith(MAGICS) or sniff.is_printed(head)


def _files(paths: Iterable[PathLike]) -> Iterator[str]:
    for given in paths:
        if not Path(given).is_dir():
            yield os.fspath(given)
            continue
        found = (
            p for p in Path(given).rglob("*") if not any(part.startswith(".") for part in p.relative_to(given).parts)
        )
        yield from (str(path) for path in sorted(found) if path.is_file() and _is_build_output(path))


def _rows(file: str, loading: dict[str, Any], lowering: dict[str, Any], launch: dict[str, Any]) -> list[dict[str, Any]]:
    """Runs in a worker, so it takes and returns plain data."""
    try:
        result = load(file, **loading).lower(**lowering)
        overview = result.overview(**launch)
    except Error as error:
        return [{"file": file, "error": str(error).removeprefix(f"{file}: ")}]
    notes = [*result.warnings, *(() if "fits" in overview.table else overview.notes)]
    shared = {"file": file, "warnings": " ".join(notes), "error": None}
    return [row | shared for row in overview.table.reset_index().to_dict("records")] or [shared]


def survey(
    paths: PathLike | Iterable[PathLike], executor: Executor | None = None, *, jobs: int | None = None, **arguments: Any
) -> pd.DataFrame:
    """A row for each kernel of each file, and one with an `error` for each file that cannot be read.

    Folders are searched for IR, bundles and binaries; source is compiled only where it is named. `arguments` are those
    of `load`, `lower` and `occupancy`. Threads do by default, as the work is in LLVM's processes.
    """
    loading = {name: arguments.pop(name) for name in _LOAD if name in arguments}
    launch = {name: arguments.pop(name) for name in Setting.__dataclass_fields__ if name in arguments}
    Setting(**launch)  # a wrong argument is one error, not one for each file
    planner.options(**{name: value for name, value in arguments.items() if name != "measure"})
    files = list(dict.fromkeys(_files([paths] if isinstance(paths, str | os.PathLike) else paths)))
    results: dict[str, list[dict[str, Any]]] = {}
    with (
        nullcontext(executor) if executor else ThreadPoolExecutor(jobs or os.cpu_count()) as pool,
        progress("surveying", len(files)) as bar,
    ):
        futures = {pool.submit(_rows, file, loading, arguments, launch): file for file in files}
        try:
            for future in as_completed(futures):
                file, failure = futures[future], future.exception()
                results[file] = [{"file": file, "error": repr(failure)}] if failure else future.result()
                bar.update()
        finally:
            for future in futures:
                future.cancel()
    return tables.table(
        ([row.get(name) for name in COLUMNS] for file in files for row in results[file]), COLUMNS, None, NUMBERS
    )
