// A tour of everyday HIP. It compiles with ROCm 5.2 too, which is the judge of its kernels' names and sizes.
#include <hip/hip_runtime.h>
#include <hip/hip_complex.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>
#include <hip/hip_bfloat16.h>
#include <vector>

using namespace std;
namespace cg = cooperative_groups;
__constant__ float weights[8];

template <class V> __global__ void holds(V *p, int i) {
  __shared__ char before[3];
  __shared__ V items[5];
  before[threadIdx.x] = i;
  items[threadIdx.x] = p[threadIdx.x];
  __syncthreads();
  p[before[i]] = items[i];
}
#define HOLDS(V) template __global__ void holds(V *, int);
HOLDS(char3) HOLDS(uchar4) HOLDS(short2) HOLDS(int1) HOLDS(float3) HOLDS(float4) HOLDS(double2) HOLDS(double3)
HOLDS(ulonglong4) HOLDS(half) HOLDS(half2) HOLDS(hip_bfloat16)

template <class R> __global__ void maths(R *p, int n) {
  R x = p[threadIdx.x], y = p[n];
  double s, c;
  int e;
  sincos(double(x), &s, &c);
  x = sqrt(x) + std::exp(y) + std::tanh(x) + pow(x, 2) + pow(x, y) + log10(y) + atan2(x, y) + erf(x) + rsqrt(y) + s * c;
  x += fma(x, y, x) + fmod(x, y) + std::abs(x) + abs(n) + floor(y) + cbrt(x) + ldexp(x, n) + frexp(y, &e) + lround(y);
  x += expf(x) + __expf(y) + __fdividef(x, y) + __fmul_rn(x, y) + __float2int_rn(x) + __int_as_float(n) + M_PI;
  x += min(x, y) + max(n, 3) + std::min(n, 4) + fmaxf(x, 0) + sqrt(n) + isnan(x) + std::isinf(y) + sin(n) + weights[e];
  p[blockIdx.x * blockDim.x + gridDim.y + hipThreadIdx_y] = x;
}
template __global__ void maths(float *, int);
template __global__ void maths(double *, int);

__global__ void vectors(float4 *p, hipFloatComplex *z, half *h, half2 *pair, hip_bfloat16 *b) {
  float4 v = {1, 2, 3, 4};
  v += 2 * p[0] - make_float4(0, 1, 2, 3) / p[1].w;
  p[v == p[2]] = -v;
  *z = hipCmulf(z[1], make_hipFloatComplex(hipCabsf(*z), 0));
  h[0] = __hadd(h[1] * h[2], __float2half(__half2float(hexp(h[3])) + __hadd(1, 2)));
  h[1] += h[2] < h[3] ? -h[2] : __hfma(h[0], h[1], h[2]);
  *pair = __hmul2(pair[1] + pair[2], __floats2half2_rn(__low2float(*pair), 1));
  b[0] = b[1] * hip_bfloat16(float(b[2]) + 1);
}

__global__ void waves(int *p, unsigned *u, float *f, double *d, unsigned long long *l) {
  __shared__ int lanes[warpSize];
  auto block = cg::this_thread_block();
  auto tile = cg::tiled_partition<16>(block);
  lanes[block.thread_rank()] = __shfl_down(*p, 1) + __shfl_xor(*f, 2) + __shfl(*d, 0, 32) + tile.shfl_up(*p, 1);
  block.sync();
  atomicAdd(f, __popcll(__ballot(*p)) + __any(*p) + __ffs(*p) + __clz(*p) + __umulhi(*u, 3) + __brev(*u) + __ldg(p));
  atomicAdd(d, 1.0), atomicAdd(l, 1ull), atomicSub(p, 1), atomicMin(p, lanes[*p]), atomicCAS(u, 0u, 1u);
  atomicExch(f, 1.f), atomicOr(u, 2u), atomicInc(u, 9u);
  __threadfence();
}

__global__ void votes(int *p) { *p = __syncthreads_count(p[threadIdx.x]); }

__global__ void __launch_bounds__(64) talks(int i) {
  __shared__ int only_printed[7];
  only_printed[threadIdx.x] = i;
  __syncthreads();
  assert(i < 7);
  printf("%d %s\n", only_printed[i], "text");
}

int main() {
  hipDeviceProp_t device;
  hipStream_t stream;
  hipEvent_t start;
  float milliseconds, *p;
  vector<float> host(8);
  dim3 gridDim(4), blockDim(8, 2);
  hipError_t status = hipGetDeviceProperties(&device, 0);
  if (status != hipSuccess) puts(hipGetErrorString(status));
  hipStreamCreateWithFlags(&stream, hipStreamNonBlocking);
  hipMalloc((void **)&p, device.multiProcessorCount);
  hipMemcpyAsync(p, host.data(), 32, hipMemcpyHostToDevice, stream);
  hipMemcpyToSymbol(HIP_SYMBOL(weights), host.data(), sizeof weights);
  hipEventCreate(&start), hipEventRecord(start), hipEventElapsedTime(&milliseconds, start, start);
  hipLaunchKernelGGL(HIP_KERNEL_NAME(maths<float>), gridDim, blockDim, 0, stream, p, min(3, int(sqrt(milliseconds))));
  this_thread::yield();
  return hipFree(p);
}
