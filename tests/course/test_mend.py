"""Each wrong way to mend the kernel is refused, with its cause and line, and the right ways are accepted."""

import random
import re

import host
import numpy as np
import oracle
import outside
import pytest
from conftest import sweep

import ldsviz
from ldsviz import exercises

MENDED = """__global__ void turn_and_reverse(const float *in, float *turned, float *reversed) {
  __shared__ union { float tile[64][64], line[4096]; } lds;
  const unsigned x = threadIdx.x % 64, first = threadIdx.x / 64;
  for (unsigned y = first; y < 64; y += 4) lds.tile[y][(x + y) % 64] = in[64 * y + x];
  __syncthreads();  // filled
  for (unsigned y = first; y < 64; y += 4) turned[64 * y + x] = lds.tile[x][(x + y) % 64];
  __syncthreads();  // between
  for (unsigned i = threadIdx.x; i < 4096; i += 256) lds.line[i] = in[i];
  __syncthreads();  // refilled
  for (unsigned i = threadIdx.x; i < 4096; i += 256) reversed[i] = lds.line[4095 - i];
}
"""
WAVES, ROOM, BANKS, RESULTS, SAFETY = range(5)
UNION = "__shared__ union { float tile[64][64], line[4096]; } lds;"
STORE, LOAD = "lds.tile[y][(x + y) % 64]", "lds.tile[x][(x + y) % 64]"


def edited(*pairs):
    source = MENDED
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


# The source, the goals that it misses, and what the verdict must say.
WRONG = {
    "does nothing": (
        MENDED.partition("\n")[0] + "__shared__ volatile float tile[4096]; tile[threadIdx.x] = 1; }",
        {RESULTS},
        r"Nothing is stored in 4096 of the elements of turned",
    ),
    # turned[1] is row 0, column 1, for which thread 1 loads tile[1][1]. That holds in[64 + 1], and in[64] is wanted.
    "swizzles only the load": (
        edited(STORE, "lds.tile[y][x]"),
        {RESULTS},
        r"Line 6 puts in\[65\] in turned\[1\], which must get in\[64\]",
    ),
    "has a union with no barrier": (
        edited("__syncthreads();  // between", ""),
        {SAFETY},
        r"Race: .*:6.*:8|Race: .*:8.*:6",
    ),
    "hides bytes in extern __shared__": (
        edited(UNION, "__shared__ float tile[64][64]; extern __shared__ float line[];", "lds.", ""),
        {WAVES},
        r"32768 bytes of LDS, 16384 of them in extern __shared__,.* allow 2 waves",
    ),
    "swizzles only the store": (edited(LOAD, "lds.tile[x][y]"), {RESULTS, BANKS}, r"Line 6 has a load of 32 ways"),
    "lacks the first barrier": (edited("__syncthreads();  // filled", ""), {SAFETY}, r"Race: .*:4"),
    "lacks the last barrier": (edited("__syncthreads();  // refilled", ""), {SAFETY}, r"Race: .*:10"),
    "has a bare barrier": (edited("__syncthreads();  // between", "__builtin_amdgcn_s_barrier();"), {SAFETY}, "Race"),
    "has a barrier for half the threads": (
        edited("__syncthreads();  // between", "if (first < 2) __syncthreads();"),
        {SAFETY},
        r"Line 7 has a barrier that only 128",
    ),
    "pads past the end": (
        edited(STORE, "lds.line[65 * y + x]", LOAD, "lds.line[65 * x + y]"),
        {SAFETY},
        r"Out-of-bounds: .*past its 16384 bytes",
    ),
    "copies and does not turn": (
        edited(STORE, "lds.tile[y][x]", LOAD, "lds.tile[y][x]"),
        {RESULTS},
        r"puts in\[1\] in turned\[1\]",
    ),
    "does half the work": (
        edited("i < 4096; i += 256) reversed", "i < 2048; i += 256) reversed"),
        {RESULTS},
        r"reversed\[2048\]",
    ),
    "goes round LDS": (
        edited(LOAD, "in[64 * x + y]"),
        {RESULTS},
        r"Line 6 fills turned\[0\] without going through LDS",
    ),
    "stages in an output": (edited("lds.line[i] = in[i]", "lds.line[i] = turned[i]"), {RESULTS}, "Line 8 reads turned"),
    "overruns an output": (edited("reversed[i]", "reversed[i + 1]"), {RESULTS}, r"Line 10 touches reversed\[4096\]"),
    "rounds the values": (
        edited("= in[i]", "= (int)in[i]"),
        {RESULTS},
        "Line 10 puts a value that is not in the input",
    ),
    "races on an output": (edited("reversed[i]", "reversed[i / 2]"), {RESULTS}, r"reversed\[0\] a second, different"),
    "cannot be launched": (edited("void turn", "__launch_bounds__(128) void turn"), {WAVES}, "bound of 128 threads"),
    "never ends": (
        edited("__syncthreads();  // between", "__syncthreads(); while (((volatile float *)in)[0] != 2) {}"),
        {RESULTS},
        "does not end",
    ),
    "has other parameters": (edited("float *reversed", "float *reversed, int n"), {RESULTS}, "parameters must be"),
    "is empty": ("__global__ void k(const float *, float *, float *) {}", {ROOM, BANKS, RESULTS}, "No access to LDS"),
}
RIGHT = {
    "rotated": MENDED,
    "by xor": edited("(x + y) % 64", "x ^ y"),
    "in one array": edited(UNION, "__shared__ float a[4096];", STORE, "a[64 * y + (x ^ y)]", LOAD, "a[64 * x + (x ^ y)]", "lds.line", "a"),
    "all dynamic": edited(UNION, "extern __shared__ union { float tile[64][64], line[4096]; } all[]; auto &lds = all[0];"),
    "by blockDim": edited("i += 256", "i += blockDim.x"),
    "through a call": "__noinline__ __device__ void put(float *to, float value) { *to = value; }\n"
    + edited("lds.line[i] = in[i]", "put(&lds.line[i], in[i])"),
    "in wide copies": edited("union {", "union alignas(16) {", "i < 4096; i += 256) lds.line[i] = in[i]", "i < 1024; i += 256) ((float4 *)lds.line)[i] = ((const float4 *)in)[i]"),
}  # fmt: skip


