"""Lifetimes. Whatever is said to be safe is run, in several orders of the waves, before and after sharing."""

import random
from collections import Counter
from functools import cache
from itertools import count

import oracle
import pytest
from conftest import function, kernel, lds, sweep
from interpreter import Machine

import ldsviz
from ldsviz.tools.lifetimes import timeline
from ldsviz.tools.lifetimes.lifetimes import Verdict, judge, lifetimes, obstacles, unions

KERNELS = """
#define K(name) extern "C" __global__ void name(float *v, int n)
#define T threadIdx.x
#define TWO __shared__ float a[256], b[256]; float x = v[T];
#define USE(s) { s[T] = x; __syncthreads(); x += s[255 - T]; }
__device__ float *kept;
__device__ __attribute__((noinline)) float mirror(float *s, float x) { USE(s) return x; }
K(parted) {
  __shared__ float a[1024], b[256], c[512], all[64]; float x = v[T]; all[T % 64] = x;
  USE(a) // first use
  __syncthreads(); // parting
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


def test_phases_bars_and_the_best_union(module):
    result = lifetimes(module, "parted")
    live = {life.variable.removeprefix("_ZZ6partedE")[1:]: life.live for life in result.variables}
    assert live == {"all": (0, 1, 2, 3, 4, 5), "a": (0, 1), "b": (2, 3), "c": (4, 5)}
    assert (result.phases[1].first_line, result.phases[1].last_line) == (line_of("first use"), line_of("parting"))
    [union] = unions(result)
    assert [name[-1] for name in union.variables] == ["a", "c", "b"]
    assert (union.size, union.saved, union.barriers) == (4096, 2048 + 1024, ())
    assert not obstacles(module, union.variables)
    assert judge(module, union.variables[2], union.variables[0]).points[0].place.line == line_of("parting")


def test_where_to_add_a_barrier(module):
    result = lifetimes(module, "touching")
    assert [pair.verdict for pair in result.pairs] == [Verdict.NEEDS_BARRIER]
    assert not unions(result)
    [union] = unions(result, add_barriers=True)
    assert [point.place.line for point in union.barriers] == [line_of("touching")]


@pytest.mark.parametrize("name", ["overlapping", "escaping"])
def test_the_access_in_the_way_is_named(module, name):
    [pair] = lifetimes(module, name).pairs
    assert pair.verdict is Verdict.UNPROVEN
    assert f"kernels.hip:{line_of(name)}" in pair.reason


def test_loops_calls_and_divergence(module):
    safe = ["loop_then", "early_exit", "called"]
    unsafe = ["round_the_loop", "uneven_loop", "either"]
    verdicts = {name: lifetimes(module, name).pairs[0].verdict for name in safe + unsafe}
    assert verdicts == dict.fromkeys(safe, Verdict.PARTED) | dict.fromkeys(unsafe, Verdict.UNPROVEN)
    some_wait = lifetimes(module, "some_lanes_wait")
    assert [phase.divergent for phase in some_wait.phases] == [False, True, True, False]
    assert some_wait.pairs[0].verdict is Verdict.NEEDS_BARRIER


HEAD = lds("a", "[8 x i32]") + lds("b", "[8 x i32]") + "declare void @llvm.amdgcn.s.barrier()\n"
BARRIER = " call void @llvm.amdgcn.s.barrier()"


def verdict(text):
    return judge(ldsviz.parse(HEAD + text).module, "a", "b")


@pytest.mark.parametrize(("id", "expected"), [("workitem", Verdict.UNPROVEN), ("workgroup", Verdict.PARTED)])
def test_the_sides_of_a_branch_can_share_only_if_all_lanes_agree(id, expected):
    steps = [f" %id = call i32 @llvm.amdgcn.{id}.id.x()", " %c = icmp ult i32 %id, 64", " br i1 %c, label %x, label %y"]
    steps += [" x:", "a", " br label %end", " y:", "b", " br label %end", " end:"]
    assert verdict(f"declare i32 @llvm.amdgcn.{id}.id.x()\n" + kernel("k", *steps)).verdict is expected


def test_a_new_barrier_goes_ahead_of_a_branch_whose_sides_both_use_the_second():
    steps = [" %id = call i32 @llvm.amdgcn.workgroup.id.x()", " %c = icmp ult i32 %id, 64", "a"]
    steps += [" br i1 %c, label %x, label %y", " x:", "b", " br label %end", " y:", "b", " br label %end", " end:"]
    module = ldsviz.parse(HEAD + "declare i32 @llvm.amdgcn.workgroup.id.x()\n" + kernel("k", *steps)).module
    assert timeline.timeline(module, "k").on_every_way_to("b") == {0, 1, 2, 3}  # up to the branch
    assert judge(module, "a", "b").verdict is Verdict.NEEDS_BARRIER


def test_a_variable_in_a_loop_is_live_in_all_its_phases():
    steps = ["a", " br label %again", " again:", BARRIER, "b", BARRIER, BARRIER]
    steps += [" br i1 true, label %again, label %end", " end:", BARRIER]
    result = lifetimes(ldsviz.parse(HEAD + kernel("k", *steps)).module, "k")
    # The loop starts in phase 0, with its first barrier, and its branch lies in phase 3.
    assert [(life.live, life.accessed) for life in result.variables] == [((0,), (0,)), ((0, 1, 2, 3), (1,))]


def test_every_kernel_that_uses_both_has_a_say():
    safe = kernel("safe", "a", BARRIER, "b")
    assert verdict(safe + kernel("only_one", "a")).verdict is Verdict.PARTED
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


def test_calls_that_multiply_are_not_written_out_for_ever(monkeypatch):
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


# Random programs

THREADS = 8
WAVE = 2
ORDERS = [[0, 1, 2, 3], [3, 2, 1, 0], [2, 0, 3, 1]]
NAMES = "abcd"
RANDOM_HEAD = """@out = addrspace(1) global i32 0
declare i32 @llvm.amdgcn.workitem.id.x()
declare void @llvm.amdgcn.s.barrier()
define void @put(ptr addrspace(3) %s, i32 %i, i32 %v) {
 %at = getelementptr i32, ptr addrspace(3) %s, i32 %i
 store i32 %v, ptr addrspace(3) %at
 ret void
}
""" + "".join(lds(name, f"[{THREADS} x i32]") for name in NAMES)


class Writer:
    """A kernel that fills each variable, waits, and later reads it, with the variables' turns mixed at random."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.numbers = count(1)
        self.lines = [" br label %b0", " b0:", " %id = call i32 @llvm.amdgcn.workitem.id.x()"]
        self.block = "b0"
        filled = []
        for name in NAMES:
            self.wrapped(self.turn, name, filled)
            filled.append(name)

    def turn(self, name, filled):
        self.write(name)
        self.lines.append(BARRIER)
        self.wrapped(self.read, name)
        if filled and self.rng.random() < 0.2:
            self.wrapped(self.read, self.rng.choice(filled))
        if self.rng.random() < 0.7:
            self.wrapped(self.lines.append, BARRIER)

    def write(self, name):
        n = next(self.numbers)
        self.lines.append(f" %v{n} = add i32 %id, {100 * n}")
        self.lines.append(f" call void @put(ptr addrspace(3) @{name}, i32 %id, i32 %v{n})")

    def read(self, name):
        n = next(self.numbers)
        self.lines.append(f" %i{n} = xor i32 %id, {self.rng.randrange(THREADS)}")
        self.lines.append(f" %p{n} = getelementptr i32, ptr addrspace(3) @{name}, i32 %i{n}")
        self.lines.append(f" %v{n} = load i32, ptr addrspace(3) %p{n}")
        self.lines.append(f" store volatile i32 %v{n}, ptr addrspace(1) @out")

    def wrapped(self, action, *arguments):
        """Do it plainly, or under a condition, or in a loop. Either may differ from wave to wave."""
        if self.rng.random() < 0.7:
            return action(*arguments)
        n = next(self.numbers)
        by_wave = self.rng.random() < 0.35 and action != self.turn
        self.lines.append(f" %w{n} = lshr i32 {'%id' if by_wave else self.rng.choice([0, 4])}, 2")
        if self.rng.random() < 0.5:
            self.lines += [f" %c{n} = icmp eq i32 %w{n}, 0", f" br i1 %c{n}, label %t{n}, label %e{n}", f" t{n}:"]
            self.block = f"t{n}"
            action(*arguments)
            self.lines += [f" br label %e{n}", f" e{n}:"]
        else:
            self.lines += [f" br label %t{n}", f" t{n}:", f" %k{n} = phi i32 [0, %{self.block}], [%n{n}, %l{n}]"]
            self.block = f"t{n}"
            action(*arguments)
            self.lines += [f" br label %l{n}", f" l{n}:", f" %n{n} = add i32 %k{n}, 1"]
            self.lines += [f" %c{n} = icmp ule i32 %n{n}, %w{n}", f" br i1 %c{n}, label %t{n}, label %e{n}", f" e{n}:"]
        self.block = f"e{n}"
        return None


