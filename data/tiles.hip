// A first HIP program: a kernel with a tile of its own, two that share a helper, and one that declares no LDS.
#include <hip/hip_runtime.h>

__attribute__((noinline)) __device__ float neighbour(float value) {
  __shared__ float ring[256];
  ring[threadIdx.x] = value;
  __syncthreads();
  return ring[(threadIdx.x + 1) % 256];
}

__global__ __launch_bounds__(256) void flip(float *image) {
  __shared__ float tile[64][65];
  for (unsigned i = threadIdx.x; i < 64 * 64; i += 256) tile[i / 64][i % 64] = image[i];
  __syncthreads();
  for (unsigned i = threadIdx.x; i < 64 * 64; i += 256) image[i] = tile[i % 64][i / 64];
}

__global__ __launch_bounds__(256) void slope(float *line) {
  line[threadIdx.x] -= neighbour(line[threadIdx.x]);
}

__global__ __launch_bounds__(256) void peaks(float *line, int *found) {
  __shared__ int count;
  if (threadIdx.x == 0) count = 0;
  if (line[threadIdx.x] > neighbour(line[threadIdx.x])) atomicAdd(&count, 1);
  __syncthreads();
  *found = count;
}

struct Sample { float weight; char rank; };

__global__ __launch_bounds__(256) void pick(float *line, int write, int read) {
  Sample recent[3];  // private, until the back end finds room for it in LDS
  recent[write].weight = line[threadIdx.x];
  recent[write].rank = 1;
  line[threadIdx.x] = recent[read].weight * recent[read].rank;
}
