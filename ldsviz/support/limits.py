"""Bounds on what one file may cost."""

from dataclasses import dataclass, replace

from .errors import Error

MIB = 2**20


@dataclass(frozen=True)
class Limits:
    """Pass to `load` to raise or lower the bounds. Sizes are in bytes."""

    file_size: int = 1024 * MIB
    unpacked_size: int = 2048 * MIB  # all compressed bundles of one file together
    seconds: float = 600  # for each run of LLVM or clang
    memory: int = 8192 * MIB  # address space of the LLVM child; enforced on Linux
    confirm_seconds: float = 120  # for each compile that confirms sizes or counts registers, which is then skipped

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not value > 0:
                raise Error(f"the limit {name} must be above 0, not {value!r}")


DEFAULT_LIMITS = Limits()


def hurried(limits: Limits) -> Limits:
    """Those of a compile that confirms sizes or counts registers."""
    return replace(limits, seconds=min(limits.seconds, limits.confirm_seconds))
