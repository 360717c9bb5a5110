"""From files to pieces of GPU code: tell each file's kind, compile source, and pick one GPU's code."""

import os
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from ..gpus import DEFAULT_TARGET, check_name, serving
from ..llvm.process import workers
from ..model import Module
from ..support.errors import Error, listing
from ..support.labels import printable
from ..support.limits import DEFAULT_LIMITS, Limits
from ..support.notes import Caveat, Note
from ..support.progress import progress
from . import database, elf, kinds, source, triton
from .bundles import Image
from .database import Command
from .flags import targets_in
from .joining import joined
from .pieces import Piece, named, printed, targets_of
from .recorded_flags import for_gpu
from .together import about_linking, kept_apart


class Opened(NamedTuple):
    """A file's code for every GPU, or for a compile database the commands that would make it."""

    name: str
    pieces: list[Piece]
    commands: list[Command]


@dataclass
class Reader:
    """Add files or text, then take `module()`."""

    target: str | None = None
    clang: str | os.PathLike[str] | None = None
    flags: str | Sequence[str] = ()
    optimize: bool = False
    limits: Limits = DEFAULT_LIMITS
    rocm: str | os.PathLike[str] | None = None
    linking: bool = False
    alone: bool = True  # false where source files that are not linked here may call into one another
    pieces: list[Piece] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    other_targets: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.target is not None:
            check_name(self.target)

    def _note(self, kind: Caveat, text: str) -> None:
        self.notes.append(Note(kind, text))

    # Adding

    def add_file(self, given: str | os.PathLike[str]) -> None:
        self._take(self.open_file(given))

    def add(self, name: str, data: bytes) -> None:
        self._take(self._open(name, data, None))

    def _take(self, opened: Opened) -> None:
        with named(opened.name):
            self.pieces += self._build(opened.name, opened.commands) if opened.commands else self.pick(opened.pieces)

    def open_file(self, given: str | os.PathLike[str]) -> Opened:
        path = None if given == "-" else Path(os.path.expanduser(given))
        name = printable(os.fspath(given)) if path else "standard input"
        with named(name):
            data = kinds.read(path, self.limits)
        return self._open(name, data, path if path and path.is_file() else None)

    def _open(self, name: str, data: bytes, path: Path | None) -> Opened:
        with named(name):
            content = kinds.unpack(data, self.limits)
            if isinstance(content, list):
                record = self._triton_record(path)
                return Opened(name, [Piece(name, image, record=record) for image in content], [])
            commands = database.commands(content, path)
            if commands:
                return Opened(name, [], commands)
            return Opened(name, self._compile_text(name, content, path), [])

    def _triton_record(self, path: Path | None) -> triton.Record | None:
        try:
            return triton.record_beside(path) if path else None
        except Error as error:
            self._note(Caveat.LAUNCH, str(error))
            return None

    def pick(self, pieces: list[Piece]) -> list[Piece]:
        """The code for one GPU: the one asked for, else that of an earlier file, else the first."""
        targets = targets_of(pieces)
        if not targets:
            return pieces
        wanted = self.target or next(iter(targets_of(self.pieces)), None)
        fitting = serving(targets, wanted) if wanted else targets
        if not fitting:
            raise Error(f"it has no code for {wanted}, only for {listing(targets, 99)}")
        chosen = fitting[0]
        taken = _with_companions(chosen, fitting if wanted else [], pieces)
        others = [target for target in targets if target not in taken]
        if not self.target:
            self.other_targets += others
        if others and chosen != wanted:
            self._note(
                Caveat.OTHER_GPUS,
                f"This is the code for {chosen}. The file also has {listing(others, 99)}: see target= or --target.",
            )
        return [piece for piece in pieces if piece.image.target in (None, *taken)]

    # Compiling

    def _flags(self) -> list[str]:
        try:
            return shlex.split(self.flags) if isinstance(self.flags, str) else list(map(str, self.flags))
        except ValueError as error:
            raise Error(f"cannot read the flags {self.flags!r}: {error}") from None

    def _compile_text(self, name: str, text: str, path: Path | None) -> list[Piece]:
        """For every GPU that the flags name, as clang itself would."""
        if path and path.suffix == ".log":
            raise Error("this log has no resource remarks. Compile with -Rpass-analysis=kernel-resource-usage.")
        language = source.language(text)
        if not language:
            raise Error(f"this is not LLVM IR: it starts with {text.strip()[:30]!r}. {kinds.ACCEPTED}.")
        flags = self._flags()
        if self.linking and language == "hip":
            flags.append("-fgpu-rdc")
        targets: list[str | None] = (
            [self.target] if self.target else [*(targets_in(flags) or targets_of(self.pieces)[:1])]
        )
        alone = self.alone and not self.linking
        return [self._compile(name, path or text, language, target, flags, alone) for target in targets or [None]]

    def compile_command(self, command: Command, target: str | None) -> Piece:
        name = printable(str(command.file))
        with named(name):
            if command.refusal:
                raise Error(command.refusal)
            if not os.path.isfile(command.file):
                raise Error("the compile database lists it, but there is no such file")
            kinds.read(command.file, self.limits)  # refuses one that is too large, or may not be read
            given = self._flags()
            flags = [*for_gpu(command.flags, target or DEFAULT_TARGET), *given]
            piece = self._compile(name, command.file, "hip", target, flags, command.alone, command.directory)
        assert piece.unit
        return piece._replace(unit=piece.unit._replace(notes=(*piece.unit.notes, *command.doubts(given))))

    def _compile(
        self,
        name: str,
        code: Path | str,
        language: str,
        target: str | None,
        flags: list[str],
        alone: bool,
        directory: Path | None = None,
    ) -> Piece:
        if not target:
            target = DEFAULT_TARGET
            self._note(Caveat.GPU, f"Compiled for {target}, which is assumed; choose with target= or --target.")
        unit = source.compile(
            code,
            language,
            target,
            flags=flags,
            clang=self.clang,
            rocm=self.rocm,
            limits=self.limits,
            directory=directory,
            alone=alone,
        )
        return Piece(name, Image(target, unit.content, language), unit)

    def targets_for(self, command: Command) -> list[str | None]:
        """The GPUs to compile an entry of a compile database for."""
        if self.target:
            return [next(iter(serving(command.targets, self.target)), self.target)]
        return [*command.targets] or [*targets_in(self._flags())] or [None]

    def _build(self, name: str, commands: list[Command]) -> list[Piece]:
        """Every file of a compile database, each under names of its own."""
        if not all(command.refusal for command in commands):
            for command in (command for command in commands if command.refusal):
                self._note(Caveat.UNREAD, printable(f"{command.file.name} is left out: {command.refusal}."))
            commands = [command for command in commands if not command.refusal]
        first = self.targets_for(commands[0])[0]

        def build(command: Command) -> Piece:
            targets = self.targets_for(command)
            piece = self.compile_command(command, first if first in targets else targets[0])
            text = printed([piece], piece.file, self.limits, self.target)
            return piece._replace(file=name, image=piece.image._replace(content=text))

        pieces = []
        with workers(os.cpu_count()) as pool, progress("compiling", len(commands)) as bar:
            for piece in pool.map(build, commands):
                pieces.append(piece)
                bar.update()
        self._warn_of_other_gpus(commands, pieces)
        self.notes += about_linking(commands, pieces)
        return kept_apart(commands, pieces)

    def _warn_of_other_gpus(self, commands: list[Command], pieces: list[Piece]) -> None:
        left_out: set[str] = set()
        for command, piece in zip(commands, pieces, strict=True):
            left_out.update(target for target in command.targets if target != piece.image.target)
        if left_out and not self.target:
            self.other_targets += sorted(left_out)
            self._note(
                Caveat.OTHER_GPUS,
                f"This is the code for {listing(targets_of(pieces))}. The build is also for "
                f"{listing(sorted(left_out), 99)}: see target= or --target, or use survey.",
            )

    # Making the module

    def module(self) -> Module:
        module = joined(self.pieces, self.target, self.limits, self.optimize)
        notes = tuple(dict.fromkeys([*self.notes, *module.notes]))
        return replace(module, notes=notes, other_targets=tuple(dict.fromkeys(self.other_targets)))


def _with_companions(chosen: str, fitting: list[str], pieces: list[Piece]) -> list[str]:
    """A library's files may be built for different targets that all serve one GPU, such as gfx1100 and its generic.

    Such a target is taken too if none of its kernels is already there.
    """
    taken = [chosen]
    others = [target for target in fitting if target != chosen]
    if not others or not all(isinstance(piece.image.content, bytes) and piece.is_compiled for piece in pieces):
        return taken
    names: dict[str, set[str]] = {target: set() for target in fitting}
    for piece in pieces:
        if piece.image.target in names and isinstance(piece.image.content, bytes):
            names[piece.image.target].update(name for name, _ in elf.kernels(piece.image.content))
    for target in others:
        if all(names[target].isdisjoint(names[earlier]) for earlier in taken):
            taken.append(target)
    return taken
