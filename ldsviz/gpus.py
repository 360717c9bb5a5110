"""What occupancy needs to know about each GPU. A new GPU is a row, or a name in a row.

The figures are LLVM 22's, and a test compares each name with `llc`. The granule is the hardware's, which LLVM 22 does
not model, so no test can check it.
"""

from typing import NamedTuple

from .errors import Error
from .kernels import KernelInfo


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
    sgpr_bound: bool = False
    wave_vgprs: int = 256  # the most that one wave can address


_ROWS = {
    "gfx803 gfx900 gfx902 gfx904 gfx906 gfx908 gfx909 gfx90c": GPU(65536, 65536, 4, 10, 64, 16, 256, 4, 512, True),
    "gfx90a gfx942": GPU(65536, 65536, 4, 8, 64, 16, 512, 8, 512, True, 512),
    "gfx950": GPU(163840, 163840, 4, 8, 64, 16, 512, 8, 1280, True, 512),
    "gfx1010 gfx1011 gfx1012": GPU(65536, 131072, 4, 20, 32, 32, 1024, 8, 512),
    "gfx1030 gfx1031 gfx1032 gfx1034 gfx1035 gfx1036": GPU(65536, 131072, 4, 16, 32, 32, 1024, 16, 1024),
    "gfx1102 gfx1103 gfx1150 gfx1152": GPU(65536, 131072, 4, 16, 32, 32, 1024, 16, 1024),
    "gfx1100 gfx1101 gfx1151 gfx1200 gfx1201": GPU(65536, 131072, 4, 16, 32, 32, 1536, 24, 1024),
    "gfx1250": GPU(327680, 327680, 4, 16, 32, 16, 1024, 16, 2048, False, 1024),
}
GPUS = {name: row for names, row in _ROWS.items() for name in names.split()}
DEFAULT_TARGET = "gfx90a"
DEFAULT_WAVE32_TARGET = "gfx1030"


def processor(target: str) -> str:
    """`gfx90a` from `gfx90a:xnack-`."""
    return str(target).partition(":")[0]


def on_target(info: KernelInfo, target: str | None) -> KernelInfo:
    """Modes and registers belong to the GPU that a kernel was compiled for, and are dropped for another."""
    if target is None or target == info.target:
        return info
    if info.target and processor(info.target) != processor(target):
        info = info._replace(wave_size=None, cu_mode=False, vgprs=None, sgprs=None)
    return info._replace(target=target)


def gpu(target: str, wave_size: int | None = None, cu_mode: bool = False) -> GPU:
    """A GPU's row, adjusted for the modes that it has. Modes that it lacks are ignored."""
    if processor(target) not in GPUS:
        raise Error(f"no occupancy figures for the GPU {target!r}; choose a target from {', '.join(GPUS)}")
    row = GPUS[processor(target)]
    if row.pool == row.limit:  # no workgroup processors, and one wave size
        return row
    if cu_mode:
        row = row._replace(pool=row.pool // 2, simds=2, groups=16)
    if wave_size == 64:
        row = row._replace(wave_size=64, vgprs=row.vgprs // 2, vgpr_step=row.vgpr_step // 2)
    return row
