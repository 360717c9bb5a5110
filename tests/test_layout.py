"""Sorting policies."""

import random
import time
from functools import cache
from itertools import permutations

import pytest
from conftest import kernel, lds, offsets

import ldsviz
from ldsviz.layout.packing import Item
from ldsviz.layout.policies import ORDERS, arrange

# name: size, alignment. They are declared as b, c, a and used as c, a, b.
TEXT = (
    lds("b", "[6 x i8]", ", align 2")
    + lds("c", "i32", ", align 8")
    + lds("a", "[9 x i8]", ", align 4")
    + kernel("k", "c", "a", "b")
)


@pytest.mark.parametrize(
    ("order", "expected", "end"),
    [
        ("declaration", {"b": 0, "c": 8, "a": 12}, 21),
        ("first-use", {"c": 0, "a": 4, "b": 14}, 20),
        ("name", {"a": 0, "b": 10, "c": 16}, 20),
        ("size", {"a": 0, "b": 10, "c": 16}, 20),
        ("alignment-size", {"c": 0, "a": 4, "b": 14}, 20),
        (lambda variable: variable.size, {"c": 0, "b": 4, "a": 12}, 21),
    ],
)
def test_orders(order, expected, end):
    lowering = ldsviz.parse(TEXT).lower(order=order, super_align=False)
    assert offsets(lowering, "k") == expected
    assert lowering.summary.at["k", "lds_bytes"] == end


def test_a_failing_key_function_is_an_error():
    with pytest.raises(ldsviz.Error, match="key function"):
        ldsviz.parse(TEXT).lower(order=lambda variable: variable.colour)


def items(seed, count, aligns=(1, 2, 4, 8, 16, 32)):
    rng = random.Random(seed)
    return [Item(f"v{n}", "", rng.randint(1, 40), rng.choice(aligns), 1, n, n) for n in range(count)]


def end_of(order, end=0):
    for item in order:
        end = -(-end // item.align) * item.align + item.size
    return end


def assert_valid(layout, given):
    assert sorted(item for _, item in layout.members) == sorted(given)
    assert layout.size == end_of(item for _, item in layout.members)


@pytest.mark.parametrize("seed", range(60))
def test_optimal_equals_brute_force(seed):
    given = items(seed, 2 + seed % 6)
    layout = arrange(given, "optimal", time.monotonic() + 60)
    assert_valid(layout, given)
    assert (layout.size, layout.proven) == (min(map(end_of, permutations(given))), True)


@pytest.mark.parametrize("seed", range(25))
def test_the_solver_equals_exhaustive_search(seed):
    given = items(seed, 12, (2, 4, 8, 16))

    @cache
    def rest(left, offset):
        steps = ((item, end_of([item], offset)) for item in left)
        return min((end - offset + rest(left - {item}, end % 16) for item, end in steps), default=0)

    layout = arrange(given, "optimal", time.monotonic() + 300)
    assert_valid(layout, given)
    assert (layout.size, layout.proven) == (rest(frozenset(given), 0), True)


def test_out_of_time_it_says_so_and_is_no_worse_than_the_others():
    given = items(1, 60, (4, 16, 128, 256))
    text = "".join(lds(item.name, f"[{item.size} x i8]", f", align {item.align}") for item in given)
    program = ldsviz.parse(text + kernel("k", *(item.name for item in given)))
    hurried = program.lower(order="optimal", time_limit=0)
    assert not hurried.proven
    assert any("not proven" in warning for warning in hurried.warnings)
    others = [program.lower(order=order).summary.at["k", "lds_bytes"] for order in ORDERS if order != "optimal"]
    assert hurried.summary.at["k", "lds_bytes"] <= min(others)
    assert ldsviz.example("sorting").lower(order="optimal").proven
