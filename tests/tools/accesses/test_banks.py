"""Bank conflicts, judged by published counters, by llc's choice of instructions, and by the host's arithmetic."""

import re
from collections import Counter
from math import gcd

import oracle
import pytest
from conftest import kernel, lds, sweep

import ldsviz
from ldsviz.core.launch import Launch
from ldsviz.gpus import Family
from ldsviz.tools.accesses.banks import kernel_banks
from ldsviz.tools.accesses.merging import merged_transfers
from ldsviz.tools.accesses.rules import bank_rule
from ldsviz.tools.accesses.runs import MOST_WORK
from ldsviz.tools.accesses.summary import by_line, worst_ways
from ldsviz.tools.accesses.transfers import pieces

HEAD = lds("s", "[8192 x i32]", ", align 16") + "declare i32 @llvm.amdgcn.workitem.id.x()\n"
LANE = " %l = call i32 @llvm.amdgcn.workitem.id.x()"


def judge(program, name=None, target="gfx942", workgroup_size=64, most_work=MOST_WORK, **launch):
    plan = program.lower(confirm=False).plan
    name = name or next(iter(plan.frames))
    setting = Launch(target=target, workgroup_size=workgroup_size, **launch)
    return kernel_banks(plan, name, setting, most_work)


def strided(stride, type="i32", align=4, active=64):
    """Lane l reads at l * stride, if l < active."""
    return [
        LANE,
        f" %on = icmp ult i32 %l, {active}",
        " br i1 %on, label %read, label %end",
        " read:",
        f" %at = getelementptr [{stride} x i8], ptr addrspace(3) @s, i32 %l",
        f" %v = load volatile {type}, ptr addrspace(3) %at, align {align}",
        " br label %end",
        " end:",
    ]


def one_read(*arguments, **options):
    return ldsviz.parse(HEAD + kernel("k", *strided(*arguments, **options)))


def compiled(folder, text, suffix="hip", level="-O2"):
    path = folder / f"kernels.{suffix}"
    path.write_text(text)
    return ldsviz.load(path, clang=oracle.program("clang-22"), flags=[level], rocm="none")


# Published counters


def test_strided_reads_match_the_counters_of_an_mi300x():
    """SQ_LDS_BANK_CONFLICT for one read, from docs/empirical-lds of nod-ai/amd-shark-ai."""
    published = {
        ("i32", 4): {4: 0, 8: 2, 16: 6, 32: 14, 64: 30, 128: 62, 256: 62, 512: 62},
        ("i64", 8): {8: 0, 16: 4, 32: 12, 64: 28, 128: 60, 256: 60, 512: 60},
        ("<4 x i32>", 16): {16: 0, 32: 8, 64: 24, 128: 56, 256: 56, 512: 56},
    }
    cases = [
        (type, width, stride, cycles) for (type, width), row in published.items() for stride, cycles in row.items()
    ]
    text = "".join(kernel(f"k{width}.{stride}", *strided(stride, type, width)) for type, width, stride, _ in cases)
    program = ldsviz.parse(HEAD + text)
    for _, width, stride, cycles in cases:
        [access] = judge(program, f"k{width}.{stride}").accesses
        assert (access.bytes, access.conflict_cycles, access.total_cycles) == (width, cycles, cycles)
        assert access.evidence == "measured"


def test_active_lanes_match_the_counters_of_an_mi250():
    """The LDS example of rocprofiler-compute: each further lane adds a cycle, except the first of the second half."""
    published = {1: 0, 2: 1, 20: 19, 32: 31, 33: 31, 64: 62}
    program = ldsviz.parse(HEAD + "".join(kernel(f"k{n}", *strided(128, active=n)) for n in published))
    assert {n: judge(program, f"k{n}", "gfx90a").accesses[0].conflict_cycles for n in published} == published


TRANSPOSE = """
template <int ROW, int COLUMN> __global__ void transpose(short *in, short *out) {
  __shared__ __attribute__((aligned(16))) short tile[64 * 34];
  unsigned l = threadIdx.x % 64, w = threadIdx.x / 64;
  short v[8];
  for (int j = 0; j < 8; j++) v[j] = in[256 * j + threadIdx.x];
  for (int j = 0; j < 8; j++) tile[(16 * w + l / 4) * ROW + (8 * (l % 4) + j) * COLUMN] = v[j];
  __syncthreads();
  for (int j = 0; j < 8; j++) v[j] = tile[(8 * (l % 8) + j) * ROW + (8 * w + l / 8) * COLUMN];
  for (int j = 0; j < 8; j++) out[256 * j + threadIdx.x] = v[j];
}
template __global__ void transpose<32, 1>(short *, short *);
template __global__ void transpose<1, 64>(short *, short *);
template __global__ void transpose<34, 1>(short *, short *);
"""


