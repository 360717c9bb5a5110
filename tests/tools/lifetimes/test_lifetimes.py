"""Lifetimes, on small kernels whose answers are plain."""

import oracle
import pytest
from conftest import DATA, function, kernel, lds

import ldsviz
from ldsviz.tools.lifetimes import timeline
from ldsviz.tools.lifetimes.lifetimes import lifetimes
from ldsviz.tools.lifetimes.pairs import Verdict, common_dominators, judge

KERNELS = """
#define K(name) extern "C" __global__ void name(float *v, int n)
#define T threadIdx.x
#define TWO __shared__ float a[256], b[256]; float x = v[T];
#define USE(s) { s[T] = x; __syncthreads(); x += s[255 - T]; }
__device__ float *kept;
__device__ __attribute__((noinline)) float mirror(float *s, float x) { USE(s) return x; }
K(spaced) {
  __shared__ float a[1024], b[256], c[512], all[64]; float x = v[T]; all[T % 64] = x;
  USE(a) // first use
  __syncthreads(); // separating
  USE(b)
  __syncthreads();
  USE(c)
  v[T] = x + all[T / 4];
}
K(touching) {
  TWO USE(a)
  USE(b) // touching
  v[T] = x;
}
K(overlapping) {
  TWO a[T] = x; __syncthreads(); USE(b) __syncthreads();
  v[T] = x + a[T / 2]; // overlapping
}
K(round_the_loop) { TWO for (int i = 0; i < n; i++) { USE(a) __syncthreads(); USE(b) __syncthreads(); } v[T] = x; }
K(loop_then) { TWO for (int i = 0; i < n; i++) { USE(a) __syncthreads(); } USE(b) v[T] = x; }
K(uneven_loop) { TWO for (int i = T; i < n; i += 64) { USE(a) __syncthreads(); } USE(b) v[T] = x; }
K(early_exit) { TWO if (T >= n) return; USE(a) __syncthreads(); USE(b) v[T] = x; }
K(some_lanes_wait) { TWO USE(a) if (T < 64) __syncthreads(); USE(b) v[T] = x; }
K(called) { TWO x = mirror(a, x); __syncthreads(); v[T] = mirror(b, x); }
K(escaping) {
  TWO USE(a) __syncthreads(); USE(b) v[T] = x;
  kept = a; // escaping
}
K(either) { TWO float *s = v[0] > T ? a : b; USE(s) v[T] = x; }
"""


@pytest.fixture(scope="module")
def module(tmp_path_factory):
    path = tmp_path_factory.mktemp("lifetimes") / "kernels.hip"
    path.write_text(KERNELS)
    return ldsviz.load(path, clang=oracle.program("clang-22"), rocm="none").module


def line_of(comment):
    return KERNELS[: KERNELS.index(f"// {comment}")].count("\n") + 1


def test_phases_bars_and_pairs(module):
    result = lifetimes(module, "spaced")
    live = {life.variable.removeprefix("_ZZ6spacedE")[1:]: life.live for life in result.variables}
    assert live == {"all": (0, 1, 2, 3, 4, 5), "a": (0, 1), "b": (2, 3), "c": (4, 5)}
    assert (result.phases[1].first_line, result.phases[1].last_line) == (line_of("first use"), line_of("separating"))
    assert (list(result.barriers), result.barriers[1].line) == ([0, 1, 2, 3, 4], line_of("separating"))
    separated = {pair.first[-1] + pair.second[-1]: pair for pair in result.pairs if pair.verdict is Verdict.SEPARATED}
    assert set(separated) == {"ab", "ac", "bc"}
    assert separated["ab"].points[0].place.line == line_of("separating")


def test_where_to_add_a_barrier(module):
    result = lifetimes(module, "touching")
    assert [pair.verdict for pair in result.pairs] == [Verdict.NEEDS_BARRIER]
    assert [point.place.line for point in result.pairs[0].points] == [line_of("touching")]


@pytest.mark.parametrize("name", ["overlapping", "escaping"])
def test_the_access_in_the_way_is_named(module, name):
    [pair] = lifetimes(module, name).pairs
    assert pair.verdict is Verdict.UNPROVEN
    assert f"kernels.hip:{line_of(name)}" in pair.reason