def with_lines(steps):
    """The kernel, with each step's position as its source line."""
    marked = [step if step.endswith(":") else f"{step}, !dbg !DILocation(line: {n}, scope: !3)" for n, step in enumerate(steps, 1)]  # fmt: skip
    nodes = """!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "k.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", file: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
"""
    return RANDOM_HEAD + kernel("k", *marked, attributes="!dbg !3") + nodes


@cache
def printed(*steps):
    return oracle.verified(RANDOM_HEAD + kernel("k", *steps))


def outputs(steps, share=()):
    text = printed(*steps)
    return [Machine(text, share).launch("k", threads=THREADS, wave_size=WAVE, wave_order=order) for order in ORDERS]


def same_where_defined(before, after):
    """A read of what nobody wrote has no value to keep."""
    pairs = (
        pair
        for old_run, new_run in zip(before, after, strict=True)
        for old, new in zip(old_run, new_run, strict=True)
        for pair in zip(old, new, strict=True)
    )
    return all(old is None or old == new for old, new in pairs)


@pytest.mark.parametrize("first_seed", sweep(range(0, 80, 8), quick=1))
def test_what_is_said_to_be_safe_computes_the_same_when_shared(first_seed):
    seen = Counter()
    for seed in range(first_seed, first_seed + 8):
        steps = Writer(seed).lines
        result = lifetimes(ldsviz.parse(with_lines(steps)).module, "k")
        before = outputs(steps)
        for pair in result.pairs:
            unharmed = same_where_defined(before, outputs(steps, pair[:2]))
            seen[pair.verdict, unharmed] += 1
            assert unharmed or pair.verdict is not Verdict.PARTED, (seed, pair)
        for union in unions(result, add_barriers=True):
            mended = list(steps)
            for line in sorted({point.place.line for point in union.barriers}, reverse=True):
                mended.insert(line - 1, BARRIER)
            assert same_where_defined(outputs(mended), outputs(mended, union.variables)), (seed, union)
    # The runs can tell: sharing does break some of what was not passed.
    assert seen[Verdict.PARTED, True]
    assert seen[Verdict.NEEDS_BARRIER, False] + seen[Verdict.UNPROVEN, False]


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
