"""How each family of GPUs serves the lanes of a wave from its LDS banks."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from ...gpus import Family

WORD = 4  # the width of a bank, in bytes
Groups = tuple[tuple[int, ...], ...]


class Evidence(StrEnum):
    MEASURED = "measured"  # on hardware of this family, by counters or by timing
    ASSUMED = "assumed"  # from documentation, or from another family or width


class BankRule(NamedTuple):
    banks: int
    groups: Groups  # the lanes that are served together, in a wave of 64
    evidence: Evidence = Evidence.ASSUMED


def _runs(length: int) -> Groups:
    return tuple(tuple(range(first, first + length)) for first in range(0, 64, length))


def _quads(*groups: tuple[int, ...]) -> Groups:
    """Groups of four lanes at a time, from their first lanes. The upper half of a wave repeats the lower."""
    return tuple(tuple(half + first + n for first in group for n in range(4)) for half in (0, 32) for group in groups)


_CROSSED_8 = _quads((0, 20), (4, 16), (8, 28), (12, 24))
_CROSSED_16 = _quads((0, 12, 20, 24), (4, 8, 16, 28))
_MEASURED = Evidence.MEASURED

# By kind and width in bytes. Narrower accesses go as a word does, and atomics as stores do.
_STORES = {
    ("store", 4): BankRule(32, _runs(32)),
    ("store", 8): BankRule(32, _runs(16)),
    ("store", 12): BankRule(32, _runs(8)),
    ("store", 16): BankRule(32, _runs(8)),
}
_GCN_BANKS = _STORES | {
    ("load", 4): BankRule(32, _runs(32)),
    ("load", 8): BankRule(32, _runs(16)),
    ("load", 12): BankRule(32, _CROSSED_8),
    ("load", 16): BankRule(32, _CROSSED_8),
}
_CDNA2_BANKS = _GCN_BANKS | {("load", 4): BankRule(32, _runs(32), _MEASURED)}
_CDNA3_BANKS = _CDNA2_BANKS | {
    ("load", 8): BankRule(32, _runs(16), _MEASURED),
    ("load", 16): BankRule(32, _CROSSED_8, _MEASURED),
}
_CDNA4_BANKS = _STORES | {
    ("load", 4): BankRule(64, _runs(64)),  # the sources disagree: some say 32 banks
    ("load", 8): BankRule(64, _runs(32), _MEASURED),
    ("load", 12): BankRule(32, _CROSSED_8, _MEASURED),
    ("load", 16): BankRule(64, _CROSSED_16, _MEASURED),
    ("store", 8): BankRule(32, _runs(16), _MEASURED),
}
_RDNA4_BANKS = _CDNA3_BANKS | {
    ("load", 12): BankRule(32, _runs(8)),
    ("load", 16): BankRule(32, _runs(8), _MEASURED),
}
BANK_RULES = {
    Family.GCN: _GCN_BANKS,
    Family.CDNA1: _GCN_BANKS,
    Family.CDNA2: _CDNA2_BANKS,
    Family.CDNA3: _CDNA3_BANKS,
    Family.CDNA4: _CDNA4_BANKS,
    Family.RDNA1: _GCN_BANKS,
    Family.RDNA2: _GCN_BANKS,
    Family.RDNA3: _CDNA3_BANKS,
    Family.RDNA4: _RDNA4_BANKS,
    Family.GFX13: {key: BankRule(rule.banks, rule.groups) for key, rule in _RDNA4_BANKS.items()},
    Family.GFX1250: {key: BankRule(64, rule.groups) for key, rule in _RDNA4_BANKS.items()},
}


@cache
def bank_rule(family: Family, wave_size: int, kind: str, width: int) -> BankRule:
    rule = BANK_RULES[family]["load" if kind == "load" else "store", max(width, WORD)]
    rdna_wave64 = wave_size == 64 and family in (Family.RDNA3, Family.RDNA4)
    if width < WORD or kind == "atomic" or rdna_wave64:
        rule = rule._replace(evidence=Evidence.ASSUMED)
    return rule._replace(groups=tuple(group for group in rule.groups if group[0] < wave_size))