def test_loops_calls_and_divergence(module):
    safe = ["loop_then", "early_exit", "called"]
    unsafe = ["round_the_loop", "uneven_loop", "either"]
    verdicts = {name: lifetimes(module, name).pairs[0].verdict for name in safe + unsafe}
    assert verdicts == dict.fromkeys(safe, Verdict.SEPARATED) | dict.fromkeys(unsafe, Verdict.UNPROVEN)
    some_wait = lifetimes(module, "some_lanes_wait")
    assert [phase.divergent for phase in some_wait.phases] == [False, True, True, False]
    assert some_wait.pairs[0].verdict is Verdict.NEEDS_BARRIER


HEAD = lds("a", "[8 x i32]") + lds("b", "[8 x i32]") + "declare void @llvm.amdgcn.s.barrier()\n"
MEET = " call void @llvm.amdgcn.s.barrier()"
BARRIER = ' fence syncscope("workgroup") release\n' + MEET


def verdict(text):
    return judge(ldsviz.parse(HEAD + text).module, "a", "b")


@pytest.mark.parametrize(("id", "expected"), [("workitem", Verdict.UNPROVEN), ("workgroup", Verdict.SEPARATED)])
def test_the_sides_of_a_branch_can_share_only_if_all_lanes_agree(id, expected):
    steps = [f" %id = call i32 @llvm.amdgcn.{id}.id.x()", " %c = icmp ult i32 %id, 64", " br i1 %c, label %x, label %y"]
    steps += [" x:", "a", " br label %end", " y:", "b", " br label %end", " end:"]
    assert verdict(f"declare i32 @llvm.amdgcn.{id}.id.x()\n" + kernel("k", *steps)).verdict is expected


def test_a_new_barrier_goes_ahead_of_a_branch_whose_sides_both_use_the_second():
    steps = [" %id = call i32 @llvm.amdgcn.workgroup.id.x()", " %c = icmp ult i32 %id, 64", "a"]
    steps += [" br i1 %c, label %x, label %y", " x:", "b", " br label %end", " y:", "b", " br label %end", " end:"]
    module = ldsviz.parse(HEAD + "declare i32 @llvm.amdgcn.workgroup.id.x()\n" + kernel("k", *steps)).module
    assert common_dominators(module, "k", "b") == {0, 1, 2, 3}  # up to the branch
    assert judge(module, "a", "b").verdict is Verdict.NEEDS_BARRIER


def test_a_variable_in_a_loop_is_live_in_all_its_phases():
    steps = ["a", " br label %again", " again:", BARRIER, "b", BARRIER, BARRIER]
    steps += [" br i1 true, label %again, label %end", " end:", BARRIER]
    result = lifetimes(ldsviz.parse(HEAD + kernel("k", *steps)).module, "k")
    # The loop has phases 1 and 2 to itself. Its start lies in phase 0 and its branch in phase 3, which hold no more of it.
    assert [(life.live, life.accessed) for life in result.variables] == [((0,), (0,)), ((1, 2), (1,))]


def test_the_bars_of_variables_that_can_share_do_not_overlap():
    result = ldsviz.load(DATA / "gemm.ll").lifetimes("gemm")
    assert result.pairs["can_share"].tolist() == [True]
    # The loop fills `inputs` and reads it, with a barrier after each; then `result` is filled and read.
    assert result.table[["first_phase", "last_phase"]].values.tolist() == [[1, 2], [3, 4]]


def test_the_sides_of_a_uniform_branch_are_phases_of_their_own():
    steps = [" br i1 true, label %x, label %y", " x:", "a", " br label %end", " y:", "b", " br label %end", " end:"]
    result = lifetimes(ldsviz.parse(HEAD + kernel("k", *steps)).module, "k")
    assert sorted(life.live for life in result.variables) == [(0,), (1,)]


