"""How many cycles the banks take to serve a wave.

LDS is a row of banks, each one word wide. The lanes of a wave are served in groups, and in one cycle a bank gives one
word to any number of lanes. So a group takes as many cycles as its busiest bank has distinct words: its `ways`.
"""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from ...core.launch import Run
from .events import INACTIVE
from .rules import WORD, BankRule, bank_rule
from .transfers import pieces

Addresses = NDArray[np.int64]  # a row for each wave and a column for each lane


def ways_of_groups(addresses: Addresses, width: int, rule: BankRule) -> NDArray[np.int64]:
    """For each wave and lane group, the most distinct words in one bank; 0 where no lane is active."""
    grouped = addresses[:, np.array(rule.groups)].reshape(-1, len(rule.groups[0]), 1)
    touched = [*range(0, width, WORD)]
    if (addresses[addresses != INACTIVE] % min(width, WORD)).any():
        touched.append(width - 1)
    words = np.where(grouped == INACTIVE, INACTIVE, (grouped + touched) // WORD).reshape(len(grouped), -1)
    words.sort(axis=1)
    distinct = np.diff(words, axis=1, prepend=INACTIVE) != 0
    bank_of_group = np.arange(len(words))[:, None] * rule.banks + words % rule.banks
    load = np.bincount(bank_of_group[distinct], minlength=len(words) * rule.banks)
    return load.reshape(len(addresses), len(rule.groups), rule.banks).max(axis=2)


def conflicts(addresses: Addresses, kind: str, size: int, align: int, run: Run) -> tuple[NDArray, NDArray]:
    """For each wave, the ways of an access and the cycles that they add, over the instructions that it becomes."""
    ways = np.zeros(len(addresses), np.int64)
    cycles = np.zeros(len(addresses), np.int64)
    # To move all lanes by whole words only renames the banks, so such pieces cost the same.
    alike = Counter((offset % WORD, width) for offset, width in instruction_pieces(size, align, run))
    for (offset, width), copies in alike.items():
        moved = np.where(addresses == INACTIVE, INACTIVE, addresses + offset)
        groups = ways_of_groups(moved, width, bank_rule(run.gpu.family, run.gpu.wave_size, kind, width))
        ways = np.maximum(ways, groups.max(axis=1))
        cycles += copies * np.maximum(groups - 1, 0).sum(axis=1)
    return ways, cycles


def ideal_cycles(kind: str, size: int, align: int, run: Run) -> int:
    """The cycles that one wave's access takes with no conflict: one for each group, even with no active lane."""
    widths = (width for _, width in instruction_pieces(size, align, run))
    return sum(len(bank_rule(run.gpu.family, run.gpu.wave_size, kind, width).groups) for width in widths)


def conflict_rate(cycles: float, ideal: float) -> float:
    """rocprof-compute's "Bank Conflict Rate", in per cent: the cycles that conflicts add, over 32 times the others."""
    return 100 * (cycles - ideal) / (32 * ideal)


def instruction_pieces(size: int, align: int, run: Run) -> list[tuple[int, int]]:
    return pieces(size, align, unaligned_mode=not run.target.startswith("gfx8"))
