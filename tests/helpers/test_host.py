"""The run on the host is a judge, so it is tried on kernels whose answers are plain."""

import host
import numpy as np

SOURCE = """#include <hip/hip_runtime.h>
template <bool WAIT> __global__ void mirror(int *v, int step) {
  __shared__ int cells[128];
  cells[threadIdx.x] = v[threadIdx.x] + step;
  if (WAIT) __syncthreads();
  v[threadIdx.x] = cells[127 - threadIdx.x];
}
__global__ void strays(int *v, int) {
  __shared__ int first[128], second[128];
  extern __shared__ int pool[];
  first[(int)threadIdx.x - 1] = 0;
  second[threadIdx.x + 1] = 0;
  pool[threadIdx.x] = 0;
}
__global__ void counts(int *v, int) {
  __shared__ int total, own[128];
  own[threadIdx.x] = 1;
  atomicAdd(&total, own[threadIdx.x ^ 1] * 0 + 1);
  if (threadIdx.x == 127) v[0] = total;
}
"""
VALUES = np.arange(128, dtype=np.int32)


def test_outputs_strays_and_races():
    kernels = ["mirror<true>", "mirror<false>", "strays", "counts"]
    waits, hurries, strays, counts = host.run_each(SOURCE, kernels, [VALUES, 5], 128, dynamic_lds=508)
    assert (waits.outputs[0] == VALUES[::-1] + 5).all()
    assert (waits.out_of_bounds, waits.races) == (set(), set())
    assert hurries.races == {("cells", 4, 6)}
    assert (strays.out_of_bounds, strays.races) == ({("first", 11), ("second", 12), ("pool", 13)}, set())
    assert (counts.outputs[0][0], counts.races) == (128, {("total", 18, 19)})


def test_the_order_of_the_waves_shows_in_a_racy_kernel():
    [output] = host.run(SOURCE, "mirror<false>", [VALUES, 5], 128, last_wave_first=True).outputs
    assert output.tolist() == [*range(132, 68, -1), *[0] * 64]  # the second wave read before the first wrote
