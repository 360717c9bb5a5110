// A tiled matrix product that stores its result transposed. n must be a multiple of TILE and of DEPTH.
#include <hip/hip_runtime.h>

#ifndef TILE
#define TILE 64  // a workgroup computes TILE x TILE results; a multiple of 16
#endif
#ifndef DEPTH
#define DEPTH 32  // and takes this many terms of each sum at a time
#endif
constexpr unsigned THREADS = 256, EACH = TILE * TILE / THREADS;

struct Inputs { float a[TILE][DEPTH], b[DEPTH][TILE]; };

__global__ __launch_bounds__(THREADS) void gemm(const float *a, const float *b, float *out, unsigned n) {
  __shared__ Inputs inputs;
  __shared__ float result[TILE][TILE];
  const unsigned me = threadIdx.x, top = blockIdx.y * TILE, left = blockIdx.x * TILE;
  float sums[EACH] = {};

  for (unsigned start = 0; start < n; start += DEPTH) {
    for (unsigned i = me; i < TILE * DEPTH; i += THREADS) {
      inputs.a[i / DEPTH][i % DEPTH] = a[(top + i / DEPTH) * n + start + i % DEPTH];
      inputs.b[i / TILE][i % TILE] = b[(start + i / TILE) * n + left + i % TILE];
    }
    __syncthreads();
    for (unsigned k = 0; k < DEPTH; k++) {
#pragma unroll
      for (unsigned e = 0; e < EACH; e++) {
        const unsigned i = e * THREADS + me;
        sums[e] += inputs.a[i / TILE][k] * inputs.b[k][i % TILE];
      }
    }
    __syncthreads();
  }

#pragma unroll
  for (unsigned e = 0; e < EACH; e++) {
    const unsigned i = e * THREADS + me, y = i / TILE, x = i % TILE;
    result[y][(x + y) % TILE] = sums[e];
  }
  __syncthreads();
  for (unsigned i = me; i < TILE * TILE; i += THREADS) {
    const unsigned y = i / TILE, x = i % TILE;
    out[(left + y) * n + top + x] = result[x][(x + y) % TILE];
  }
}

void multiply(const float *a, const float *b, float *out, unsigned n) {
  gemm<<<dim3(n / TILE, n / TILE), THREADS>>>(a, b, out, n);
}
