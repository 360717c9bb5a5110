"""From files to one `Module`: compile source, pick a GPU's code, link it and scan it."""

import os
import shlex
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from ..core.graphs import call_graph
from ..gpus import DEFAULT_TARGET, check_name, on_target, serving
from ..ir import codegen, sniff
from ..ir.scan import scan
from ..llvm.process import workers
from ..model import Function, LaunchSite, Module, Role
from ..support.errors import Error, listing
from ..support.labels import printable
from ..support.limits import DEFAULT_LIMITS, Limits
from ..support.notes import Caveat, Note
from ..support.progress import progress
from ..support.traversal import closure
from . import assembly, database, elf, kinds, source, triton
from .bundles import Image
from .compiled import compiled_kernels, is_compiled
from .database import Command
from .flags import targets_in
from .linking import linked
from .source import Unit


class Piece(NamedTuple):
    """One GPU's code, and what is known of it from outside the code."""

    file: str  # for messages
    image: Image
    unit: Unit | None = None  # if it was compiled here
    record: triton.Record | None = None

    @property
    def is_compiled(self) -> bool:
        """Whether it has been through the back end, so that only its totals are left."""
        return is_compiled(self.image)


class Opened(NamedTuple):
    """A file's code for every GPU, or for a compile database the commands that would make it."""

    name: str
    pieces: list[Piece]
    commands: list[Command]


@contextmanager
def _named(file: str) -> Iterator[None]:
    """Put a file's name before any error."""
    try:
        yield
    except Error as error:
        raise error.within(file) from None
    except MemoryError:
        raise Error("there is not enough memory to unpack it", file) from None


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
        with _named(opened.name):
            self.pieces += self._build(opened.name, opened.commands) if opened.commands else self.pick(opened.pieces)

    def open_file(self, given: str | os.PathLike[str]) -> Opened:
        path = None if given == "-" else Path(os.path.expanduser(given))
        name = printable(os.fspath(given)) if path else "standard input"
        with _named(name):
            data = kinds.read(path, self.limits)
        return self._open(name, data, path if path and path.is_file() else None)

    def _open(self, name: str, data: bytes, path: Path | None) -> Opened:
        with _named(name):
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
        return [self._compile(name, path or text, language, target, flags) for target in targets or [None]]

    def compile_command(self, command: Command, target: str | None) -> Piece:
        name = printable(str(command.file))
        with _named(name):
            if not os.path.isfile(command.file):
                raise Error("the compile database lists it, but there is no such file")
            kinds.read(command.file, self.limits)  # refuses one that is too large, or may not be read
            flags = [*command.flags, *self._flags()]
            return self._compile(name, command.file, "hip", target, flags, command.directory)

    def _compile(
        self,
        name: str,
        code: Path | str,
        language: str,
        target: str | None,
        flags: list[str],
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
        )
        return Piece(name, Image(target, unit.content, language), unit)

    def targets_for(self, command: Command) -> list[str | None]:
        """The GPUs to compile an entry of a compile database for."""
        if self.target:
            return [next(iter(serving(command.targets, self.target)), self.target)]
        return [*command.targets] or [*targets_in(self._flags())] or [None]

    def _build(self, name: str, commands: list[Command]) -> list[Piece]:
        """Every file of a compile database, each under names of its own."""
        first = self.targets_for(commands[0])[0]

        def build(command: Command) -> Piece:
            targets = self.targets_for(command)
            piece = self.compile_command(command, first if first in targets else targets[0])
            printed = self._read([piece], piece.file)
            return piece._replace(file=name, image=piece.image._replace(content=printed))

        pieces = []
        with workers(os.cpu_count()) as pool, progress("compiling", len(commands)) as bar:
            for piece in pool.map(build, commands):
                pieces.append(piece)
                bar.update()
        self._warn_of_other_gpus(commands, pieces)
        self._warn_of_linking(commands, pieces)
        return _kept_apart(commands, pieces)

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

    def _warn_of_linking(self, commands: list[Command], pieces: list[Piece]) -> None:
        """Kernels' own variables are laid out alike in any module, but those that functions use depend on the rest."""
        affected = []
        for command, piece in zip(commands, pieces, strict=True):
            functions = scan(str(piece.image.content), piece.file).functions.values()
            if any(function.opaque or (function.uses and function.role is Role.FUNCTION) for function in functions):
                affected.append(command)
        if len(affected) > 1 and not all(map(_is_relocatable, affected)):
            self._note(
                Caveat.UNCERTAIN_SIZE,
                f"{listing(printable(command.file.name) for command in affected)} are compiled apart and lowered "
                "together here. They use LDS outside kernels or call through pointers, so their sizes may differ "
                "from the build's; survey lowers each file alone.",
            )

    # Making the module

    def module(self) -> Module:
        origin = listing(dict.fromkeys(piece.file for piece in self.pieces))
        compiled = [piece.is_compiled for piece in self.pieces]
        if any(compiled) and not all(compiled):
            raise Error("code objects cannot be linked with IR. Open them one at a time, or use survey.", origin)
        module = self._from_compiled(origin) if all(compiled) else self._from_ir(origin)
        units = [piece.unit for piece in self.pieces if piece.unit]
        backend_flags = self._backend_flags(units)
        language = self._language(module)
        notes = [*self.notes, *(note for unit in units for note in unit.notes)]
        return replace(
            module,
            functions={**module.functions, **self._completed_kernels(module, units, language)},
            notes=tuple(dict.fromkeys(notes)),
            limits=self.limits,
            language=language,
            backend_flags=backend_flags,
            sources=tuple(unit.source for unit in units),
            files=tuple(dict.fromkeys(piece.file for piece in self.pieces)),
            other_targets=tuple(dict.fromkeys(self.other_targets)),
        )

    def _completed_kernels(self, module: Module, units: list[Unit], language: str) -> dict[str, Function]:
        """The kernels, with what host code, Triton and the file's container say of them."""
        records = {piece.record.kernel: piece.record for piece in self.pieces if piece.record}
        launches: dict[str, tuple[LaunchSite, ...]] = {}
        for unit in units:
            for name, more in unit.launches.items():
                launches[name] = (*launches.get(name, ()), *more)
        rough = any(unit.rough_registers for unit in units)
        texts = [piece.image.content for piece in self.pieces if isinstance(piece.image.content, str)]
        file_target = next(filter(None, [*targets_of(self.pieces), *map(sniff.triple_target, texts)]), None)
        unlinked = _calling_unlinked_libraries(module, language)

        completed = {}
        for name, kernel in module.kernels.items():
            record = records.get(name)
            recorded_target = record.target if record else None
            info = on_target(kernel.info, kernel.info.target or recorded_target or file_target)
            if record:
                info = record.added_to(info)
            if name in launches:
                info = info._replace(launches=launches[name])
            if rough or name in unlinked:
                info = info._replace(rough_registers=True)
            info = on_target(info, self.target)
            if info is not kernel.info:
                completed[name] = kernel._replace(info=info)
        return completed

    def _backend_flags(self, units: list[Unit]) -> tuple[str, ...]:
        """Those that every file was compiled with, as one module can be lowered only one way."""
        every = dict.fromkeys(flag for unit in units for flag in unit.backend_flags)
        partial = [flag for flag in every if any(flag not in unit.backend_flags for unit in units)]
        if partial:
            self._note(
                Caveat.UNCERTAIN_SIZE,
                f"Only some files are compiled with -mllvm {listing(partial)}, so that is left out here; survey "
                "gives each file its own flags.",
            )
        return tuple(flag for flag in every if flag not in partial)

    def _language(self, module: Module) -> str:
        if any(piece.record for piece in self.pieces):
            return "triton"
        told = next((piece.image.language for piece in self.pieces if piece.image.language), "")
        if told or not module.binary:
            return told or sniff.language(module.text)
        return assembly.language(self.pieces[0].image.content)

    def _from_compiled(self, origin: str) -> Module:
        kernels: dict[str, Function] = {}
        for piece in self.pieces:
            with _named(piece.file):
                found, notes = compiled_kernels(piece.image, self.target)
            self.notes += notes
            for name, info in found:  # several source files may each have their own copy of a kernel
                while name in kernels and kernels[name].info != info:
                    name += ".copy"
                kernels[name] = Function(name, Role.KERNEL, info=info)
        return Module(origin=origin, text="", variables={}, functions=kernels)

    def _read(self, pieces: list[Piece], origin: str, optimize: bool = False) -> str:
        files = [(piece.file, piece.image.content) for piece in pieces]
        return linked(files, origin, self.limits, self.target, optimize)

    def _from_ir(self, origin: str) -> Module:
        module = scan(self._read(self.pieces, origin, self.optimize), origin)
        contents = [piece.image.content for piece in self.pieces]
        if not self.optimize and codegen.looks_unoptimised(module):
            self._note(
                Caveat.BOUNDED_SIZE,
                "This looks like IR from before optimisation, as -save-temps leaves it, so the final sizes may be "
                "lower. Load it with optimize=True or --optimize.",
            )
        if any(isinstance(content, str) and sniff.lost_attributes(content) for content in contents):
            self._note(
                Caveat.UNCERTAIN_SIZE, "The file names attribute groups that it does not define; it may be cut off."
            )
        is_unchanged = len(contents) == 1 and not self.optimize
        return replace(module, as_read=contents[0]) if is_unchanged else module


