"""Kernels that differ from the worked answer in the size of their tile, the values that they keep, or their bounds."""

import host
import numpy as np
import oracle
import pytest

from ldsviz import exercises

# Half the rows at a time, with a pad: 32 * 65 * 4 = 8320 bytes.
TWO_PASSES = """__global__ void k(const float *in, float *turned, float *reversed) {
  __shared__ float half[32][65];
  const unsigned x = threadIdx.x % 64, first = threadIdx.x / 64;
  for (unsigned top = 0; top < 64; top += 32) {
    for (unsigned y = first; y < 32; y += 4) { float v = in[64 * (top + y) + x]; half[y][x] = v; }
    __syncthreads();
    for (unsigned c = threadIdx.x / 32; c < 64; c += 8) turned[64 * c + top + x % 32] = half[x % 32][c];
    for (unsigned y = first; y < 32; y += 4) reversed[4095 - 64 * (top + y) - x] = half[y][x];
    __syncthreads();
  }
}
"""


@pytest.fixture(autouse=True)
def clang():
    oracle.program("clang-22")


def test_a_smaller_tile_in_two_passes_is_accepted():
    verdict = exercises.reach_waves(TWO_PASSES)
    assert verdict, verdict
    assert verdict.table.at[1, "yours"] == "8320 bytes"


@pytest.mark.thorough
def test_the_two_passes_are_right_on_the_host():
    given = np.arange(1, 4097, dtype=np.float32)
    (((_, turned, backwards), _, races),) = host.run_each(TWO_PASSES, ["k"], [given, 0 * given, 0 * given])
    assert not races
    assert np.array_equal(turned, given.reshape(64, 64).T.ravel())
    assert np.array_equal(backwards, given[::-1])


@pytest.mark.parametrize("value", ["v > 1000 ? 1000 : v", "v * v < 1e-12f ? 0 : v"])
def test_a_kernel_that_changes_only_large_or_small_values_is_refused(value):
    verdict = exercises.reach_waves(TWO_PASSES.replace("= v;", f"= {value};"))
    assert not verdict
    assert "Line 7 puts a value that is not in the input" in verdict.notes[0]


def test_a_kernel_that_is_compiled_for_more_threads_is_refused():
    verdict = exercises.reach_waves("__attribute__((amdgpu_flat_work_group_size(512, 1024))) " + TWO_PASSES)
    assert not verdict
    assert "Its minimum of 512 threads does not allow a workgroup of 256." in verdict.notes
