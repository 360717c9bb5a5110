// Stands in for ROCm's header: enough HIP to see a kernel's LDS. The result is not meant to run.
#ifndef LDSVIZ_HIP_RUNTIME_H
#define LDSVIZ_HIP_RUNTIME_H

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __constant__ __attribute__((constant))
#define __shared__ __attribute__((shared))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __forceinline__ inline __attribute__((always_inline))
#define __launch_bounds__(threads, ...) __attribute__((amdgpu_flat_work_group_size(1, threads)))
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define LDSVIZ_INLINE static __device__ __forceinline__ __attribute__((nodebug))

typedef __SIZE_TYPE__ size_t;

struct dim3 {
  unsigned x, y, z;
  constexpr __host__ __device__ dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};

#define LDSVIZ_XYZ(builtin) dim3(builtin##_x(), builtin##_y(), builtin##_z())
#define threadIdx LDSVIZ_XYZ(__builtin_amdgcn_workitem_id)
#define blockIdx LDSVIZ_XYZ(__builtin_amdgcn_workgroup_id)
#define blockDim LDSVIZ_XYZ(__builtin_amdgcn_workgroup_size)
#define gridDim ldsviz_grid()
#define warpSize int(__builtin_amdgcn_wavefrontsize())

LDSVIZ_INLINE dim3 ldsviz_grid() {
  dim3 items = LDSVIZ_XYZ(__builtin_amdgcn_grid_size), group = blockDim;
  return dim3(items.x / group.x, items.y / group.y, items.z / group.z);
}

#define LDSVIZ_VECTORS(T, name)                              \
  struct __align__(2 * sizeof(T)) name##2 { T x, y; };       \
  struct name##3 { T x, y, z; };                             \
  struct __align__(4 * sizeof(T)) name##4 { T x, y, z, w; }; \
  LDSVIZ_INLINE name##2 make_##name##2(T x, T y) { return {x, y}; } \
  LDSVIZ_INLINE name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
LDSVIZ_VECTORS(unsigned char, uchar)
LDSVIZ_VECTORS(int, int)
LDSVIZ_VECTORS(unsigned, uint)
LDSVIZ_VECTORS(float, float)
LDSVIZ_VECTORS(double, double)

LDSVIZ_INLINE void __threadfence_block() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup"); }
LDSVIZ_INLINE void __threadfence() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
LDSVIZ_INLINE void __syncthreads() {
  __threadfence_block();
  __builtin_amdgcn_s_barrier();
  __threadfence_block();
}

template <class T, class U> LDSVIZ_INLINE T atomicAdd(T *at, U value) {
  return __atomic_fetch_add(at, T(value), __ATOMIC_RELAXED);
}
template <class T, class U> LDSVIZ_INLINE T atomicMax(T *at, U value) {
  return __atomic_fetch_max(at, T(value), __ATOMIC_RELAXED);
}
template <class T> LDSVIZ_INLINE T min(T a, T b) { return b < a ? b : a; }
template <class T> LDSVIZ_INLINE T max(T a, T b) { return a < b ? b : a; }
LDSVIZ_INLINE float fmaxf(float a, float b) { return __builtin_fmaxf(a, b); }
LDSVIZ_INLINE float fminf(float a, float b) { return __builtin_fminf(a, b); }
LDSVIZ_INLINE float fabsf(float a) { return __builtin_fabsf(a); }
LDSVIZ_INLINE float sqrtf(float a) { return __builtin_sqrtf(a); }
LDSVIZ_INLINE float expf(float a) { return __builtin_expf(a); }

// Clang checks the <<<...>>> of host code even when it compiles only for the device.
typedef struct ihipStream_t *hipStream_t;
extern "C" int __hipPushCallConfiguration(dim3 grid, dim3 group, size_t lds = 0, hipStream_t stream = 0);
extern "C" int hipConfigureCall(dim3 grid, dim3 group, size_t lds = 0, hipStream_t stream = 0);
extern "C" int hipLaunchKernel(const void *kernel, dim3 grid, dim3 group, void **arguments, size_t lds, hipStream_t);

#endif
