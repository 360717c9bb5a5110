"""`diff`, and the build that each of its sides stands for."""

import codecs
import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from ..api.load import PathLike, load, parse
from ..api.lowering import Lowering
from ..api.program import Program
from ..core.launch import LAUNCH_ARGUMENTS
from ..gpus import processor
from ..inputs import kinds
from ..inputs.command import DROP_CALLS
from ..support.errors import Error, listing
from ..support.labels import printable
from ..support.limits import DEFAULT_LIMITS
from ..support.notes import Caveat
from .arguments import checked_arguments
from .build import Build, of_lowerings, of_table
from .changes import Diff, compare
from .pairing import gpu_of
from .saved import of_json
from .survey import of_survey

WhatIfs = Callable[[Program], Program]


def diff(old: Lowering | PathLike | pd.DataFrame, new: Lowering | PathLike | pd.DataFrame, **arguments: Any) -> Diff:
    """Compare two builds. Each is a lowering, a survey, or the path of a file, a folder or a saved JSON report.

    `arguments` are those of `Lowering.occupancy`, and for files and folders those of `survey`.
    """
    checked = checked_arguments("diff", arguments)
    launch = replace(checked.launch, target=arguments.get("target"))
    has_path = any(isinstance(side, str | os.PathLike) for side in (old, new))
    unused = [repr(name) for name in arguments if name not in LAUNCH_ARGUMENTS]
    if unused and not has_path:
        raise Error(f"diff has no file or folder to apply {listing(unused)} to")
    builds = []
    for side, name in ((old, "the old survey"), (new, "the new survey")):
        if isinstance(side, Lowering):
            builds.append(of_lowerings([side], launch))
        elif isinstance(side, pd.DataFrame):
            builds.append(of_table(name, side))
        elif isinstance(side, str | os.PathLike):
            builds.append(Source(os.fspath(side)).build(arguments))
        else:
            raise Error("diff takes two lowerings, such as ldsviz.load(path).lower(), or paths, or surveys")
    return compare(*builds)


class Source:
    """A path that is one side of a diff, or both. A file is read once, however many builds are made of it."""

    def __init__(self, name: str):
        self.name = name
        self._path = None if name == "-" else Path(os.path.expanduser(name))
        self._data: bytes | None = None
        self._programs: list[tuple[dict[str, Any], list[Program]]] = []
        self.is_folder = self._path is not None and os.path.isdir(self._path)

    def is_saved(self, arguments: dict[str, Any]) -> bool:
        return not self.is_folder and self._starts_with(b"{", arguments)

    def _starts_with(self, mark: bytes, arguments: dict[str, Any]) -> bool:
        return self._read(arguments).removeprefix(codecs.BOM_UTF8).lstrip().startswith(mark)

    def _is_database(self, arguments: dict[str, Any]) -> bool:
        is_json_file = self._path is not None and self._path.suffix == ".json" and os.path.isfile(self._path)
        return is_json_file and self._starts_with(b"[", arguments)

    def _read(self, arguments: dict[str, Any]) -> bytes:
        if self._data is None:
            try:
                self._data = kinds.read(self._path, arguments.get("limits", DEFAULT_LIMITS))
            except Error as error:
                raise error.within(printable(self.name)) from None
        return self._data

    def build(self, arguments: dict[str, Any], change: WhatIfs | None = None) -> Build:
        """`change` applies what-ifs, which only a single program can take. Without it, a database is surveyed."""
        flags = arguments.get("flags", ())
        inlining = f"{flags} {DROP_CALLS}" if isinstance(flags, str) else [*flags, DROP_CALLS]
        with_calls_inlined = partial(self._build, arguments | {"flags": inlining}, change)
        return replace(self._build(arguments, change), as_first_release=with_calls_inlined)

    def _build(self, arguments: dict[str, Any], change: WhatIfs | None) -> Build:
        checked = checked_arguments("diff", arguments)
        if "" not in checked.designs:
            raise Error("diff takes one lowering for each side; survey compares a list of them")
        if self.is_folder or (not change and self._is_database(arguments)):
            return of_survey(self.name, checked)
        if self.is_saved(arguments):
            return _on_gpu(of_json(self.name, self._read(arguments)), arguments.get("target"))
        programs = [change(program) if change else program for program in self._each_gpu(checked.load)]
        lowerings = [program.lower(**checked.designs[""]) for program in programs]
        build = of_lowerings(lowerings, checked.launch)
        return replace(build, notes=[note for note in build.notes if note.kind is not Caveat.OTHER_GPUS])

    def _each_gpu(self, loading: dict[str, Any]) -> list[Program]:
        for earlier, programs in self._programs:
            if earlier == loading:
                return programs
        first = self._load(loading)
        programs = [first, *(self._load(loading | {"target": target}) for target in first.module.other_targets)]
        self._programs.append((loading, programs))
        return programs

    def _load(self, loading: dict[str, Any]) -> Program:
        if self._path and os.path.isfile(self._path):
            return load(self.name, **loading)  # by name, for its headers and Triton's JSON
        return parse(self._read(loading), name=printable(self.name) if self._path else "standard input", **loading)


def _on_gpu(saved: Build, target: str | None) -> Build:
    """Only that GPU's kernels, if it has any; otherwise the diff is from one GPU to another."""
    own = [kernel for kernel in saved.kernels if target and gpu_of(kernel) == processor(target)]
    return replace(saved, kernels=own) if own else saved
