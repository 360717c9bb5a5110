"""The real ROCm and the packaged clang. Without one a test is skipped, except in CI."""

import importlib.util
import os
from pathlib import Path

import pytest


def _absent(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(what)


def rocm():
    """The prefix of Debian's ROCm 5.2 and rocPRIM, which .ci/run unpacks."""
    prefix = Path(os.environ.get("LDSVIZ_LLVM", ""), "rocm", "usr").absolute()
    if not prefix.is_dir():
        _absent("Debian's ROCm is not unpacked under $LDSVIZ_LLVM/rocm")
    return prefix


def ziglang():
    if not importlib.util.find_spec("ziglang"):
        _absent("the extra `clang` is not installed")
