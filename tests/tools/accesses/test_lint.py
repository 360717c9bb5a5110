"""`lint` on small kernels whose faults can be seen by reading. A comment marks each line that a finding must name."""

import json

import oracle
import pytest

import ldsviz

KERNELS = """#include <hip/hip_runtime.h>
#define K(name) extern "C" __global__ __attribute__((amdgpu_flat_work_group_size(256, 256))) void name(int *v, int n)
#define T ((int)threadIdx.x)
#define S __shared__ int s[256]
#define FINISH __syncthreads(); v[T] = s[255 - T];
typedef int Four __attribute__((ext_vector_type(4)));
K(clean) { S; s[T] = v[T]; FINISH }
K(past_the_end) {
  S; s[T + 2] = v[T]; // past_the_end
  FINISH
}
K(before_the_start) {
  S; s[T - 1] = v[T]; // before_the_start
  FINISH
}
K(late_trip) {
  S; _Pragma("nounroll") for (int i = T; i < 40 * 256; i += 256)
    s[i / 39] = 1; // late_trip
  FINISH
}
K(read_too_soon) {
  S; s[T] = v[T]; // read_too_soon
  v[T] = s[255 - T]; // read_too_soon
}
K(refilled) {
  S; s[T] = v[T]; __syncthreads();
  int x = s[0]; // refilled
  s[T] = x + 1; // refilled
  FINISH
}
K(own_data) {
  S; s[T % 64] = v[T]; // own_data
  FINISH
}
K(counted) {
  __shared__ int total;
  if (T == 0) total = 0; // counted
  atomicAdd(&total, v[T]); // counted
  __syncthreads(); v[T] = total;
}
K(bare) {
  S; s[T] = v[T]; // bare
  __builtin_amdgcn_s_barrier();
  v[T] = s[255 - T]; // bare
}
K(misaligned) {
  __shared__ __attribute__((aligned(16))) int s[1280]; s[T] = v[T]; __syncthreads();
  ((Four *)v)[T] = *(Four *)(s + T * 5); // misaligned
}
K(odd_bytes) {
  __shared__ char s[1280]; s[T] = v[T]; __syncthreads();
  v[T] = *(int *)(s + T * 4 + 1); // odd_bytes
}
K(broken_promise) {
  __shared__ __attribute__((aligned(16))) int s[1280]; s[T] = v[T]; __syncthreads();
  ((Four *)v)[T] = *(Four *)__builtin_assume_aligned(s + T * 5, 16); // broken_promise
}
K(packed) {
  struct __attribute__((packed)) P { char c; int x; }; __shared__ P s[256];
  s[T].x = v[T]; __syncthreads(); v[T] = s[255 - T].x;
}
K(overtaken) {
  __shared__ volatile int trip;
  _Pragma("nounroll") for (int i = 0; i < 8; i++) { trip = i; v[T + i * 256] = trip; } // overtaken
}
K(atomic_load) {
  S; s[T] = 0; __syncthreads();
  atomicAdd(s, 1); v[T] = __hip_atomic_load(s, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
}
K(atomic_store) { S; __hip_atomic_store(s, T, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP); FINISH }
K(zeros) { S; s[T] = 0; asm volatile("" ::: "memory"); ((short *)s)[T] = 0; FINISH }
K(computed_twice) { __shared__ int s[257]; s[T] = T; s[T + 1] = T + 1; FINISH }
K(vectors_overlap) { __shared__ int s[257]; int a = 2 * v[T], b = 2 * v[T + 5]; s[T] = a; s[T + 1] = b; FINISH }
K(fenced_earlier) {
  S; __shared__ volatile int other[256];
  s[T] = v[T]; __threadfence_block(); other[T] = n; __builtin_amdgcn_s_barrier(); v[T] = s[255 - T];
}
__device__ __attribute__((noinline)) void meet() { __builtin_amdgcn_s_barrier(); }
K(fenced_by_caller) { S; s[T] = v[T]; __threadfence_block(); meet(); v[T] = s[255 - T]; }
K(two_by_number) {
  __shared__ int a[256], b[256]; a[T] = v[T]; b[T] = n; __syncthreads();
  unsigned address = T & 1 ? (unsigned)(size_t)(b + T) : (unsigned)(size_t)(a + T);
  asm volatile("ds_read_b32 %0, %1" : "=v"(n) : "v"(address)); v[T] = n + a[T ^ 1] + b[T ^ 1];
}
K(global_index) {
  S; int i = blockIdx.x * 256 + T;
  if (i < n) s[i] = v[i]; // global_index
  FINISH
}
K(fourth_workgroup) {
  S; s[T] = 0; __syncthreads();
  if (blockIdx.x == 3) s[T + 1] = v[T]; // fourth_workgroup
  FINISH
}
K(first_workgroup) {
  S; if (blockIdx.x == 0) s[T + 1] = v[T]; // first_workgroup
  FINISH
}
K(skips_by_group) { S; s[T] = v[T]; if (blockIdx.x == 0) __syncthreads(); v[T] = s[255 - T]; }
K(skips_by_data) { S; s[T] = v[T]; if (v[999]) __syncthreads(); v[T] = s[255 - T]; }
K(skips_by_argument) { S; s[T] = v[T]; if (n > 1) __syncthreads(); v[T] = s[255 - T]; }
K(skips_on_the_sample) { S; s[T] = v[T]; if (n < 9) __syncthreads(); v[T] = s[255 - T]; }
K(pairs) { struct Two { int x, y; }; S; s[T] = v[T]; __syncthreads(); ((Two *)v)[T] = *(Two *)(s + T / 2); }
K(in_one_wave) { volatile S; s[T] = v[T]; v[T] = s[T ^ 33]; }
K(one_flag) { S; if (v[T]) s[0] = 1; FINISH }
K(one_value) { S; s[0] = n * 3; FINISH }
K(same_data) { S; s[T % 64] = v[T % 64]; v[T + 64] = s[63 - T % 64]; }
K(atomics) { S; s[T] = 0; __syncthreads(); atomicAdd(&s[T % 4], 1); FINISH }
K(neighbours) { __shared__ char s[256]; s[T % 64 * 4 + T / 64] = v[T]; FINISH }
K(by_hand) { S; s[T] = v[T]; asm volatile("s_waitcnt lgkmcnt(0)\\n s_barrier" ::: "memory"); v[T] = s[255 - T]; }
K(two_roles) {
  S;
  if (T >= 128) { __syncthreads(); v[T] = s[T - 128]; } else { s[T] = v[T]; __syncthreads(); }
}
K(guarded) {
  __shared__ int s[128];
  if (T < n) s[T] = v[T]; // guarded
  __syncthreads(); v[T] = s[T / 2];
}
K(strided) {
  S; s[T * n] = v[T]; // strided
  FINISH
}
K(next_trip) {
  S; int x = 0;
  _Pragma("nounroll") for (int i = 0; i < n; i++) {
    s[T] = v[i * 256 + T]; // next_trip
    __syncthreads();
    x += s[255 - T]; // next_trip
  }
  v[T] = x;
}
K(rare) {
  S; if (n == 3) s[T + 1] = v[T]; // rare
  FINISH
}
K(on_data) {
  S; if (v[T]) s[T + 1] = 1; // on_data
  FINISH
}
K(gathers) { S; s[v[T]] = 1; FINISH }
K(spins) {
  S; __shared__ int ready; if (T == 0) ready = 0; __syncthreads();
  if (T < 64) { s[T] = v[T]; __threadfence_block(); if (T == 0) atomicAdd(&ready, 1); }
  while (!atomicAdd(&ready, 0)) {}
  __threadfence_block(); v[T] = s[T % 64];
}
K(speculated) { __shared__ int first; if (T == 0) first = v[0]; v[T + 1] = n; asm volatile("" ::: "memory");
  v[T] = T < 64 ? first : 7; }
K(loaded_and_used) { S; s[T] = v[T]; __syncthreads(); v[T] = s[255 - T]; __builtin_amdgcn_s_barrier(); s[T] = n; FINISH }
__device__ void elsewhere();
K(unseen) { S; s[T] = v[T]; elsewhere(); v[T] = s[255 - T]; }
extern "C" __global__ void unbounded(int *v) { __shared__ int s[128]; s[T] = v[T]; __syncthreads(); v[T] = s[T / 2]; }
extern "C" __global__ __launch_bounds__(256) void bounded(int *v) {
  __shared__ int s[128]; s[T] = v[T]; __syncthreads(); v[T] = s[T / 2];
}
K(pool) {
  extern __shared__ int ints[]; extern __shared__ float floats[];
  ints[T] = v[T]; __syncthreads();
  floats[256 + T] = ints[255 - T]; // pool
  __syncthreads(); v[T] = floats[256 + T / 2]; // pool
}
K(two_names) {
  extern __shared__ int ints[]; extern __shared__ float floats[];
  ints[T] = v[T]; // two_names
  v[T] = floats[255 - T]; // two_names
}
"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("lint") / "kernels.hip"
    path.write_text(KERNELS)
    return path


@pytest.fixture(scope="module")
def lowering(path):
    return ldsviz.load(path, target="gfx942", clang=oracle.program("clang-22"), rocm="none").lower(confirm=False)


def marked(kernel):
    return {number for number, line in enumerate(KERNELS.split("\n"), 1) if line.endswith(f"// {kernel}")}


def lines_of(rows):
    return set(rows["line"]) | set(rows["other_line"].dropna())


@pytest.mark.parametrize(
    ("kernel", "kind", "thread", "offset"),
    [
        ("past_the_end", "out-of-bounds", 254, 1024),
        ("before_the_start", "out-of-bounds", 0, -4),
        ("late_trip", "out-of-bounds", 0, 1024),  # 39 * 256 / 39 is the first index too many
        ("broken_promise", "misaligned", 1, 20),
        ("overtaken", "race", 64, 0),  # wave 1 loads while wave 0 is a trip ahead
        ("first_workgroup", "out-of-bounds", 255, 1024),
        ("read_too_soon", "race", 0, 0),
        ("refilled", "race", 64, 0),
        ("own_data", "race", 0, 0),
        ("counted", "race", 0, 0),
        ("bare", "race", 0, 0),
        ("two_names", "race", 0, 0),
    ],
)
def test_a_certain_finding_names_its_lines_and_what_shows_it(lowering, kernel, kind, thread, offset):
    rows = lowering.lint(kernel)
    assert rows[["kind", "certain", "thread", "offset"]].values.tolist() == [[kind, True, thread, offset]]
    assert lines_of(rows) == marked(kernel)


@pytest.mark.parametrize(
    "kernel",
    [
        "clean",
        "in_one_wave",
        "one_flag",
        "one_value",
        "same_data",
        "atomics",
        "atomic_load",
        "atomic_store",
        "zeros",
        "neighbours",
        "by_hand",
        "two_roles",
        "pairs",
    ],
)
def test_what_does_no_harm_is_not_reported(lowering, kernel):
    rows = lowering.lint(kernel)
    assert rows.empty
    assert rows.headline.endswith("0 not at all.")


def test_what_is_a_race_depends_on_the_size_of_a_wave(path):
    narrow = ldsviz.load(path, target="gfx1100", clang=oracle.program("clang-22"), rocm="none").lower(confirm=False)
    assert narrow.lint("in_one_wave")[["kind", "certain"]].values.tolist() == [["race", True]]


@pytest.mark.parametrize(
    ("kernel", "good", "bad"), [("guarded", 128, 129), ("strided", 1, 2), ("next_trip", 1, 2), ("rare", 4, 3)]
)
def test_an_argument_settles_a_possible_finding(lowering, kernel, good, bad):
    rows = lowering.lint(kernel)
    assert rows[["certain", "settle_with"]].values.tolist() == [[False, "--arg n=VALUE"]]
    assert lowering.lint(kernel, arguments={"n": good}).empty
    rows = lowering.lint(kernel, arguments={"n": bad})
    assert (rows["certain"].tolist(), lines_of(rows)) == ([True], marked(kernel))


@pytest.mark.parametrize(
    "kernel",
    [
        "on_data",
        "spins",
        "speculated",
        "loaded_and_used",
        "unseen",
        "unbounded",
        "packed",
        "computed_twice",
        "vectors_overlap",
        "fenced_earlier",
        "fenced_by_caller",
        "two_by_number",
        "skips_on_the_sample",
    ],
)
def test_what_rests_on_something_unknown_is_only_possible(lowering, kernel):
    rows = lowering.lint(kernel)
    assert len(rows)
    assert not rows["certain"].any()
    assert rows["rests_on"].all()


@pytest.mark.parametrize(
    ("kernel", "kind", "thread", "offset"),
    [
        ("misaligned", "misaligned", 1, 20),
        ("odd_bytes", "misaligned", 0, 1),
        ("global_index", "out-of-bounds", 0, 1024),  # in the second workgroup
        ("fourth_workgroup", "out-of-bounds", 255, 1024),
    ],
)
def test_a_possible_finding_names_its_line_and_what_shows_it(lowering, kernel, kind, thread, offset):
    rows = lowering.lint(kernel)
    assert rows[["kind", "certain", "thread", "offset"]].values.tolist() == [[kind, False, thread, offset]]
    assert lines_of(rows) == marked(kernel)


@pytest.mark.parametrize("kernel", ["unbounded"])
def test_the_workgroup_size_settles_a_finding_where_no_launch_gives_it(lowering, kernel):
    assert lowering.lint(kernel)[["certain", "settle_with"]].values.tolist() == [[False, "--workgroup-size"]]
    assert lowering.lint(kernel, workgroup_size=128).empty
    assert lowering.lint(kernel, workgroup_size=129)["certain"].tolist() == [True]


def test_too_little_dynamic_lds(lowering):
    assert lowering.lint("pool", dynamic_lds=2048).empty  # 512 cells of 4 bytes
    rows = lowering.lint("pool", dynamic_lds=1028)
    assert (set(rows["kind"]), set(rows["certain"]), lines_of(rows)) == ({"out-of-bounds"}, {True}, marked("pool"))
    assert "gives 1028 bytes of dynamic LDS, and the kernel touches 2048" in rows["message"][0]
    open_launch = lowering.lint("pool")
    assert open_launch.empty
    assert any("touches 2048 bytes" in note for note in open_launch.notes)


@pytest.mark.parametrize(
    ("kernel", "judged"),
    [
        ("clean", {"fully": 2, "partly": 0, "not": 0}),
        ("gathers", {"fully": 1, "partly": 0, "not": 1}),
        ("skips_by_group", {"fully": 0, "partly": 2, "not": 0}),
        ("skips_by_data", {"fully": 0, "partly": 2, "not": 0}),
        ("skips_by_argument", {"fully": 0, "partly": 2, "not": 0}),
        ("one_flag", {"fully": 1, "partly": 1, "not": 0}),
    ],
)
def test_a_clean_result_says_how_much_was_judged(lowering, kernel, judged):
    assert json.loads(lowering.lint(kernel).result.to_json())["judged"] == judged


def test_the_bytes_of_one_branch_of_a_launch_are_not_held_against_other_threads():
    source = """#include <hip/hip_runtime.h>
    __global__ void k(int *v) { extern __shared__ int s[]; s[threadIdx.x] = v[0]; __syncthreads(); v[1] = s[1]; }
    int best(int);
    void start(int *v, int n) { int threads = n > 9 ? best(n) : 2; k<<<1, threads, threads * sizeof(int)>>>(v); }"""
    program = ldsviz.parse(source, clang=oracle.program("clang-22"), rocm="none")
    assert program.lower(confirm=False).lint(workgroup_size=64).empty


def test_each_local_argument_of_opencl_has_its_own_bytes(tmp_path):
    (tmp_path / "k.cl").write_text("""
        kernel __attribute__((reqd_work_group_size(128, 1, 1))) void k(global int *v, local int *a, local int *b) {
          int t = get_local_id(0); a[t] = v[t]; b[127 - t] = t; barrier(CLK_LOCAL_MEM_FENCE); v[t] = a[t / 2] + b[t];
        }""")
    rows = ldsviz.load(tmp_path / "k.cl", clang=oracle.program("clang-22"), rocm="none").lower(confirm=False).lint()
    assert rows.empty
    assert "4 judged fully" in rows.headline


@pytest.mark.parametrize(("options", "status"), [([], 0), (["--arg", "n=129"], 1), (["--arg", "m=1"], 2)])
def test_the_command_fails_only_on_a_certain_finding(cli, path, options, status):
    flags = ["--clang", oracle.program("clang-22"), "--rocm", "none", "--format", "json"]
    got, output, _ = cli("lint", path, "--kernel", "guarded", *flags, *options)
    assert got == status
    if status < 2:
        [row] = json.loads(output)["rows"]
        assert (row["variable"], row["certain"], row["other_line"]) == ("s[guarded]", bool(status), None)
        assert {row["line"]} == marked("guarded")
