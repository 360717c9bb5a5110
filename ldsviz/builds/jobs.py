"""The jobs of a survey. Each runs in a worker, so it holds plain data, and gives rows or further jobs."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from ..api.lowering import Lowering
from ..api.program import Program
from ..core.launch import Launch
from ..explain.rows import Row
from ..gpus import processor
from ..inputs.bundles import NoGpuCode
from ..inputs.database import Command
from ..inputs.pieces import Piece, printed, targets_of
from ..inputs.reader import Reader
from ..ir import sniff
from ..model import Module
from ..support.errors import Error
from ..support.labels import demangle, printable
from ..support.notes import texts
from .arguments import Arguments
from .build import add_details, rows_of


class FileJob(NamedTuple):
    """A file to open. It is not `alone` if it is source that others may belong with."""

    file: str
    alone: bool = True

    def run(self, arguments: Arguments) -> "list[Item]":
        reader = Reader(**arguments.load, alone=self.alone)
        items: list[Item] = []
        try:
            opened = reader.open_file(self.file)
            for target, pieces in _groups(reader, opened.pieces):
                items += LoweringJob(self.file, target, reader, pieces).now_or_later(arguments, self.alone)
        except Error as error:
            return [failed(self.file, reader.target, error)]
        for command in opened.commands:
            items += [EntryJob(str(command.file), command, target) for target in reader.targets_for(command)]
        return items


class EntryJob(NamedTuple):
    """One entry of a compile database, to compile for one GPU."""

    file: str
    command: Command
    target: str | None

    def run(self, arguments: Arguments) -> "list[Item]":
        reader = Reader(**arguments.load)
        try:
            piece = reader.compile_command(self.command, self.target)
            job = LoweringJob(self.file, _spell(self.target, self.command.targets), reader, [piece])
            return job.now_or_later(arguments, self.command.alone)
        except Error as error:
            return [failed(self.file, self.target or reader.target, error)]


class LoweringJob(NamedTuple):
    """One GPU's code from one file."""

    file: str
    target: str | None
    reader: Reader
    pieces: list[Piece]
    defined: frozenset[str] = frozenset()  # the names that its source defines

    def now_or_later(self, arguments: Arguments, alone: bool) -> "list[Item]":
        """Source whose kernels another file may launch must wait until all files are compiled."""
        if alone or not self.pieces[0].unit:
            return self.run(arguments)
        text = printed(self.pieces, printable(self.file), self.reader.limits, self.reader.target)
        return [self._replace(defined=frozenset(sniff.definitions(text)))]

    def run(self, arguments: Arguments) -> "list[Item]":
        try:
            program = Program(replace(self.reader, pieces=self.pieces).module())
            launch = _for_module(arguments.launch, program.module)
        except Error as error:
            return [failed(self.file, self.target, error)]
        rows: list[Item] = []
        for name, design in arguments.designs.items():
            try:
                own = _lowered_rows(program.lower(**design).confirmed(), launch, arguments.with_details)
            except Error as error:
                own = [failed(self.file, self.target, error)]
            for row in own:
                row.update(file=self.file, lowering=name or None, target=self.target or row.get("target"))
            rows += own
        return rows


Job = FileJob | EntryJob | LoweringJob
Item = Row | Job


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


def failed(file: str, target: str | None, error: Error) -> Row:
    message = error.cause_for(printable(file))
    is_unread = not isinstance(error, NoGpuCode)
    return {"file": file, "kernel": None, "target": target, "error": message, "unread": is_unread}


def _lowered_rows(lowering: Lowering, launch: Launch, with_details: bool) -> list[Row]:
    """Worst first. A file with no kernel still has a row."""
    rows = rows_of(lowering, launch)
    if with_details:
        add_details(rows)
    shared = {"warnings": " ".join(texts(rows.notes)), "unread": False, "settings": lowering.plan.describe()}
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