@pytest.mark.parametrize(
    ("between", "expected"),
    [
        ([MEET], Verdict.UNPROVEN),
        ([' fence syncscope("workgroup") release, !mmra !{!"amdgpu-synchronize-as", !"global"}', MEET], Verdict.UNPROVEN),
        ([" call void @_Z7barrierj(i32 2)"], Verdict.UNPROVEN),
        ([" call void @_Z7barrierj(i32 1)"], Verdict.SEPARATED),
        ([r' call void asm sideeffect "s_waitcnt lgkmcnt(0)\0A s_barrier", "~{memory}"()'], Verdict.SEPARATED),
        ([' fence syncscope("workgroup") release', " call void @llvm.amdgcn.s.barrier.signal(i32 -1)",
          " call void @llvm.amdgcn.s.barrier.wait(i16 -1)"], Verdict.SEPARATED),
    ],
    ids=["bare", "global fence", "OpenCL, global", "OpenCL, local", "assembly", "signal and wait"],
)  # fmt: skip
def test_only_a_barrier_that_orders_lds_separates(between, expected):
    assert verdict("declare void @_Z7barrierj(i32)\n" + kernel("k", "a", *between, "b")).verdict is expected


def test_a_bare_meeting_of_some_lanes_puts_later_barriers_out_of_step():
    steps = [
        " %id = call i32 @llvm.amdgcn.workitem.id.x()",
        " %c = icmp ult i32 %id, 64",
        " br i1 %c, label %x, label %y",
    ]
    assert (
        verdict(kernel("k", *steps, " x:", MEET, " br label %y", " y:", "a", BARRIER, "b")).verdict is Verdict.UNPROVEN
    )


POINTER = "ptr addrspace(3)"


@pytest.mark.parametrize(
    "late_use",
    [
        f"%p = call {POINTER} @llvm.ptrmask.p3.i32({POINTER} @a, i32 -16)\n store i8 1, {POINTER} %p",
        f"%p = call {POINTER} @llvm.launder.invariant.group.p3({POINTER} @a)\n store i8 1, {POINTER} %p",
        f"%p = call {POINTER} @llvm.amdgcn.readfirstlane.p3({POINTER} @a)\n store i8 1, {POINTER} %p",
        f"%v = call <2 x i32> @llvm.amdgcn.ds.read.tr4.b64.v2i32({POINTER} @a)",
        f"call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) null, {POINTER} @a, i32 4, i32 0, i32 0)",
        f"%v = call i32 @llvm.amdgcn.ds.append.p3({POINTER} @a, i1 false)",
        f"call void @llvm.memset.p3.i32({POINTER} @a, i8 0, i32 4, i1 false)",
        f"%v = cmpxchg {POINTER} @a, i32 0, i32 1 monotonic monotonic",
        f"call void (...) @variadic({POINTER} @a)",
        f"store <2 x {POINTER}> <{POINTER} @a, {POINTER} null>, ptr addrspace(1) null",
        f"store {{ {POINTER} }} {{ {POINTER} @a }}, ptr addrspace(1) null",
        f"store i8 1, {POINTER} null",
        f"store i8 1, {POINTER} inttoptr (i32 4 to {POINTER})",
        f"%n = add i32 2, 2\n %p = inttoptr i32 %n to {POINTER}\n store i8 1, {POINTER} %p",
        f"%p = getelementptr i8, {POINTER} null, i32 4\n store i8 1, {POINTER} %p",
        '%v = call i32 asm sideeffect "ds_read_b32 $0, $1", "=v,v"(i32 4)',
    ],
)
def test_no_way_to_touch_a_variable_goes_unseen(late_use):
    text = "define void @variadic(...) {\n ret void\n}\n" + kernel("k", "a", BARRIER, "b", " " + late_use)
    assert verdict(text).verdict is Verdict.UNPROVEN


def test_an_address_that_went_through_an_integer_costs_only_its_own_variable():
    steps = [f" %n = ptrtoint {POINTER} @c to i32", f" %p = inttoptr i32 %n to {POINTER}", f" store i8 1, {POINTER} %p"]
    assert verdict(lds("c", "i8") + kernel("k", "a", BARRIER, "b", *steps)).verdict is Verdict.SEPARATED


