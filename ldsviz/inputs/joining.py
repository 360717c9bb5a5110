"""One `Module` from pieces: linked and scanned, with what host code and containers say of its kernels."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..gpus import on_target
from ..ir import codegen, sniff
from ..ir.scan import scan
from ..model import Function, LaunchSite, Module, Role
from ..support.errors import Error, listing
from ..support.limits import Limits
from ..support.notes import Caveat, Note
from . import assembly
from .compiled import compiled_kernels
from .pieces import UNKNOWN_LAUNCH, Piece, named, printed, targets_of
from .source import Unit


def joined(pieces: Sequence[Piece], target: str | None, limits: Limits, optimize: bool) -> Module:
    files = tuple(dict.fromkeys(piece.file for piece in pieces))
    origin = listing(files)
    compiled = [piece.is_compiled for piece in pieces]
    if any(compiled) and not all(compiled):
        raise Error("code objects cannot be linked with IR. Open them one at a time, or use survey.", origin)
    module = _of_compiled(pieces, origin, target) if all(compiled) else _of_ir(pieces, origin, target, limits, optimize)
    units = [piece.unit for piece in pieces if piece.unit]
    backend_flags, about_flags = _backend_flags(units)
    module = replace(module, language=_language(module, pieces))
    return replace(
        module,
        functions={**module.functions, **dict(_completed_kernels(module, pieces, target))},
        notes=(*module.notes, *about_flags, *(note for unit in units for note in unit.notes)),
        limits=limits,
        backend_flags=backend_flags,
        sources=tuple(unit.source for unit in units),
        files=files,
    )


def _of_compiled(pieces: Sequence[Piece], origin: str, target: str | None) -> Module:
    kernels: dict[str, Function] = {}
    notes: list[Note] = []
    for piece in pieces:
        with named(piece.file):
            found, own_notes = compiled_kernels(piece.image, target)
        notes += own_notes
        # Only OpenCL's metadata lists dynamic LDS. Other kernels find it past their static bytes, with no trace.
        may_get_dynamic = (piece.image.language or assembly.language(piece.image.content)) != "opencl"
        for name, recorded in found:  # several source files may each have their own copy of a kernel
            info = recorded._replace(may_get_dynamic=may_get_dynamic)
            while name in kernels and kernels[name].info != info:
                name += ".copy"
            kernels[name] = Function(name, Role.KERNEL, info=info)
    return Module(origin=origin, text="", variables={}, functions=kernels, notes=tuple(notes))


def _of_ir(pieces: Sequence[Piece], origin: str, target: str | None, limits: Limits, optimize: bool) -> Module:
    module = scan(printed(pieces, origin, limits, target, optimize), origin)
    contents = [piece.image.content for piece in pieces]
    notes = []
    if not optimize and codegen.looks_unoptimised(module):
        text = (
            "This looks like IR from before optimisation, as -save-temps leaves it, so the final sizes may be lower. "
            "Load it with optimize=True or --optimize."
        )
        notes.append(Note(Caveat.BOUNDED_SIZE, text))
    if any(isinstance(content, str) and sniff.lost_attributes(content) for content in contents):
        text = "The file names attribute groups that it does not define; it may be cut off."
        notes.append(Note(Caveat.UNCERTAIN_SIZE, text))
    is_unchanged = len(contents) == 1 and not optimize
    return replace(module, notes=tuple(notes), as_read=contents[0] if is_unchanged else None)


def _completed_kernels(module: Module, pieces: Sequence[Piece], target: str | None) -> Iterator[tuple[str, Function]]:
    """The kernels of which host code, Triton or the file's container says more."""
    records = {piece.record.kernel: piece.record for piece in pieces if piece.record}
    launches: dict[str, list[LaunchSite]] = {}
    for unit in (piece.unit for piece in pieces if piece.unit):
        for name, sites in unit.launches.items():
            launches.setdefault(name, []).extend(sites)
    unseen = [UNKNOWN_LAUNCH] if any(piece.hides_launches for piece in pieces) else []
    texts = [piece.image.content for piece in pieces if isinstance(piece.image.content, str)]
    file_target = next(filter(None, [*targets_of(pieces), *map(sniff.triple_target, texts)]), None)

    for name, kernel in module.kernels.items():
        record = records.get(name)
        recorded_target = record.target if record else None
        info = on_target(kernel.info, kernel.info.target or recorded_target or file_target)
        if record:
            info = record.added_to(info)
        if name in launches or unseen:
            info = info._replace(launches=tuple(dict.fromkeys([*launches.get(name, ()), *unseen])))
        info = on_target(info, target)
        if info is not kernel.info:
            yield name, kernel._replace(info=info)


def _backend_flags(units: list[Unit]) -> tuple[tuple[str, ...], list[Note]]:
    """Those that every file was compiled with, as one module can be lowered only one way."""
    every = dict.fromkeys(flag for unit in units for flag in unit.backend_flags)
    partial = [flag for flag in every if any(flag not in unit.backend_flags for unit in units)]
    text = (
        f"Only some files are compiled with -mllvm {listing(partial)}, so that is left out here; survey gives each "
        "file its own flags."
    )
    return tuple(flag for flag in every if flag not in partial), [Note(Caveat.UNCERTAIN_SIZE, text)] if partial else []


def _language(module: Module, pieces: Sequence[Piece]) -> str:
    if any(piece.record for piece in pieces):
        return "triton"
    told = next((piece.image.language for piece in pieces if piece.image.language), "")
    if told or not module.binary:
        return told or sniff.language(module.text)
    return assembly.language(pieces[0].image.content)
