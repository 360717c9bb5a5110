"""What a build does not say, and a gate would have to know."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum
from pathlib import Path

from ..core.launch import USUAL_WORKGROUPS
from ..inputs.glance import glance
from ..support.errors import listing
from ..support.labels import printable
from ..support.notes import Caveat
from .build import Build, Kernel
from .files import is_source

_INTERNAL = re.compile(r"^_Z(N\w+?)?L\d|_GLOBAL__N_")  # the mangling of static, and of an unnamed namespace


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
    OTHER_FILES = "the file has no main, so another may launch {} with more; give the whole build, or --dynamic-lds"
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


def about_other_files(build: Build, path: Path) -> Unknowns:
    """A source file with no `main` is part of a program, whose other files may launch the kernels that it exports.

    Only a kernel that gets dynamic LDS here is doubted: one that is launched without it has no use for any.
    """
    if not path.is_file() or not is_source(path) or glance(path).is_program:
        return {}
    names = [kernel.label for kernel in build.kernels if kernel.dynamic_lds and not _INTERNAL.search(kernel.kernel)]
    return {Unknown.OTHER_FILES: names} if names else {}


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
    has_grown = new.total_bytes > old.total_bytes or (new_vgprs or 0) > (old_vgprs or 0)
    if has_grown and new.assumes("target"):
        yield Unknown.GPU
    if not new.assumes("workgroup_size"):
        return
    # A launch that was constant, and no longer is, may have changed by itself.
    known_size = None if old.assumes("workgroup_size") or not new.is_from_source else old.workgroup_size
    for size in USUAL_WORKGROUPS if has_grown or known_size else ():
        if (new.waves_with(size, new_vgprs) or 0) < (old.waves_with(known_size or size, old_vgprs) or 0):
            yield Unknown.LOST_WAVES
