"""Barriers. The back end is the judge: at a barrier, its code has no LDS access in flight."""

import re

import oracle
import pytest
from conftest import kernel, lds

import ldsviz
from ldsviz.ir.function import Body
from ldsviz.tools.accesses.barriers import Barrier, barriers, is_synchronisation

HEAD = (
    lds("a", "i8")
    + """declare void @_Z7barrierj(i32)
declare void @elsewhere()
!0 = !{!"amdgpu-synchronize-as", !"global"}
!1 = !{!"amdgpu-synchronize-as", !"local"}
!2 = !{!0, !1}
"""
)
MEET = " call void @llvm.amdgcn.s.barrier()"
RELEASE = ' fence syncscope("workgroup") release'
SIGNAL = " call void @llvm.amdgcn.s.barrier.signal(i32 -1)"
WAIT = " call void @llvm.amdgcn.s.barrier.wait(i16 -1)"
DIRECT_LOAD = " call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) null, ptr addrspace(3) @a, i32 4, i32 0, i32 0)"


def assembly(text):
    return f' call void asm sideeffect "{text}", "~{{memory}}"()'


def waitcnt(counts):
    return f" call void @llvm.amdgcn.s.waitcnt(i32 {counts})"


def between_accesses(steps, cpu):
    return HEAD + kernel("k", "a", *steps, "a", attributes=f'"target-cpu"="{cpu}"')


def kinds(steps, cpu="gfx942"):
    module = ldsviz.parse(between_accesses(steps, cpu)).module
    return list(barriers(module, Body(module.functions["k"].text)).values())


COMPILED = {
    "bare": ([MEET], "gfx942", Barrier.BARE),
    "fenced": ([RELEASE, MEET], "gfx942", Barrier.FULL),
    "fence for the device": ([' fence syncscope("agent") seq_cst', MEET], "gfx942", Barrier.FULL),
    "fence for a wave": ([' fence syncscope("wavefront") release', MEET], "gfx942", Barrier.BARE),
    "fence too late": ([MEET, RELEASE], "gfx942", Barrier.BARE),
    "access after the fence": ([RELEASE, "a", MEET], "gfx942", Barrier.PARTIAL),
    "global fence": ([RELEASE + ", !mmra !0", MEET], "gfx942", Barrier.BARE),
    "local fence": ([RELEASE + ", !mmra !1", MEET], "gfx942", Barrier.FULL),
    "fence for both": ([RELEASE + ", !mmra !2", MEET], "gfx942", Barrier.FULL),
    "assembly": ([assembly(r"s_waitcnt lgkmcnt(0)\0A s_barrier")], "gfx942", Barrier.FULL),
    "bare assembly": ([assembly("s_barrier")], "gfx942", Barrier.BARE),
    "other counter": ([assembly(r"s_waitcnt vmcnt(0)\0A s_barrier")], "gfx942", Barrier.PARTIAL),
    "some left": ([assembly("s_waitcnt lgkmcnt(2)"), MEET], "gfx942", Barrier.PARTIAL),
    "packed counts": ([waitcnt(0xC07F), MEET], "gfx942", Barrier.FULL),
    "gfx9's counts on gfx11": ([waitcnt(0xC07F), MEET], "gfx1100", Barrier.PARTIAL),
    "gfx11's counts": ([waitcnt(0xFC07), MEET], "gfx1100", Barrier.FULL),
    "gfx11's counts on gfx9": ([waitcnt(0xFC07), MEET], "gfx942", Barrier.PARTIAL),
    "split": ([RELEASE, SIGNAL, WAIT], "gfx1201", Barrier.FULL),
    "split, fence too late": ([SIGNAL, RELEASE, WAIT], "gfx1201", Barrier.PARTIAL),
    "split assembly": ([assembly(r"s_wait_dscnt 0x0\0A s_barrier_signal -1\0A s_barrier_wait -1")], "gfx1201", Barrier.FULL),
}  # fmt: skip


@pytest.mark.parametrize("case", COMPILED)
def test_a_barrier_is_full_where_the_back_end_has_waited_for_lds(case):
    steps, cpu, expected = COMPILED[case]
    assert kinds(steps, cpu) == [expected]
    code = oracle.llc(between_accesses(steps, cpu), release=22, cpu=cpu).stdout
    since_last_access = code[: code.index("s_barrier")].rpartition("ds_")[2]
    assert bool(re.search(r"lgkmcnt\(0\)|dscnt 0x0", since_last_access)) == (expected is Barrier.FULL)


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([" call void @_Z7barrierj(i32 1)"], Barrier.FULL),
        ([" call void @_Z7barrierj(i32 3)"], Barrier.FULL),
        ([" call void @_Z7barrierj(i32 2)"], Barrier.BARE),
        ([RELEASE, "elsewhere()", MEET], Barrier.PARTIAL),
        ([RELEASE, SIGNAL, "a", WAIT], Barrier.PARTIAL),
        ([DIRECT_LOAD, waitcnt(0xC07F), MEET], Barrier.PARTIAL),
        ([DIRECT_LOAD, waitcnt(0), MEET], Barrier.FULL),
        ([" br i1 true, label %x, label %y", " x:", RELEASE, " br label %y", " y:", MEET], Barrier.PARTIAL),
        ([RELEASE, " br i1 true, label %x, label %y", " x:", " br label %y", " y:", MEET], Barrier.FULL),
        ([RELEASE, " br label %x", " x:", MEET, "a", " br i1 true, label %x, label %y", " y:"], Barrier.PARTIAL),
    ],
)
def test_every_way_to_a_barrier_must_have_waited(steps, expected):
    assert kinds(steps) == [expected]


def test_assembly_that_only_waits_is_no_access():
    steps = [assembly(r"s_waitcnt lgkmcnt(0) ; why\0A\09s_barrier"), assembly(r"s_barrier\0Ads_nop"), MEET]
    body = Body(ldsviz.parse(HEAD + kernel("k", *steps)).module.functions["k"].text)
    assert [is_synchronisation(instruction) for instruction in body] == [True, False, False, False]
