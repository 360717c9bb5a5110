"""One GPU's code from one file: what a reader collects, and a module is made of."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ..model import LaunchSite
from ..support.errors import Error
from ..support.limits import Limits
from ..support.notes import Caveat
from . import triton
from .bundles import Image
from .compiled import is_compiled
from .launches import ANY_KERNEL
from .linking import linked
from .source import Unit

UNKNOWN_LAUNCH = LaunchSite(None, None, None)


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

    @property
    def hides_launches(self) -> bool:
        """Whether it has host code that could not be read, or that launches kernels by name."""
        if not self.unit:
            return False
        return ANY_KERNEL in self.unit.launches or any(note.kind is Caveat.LAUNCH for note in self.unit.notes)


@contextmanager
def named(file: str) -> Iterator[None]:
    """Put a file's name before any error."""
    try:
        yield
    except Error as error:
        raise error.within(file) from None
    except MemoryError:
        raise Error("there is not enough memory to unpack it", file) from None


def targets_of(pieces: Iterable[Piece]) -> list[str]:
    return list(dict.fromkeys(piece.image.target for piece in pieces if piece.image.target))


def printed(pieces: Sequence[Piece], origin: str, limits: Limits, target: str | None, optimize: bool = False) -> str:
    """The IR of some pieces, linked into one text. Where their build has a linker optimise them, so does this."""
    as_linker = len(pieces) > 1 and all(piece.unit and piece.unit.source.is_linked_later for piece in pieces)
    return linked([(piece.file, piece.image.content) for piece in pieces], origin, limits, target, optimize, as_linker)
