#include <hip/hip_runtime.h>

// A tile is written by rows and read by columns, so 32 lanes read 32 words of one bank.
extern "C" __global__ void transpose(const float *in, float *out) {
  __shared__ float tile[32][32];
  tile[threadIdx.y][threadIdx.x] = in[threadIdx.y * 32 + threadIdx.x];
  __syncthreads();
  out[threadIdx.y * 32 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];  // <b>by columns</b>
}

// The last of 64 threads writes one element past the end.
extern "C" __global__ void hoard(float *out) {
  __shared__ float pool[10000];
  pool[threadIdx.x + 9937] = out[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = pool[threadIdx.x];
}

void run(const float *in, float *out) {
  transpose<<<1, dim3(32, 32)>>>(in, out);
  hoard<<<1, 64>>>(out);
  hoard<<<1, 512>>>(out);
}
