// Kernels whose figures depend on what version 0.1.0 did not count. Its baselines of this file are beside it.
#include <hip/hip_runtime.h>
#ifndef TILE
#define TILE 2304
#endif

// The assembly takes 200 registers, which leave 2 waves. Its LDS alone would leave 7.
extern "C" __global__ void registers(int i) {
  __shared__ volatile float tile[TILE];
  tile[i] = 1;
  asm volatile("" ::: "v199");
}

// Inlined, the helper's array folds away in `direct`. As a call, it costs 32768 bytes.
__device__ int helper(int i, bool staged) {
  __shared__ volatile int stage[8192];
  if (staged) stage[i] = i;
#pragma unroll
  for (int round = 0; round < 900; round++) i = (i * i + round) ^ (i >> 3); // too long to be inlined by choice
  return i;
}
extern "C" __global__ void direct(int *v) { *v = helper(*v, false); }
extern "C" __global__ void staged(int *v) { *v = helper(*v, true); }

int main() {
  registers<<<1, 256>>>(0);
  direct<<<1, 256>>>(nullptr);
  staged<<<1, 256>>>(nullptr);
}
