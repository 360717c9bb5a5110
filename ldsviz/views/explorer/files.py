"""The file on show, with all that it takes to read it again: after an edit, with other flags, or for another GPU."""

import hashlib
import os
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from ...api.load import load, parse
from ...api.program import Program
from ...support.errors import Error
from ...support.notes import Caveat
from ..state import START_FOLDER

UPLOADS = "ldsviz-uploads"


class Reading(NamedTuple):
    program: Program
    target: str | None  # the GPU that it was compiled or picked for, if the user chose one


@dataclass(frozen=True)
class File:
    """With neither `paths` nor `text`, the program on show cannot be read again: it is an example or a what-if."""

    name: str = ""  # as it stands in the box
    paths: tuple[str, ...] = ()
    text: str = ""  # of source that is in no file
    flags: str = ""
    target: str | None = None  # where the user chooses none
    loading: Mapping[str, Any] = field(default_factory=dict)  # the other arguments of `load`

    @classmethod
    def named(cls, path: str, loading: Mapping[str, Any]) -> "File":
        others = {name: value for name, value in loading.items() if name != "flags"}
        return cls(path, (path,), flags=_as_text(loading.get("flags", "")), loading=others)

    @classmethod
    def of(cls, program: Program, loading: Mapping[str, Any]) -> "File":
        """Where a program came from, as far as it tells. `loading` overrides what it was read with."""
        module = program.module
        file = cls()
        if module.sources:
            source = module.sources[0]
            flags = () if source.directory else source.flags  # a compile database brings its own
            loading = {"clang": source.clang, "rocm": source.rocm, "flags": flags, **loading}
            file = cls(
                text="" if source.path else source.text, target=None if is_gpu_assumed(program) else source.target
            )
        given = cls.named("", {"limits": module.limits, **loading})
        file = replace(file, flags=given.flags, loading=given.loading)
        if module.changes:
            return replace(file, text="")
        if module.files and all(map(os.path.isfile, module.files)):
            paths = tuple(map(os.path.abspath, module.files))
            return replace(file, name=" ".join(module.files), paths=paths)
        return file

    @property
    def can_be_read(self) -> bool:
        return bool(self.paths or self.text)

    def modified(self) -> list[int]:
        return [os.stat(path).st_mtime_ns for path in self.paths if os.path.exists(path)]

    def typed(self, name: str, flags: str) -> "File":
        """What the two boxes now ask for."""
        if name == self.name:
            return replace(self, flags=flags)
        path = os.path.join(os.environ.get(START_FOLDER, ""), os.path.expanduser("./-" if name == "-" else name))
        return File(name, (path,) if name else (), flags=flags, loading=self.loading)

    def is_version_of(self, other: "File") -> bool:
        """Whether both are one file, perhaps edited or uploaded again."""

        def identity(path: str) -> str:
            return Path(path).name if UPLOADS in Path(path).parts else os.path.realpath(path)

        return [*map(identity, self.paths), self.text] == [*map(identity, other.paths), other.text]

    def read(self, target: str | None) -> Program:
        arguments = {**self.loading, "flags": self.flags, "target": target or self.target}
        if self.paths:
            return load(self.paths, **arguments)
        return Program(parse(self.text, name="the cell", **arguments).module, "explorer.program")

    def read_for(self, target: str | None) -> Reading:
        """Source is compiled for the GPU, and of several GPUs' code that one's is taken. Other files keep their own."""
        if target is None:
            return Reading(self.read(None), None)
        try:
            chosen = self.read(target)
        except Error:
            own = self.read(None)
            if own.module.sources:
                raise
            return Reading(own, None)
        if chosen.module.sources:
            return Reading(chosen, target)
        own = self.read(None)
        return Reading(chosen, target) if own.module.other_targets else Reading(own, None)


def _as_text(flags: str | Sequence[str]) -> str:
    return flags if isinstance(flags, str) else shlex.join(map(str, flags))


def is_gpu_assumed(program: Program) -> bool:
    return any(note.kind is Caveat.GPU for note in program.module.notes)


def keep_upload(name: str, content: bytes) -> str:
    """Write an upload where no other file is replaced, and give its path for the box."""
    relative = Path(UPLOADS, hashlib.sha256(content).hexdigest()[:8], Path(name).name)
    path = Path(os.environ.get(START_FOLDER, ""), relative)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():  # the user may have edited an earlier upload of the same content
            path.write_bytes(content)
    except OSError as error:
        raise Error(f"cannot keep the upload in {path.parent}: {error.strerror}", name) from None
    return str(relative)
