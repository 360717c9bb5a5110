"""What a build does not say, and a gate would have to know."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum

from ..core.launch import USUAL_WORKGROUPS
from ..support.errors import listing
from ..support.labels import printable
from ..support.notes import Caveat
from .build import Build, Kernel


class Unknown(Enum):
    """Each value is one line about some kernels or files, which ends with what answers it."""

    DYNAMIC_LDS = "dynamic LDS of unknown size is not counted for {}; give --dynamic-lds"
    UNDEFINED_FUNCTIONS = "any LDS of functions defined elsewhere is not counted for {}; link their files"
    PRIVATE_ARRAYS = "private arrays that move into LDS are not counted for {}; give --measure"
    SIZE = "the size of {} is not certain, for the reason in the warning above"
    GPU = "the GPU is assumed for {}; give --target"
    TOO_FEW_WAVES = "the workgroup size is assumed for {}, and another would give too few waves; give --workgroup-size"
    LOST_WAVES = "the workgroup size is assumed for {}, and at another it loses waves; give --workgroup-size"
    REGISTERS = "registers are not counted for {}; give --vgprs, or drop --no-measure and --no-confirm"
    PASSED_OVER = "no output that was read is named after {}; survey that too"


Unknowns = dict[Unknown, list[str]]  # with the names that each is about


def collected(build: Build, by_kernel: Iterable[tuple[str, Iterable[Unknown]]]) -> Unknowns:
    """Those of some named kernels, and of their build as a whole."""
    names: Unknowns = defaultdict(list)
    for name, unknowns in by_kernel:
        for unknown in unknowns:
            names[unknown].append(name)
    if build.passed_over:
        names[Unknown.PASSED_OVER] = list(map(printable, build.passed_over))
    return dict(names)


def sentences(unknowns: Unknowns) -> list[str]:
    return [unknown.value.format(listing(dict.fromkeys(names))) for unknown, names in unknowns.items()]


def about_bytes(kernel: Kernel) -> Iterator[Unknown]:
    if kernel.assumes("dynamic_lds"):
        yield Unknown.DYNAMIC_LDS
    if kernel.lacks(Caveat.UNDEFINED_FUNCTIONS):
        yield Unknown.UNDEFINED_FUNCTIONS
    if kernel.lacks(Caveat.PRIVATE_ARRAYS):
        yield Unknown.PRIVATE_ARRAYS
    if kernel.lacks(Caveat.UNCERTAIN_SIZE):
        yield Unknown.SIZE


def about_change(old: Kernel | None, new: Kernel) -> Iterator[Unknown]:
    """What could hide that a kernel loses a wave, or that an added one does not fit."""
    yield from about_bytes(new)
    is_settled = not new.waves_per_simd or (old and new.waves_per_simd < (old.waves_per_simd or 0))
    if not old or is_settled:
        return
    if new.assumes("vgprs"):
        yield Unknown.REGISTERS
    counts_registers = not (old.assumes("vgprs") or new.assumes("vgprs"))
    old_vgprs, new_vgprs = (old.vgprs, new.vgprs) if counts_registers else (None, None)
    if new.total_bytes <= old.total_bytes and (new_vgprs or 0) <= (old_vgprs or 0):
        return
    if new.assumes("target"):
        yield Unknown.GPU
    sizes = USUAL_WORKGROUPS if new.assumes("workgroup_size") else ()
    if any((new.waves_with(size, new_vgprs) or 0) < (old.waves_with(size, old_vgprs) or 0) for size in sizes):
        yield Unknown.LOST_WAVES
