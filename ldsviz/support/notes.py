"""A caveat as data, so that it reaches every view of the figures that it affects, and a gate can decide by its kind."""

from collections.abc import Collection, Iterable
from enum import StrEnum
from typing import NamedTuple


class Caveat(StrEnum):
    """The kinds of note. A survey stores the first three in its `left_out` column, so their values are fixed."""

    UNDEFINED_FUNCTIONS = "functions defined elsewhere"  # whose LDS is missing
    PRIVATE_ARRAYS = "private arrays"  # that the back end may move into LDS
    UNCERTAIN_SIZE = "uncertain size"  # the real size may be higher or lower, for another reason
    BOUNDED_SIZE = "bounded size"  # the real size may differ, but is no higher than the one that gates use
    UNREAD = "unread"  # a file of the build was left out, and its kernels with it
    LAUNCH = "launch"  # a launch could not be read
    GPU = "GPU"  # it is assumed, or has no figures
    OTHER_GPUS = "other GPUs"  # the files also have code for them
    REGISTERS = "registers"
    RUN_TIME = "run time"  # the figures hold, but the program would go wrong
    REMARK = "remark"  # it explains a figure, and casts no doubt on it


MAY_TAKE_MORE = (Caveat.UNDEFINED_FUNCTIONS, Caveat.PRIVATE_ARRAYS, Caveat.UNCERTAIN_SIZE)


class Note(NamedTuple):
    kind: Caveat
    text: str
    kernels: frozenset[str] = frozenset()  # those that it affects; empty for all

    def concerns(self, kernel: str) -> bool:
        return not self.kernels or kernel in self.kernels


def texts(notes: Iterable[Note]) -> list[str]:
    """The notes' sentences, each once."""
    return list(dict.fromkeys(note.text for note in notes))


def affecting(notes: Iterable[Note], kernels: Collection[str]) -> list[Note]:
    """The notes that must stand beside the figures of some kernels."""
    return [note for note in notes if note.kind is not Caveat.REMARK and any(map(note.concerns, kernels))]
