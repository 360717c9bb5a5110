"""What occupancy needs to know about each GPU. A new GPU is a row, or a name in a row.

Tests compare each name with LLVM 22's `llc`, or with LLVM 24 if it is newer. The granule is the hardware's, which
LLVM 22 does not model. LLVM 24 does, and agrees except that it keeps 512 bytes for RDNA2 to RDNA4.
"""

import re
from enum import StrEnum
from typing import NamedTuple

from .model import KernelInfo
from .support.errors import Error

KIB = 1024


class Family(StrEnum):
    GCN = "GCN"
    CDNA1 = "CDNA1"
    CDNA2 = "CDNA2"
    CDNA3 = "CDNA3"
    CDNA4 = "CDNA4"
    RDNA1 = "RDNA1"
    RDNA2 = "RDNA2"
    RDNA3 = "RDNA3"
    RDNA4 = "RDNA4"
    GFX1250 = "gfx1250"
    GFX13 = "gfx13"


class GPU(NamedTuple):
    limit: int  # LDS bytes that one workgroup can address
    pool: int  # LDS bytes that the workgroups of one CU, or one WGP, share
    simds: int
    waves: int  # per SIMD
    wave_size: int
    groups: int  # workgroups that can hold a barrier at once
    vgprs: int
    vgpr_step: int
    granule: int  # the hardware hands out LDS in multiples of this
    sgpr_bound: bool  # whether the waves of a SIMD compete for scalar registers
    wave_vgprs: int  # the most that one wave can address
    family: Family

    @property
    def has_wgps(self) -> bool:
        """Whether CUs are paired into workgroup processors. Only such a GPU has a CU mode and two wave sizes."""
        return self.family in (Family.RDNA1, Family.RDNA2, Family.RDNA3, Family.RDNA4, Family.GFX13)


# Each generation is an earlier one, and what changed.
_GCN = GPU(
    limit=64 * KIB,
    pool=64 * KIB,
    simds=4,
    waves=10,
    wave_size=64,
    groups=16,
    vgprs=256,
    vgpr_step=4,
    granule=512,
    sgpr_bound=True,
    wave_vgprs=256,
    family=Family.GCN,
)
_CDNA1 = _GCN._replace(family=Family.CDNA1)
_CDNA2 = _GCN._replace(family=Family.CDNA2, waves=8, vgprs=512, vgpr_step=8, wave_vgprs=512)
_CDNA3 = _CDNA2._replace(family=Family.CDNA3)
_CDNA4 = _CDNA2._replace(family=Family.CDNA4, limit=160 * KIB, pool=160 * KIB, granule=1280)
_RDNA1 = _GCN._replace(
    family=Family.RDNA1, pool=128 * KIB, waves=20, wave_size=32, groups=32, vgprs=1024, vgpr_step=8, sgpr_bound=False
)
_RDNA2 = _RDNA1._replace(family=Family.RDNA2, waves=16, vgpr_step=16, granule=1024)
_RDNA3 = _RDNA2._replace(family=Family.RDNA3)
_RDNA3_LARGE = _RDNA3._replace(vgprs=1536, vgpr_step=24)
_RDNA4 = _RDNA3_LARGE._replace(family=Family.RDNA4)
_GFX1250 = _RDNA2._replace(
    family=Family.GFX1250, limit=320 * KIB, pool=320 * KIB, groups=16, granule=2048, wave_vgprs=1024
)
_GFX13 = _RDNA4._replace(family=Family.GFX13, limit=192 * KIB, pool=192 * KIB)

_ROWS = {
    "gfx801 gfx802 gfx803 gfx805 gfx810 gfx900 gfx902 gfx904 gfx906 gfx909 gfx90c gfx9-generic": _GCN,
    "gfx908": _CDNA1,
    "gfx90a": _CDNA2,
    "gfx940 gfx941 gfx942 gfx9-4-generic": _CDNA3,
    "gfx950": _CDNA4,
    "gfx1010 gfx1011 gfx1012 gfx1013 gfx10-1-generic": _RDNA1,
    "gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036 gfx10-3-generic": _RDNA2,
    "gfx1100 gfx1101 gfx1151": _RDNA3_LARGE,
    "gfx1102 gfx1103 gfx1150 gfx1152 gfx1153 gfx11-generic": _RDNA3,
    "gfx1200 gfx1201 gfx12-generic": _RDNA4,
    "gfx1250 gfx1251": _GFX1250,
    "carrizo fiji iceland polaris10 polaris11 stoney tonga tongapro": _GCN,  # LLVM's other names for gfx8
}
_ROWS_AFTER_LLVM_22 = {
    "gfx1154 gfx1170 gfx1171 gfx1172 gfx11-7-generic": _RDNA3,
    "gfx1250-strict gfx12-5-generic": _GFX1250,
    "gfx1310 gfx13-generic": _GFX13,
}
GPUS = {name: row for names, row in (_ROWS | _ROWS_AFTER_LLVM_22).items() for name in names.split()}

