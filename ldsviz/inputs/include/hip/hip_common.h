// Attributes, and the macros for versions and features.
#pragma once
#pragma clang system_header

#define __HIP_PLATFORM_AMD__ 1
#define HIP_VERSION_MAJOR 7
#define HIP_VERSION_MINOR 1
#define HIP_VERSION_PATCH 0
#define HIP_VERSION (HIP_VERSION_MAJOR * 10000000 + HIP_VERSION_MINOR * 100000)

#ifdef __HIP_DEVICE_COMPILE__
#define LDSVIZ_ON_DEVICE 1
#else
#define LDSVIZ_ON_DEVICE 0
#endif
#define __HIP_ARCH_HAS_3DGRID__ LDSVIZ_ON_DEVICE
#define __HIP_ARCH_HAS_DOUBLES__ LDSVIZ_ON_DEVICE
#define __HIP_ARCH_HAS_FLOAT_ATOMIC_ADD__ LDSVIZ_ON_DEVICE
#define __HIP_ARCH_HAS_GLOBAL_FLOAT_ATOMIC_EXCH__ LDSVIZ_ON_DEVICE
#define __HIP_ARCH_HAS_GLOBAL_INT32_ATOMICS__ LDSVIZ_ON_DEVICE
#define __HIP_ARCH_HAS_GLOBAL_INT64_ATOMICS__ LDSVIZ_ON_DEVICE
#define __HIP_ARCH_HAS_SHARED_FLOAT_ATOMIC_EXCH__ LDSVIZ_ON_DEVICE
#define __HIP_ARCH_HAS_SHARED_INT32_ATOMICS__ LDSVIZ_ON_DEVICE
#define __HIP_ARCH_HAS_SHARED_INT64_ATOMICS__ LDSVIZ_ON_DEVICE
#define __HIP_ARCH_HAS_THREAD_FENCE_SYSTEM__ LDSVIZ_ON_DEVICE
#define __HIP_ARCH_HAS_WARP_BALLOT__ LDSVIZ_ON_DEVICE
#define __HIP_ARCH_HAS_WARP_SHUFFLE__ LDSVIZ_ON_DEVICE
#define __HIP_ARCH_HAS_WARP_VOTE__ LDSVIZ_ON_DEVICE
#define __HIP_ARCH_HAS_DYNAMIC_PARALLEL__ 0
#define __HIP_ARCH_HAS_SURFACE_FUNCS__ 0
#define __HIP_ARCH_HAS_SYNC_THREAD_EXT__ 0
#define __HIP_ARCH_HAS_WARP_FUNNEL_SHIFT__ 0

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __constant__ __attribute__((constant))
#define __shared__ __attribute__((shared))
#define __managed__ __attribute__((managed))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __forceinline__ inline __attribute__((always_inline))
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

#define LDSVIZ_THREADS(threads) __attribute__((amdgpu_flat_work_group_size(1, threads)))
#define LDSVIZ_WAVES(threads, waves, ...) LDSVIZ_THREADS(threads) __attribute__((amdgpu_waves_per_eu(waves)))
#define LDSVIZ_FOURTH(first, second, third, fourth, ...) fourth
#define __launch_bounds__(...) LDSVIZ_FOURTH(__VA_ARGS__, LDSVIZ_WAVES, LDSVIZ_WAVES, LDSVIZ_THREADS, )(__VA_ARGS__)

// Without debug info of their own, these functions take the line of the user's call.
#define LDSVIZ_DEVICE __device__ __forceinline__ __attribute__((nodebug))
#define LDSVIZ_BOTH __host__ LDSVIZ_DEVICE

typedef __SIZE_TYPE__ size_t;

namespace ldsviz {
template <class Type> struct Same { typedef Type type; };
template <class Type> using Exactly = typename Same<Type>::type;  // an argument that takes no part in deduction
template <bool holds, class Type> struct If {};
template <class Type> struct If<true, Type> { typedef Type type; };
template <class Tested> struct Is { enum { whole = __is_integral(Tested), number = __is_arithmetic(Tested) || __is_enum(Tested) }; };
template <class Tested, class Type> using IfNumber = typename If<Is<Tested>::number, Type>::type;

template <class To, class From> LDSVIZ_BOTH To bits(From from) { return __builtin_bit_cast(To, from); }
}
