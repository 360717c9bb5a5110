"""The choices that hybrid makes, on modules built to make them hard, against real LLVM."""

import re
from collections import Counter

import generator
import oracle
import pytest
from conftest import sizes, sweep

import ldsviz

BATCH = 12


def batch(number):
    return [generator.contest(seed) for seed in range(BATCH * number, BATCH * (number + 1))]


def looked_up(assembly):
    """The variables whose function reads the offset table."""
    bodies = re.findall(r"(?ms)^use\.(\w+):(.*?)^\.Lfunc_end", assembly)
    assert bodies
    return {name for name, body in bodies if "llvm.amdgcn.lds.offset.table" in body}


def assert_same_choices(lowering, assembly):
    assert set(lowering.slots.query("access == 'table'")["variable"]) == looked_up(assembly)
    assert sizes(lowering) == oracle.frame_sizes(assembly)


@pytest.mark.parametrize("number", sweep(range(8), quick=1))
def test_a_variable_joins_the_root_if_the_same_kernels_reach_it(number):
    texts = batch(number)
    for text, assembly in zip(texts, oracle.assemblies(texts), strict=True):
        assert_same_choices(ldsviz.parse(text).lower(), assembly)


@pytest.mark.parametrize("release", sweep([21, 16, 17, 18, 19, 20], quick=1))
def test_before_22_some_of_those_kernels_will_do(release):
    for text in batch(0):
        real = oracle.llc(text, "-amdgpu-lower-module-lds-strategy=hybrid", release=release)
        lowering = ldsviz.parse(text).lower("hybrid", llvm=release)
        assert sizes(lowering) == oracle.sizes_in(real)
        if release > 16:  # which names its table differently
            assert_same_choices(lowering, real.stdout)


def questions(text):
    """Which of hybrid's rules decide something in this module."""
    size = {name: int(length) for name, length in re.findall(r"@(\w+) = internal .* \[(\d+) x", text)}
    callers = {name: set() for name in size}
    for kernel, body in re.findall(r"(?s)amdgpu_kernel void @(\w+)(.*?)ret", text):
        for name in re.findall(r"@use\.(\w+)", body):
            callers[name].add(kernel)
    root = max(size, key=lambda name: (len(callers[name]), -size[name], name))
    asked = set()
    for name in size.keys() - {root}:
        if callers[name] == callers[root]:
            asked.add("equal")
        elif len(callers[name]) == len(callers[root]):
            asked.add("name" if size[name] == size[root] else "size")
        elif len(callers[name]) > 1:
            asked.add("subset" if callers[name] < callers[root] else "count")
    return asked


def test_the_first_batch_asks_every_question():
    asked = Counter(question for text in batch(0) for question in questions(text))
    assert set(asked) == {"count", "size", "name", "equal", "subset"}
    assert min(asked.values()) >= 2