@pytest.mark.parametrize(("callee", "expected"), [("far", Verdict.UNPROVEN), ("__ocml_f", Verdict.SEPARATED)])
def test_a_function_elsewhere_may_name_an_exported_variable(callee, expected):
    text = HEAD.replace("internal ", "") + f"declare void @{callee}()\n" + kernel("k", "a", BARRIER, "b", f"{callee}()")
    assert judge(ldsviz.parse(text).module, "a", "b").verdict is expected


def test_every_kernel_that_uses_both_has_a_say():
    safe = kernel("safe", "a", BARRIER, "b")
    assert verdict(safe + kernel("only_one", "a")).verdict is Verdict.SEPARATED
    pair = verdict(safe + kernel("other", "a", "b", "a"))
    assert (pair.verdict, pair.points[0].kernel) == (Verdict.UNPROVEN, "other")


@pytest.mark.parametrize(
    "text",
    [
        function("again", "a", "again()") + kernel("k", "again()", BARRIER, "b"),
        function("f", "a") + "@p = global ptr @f\n" + kernel("k", "a", BARRIER, "b", " %f = load ptr, ptr @p", " call void %f()"),
        "declare void @far(ptr addrspace(3))\n" + kernel("k", " call void @far(ptr addrspace(3) @a)", BARRIER, "b"),
        kernel("k", "a", " store i32 ptrtoint (ptr addrspace(3) @a to i32), ptr null", BARRIER, "b"),
        kernel("k", ' call void asm "", "v"(ptr addrspace(3) @a)', BARRIER, "b"),
        "@p = global ptr addrspace(3) @a\n" + kernel("k", "a", BARRIER, "b"),
    ],
    ids=["recursion", "indirect call", "external", "integer", "assembly", "initialiser"],
)  # fmt: skip
def test_what_cannot_be_followed_is_live_throughout(text):
    pair = verdict(text)
    assert pair.verdict is Verdict.UNPROVEN
    assert "a counts as live throughout" in pair.reason


def test_calls_that_multiply_are_not_inlined_for_ever(monkeypatch):
    monkeypatch.setattr(timeline, "MOST_INSTRUCTIONS", 2000)
    doubling = "".join(function(f"f{n}", f"f{n + 1}()", f"f{n + 1}()") for n in range(40)) + function("f40", "a")
    assert "too large" in verdict(doubling + kernel("k", "f0()", BARRIER, "b")).reason


def test_a_pointer_is_followed_down_a_deep_chain_and_back_in_each_call_apart():
    pointer = "ptr addrspace(3)"
    chain = "".join(
        f"define {pointer} @f{n}({pointer} %p) {{\n %r = call {pointer} @f{n + 1}({pointer} %p)\n ret {pointer} %r\n}}\n"
        for n in range(300)
    )
    chain += f"define {pointer} @f300({pointer} %p) {{\n ret {pointer} %p\n}}\n"
    uses = [f" %{v} = call {pointer} @f0({pointer} @{v})\n store i8 1, {pointer} %{v}" for v in "ab"]
    result = lifetimes(ldsviz.parse(HEAD + chain + kernel("k", uses[0], BARRIER, uses[1])).module, "k")
    assert [(life.variable, life.accessed) for life in result.variables] == [("a", (0,)), ("b", (1,))]


def test_the_user_s_line_is_given_between_two_calls_of_a_library(tmp_path):
    (tmp_path / "include").mkdir()
    (tmp_path / "include" / "library.h").write_text("""
        __device__ float callback(float x);
        __device__ __attribute__((noinline)) float mirror(float x) {
          __shared__ float s[256]; s[threadIdx.x] = x; __syncthreads(); return s[255 - threadIdx.x];
        }
        extern "C" __global__ void k(float *v) { v[threadIdx.x] = callback(v[threadIdx.x]); }
    """)
    path = tmp_path / "user.hip"
    path.write_text("""#include "include/library.h"
        __device__ __attribute__((noinline)) float callback(float x) { return mirror(x) + 1; }
    """)
    program = ldsviz.load(path, clang=oracle.program("clang-22"), rocm="none")
    assert program.lifetimes("k").table[["first_line", "last_line"]].values.tolist() == [[2, 2]]