def test_whole_transposes_match_their_counters(tmp_path):
    """Composable Kernel's bank-conflict tutorial ran 1024 workgroups for 8 rounds, with three layouts of the tile."""
    program = compiled(tmp_path, TRANSPOSE)
    results = [judge(program, name, workgroup_size=256) for name in program.module.kernels]
    totals = [1024 * 8 * sum(access.total_cycles for access in result.accesses) for result in results]
    assert totals == [3_670_016, 1_572_864, 786_432]


def test_lane_groups_and_banks_differ_by_family():
    def ways(program, target, **launch):
        [access] = judge(program, target=target, **launch).accesses
        return access.ways, access.conflict_cycles, access.evidence

    # 16-byte reads 128 bytes apart: eight lanes on 32 banks; or sixteen on 64, half of them on each of two places.
    wide = one_read(128, "<4 x i32>", 16)
    assert ways(wide, "gfx942") == (8, 8 * 7, "measured")
    assert ways(wide, "gfx90a") == (8, 8 * 7, "assumed")
    assert ways(wide, "gfx950") == (8, 4 * 7, "measured")
    assert ways(wide, "gfx1100") == (8, 4 * 7, "measured")
    assert ways(wide, "gfx1100", wave_size=64) == (8, 8 * 7, "assumed")
    assert (0, 1, 2, 3, 20, 21, 22, 23) in bank_rule(Family.RDNA3, 32, "load", 16).groups
    assert (0, 1, 2, 3, 4, 5, 6, 7) in bank_rule(Family.RDNA4, 32, "load", 16).groups


@pytest.mark.parametrize("family", Family)
def test_every_rule_serves_each_lane_once(family):
    for wave_size in (64,) if "DNA" not in family or "CDNA" in family else (32, 64):
        for kind in ("load", "store", "atomic"):
            for width in (1, 2, 4, 8, 12, 16):
                groups = bank_rule(family, wave_size, kind, width).groups
                assert sorted(lane for group in groups for lane in group) == list(range(wave_size))


# The back end's widths

SIZES = {"i8": 1, "i16": 2, "i32": 4, "i64": 8, "<3 x i32>": 12, "<4 x i32>": 16, "<8 x i32>": 32}


def neighbours(name, kind, type, count, align):
    steps = [" %x = load volatile i32, ptr addrspace(1) null", " %p = getelementptr i8, ptr addrspace(3) @s, i32 %x"]
    values = [f" %v{n} = load volatile {type}, ptr addrspace(1) null" for n in range(count)]
    steps += values if kind == "store" else []
    for n in range(count):
        at = f"ptr addrspace(3) %p{n}, align {gcd(align, n * SIZES[type])}"
        steps.append(f" %p{n} = getelementptr {type}, ptr addrspace(3) %p, i32 {n}")
        steps.append(f" %v{n} = load {type}, {at}" if kind == "load" else f" store {type} %v{n}, {at}")
    if kind == "load":
        steps += [f" store volatile {type} %v{n}, ptr addrspace(1) null" for n in range(count)]
    return kernel(name, *steps)