def targets_of(pieces: Iterable[Piece]) -> list[str]:
    return list(dict.fromkeys(piece.image.target for piece in pieces if piece.image.target))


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


def _calling_unlinked_libraries(module: Module, language: str) -> set[str]:
    """The functions that reach a part of the device libraries that was left out, as by -nogpulib."""
    prefixes = ("__ocml_", "__ockl_", "_Z") if language == "opencl" else ("__ocml_", "__ockl_")
    missing = [name for name, f in module.functions.items() if f.role is Role.EXTERNAL and name.startswith(prefixes)]
    if not missing:
        return set()
    return set(closure(call_graph(module).pred, missing))


def _is_relocatable(command: Command) -> bool:
    return "-fgpu-rdc" in command.flags


def _kept_apart(commands: list[Command], pieces: list[Piece]) -> list[Piece]:
    """Rename what a later file defines again, so that linking neither fails nor lets one copy stand for both."""
    defined: set[str] = set()
    result = []
    for number, (command, piece) in enumerate(zip(commands, pieces, strict=True), start=1):
        text = str(piece.image.content)
        own = sniff.definitions(text)
        clashing = [
            name for name, merges in own.items() if name in defined and not (merges and _is_relocatable(command))
        ]
        new_names = {name: f"{name}.file{number}" for name in clashing}
        defined.update(own)
        assert piece.unit
        launches = {new_names.get(name, name): value for name, value in piece.unit.launches.items()}
        image = piece.image._replace(content=sniff.renamed(text, new_names))
        result.append(piece._replace(image=image, unit=piece.unit._replace(launches=launches)))
    return result
