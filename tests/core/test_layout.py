"""Sorting policies."""

import random
from functools import cache
from itertools import permutations
from typing import NamedTuple

import pytest
from conftest import kernel, lds, offsets, sweep

import ldsviz

# No two orders agree on these. They are declared as b, c, d, a and used as c, a, b, d.
TEXT = (
    lds("b", "[9 x i8]", ", align 4")
    + lds("c", "i32", ", align 8")
    + lds("d", "[11 x i8]", ", align 4")
    + lds("a", "[6 x i8]", ", align 2")
    + kernel("k", "c", "a", "b", "d")
)


@pytest.mark.parametrize(
    ("order", "expected", "end"),
    [
        ("declaration", {"b": 0, "c": 16, "d": 20, "a": 32}, 38),
        ("first-use", {"c": 0, "a": 4, "b": 12, "d": 24}, 35),
        ("name", {"a": 0, "b": 8, "c": 24, "d": 28}, 39),
        ("size", {"d": 0, "b": 12, "a": 22, "c": 32}, 36),
        ("alignment-size", {"c": 0, "d": 4, "b": 16, "a": 26}, 32),
        (lambda variable: -variable.number, {"a": 0, "d": 8, "c": 24, "b": 28}, 37),
    ],
)
def test_orders(order, expected, end):
    lowering = ldsviz.parse(TEXT).lower(order=order, super_align=False)
    assert offsets(lowering, "k") == expected
    assert lowering.summary.at["k", "lds_bytes"] == end


def test_a_failing_key_function_is_an_error():
    with pytest.raises(ldsviz.Error, match="key function"):
        ldsviz.parse(TEXT).lower(order=lambda variable: variable.colour)


@pytest.mark.parametrize("order", ["size", "alignment-size"])
def test_ties_go_by_name(order):
    text = lds("y", "i32") + lds("z", "i32") + lds("x", "i32") + kernel("k", "z", "y", "x")
    assert offsets(ldsviz.parse(text).lower(order=order), "k") == {"x": 0, "y": 4, "z": 8}


class Array(NamedTuple):
    name: str
    size: int
    align: int


def arrays(seed, count, aligns=(1, 2, 4, 8, 16, 32)):
    rng = random.Random(seed)
    return [Array(f"v{seed}.{n}", rng.randint(1, 40), rng.choice(aligns)) for n in range(count)]


def program_of(groups):
    """Kernel k0 uses the first group of arrays, and so on."""
    text = ""
    for number, group in enumerate(groups):
        text += "".join(lds(array.name, f"[{array.size} x i8]", f", align {array.align}") for array in group)
        text += kernel(f"k{number}", *(array.name for array in group))
    return ldsviz.parse(text)


def end_of(order, end=0):
    for array in order:
        end = -(-end // array.align) * array.align + array.size
    return end


def assert_optimal(groups, search):
    lowering = program_of(groups).lower(order="optimal", super_align=False, time_limit=300)
    assert lowering.proven
    for number, group in enumerate(groups):
        placed = offsets(lowering, f"k{number}")
        order = sorted(group, key=lambda array: placed[array.name])
        for count, array in enumerate(order, 1):
            assert placed[array.name] + array.size == end_of(order[:count])
        assert lowering.summary.at[f"k{number}", "lds_bytes"] == end_of(order) == search(group)


def test_optimal_equals_brute_force():
    groups = [arrays(seed, 2 + seed % 6) for seed in range(60)]
    assert_optimal(groups, lambda group: min(map(end_of, permutations(group))))


@pytest.mark.parametrize("first", sweep(range(0, 25, 5), quick=1))
def test_the_solver_equals_exhaustive_search(first):
    @cache
    def rest(left, offset):
        steps = ((array, end_of([array], offset)) for array in left)
        return min((end - offset + rest(left - {array}, end % 16) for array, end in steps), default=0)

    groups = [arrays(seed, 12, (2, 4, 8, 16)) for seed in range(first, first + 5)]
    assert_optimal(groups, lambda group: rest(frozenset(group), 0))


def test_out_of_time_it_says_so_and_is_no_worse_than_the_others():
    program = program_of([arrays(1, 60, (4, 16, 128, 256))])
    hurried = program.lower(order="optimal", time_limit=0)
    assert not hurried.proven
    assert any("not proven" in warning for warning in hurried.warnings)
    others = [program.lower(order=order) for order in ldsviz.ORDERS if order != "optimal"]
    assert hurried.summary.at["k0", "lds_bytes"] <= min(other.summary.at["k0", "lds_bytes"] for other in others)
    assert ldsviz.example("sorting").lower(order="optimal").proven


def test_static_and_dynamic_bytes_are_rounded_to_the_granule_together():
    text = lds("v", "[100 x i8]") + "@pool = external addrspace(3) global [0 x i8]\n" + kernel("k", "v", "pool")
    lowering = ldsviz.parse(text).lower()
    # gfx90a hands out 65536 bytes in pieces of 512. Five groups of 13100 bytes would fit, but each takes 13312.
    for dynamic, allocated, groups in [(12700, 12800, 5), (12701, 13312, 4), (13000, 13312, 4)]:
        row = lowering.occupancy("gfx90a", 256, dynamic_lds=dynamic).loc["k"]
        assert row[["allocated_bytes", "workgroups_per_cu", "waves_per_simd"]].tolist() == [allocated, groups, groups]
