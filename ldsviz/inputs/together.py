"""Source files that one build compiles apart: each may launch another's kernels, and define the same names."""

import re
from collections.abc import Collection, Iterator, Sequence

from ..ir import sniff
from ..ir.scan import scan
from ..model import LaunchSite, Role
from ..support.errors import listing
from ..support.labels import printable
from ..support.notes import Caveat, Note
from .database import Command
from .pieces import UNKNOWN_LAUNCH, Piece


def with_shared_launches(pieces: Sequence[Piece], defined: Sequence[Collection[str]]) -> list[Piece]:
    """Each piece with the launches of the kernels that it defines, wherever they are. `defined` has each one's names.

    A file that defines a kernel launches its own. One that only declares it may launch that of any other file.
    """
    from_elsewhere: dict[str, dict[LaunchSite, None]] = {}
    for piece, names in zip(pieces, defined, strict=True):
        assert piece.unit
        for name, sites in piece.unit.launches.items():
            if name not in names:
                from_elsewhere.setdefault(name, {}).update(dict.fromkeys(sites))
    unseen = [UNKNOWN_LAUNCH] if any(piece.hides_launches for piece in pieces) else []
    shared = []
    for piece, names in zip(pieces, defined, strict=True):
        assert piece.unit
        own = piece.unit.launches
        launches = {name: (*own.get(name, ()), *from_elsewhere.get(name, ()), *unseen) for name in names}
        unit = piece.unit._replace(launches={name: sites for name, sites in launches.items() if sites})
        shared.append(piece._replace(unit=unit))
    return shared


def kept_apart(commands: Sequence[Command], pieces: Sequence[Piece]) -> list[Piece]:
    """Pieces of printed IR, ready to be linked.

    What a later file defines again is renamed, so that linking neither fails nor lets one copy stand for both.
    """
    definitions = [sniff.definitions(str(piece.image.content)) for piece in pieces]
    files = zip(commands, with_shared_launches(pieces, definitions), definitions, strict=True)
    defined: set[str] = set()
    result = []
    for number, (command, piece, own) in enumerate(files, start=1):
        clashing = [
            name for name, merges in own.items() if name in defined and not (merges and _is_relocatable(command))
        ]
        new_names = {name: name_in_file(name, number) for name in clashing}
        defined.update(own)
        assert piece.unit
        launches = {new_names.get(name, name): sites for name, sites in piece.unit.launches.items()}
        names = frozenset(new_names.get(name, name) for name in own)
        notes = [
            note._replace(kernels=note.kernels or names) if note.kind is Caveat.UNCERTAIN_SIZE else note
            for note in piece.unit.notes
        ]
        image = piece.image._replace(content=sniff.renamed(str(piece.image.content), new_names))
        result.append(piece._replace(image=image, unit=piece.unit._replace(launches=launches, notes=tuple(notes))))
    return result


def name_in_file(name: str, number: int) -> str:
    """What a symbol is called in a build's file of this number, from 1, if an earlier file defines it too."""
    return f"{name}.file{number}"


def name_in_source(name: str) -> str:
    """The opposite of `name_in_file`."""
    return re.sub(r"\.file\d+$", "", name)


def about_linking(commands: Sequence[Command], pieces: Sequence[Piece]) -> Iterator[Note]:
    """Kernels' own variables are laid out alike in any module, but those that functions use depend on the rest."""
    affected = []
    for command, piece in zip(commands, pieces, strict=True):
        functions = scan(str(piece.image.content), piece.file).functions.values()
        if any(function.opaque or (function.uses and function.role is Role.FUNCTION) for function in functions):
            affected.append(command)
    if len(affected) > 1 and not all(map(_is_relocatable, affected)):
        yield Note(
            Caveat.UNCERTAIN_SIZE,
            f"{listing(printable(command.file.name) for command in affected)} are compiled apart and lowered "
            "together here. They use LDS outside kernels or call through pointers, so their sizes may differ "
            "from the build's; survey lowers each file alone.",
        )


def _is_relocatable(command: Command) -> bool:
    return "-fgpu-rdc" in command.flags
