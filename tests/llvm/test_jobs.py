"""The built-in LLVM's child process."""

import pytest

from ldsviz import Limits
from ldsviz.llvm import jobs
from ldsviz.llvm.process import Failure

LARGE = f'@text = constant [{2**24} x i8] c"{"a" * 2**24}"'


def test_the_memory_limit_holds():
    assert "@text" in jobs.read([LARGE], Limits())
    with pytest.raises(Failure):
        jobs.read([LARGE], Limits(memory=2**24))