@pytest.fixture(autouse=True)
def clang():
    oracle.program("clang-22")


@pytest.mark.parametrize("name", sweep(WRONG, quick=4))
def test_a_wrong_kernel_is_refused(name):
    source, missed, words = WRONG[name]
    verdict = exercises.reach_waves(source)
    assert not verdict
    assert verdict.headline == "Not yet."
    assert re.search(words, "\n".join(verdict.notes)), verdict
    unmet = set(verdict.table.query("not met").index)
    assert unmet == missed or (name in ("never ends", "cannot be launched") and unmet > missed), verdict


@pytest.mark.parametrize("name", sweep(RIGHT, quick=1))
def test_a_right_kernel_is_accepted(name):
    verdict = exercises.reach_waves(ldsviz.parse(RIGHT[name]))  # as a %%hip cell compiles it
    assert verdict, verdict
    assert verdict.notes == []


@pytest.mark.thorough
def test_results_and_races_are_judged_as_a_run_on_the_host_shows_them():
    draw = random.Random(0)
    sources = {}
    for number in range(10):
        shuffles = draw.sample(["(C + R) % 64", "C ^ R", "C ^ (R & 31)", "(C + 3 * R) % 64", "63 - (C ^ R)"], 2)
        store, load = shuffles[0], draw.choice(shuffles)
        sources[f"k{number}"] = edited(
            *("turn_and_reverse", f"k{number}"),
            *(STORE, f"lds.tile[y][{store.replace('C', 'x').replace('R', 'y')}]"),
            *(LOAD, f"lds.tile[x][{load.replace('C', 'y').replace('R', 'x')}]"),
            *draw.choice([(), (), ("__syncthreads();  // filled", ""), ("__syncthreads();  // between", "")]),
        )
    given = np.arange(1, 4097, dtype=np.float32)
    outcomes = host.run_each("".join(sources.values()), list(sources), [given, 0 * given, 0 * given])
    seen = set()
    for source, ((_, turned, _), _, races) in zip(sources.values(), outcomes, strict=True):
        met = exercises.reach_waves(source).table["met"]
        assert met[SAFETY] == (not races), source
        if not races:  # with one, the results are a matter of chance
            assert met[RESULTS] == np.array_equal(turned, given.reshape(64, 64).T.ravel()), source
        seen.add("races" if races else met[RESULTS])
    assert seen == {"races", True, False}


@pytest.mark.thorough
def test_the_packaged_clang_will_do(monkeypatch):
    outside.ziglang()
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("ROCM_PATH", "")
    assert exercises.reach_waves(MENDED)
    assert "Line 6 puts" in exercises.reach_waves(WRONG["swizzles only the load"][0]).notes[0]


@pytest.mark.thorough
def test_what_is_not_one_kernel_for_gfx90a_is_an_error():
    with pytest.raises(ldsviz.Error, match="one kernel"):
        exercises.reach_waves("__global__ void a() {}\n__global__ void b() {}")
    with pytest.raises(ldsviz.Error, match="--offload-arch gfx90a"):
        exercises.reach_waves(ldsviz.parse(MENDED, target="gfx1100"))
