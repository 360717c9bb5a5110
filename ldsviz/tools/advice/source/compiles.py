"""An edited copy of the source, compiled as the original was. Clang reads the copy in the place of the user's file."""

import os
import weakref
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ....inputs import source as clang
from ....inputs.kinds import BITCODE
from ....inputs.linking import linked
from ....inputs.reader import Reader
from ....ir.scan import scan
from ....llvm import jobs
from ....llvm.process import scratch_folder
from ....model import Module, Source, per_module
from .text import Edit, File, applied

REMAP = "-remap-file"
_UNOPTIMISED = ("-Xclang", "-disable-llvm-passes")


def sources_with(module: Module, files: frozenset[File]) -> list[Source]:
    """The sources whose code may depend on some files. Debug info names each header that gave code."""
    if len(module.sources) == 1 or any("-fgpu-rdc" in source.flags for source in module.sources):
        return list(module.sources)
    names = [os.fsencode(file.name) for file in files]
    return [source for source in module.sources if any(name in source.bitcode for name in names)]


def _edited(source: Source, edit: Edit, folder: str) -> Source:
    for number, (file, text) in enumerate(applied(edit).items()):
        data = text.encode("latin-1")
        if file.path == source.path:
            source = source._replace(text=data.decode(errors="replace"), is_copy=True)
        if file.path:
            copy = Path(folder, str(number))
            copy.write_bytes(data)
            source = source._replace(flags=(*source.flags, "-Xclang", REMAP, "-Xclang", f"{file.path};{copy}"))
    return source


def _text_of(module: Module, outputs: Sequence[bytes]) -> str:
    files = [(module.origin, code if code.startswith(BITCODE) else code.decode(errors="replace")) for code in outputs]
    return linked(files, module.origin, module.limits, None)


@per_module
def as_written(module: Module, files: frozenset[File], edit: Edit) -> Module:
    """The code of some files with calls inlined, but with every access of the source still in its place."""
    with scratch_folder() as folder:
        sources = [_edited(source, edit, folder) for source in sources_with(module, files)]
        outputs = [clang.device_output(source, _UNOPTIMISED, module.limits) for source in sources]
    text = jobs.ask("flatten", (_text_of(module, outputs),), module.limits, "inlining")
    return module.rescanned(scan(text, module.origin))


@per_module
def rebuilt(module: Module, edit: Edit) -> Module:
    """The optimised code after an edit that leaves the launches alone."""
    folder = scratch_folder()
    sources = []
    for original in sources_with(module, frozenset(part.file for part in edit)):
        source = _edited(original, edit, folder.name)
        sources.append(source._replace(bitcode=clang.device_output(source, (), module.limits)))
    scanned = scan(_text_of(module, [source.bitcode for source in sources]), module.origin)
    return _keeping(folder, replace(module.rescanned(scanned), sources=tuple(sources)))


@per_module
def reloaded(module: Module, edit: Edit, flags: tuple[str, ...]) -> Module:
    """A module of one source after a change to a macro, which its launches may use too."""
    folder = scratch_folder()
    source = _edited(module.sources[0], edit, folder.name)
    directory = ("-working-directory", str(source.directory))
    reader = Reader(source.target, source.clang, [*source.flags, *directory, *flags], False, module.limits, source.rocm)
    if source.path:
        reader.add_file(source.path)
    else:
        reader.add(module.origin, source.text.encode())
    loaded = reader.module()
    return _keeping(
        folder,
        replace(
            loaded,
            origin=module.origin,
            sources=(loaded.sources[0]._replace(text=source.text, is_copy=source.is_copy),),
        ),
    )


def _keeping(folder: TemporaryDirectory[str], module: Module) -> Module:
    """The copies last as long as the module, whose sources may be compiled again."""
    weakref.finalize(module, folder.cleanup)
    return module