def widths_in(assembly):
    widths = Counter()
    for twice, bits in re.findall(r"ds_(?:read|write|load|store)_?(2?)\w*?_?[biu](\d+)", assembly):
        widths[int(bits) // 8] += 2 if twice else 1
    return widths


@pytest.mark.parametrize("cpu", sweep(["gfx942", "gfx90a", "gfx1030", "gfx1100", "gfx1201", "gfx950"], quick=1))
def test_widths_are_those_that_llc_selects(cpu):
    shapes = [(type, 1) for type in SIZES] + [("i8", 4), ("i16", 2), ("i16", 8), ("i64", 2)]
    shapes += [("i32", count) for count in (2, 3, 4, 6, 8)]
    cases = [(kind, *shape, align) for kind in ("load", "store") for shape in shapes for align in (2, 4, 8, 16)]
    text = HEAD + "".join(neighbours(f"k{n}", *case) for n, case in enumerate(cases))
    assembly = dict(re.findall(r"\n(k\d+):(.*?)s_endpgm", oracle.llc(text, cpu=cpu).stdout, re.DOTALL))
    module = ldsviz.parse(text).module
    wrong = {}
    for n, case in enumerate(cases):
        accesses = [transfer for listed in merged_transfers(module, f"k{n}").values() for transfer in listed]
        ours = Counter(width for access in accesses for _, width in pieces(access.size, access.align, True))
        if ours != widths_in(assembly[f"k{n}"]):
            wrong[case] = (ours, widths_in(assembly[f"k{n}"]))
    assert not wrong


def test_a_store_or_a_barrier_between_two_loads_keeps_them_apart():
    def sizes(*between):
        steps = [LANE, " %p = getelementptr i64, ptr addrspace(3) @s, i32 %l", " %q = getelementptr i8, ptr addrspace(3) %p, i32 4"]  # fmt: skip
        steps += [" %a = load i32, ptr addrspace(3) %p, align 8", *between, " %b = load i32, ptr addrspace(3) %q"]
        steps += [" %c = add i32 %a, %b", " store i32 %c, ptr addrspace(1) null"]
        return [access.bytes for access in judge(ldsviz.parse(HEAD + kernel("k", *steps))).accesses]

    assert sizes() == [8]
    assert sizes(" store i16 0, ptr addrspace(3) @s") == [4, 2, 4]
    assert sizes(' fence syncscope("workgroup") acquire') == [4, 4]
    assert sizes(" call void @llvm.amdgcn.s.barrier()") == [4, 4]


# Kernels as people write them

KERNELS = """
#define K(name) extern "C" __global__ void name(float *v, int *data, int n)
#define T threadIdx.x
struct Quad { float a, b, c, d; };
__device__ __attribute__((noinline)) float pick(float *from, int i) { return from[i]; }
K(interleaved) {
  __shared__ float s[256]; s[T] = v[T];
  for (unsigned step = 1; step < blockDim.x; step *= 2) {
    __syncthreads();
    if (2 * step * T < blockDim.x) s[2 * step * T] += s[2 * step * T + step];
  }
  v[0] = s[0];
}
K(sequential) {
  __shared__ float s[256]; s[T] = v[T];
  for (unsigned step = blockDim.x / 2; step; step /= 2) {
    __syncthreads();
    if (T < step) s[T] += s[T + step];
  }
  v[0] = s[0];
}
K(last_wave) { __shared__ float s[4096]; s[T < 192 ? T : T * 8] = 1; __syncthreads(); v[T] = s[T]; }
K(gather) { __shared__ float s[256]; s[T] = v[T]; __syncthreads(); v[T] = s[data[T]]; }
K(loaded_stride) { __shared__ float s[256]; s[T] = v[T]; __syncthreads(); v[T] = s[data[0] * T]; }
K(loaded_start) { __shared__ float s[4096]; s[T] = v[T]; __syncthreads(); v[T] = s[data[0] + 4 * T]; }
K(chosen_by_data) { __shared__ float s[4096]; int i = T; if (data[T]) i = 2 * T; s[i] = 1; v[T] = pick(s, T); }
K(under_data) { __shared__ float s[4096]; if (T < 8 && data[T]) s[T * 32] = 1; __syncthreads(); v[T] = s[T]; }
K(under_argument) { __shared__ float s[4096]; if (n == 3) s[T * 4] = 1; __syncthreads(); v[T] = s[T]; }
K(argument_stride) { __shared__ float s[4096]; s[T * n] = 1; __syncthreads(); v[T] = s[T]; }
K(argument_start) { __shared__ float s[4096]; s[2 * T + n + blockIdx.x] = 1; __syncthreads(); v[T] = s[T]; }
K(after_long_loop) {
  __shared__ float s[4096]; unsigned at = T;
  for (int i = 0; i < 1000000; i++) { s[T + i % 3000] += 1; at = at * 3 + i; }
  v[T] = s[T * 2] + s[at % 4096];
}
K(through_calls) { __shared__ float a[4096], b[4096]; a[T] = b[T] = v[T]; v[T] = pick(a, T) + pick(b, T * 16); } // calls
K(by_lane) {
  __shared__ float s[4096]; s[T] = v[T]; __syncthreads();
  v[T] = s[__builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)) / 32 * (T % 32) * 4];
}
K(copies) { __shared__ Quad s[256]; s[T] = ((Quad *)v)[T]; __syncthreads(); v[T] = pick(&s[0].a, T); }
K(counts) {
  __shared__ int s[4096];
  atomicAdd(&s[T / 2 * 32], 1); // counts
  __syncthreads(); data[T] = s[T];
}
K(halving) {
  __shared__ float s[256]; s[T] = v[T]; int left = blockDim.x;
  do { int half = (left + 1) / 2; if (T + half < left) s[T] += s[T + half]; left = half; __syncthreads(); } while (left > 1);
  if (blockDim.x == 3) s[T * 32] = 0; // halving
  v[T] = s[0];
}
__device__ void far(float *v) { __shared__ float s[4096]; s[T * 32] = v[T]; __syncthreads(); v[T] = s[T]; }
__device__ void (*hook)(float *) = far;
K(indirect) { hook(v); }
K(dynamic) { extern __shared__ float d[]; d[T * 32] = 1; __syncthreads(); v[T] = d[T]; }
K(tile) { __shared__ float s[16][32]; s[T][threadIdx.y] = 1; __syncthreads(); v[T] = s[0][T]; }
template <int PAD> __device__ void columns(float *v) {
  __shared__ float s[64][64 + PAD]; s[T / 64][T % 64] = v[T]; __syncthreads(); v[T] = s[T % 64][T / 64];
}
K(unpadded) { columns<0>(v); }
K(padded) { columns<1>(v); }
K(flat) {
  __shared__ float s[64 * 96]; s[T] = v[T]; __syncthreads();
  float sum = 0; for (int i = 0; i < 8; i++) sum += s[T % 64 * 96 + i]; // flat
  v[T] = sum;
}
"""


@pytest.fixture(scope="module", params=["-O2", "-O0"])
def kernels(request, tmp_path_factory):
    program = compiled(tmp_path_factory.mktemp("banks"), KERNELS, level=request.param)
    return lambda name, workgroup_size=(256, 1, 1), **launch: judge(program, name, "gfx942", workgroup_size, **launch)


def line_of(comment):
    return KERNELS[: KERNELS.index(f"// {comment}")].count("\n") + 1


def only(result, kind):
    [access] = [access for access in result.accesses if access.kind == kind]
    return access


def test_a_tree_reduction_is_judged_step_by_step(kernels):
    # With a step of 4, lanes 0 to 31 are 8 words apart, so 8 fall on each bank. Later steps have as many fewer lanes.
    assert worst_ways(kernels("interleaved").accesses) == 8
    assert {access.ways for access in kernels("sequential").accesses} == {1}


def test_every_wave_counts_and_the_worst_can_be_drawn(kernels):
    store = only(kernels("last_wave"), "store")
    assert (store.ways, store.conflict_cycles, store.total_cycles) == (8, 14, 14)
    assert (store.worst.wave, store.worst.banks, len(store.worst.groups)) == (3, 32, 2)
    assert store.worst.addresses == tuple(32 * lane for lane in range(192, 256))
    partial = only(kernels("last_wave", (200, 1, 1)), "store")
    assert (partial.ways, partial.worst.addresses[8:]) == (2, (None,) * 56)


@pytest.mark.parametrize("case", [("gather", "load"), ("loaded_stride", "load"), ("chosen_by_data", "store")])
def test_loaded_data_is_unknown_and_never_clean(kernels, case):
    result = kernels(case[0])
    access = only(result, case[1])
    assert (access.ways, access.conflict_cycles, [access.name]) == (None, None, list(result.arrays))
    assert "loaded data" in access.note
    assert worst_ways(result.accesses) is None


def test_what_moves_all_lanes_alike_changes_nothing(kernels):
    assert only(kernels("loaded_start"), "load").ways == 4
    store = only(kernels("argument_start"), "store")
    assert (store.ways, store.total_cycles) == (2, 4 * 2)  # four waves, each with two groups


def test_an_access_under_an_unknown_condition_is_still_judged(kernels):
    for name, ways in [("under_data", 8), ("under_argument", 4)]:
        store = only(kernels(name), "store")
        assert (store.ways, store.total_cycles) == (ways, None)
        assert ("may reach it" in store.note) == (name == "under_data")


def test_ways_that_an_argument_decides_are_unknown(kernels):
    store = only(kernels("argument_stride"), "store")
    assert store.ways is None
    assert "argument n (32 ways with n=256)" in store.note
    assert [only(kernels("argument_stride", arguments={"n": n}), "store").ways for n in (1, 6, 8)] == [1, 2, 8]


def test_a_long_loop_is_cut_and_what_it_changes_is_forgotten(kernels):
    *inside, after, spoiled = kernels("after_long_loop").accesses
    assert {(access.ways, access.total_cycles) for access in inside} == {(1, None)}
    assert (after.ways, spoiled.ways) == (2, None)


def test_the_work_is_bounded_and_says_where_it_stopped(kernels):
    result = kernels("after_long_loop", most_work=1000)
    assert not result.complete
    assert result.accesses[-1].ways is None
    assert "not reached within the limits on work" in result.accesses[-1].note


def test_code_that_no_lane_reaches_is_not_an_unknown(kernels):
    result = kernels("halving")
    assert [access.line for access in result.accesses if not access.runs] == [line_of("halving")]
    assert worst_ways(result.accesses) == 1
    assert [(access.runs, access.ways) for access in kernels("indirect").accesses] == [(True, None)] * 2


def test_each_call_has_its_own_row(kernels):
    loads = [access for access in kernels("through_calls").accesses if access.kind == "load"]
    assert {access.line for access in loads} == {line_of("calls")}
    assert [(access.name[-1], access.ways) for access in loads] == [("a", 1), ("b", 16)]


def test_lane_numbers_copies_and_dynamic_lds(kernels):
    assert only(kernels("by_lane"), "load").ways == 4
    copy = only(kernels("copies"), "store")
    assert copy.bytes == 16
    assert copy.ways == {4: 4, 16: 1}[copy.width]  # only the optimiser sees that it is aligned
    assert only(kernels("dynamic"), "store").ways == 32


def test_an_atomic_is_at_the_line_of_its_caller(kernels):
    atomic = only(kernels("counts"), "atomic")
    assert (atomic.line, atomic.ways, atomic.evidence) == (line_of("counts"), 16, "assumed")
    assert atomic.file.endswith("kernels.hip")
    assert "one address" in atomic.note


def test_the_shape_matters_and_a_guess_at_it_is_said(kernels):
    assert only(kernels("tile", (16, 16, 1)), "store").ways == 16
    assert only(kernels("tile", (4, 32, 1)), "store").ways == 4
    assert "give its shape" in only(kernels("tile", None), "store").note


def test_opencl_local_arguments(tmp_path):
    text = """kernel void k(global float *v, local float *s) {
      s[get_local_id(0) * get_local_size(1)] = 1; barrier(CLK_LOCAL_MEM_FENCE); v[get_global_id(0)] = s[0]; }"""
    store = only(judge(compiled(tmp_path, text, "cl"), workgroup_size=(32, 4, 1)), "store")
    assert (store.variable, store.ways) == ("argument 1", 4)


@pytest.mark.parametrize(
    "size",
    [
        [" %w = call i64 @__ockl_get_local_size(i32 1)", " %size = trunc i64 %w to i16"],
        [" %p = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()", " %q = getelementptr i8, ptr addrspace(4) %p, i32 6", " %size = load i16, ptr addrspace(4) %q"],
        [" %p = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()", " %q = getelementptr i8, ptr addrspace(4) %p, i32 12", " %xy = load <2 x i16>, ptr addrspace(4) %q", " %size = extractelement <2 x i16> %xy, i32 1"],
    ],
)  # fmt: skip
def test_each_way_to_ask_for_the_workgroup_size(size):
    declared = "declare i64 @__ockl_get_local_size(i32)\ndeclare i64 @__ockl_get_local_id(i32)\n"
    steps = [" %x = call i64 @__ockl_get_local_id(i32 0)", " %y = zext i16 %size to i64", " %i = mul i64 %x, %y"]
    steps += [" %at = getelementptr i32, ptr addrspace(3) @s, i64 %i", " store i32 0, ptr addrspace(3) %at"]
    [access] = judge(ldsviz.parse(HEAD + declared + kernel("k", *size, *steps)), workgroup_size=(32, 8, 1)).accesses
    assert (access.ways, access.note) == (8, "")


def test_a_pad_of_one_cures_a_column_read(kernels):
    assert [worst_ways(kernels(name).accesses) for name in ("unpadded", "padded")] == [32, 1]


def test_the_worst_line_comes_first(kernels):
    worst = by_line(kernels("flat").accesses)[0].worst
    assert (worst.line, worst.kind) == (line_of("flat"), "load")