# Code for a generic target runs on each of its members.
GENERICS = {
    "gfx9-generic": ("gfx900", "gfx902", "gfx904", "gfx906", "gfx909", "gfx90c"),
    "gfx9-4-generic": ("gfx942", "gfx950"),
    "gfx10-1-generic": ("gfx1010", "gfx1011", "gfx1012", "gfx1013"),
    "gfx10-3-generic": ("gfx1030", "gfx1031", "gfx1032", "gfx1033", "gfx1034", "gfx1035", "gfx1036"),
    "gfx11-generic": ("gfx1100", "gfx1101", "gfx1102", "gfx1103", *(f"gfx115{last}" for last in range(5))),
    "gfx11-7-generic": ("gfx1170", "gfx1171", "gfx1172"),
    "gfx12-generic": ("gfx1200", "gfx1201"),
    "gfx12-5-generic": ("gfx1250", "gfx1251"),
    "gfx13-generic": ("gfx1310",),
}
DEFAULT_TARGET = "gfx90a"
DEFAULT_WAVE32_TARGET = "gfx1030"

_NUMBERED = re.compile(r"gfx(\d[\da-f]{2,3}|\d+(-\d+)?-generic)")
_BEFORE_GFX8 = ("bonaire", "hainan", "hawaii", "kabini", "kaveri", "mullins", "oland", "pitcairn", "tahiti", "verde")
_DROPPED_BY_LLVM = {"gfx940": "gfx942", "gfx941": "gfx942"}


def processor(target: str) -> str:
    """`gfx90a` from `gfx90a:xnack-`."""
    return str(target).partition(":")[0]


def check_name(target: str) -> None:
    """Refuse a target that cannot be an AMD GPU. One that is merely missing from the table passes."""
    name = processor(target)
    if name not in GPUS and name not in _BEFORE_GFX8 and not _NUMBERED.fullmatch(name):
        raise Error(f"{target!r} is not the name of an AMD GPU; choose a target from {', '.join(GPUS)}")


def llvm_name(target: str) -> str:
    """The processor that LLVM 22 compiles a target's code for."""
    name = processor(target)
    return _DROPPED_BY_LLVM.get(name, name)


def in_llvm_22(target: str) -> bool:
    """Whether the built-in back end can compile for a GPU of the table."""
    return any(processor(target) in names.split() for names in _ROWS)


def runs_on(built_for: str, target: str) -> bool:
    """Whether code for one processor runs on another, features aside."""
    built = processor(built_for)
    return processor(target) in (built, *GENERICS.get(built, ()))


def serving(targets: list[str], wanted: str) -> list[str]:
    """The targets whose code runs on `wanted`, best first: its own processor's, then with the most of its features."""
    features = _features(wanted)
    opposites = {feature[:-1] + ("+" if feature.endswith("-") else "-") for feature in features}

    def rank(target: str) -> tuple[bool, bool, int]:
        is_generic = processor(target) != processor(wanted)
        return is_generic, target != wanted, -len(features & _features(target))

    return sorted((t for t in targets if runs_on(t, wanted) and opposites.isdisjoint(_features(t))), key=rank)


def _features(target: str) -> set[str]:
    return set(target.split(":")[1:])


def on_target(info: KernelInfo, target: str | None) -> KernelInfo:
    """Modes and registers belong to the GPUs that a kernel was compiled for, and are dropped for another."""
    if target is None or target == info.target:
        return info
    if info.target and not runs_on(info.target, target):
        info = info.with_registers_of(KernelInfo())._replace(wave_size=None, cu_mode=False)
    return info._replace(target=target)


def gpu(target: str, wave_size: int | None = None, cu_mode: bool = False) -> GPU:
    """A GPU's row, adjusted for the modes that it has. Modes that it lacks are ignored."""
    if processor(target) not in GPUS:
        raise Error(f"no occupancy figures for the GPU {target!r}; choose a target from {', '.join(GPUS)}")
    row = GPUS[processor(target)]
    if not row.has_wgps:
        return row
    if cu_mode:
        row = row._replace(limit=min(row.limit, row.pool // 2), pool=row.pool // 2, simds=2, groups=16)
    if wave_size == 64:
        row = row._replace(wave_size=64, vgprs=row.vgprs // 2, vgpr_step=row.vgpr_step // 2)
    return row
