"""The interpreter judges other tests, so here it runs programs whose results follow from arithmetic."""

import oracle
import pytest
from conftest import kernel, lds
from interpreter import Machine

HEAD = """@out = addrspace(1) global i32 0
declare i32 @llvm.amdgcn.workitem.id.x()
declare void @llvm.amdgcn.s.barrier()
declare void @llvm.amdgcn.wave.barrier()
"""
BARRIER = " call void @llvm.amdgcn.s.barrier()"
WAVE_BARRIER = " call void @llvm.amdgcn.wave.barrier()"
SHOW = " store volatile i32 %value, ptr addrspace(1) @out"


def machine(*steps, share=()):
    body = kernel("k", " %id = call i32 @llvm.amdgcn.workitem.id.x()", *steps, SHOW)
    return Machine(oracle.verified(HEAD + lds("a", "[4 x i32]") + lds("b", "[4 x i32]") + body), share)


def mirror(*between):
    """Each of four work-items writes its number, and reads that of the one opposite."""
    return machine(
        " %mine = getelementptr [4 x i32], ptr addrspace(3) @a, i32 0, i32 %id",
        " store i32 %id, ptr addrspace(3) %mine",
        *between,
        " %back = sub i32 0, %id",
        " %theirs = getelementptr i32, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @a, i32 12), i32 %back",
        " %value = load i32, ptr addrspace(3) %theirs",
    )


@pytest.mark.parametrize(
    ("predicate", "expected"),
    [("eq", "010"), ("ne", "101"), ("slt", "100"), ("sle", "110"), ("sgt", "001"), ("ult", "000"), ("ugt", "101")],
)
def test_predicates_on_minus_one_zero_and_one(predicate, expected):
    steps = " %x = add i32 %id, -1", f" %holds = icmp {predicate} i32 %x, 0", " %value = zext i1 %holds to i32"
    assert machine(*steps).launch("k", 3) == [[int(digit)] for digit in expected]


def test_the_order_shows_only_where_a_barrier_is_missing():
    whole = [[3], [2], [1], [0]]
    for order in ([0, 1], [1, 0]):
        assert mirror(BARRIER).launch("k", 4, wave_size=2, wave_order=order) == whole
    assert mirror(WAVE_BARRIER).launch("k", 4, wave_size=4) == whole
    assert mirror(WAVE_BARRIER).launch("k", 4, wave_size=2) == [[None], [None], [1], [0]]
    assert mirror(WAVE_BARRIER).launch("k", 4, wave_size=2, wave_order=[1, 0]) == [[3], [2], [None], [None]]
    assert mirror().launch("k", 4, last_lane_first=True) == [[3], [2], [None], [None]]


def test_a_loop_whose_phis_swap():
    loop = machine(
        " br label %start",
        " start: br label %loop",
        " loop: %x = phi i32 [ 10, %start ], [ %value, %loop ]",
        " %value = phi i32 [ 20, %start ], [ %x, %loop ]",
        " %turn = phi i32 [ 0, %start ], [ %next, %loop ]",
        " %next = add i32 %turn, 1",
        " %again = icmp ult i32 %turn, %id",
        " br i1 %again, label %loop, label %end",
        " end:",
    )
    assert loop.launch("k", 3) == [[20], [10], [20]]


def test_shared_variables_overwrite_each_other():
    steps = (
        " store i32 1, ptr addrspace(3) @a",
        " store i32 2, ptr addrspace(3) @b",
        " %old = atomicrmw add ptr addrspace(3) @a, i32 5 monotonic",
        " %value = load i32, ptr addrspace(3) @a",
    )
    assert machine(*steps).run("k") == [6]
    assert machine(*steps, share=["a", "b"]).run("k") == [7]
