"""Real ROCms, Triton and the packaged clang. Without one a test is skipped, except in CI."""

import importlib.util
import os
from pathlib import Path

from oracle import absent


def _prefix(folder, what):
    prefix = Path(os.environ.get("LDSVIZ_LLVM", ""), folder).absolute()
    if not prefix.is_dir():
        absent(f"{what} is not in $LDSVIZ_LLVM/{folder}, where .ci/run puts it")
    return prefix


def rocm():
    """The prefix of Debian's ROCm 5.2 and rocPRIM."""
    return _prefix("rocm/usr", "Debian's ROCm")


def current_rocm():
    """A prefix with HIP 7.1's headers and the device libraries of ROCm 6.4.3."""
    return _prefix("rocm-7", "a current ROCm")


def triton():
    """The folder from which Triton 3.9 can be imported. It has LLVM 24's back end."""
    return _prefix("triton", "Triton")


def ziglang():
    if not importlib.util.find_spec("ziglang"):
        absent("the extra `clang` is not installed")
