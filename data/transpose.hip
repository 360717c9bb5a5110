// A matrix transpose through a tile in LDS, in three layouts. n must be a multiple of SIDE.
#include <hip/hip_runtime.h>

constexpr unsigned SIDE = 64, ROWS = 4;

// Threads write the tile along its rows and read it down its columns, so both trips to memory run along rows.
template <unsigned PAD, bool ROTATE> __device__ void transpose(const float *in, float *out, unsigned n) {
  __shared__ float tile[SIDE][SIDE + PAD];
  const unsigned x = threadIdx.x, left = blockIdx.x * SIDE, top = blockIdx.y * SIDE;
  for (unsigned y = threadIdx.y; y < SIDE; y += ROWS)
    tile[y][ROTATE ? (x + y) % SIDE : x] = in[(top + y) * n + left + x];
  __syncthreads();
  for (unsigned y = threadIdx.y; y < SIDE; y += ROWS)
    out[(left + y) * n + top + x] = tile[x][ROTATE ? (x + y) % SIDE : y];
}

__global__ void plain(const float *in, float *out, unsigned n) { transpose<0, false>(in, out, n); }
__global__ void padded(const float *in, float *out, unsigned n) { transpose<1, false>(in, out, n); }
__global__ void rotated(const float *in, float *out, unsigned n) { transpose<0, true>(in, out, n); }

void run_all(const float *in, float *out, unsigned n) {
  const dim3 grid(n / SIDE, n / SIDE), workgroup(SIDE, ROWS);
  plain<<<grid, workgroup>>>(in, out, n);
  padded<<<grid, workgroup>>>(in, out, n);
  rotated<<<grid, workgroup>>>(in, out, n);
}
