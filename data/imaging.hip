// A small image-processing library: block primitives, and kernels for three pixel types.
#include <hip/hip_runtime.h>

#define HELPER __attribute__((noinline)) __device__
#define KERNEL __global__ __launch_bounds__(THREADS)
constexpr unsigned THREADS = 256;

#ifndef DENOISE_TILE
#define DENOISE_TILE 72
#endif
#ifndef JOURNAL
#define JOURNAL 1
#endif

template <class T> HELPER T block_sum(T value) {
  __shared__ T partial[THREADS];
  partial[threadIdx.x] = value;
  for (unsigned half = THREADS / 2; half; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
  }
  __syncthreads();
  return partial[0];
}

template <class T> HELPER T block_scan(T value) {
  __shared__ T sums[2][THREADS];
  unsigned side = 0;
  for (unsigned step = 1; step < THREADS; step *= 2, side ^= 1) {
    sums[side][threadIdx.x] = value;
    __syncthreads();
    if (threadIdx.x >= step) value += sums[side][threadIdx.x - step];
  }
  return value;
}

// Diagnostics: the last 512 implausible values that a workgroup saw.
struct Event { double value, bound; unsigned thread, group; unsigned long long stamp; };
__device__ Event last_event;

HELPER void record(double value, double bound, unsigned slot) {
  __shared__ Event journal[512];
  journal[slot % 512] = {value, bound, threadIdx.x, blockIdx.x, slot};
  __threadfence_block();
  last_event = journal[(slot + 511) % 512];
}

template <class T> HELPER T plausible(T value, T bound, unsigned slot) {
  if (JOURNAL && value > bound) record(value, bound, slot);
  return min(value, bound);
}

template <class T> KERNEL void mean(const T *in, T *out) {
  out[blockIdx.x] = block_sum(in[blockIdx.x * THREADS + threadIdx.x]) / T(THREADS);
}

template <class T> KERNEL void variance(const T *in, T *out) {
  T pixel = in[blockIdx.x * THREADS + threadIdx.x];
  T offset = pixel - block_sum(pixel) / T(THREADS);
  out[blockIdx.x] = block_sum(offset * offset) / T(THREADS);
}

template <class T> KERNEL void integral(T *row) { row[threadIdx.x] = block_scan(row[threadIdx.x]); }

template <class T> KERNEL void cumulative_share(T *row) {
  T pixel = row[threadIdx.x];
  row[threadIdx.x] = block_scan(pixel) * T(255) / block_sum(pixel);
}

template <class T> KERNEL void gain(T *row, T factor) { row[threadIdx.x] *= factor; }

template <class T> KERNEL void clamp(T *row, T bound) {
  row[threadIdx.x] = plausible(row[threadIdx.x], bound, threadIdx.x);
}

template <class T, unsigned BINS> KERNEL void histogram(const T *in, unsigned *out, unsigned count) {
  __shared__ unsigned bins[BINS];
  for (unsigned i = threadIdx.x; i < BINS; i += THREADS) bins[i] = 0;
  __syncthreads();
  for (unsigned i = threadIdx.x; i < count; i += THREADS) atomicAdd(&bins[unsigned(in[i]) % BINS], 1);
  __syncthreads();
  for (unsigned i = threadIdx.x; i < BINS; i += THREADS) atomicAdd(&out[i], bins[i]);
}

template <class T> KERNEL void transpose(const T *in, T *out, unsigned pitch) {
  __shared__ T tile[32][33];
  for (unsigned i = threadIdx.x; i < 32 * 32; i += THREADS) tile[i / 32][i % 32] = in[i / 32 * pitch + i % 32];
  __syncthreads();
  for (unsigned i = threadIdx.x; i < 32 * 32; i += THREADS) out[i / 32 * pitch + i % 32] = tile[i % 32][i / 32];
}

extern __shared__ double taps[];

template <class T> KERNEL void convolve(const T *in, const double *weights, T *out, unsigned width) {
  for (unsigned i = threadIdx.x; i < width; i += THREADS) taps[i] = weights[i];
  __syncthreads();
  double sum = 0;
  for (unsigned i = 0; i < width; i++) sum += taps[i] * in[threadIdx.x + i];
  out[threadIdx.x] = T(sum);
}

// A tile with a border of four pixels. Once the tile has been read, its space holds the results.
template <class T, unsigned TILE> struct DenoiseStorage {
  unsigned outliers;
  union {
    T halo[TILE + 8][TILE + 8];
    T results[THREADS];
  };
};

template <class T> KERNEL void denoise(const T *in, T *out, unsigned pitch, T bound) {
  constexpr unsigned TILE = DENOISE_TILE, SIDE = TILE + 8;
  __shared__ DenoiseStorage<T, TILE> storage;
  if (threadIdx.x == 0) storage.outliers = 0;
  for (unsigned i = threadIdx.x; i < SIDE * SIDE; i += THREADS)
    storage.halo[i / SIDE][i % SIDE] = plausible(in[i / SIDE * pitch + i % SIDE], bound, i);
  __syncthreads();
  T noise = 0;
  for (unsigned i = threadIdx.x; i < TILE * TILE; i += THREADS) {
    unsigned y = i / TILE + 4, x = i % TILE + 4;
    T smooth = (storage.halo[y - 4][x] + storage.halo[y + 4][x] + storage.halo[y][x - 4] + storage.halo[y][x + 4]) / 4;
    if (storage.halo[y][x] > 2 * smooth) atomicAdd(&storage.outliers, 1);
    noise += storage.halo[y][x] - smooth;
    out[(y - 4) * pitch + x - 4] = smooth;
  }
  __syncthreads();
  storage.results[threadIdx.x] = noise;
  __syncthreads();
  out[TILE * pitch] = block_sum(storage.results[threadIdx.x ^ 1]) + T(storage.outliers);
}

#define PIXEL(T)                                                                \
  template __global__ void mean(const T *, T *);                                \
  template __global__ void variance(const T *, T *);                            \
  template __global__ void integral(T *);                                       \
  template __global__ void cumulative_share(T *);                               \
  template __global__ void gain(T *, T);                                        \
  template __global__ void clamp(T *, T);                                       \
  template __global__ void histogram<T, 256>(const T *, unsigned *, unsigned);  \
  template __global__ void histogram<T, 4096>(const T *, unsigned *, unsigned); \
  template __global__ void transpose(const T *, T *, unsigned);                 \
  template __global__ void convolve(const T *, const double *, T *, unsigned);  \
  template __global__ void denoise(const T *, T *, unsigned, T);
PIXEL(int)
PIXEL(float)
PIXEL(double)
