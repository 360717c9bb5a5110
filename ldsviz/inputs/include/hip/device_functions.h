// What device code has besides maths: indices, barriers, atomics, waves, bits, and a little of the C library.
#pragma once
#pragma clang system_header
#include "math_functions.h"
#include "hip_runtime_api.h"

// Indices are variables and not macros, because host code often has a `dim3 gridDim` of its own.
#define LDSVIZ_AXIS(axis, value)                                         \
  static LDSVIZ_DEVICE unsigned get_##axis() { return value(axis); }     \
  __declspec(property(get = get_##axis)) unsigned axis;
#define LDSVIZ_INDEX(name, value)                                                    \
  struct ldsviz_##name {                                                             \
    LDSVIZ_AXIS(x, value) LDSVIZ_AXIS(y, value) LDSVIZ_AXIS(z, value)                \
    LDSVIZ_DEVICE operator dim3() const { return {get_x(), get_y(), get_z()}; }      \
    LDSVIZ_DEVICE operator uint3() const { return {get_x(), get_y(), get_z()}; }     \
  };                                                                                 \
  static constexpr ldsviz_##name name{};
#define LDSVIZ_THREAD(axis) __builtin_amdgcn_workitem_id_##axis()
#define LDSVIZ_GROUP(axis) __builtin_amdgcn_workgroup_id_##axis()
#define LDSVIZ_GROUP_SIZE(axis) __builtin_amdgcn_workgroup_size_##axis()
#define LDSVIZ_GROUPS(axis) __builtin_amdgcn_grid_size_##axis() / LDSVIZ_GROUP_SIZE(axis)
LDSVIZ_INDEX(threadIdx, LDSVIZ_THREAD)
LDSVIZ_INDEX(blockIdx, LDSVIZ_GROUP)
LDSVIZ_INDEX(blockDim, LDSVIZ_GROUP_SIZE)
LDSVIZ_INDEX(gridDim, LDSVIZ_GROUPS)
#define hipThreadIdx_x (::threadIdx.x)
#define hipThreadIdx_y (::threadIdx.y)
#define hipThreadIdx_z (::threadIdx.z)
#define hipBlockIdx_x (::blockIdx.x)
#define hipBlockIdx_y (::blockIdx.y)
#define hipBlockIdx_z (::blockIdx.z)
#define hipBlockDim_x (::blockDim.x)
#define hipBlockDim_y (::blockDim.y)
#define hipBlockDim_z (::blockDim.z)
#define hipGridDim_x (::gridDim.x)
#define hipGridDim_y (::gridDim.y)
#define hipGridDim_z (::gridDim.z)

#ifdef LDSVIZ_WAVE_SIZE
static constexpr int warpSize = LDSVIZ_WAVE_SIZE;
#else
static constexpr int warpSize = 64;
#endif

// Older ROCm lacks a few functions, so programs define them. As templates, those here give way.
#define LDSVIZ_YIELDING template <class = void> LDSVIZ_DEVICE

// Barriers.
LDSVIZ_DEVICE void __threadfence_block() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup"); }
LDSVIZ_DEVICE void __threadfence() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
LDSVIZ_DEVICE void __threadfence_system() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, ""); }
LDSVIZ_YIELDING void __syncwarp(unsigned long long = ~0ull) { __builtin_amdgcn_wave_barrier(); }
LDSVIZ_DEVICE void __syncthreads() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

// Atomics. What has no instruction becomes a loop around compare-and-swap.
namespace ldsviz {
template <class Value> LDSVIZ_DEVICE Value swap_if(Value *at, Value expected, Value value) {
  __hip_atomic_compare_exchange_strong(at, &expected, value, __ATOMIC_RELAXED, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  return expected;
}
template <class Value, class Change> LDSVIZ_DEVICE Value update(Value *at, Change change) {
  Value old = *at;
  while (!__hip_atomic_compare_exchange_weak(at, &old, change(old), __ATOMIC_RELAXED, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)) {}
  return old;
}
}
#define LDSVIZ_ATOMIC_AS(name, ...) \
  template <class Value> LDSVIZ_DEVICE Value name(Value *at, ldsviz::Exactly<Value> value) { __VA_ARGS__; }
#define LDSVIZ_ATOMIC(name, ...) LDSVIZ_ATOMIC_AS(name, __VA_ARGS__) LDSVIZ_ATOMIC_AS(name##_system, __VA_ARGS__)
#define LDSVIZ_FETCH(operation, value) return __hip_atomic_##operation(at, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)
#define LDSVIZ_UPDATE(...) return ldsviz::update(at, [=](Value old) -> Value { return __VA_ARGS__; })
LDSVIZ_ATOMIC(atomicAdd, LDSVIZ_FETCH(fetch_add, value))
LDSVIZ_ATOMIC(atomicSub, LDSVIZ_FETCH(fetch_add, -value))
LDSVIZ_ATOMIC(atomicAnd, LDSVIZ_FETCH(fetch_and, value))
LDSVIZ_ATOMIC(atomicOr, LDSVIZ_FETCH(fetch_or, value))
LDSVIZ_ATOMIC(atomicXor, LDSVIZ_FETCH(fetch_xor, value))
LDSVIZ_ATOMIC(atomicExch, LDSVIZ_FETCH(exchange, value))
LDSVIZ_ATOMIC(atomicMin, if constexpr (__is_integral(Value)) LDSVIZ_FETCH(fetch_min, value); else LDSVIZ_UPDATE(fmin(old, value)))
LDSVIZ_ATOMIC(atomicMax, if constexpr (__is_integral(Value)) LDSVIZ_FETCH(fetch_max, value); else LDSVIZ_UPDATE(fmax(old, value)))
LDSVIZ_ATOMIC(atomicInc, LDSVIZ_UPDATE(old >= value ? 0 : old + 1))
LDSVIZ_ATOMIC(atomicDec, LDSVIZ_UPDATE(old == 0 || old > value ? value : old - 1))
LDSVIZ_ATOMIC_AS(unsafeAtomicAdd, return atomicAdd(at, value))
LDSVIZ_ATOMIC_AS(safeAtomicAdd, return atomicAdd(at, value))
LDSVIZ_ATOMIC_AS(atomicAddNoRet, return atomicAdd(at, value))
template <class Value> LDSVIZ_DEVICE Value atomicCAS(Value *at, ldsviz::Exactly<Value> expected, ldsviz::Exactly<Value> value) {
  return ldsviz::swap_if(at, expected, value);
}
#define atomicCAS_system atomicCAS

// Bits.
#define LDSVIZ_BITS(suffix, Word, width)                                                                      \
  LDSVIZ_DEVICE unsigned __popc##suffix(Word word) { return __builtin_popcount##suffix(word); }               \
  LDSVIZ_DEVICE int __clz##suffix(Word word) { return word ? __builtin_clz##suffix(word) : width; }           \
  LDSVIZ_DEVICE unsigned __ffs##suffix(Word word) { return word ? __builtin_ctz##suffix(word) + 1 : 0; }      \
  LDSVIZ_DEVICE Word __brev##suffix(Word word) { return __builtin_bitreverse##width(word); }
LDSVIZ_BITS(, unsigned, 32)
LDSVIZ_BITS(ll, unsigned long long, 64)
#define LDSVIZ_PRODUCTS(u, sign)                                                                                     \
  LDSVIZ_DEVICE sign __##u##mul24(sign x, sign y) { return x * y; }                                                  \
  LDSVIZ_DEVICE sign __##u##mulhi(sign x, sign y) { return (sign long long)x * y >> 32; }                            \
  LDSVIZ_DEVICE sign long long __##u##mul64hi(sign long long x, sign long long y) { return (sign __int128)x * y >> 64; } \
  LDSVIZ_DEVICE sign __##u##hadd(sign x, sign y) { return ((sign long long)x + y) >> 1; }                            \
  LDSVIZ_DEVICE sign __##u##rhadd(sign x, sign y) { return ((sign long long)x + y + 1) >> 1; }                       \
  LDSVIZ_DEVICE unsigned __##u##sad(sign x, sign y, unsigned sum) { return sum + (x < y ? y - x : x - y); }
LDSVIZ_PRODUCTS(, signed)
LDSVIZ_PRODUCTS(u, unsigned)
LDSVIZ_DEVICE unsigned __byte_perm(unsigned low, unsigned high, unsigned picks) { return __builtin_amdgcn_perm(high, low, picks); }
LDSVIZ_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned by) { return __builtin_amdgcn_alignbit(high, low, by); }
LDSVIZ_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned by) { return by & 31 ? __funnelshift_r(low, high, -by) : high; }
LDSVIZ_DEVICE unsigned __bitextract_u32(unsigned word, unsigned start, unsigned width) { return __builtin_amdgcn_ubfe(word, start, width); }
#define LDSVIZ_SAME_BITS(Real, real, Whole, whole)                                   \
  LDSVIZ_DEVICE Whole __##real##_as_##whole(Real x) { return ldsviz::bits<Whole>(x); } \
  LDSVIZ_DEVICE Real __##whole##_as_##real(Whole x) { return ldsviz::bits<Real>(x); }
LDSVIZ_SAME_BITS(float, float, int, int)
LDSVIZ_SAME_BITS(float, float, unsigned, uint)
LDSVIZ_SAME_BITS(double, double, long long, longlong)
LDSVIZ_DEVICE int __double2loint(double x) { return __double_as_longlong(x); }
LDSVIZ_DEVICE int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
LDSVIZ_DEVICE double __hiloint2double(int high, int low) { return __longlong_as_double((long long)high << 32 | unsigned(low)); }

// Votes and shuffles. The mask of a _sync version changes nothing here.
LDSVIZ_DEVICE unsigned __lane_id() { return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)); }
LDSVIZ_DEVICE unsigned long long __lanemask_lt() { return (1ull << __lane_id()) - 1; }
LDSVIZ_DEVICE unsigned long long __ballot(int vote) { return __builtin_amdgcn_uicmp(vote, 0, 33 /* not equal */); }
LDSVIZ_DEVICE unsigned long long __ballot64(int vote) { return __ballot(vote); }
LDSVIZ_YIELDING unsigned long long __activemask() { return __ballot(1); }
LDSVIZ_DEVICE int __any(int vote) { return __ballot(vote) != 0; }
LDSVIZ_DEVICE int __all(int vote) { return !__any(!vote); }
template <class Mask> LDSVIZ_DEVICE unsigned long long __ballot_sync(Mask, int vote) { return __ballot(vote); }
template <class Mask> LDSVIZ_DEVICE int __any_sync(Mask, int vote) { return __any(vote); }
template <class Mask> LDSVIZ_DEVICE int __all_sync(Mask, int vote) { return __all(vote); }

namespace ldsviz {
template <class Value> LDSVIZ_DEVICE Value from_lane(Value value, int lane) {
  int words[(sizeof value + 3) / 4] = {};
  __builtin_memcpy(words, &value, sizeof value);
  for (int &word : words) word = __builtin_amdgcn_ds_bpermute(4 * lane, word);
  __builtin_memcpy(&value, words, sizeof value);
  return value;
}
}
#define LDSVIZ_SHUFFLE(name, source)                                                                     \
  template <class Value> LDSVIZ_DEVICE Value name(Value value, int by, int width = warpSize) {           \
    int lane = __lane_id(), place = lane & (width - 1);                                                  \
    return ldsviz::from_lane(value, source);                                                             \
  }                                                                                                      \
  template <class Mask, class Value> LDSVIZ_DEVICE Value name##_sync(Mask, Value value, int by, int width = warpSize) { \
    return name(value, by, width);                                                                       \
  }
LDSVIZ_SHUFFLE(__shfl, lane - place + (by & (width - 1)))
LDSVIZ_SHUFFLE(__shfl_up, place < by ? lane : lane - by)
LDSVIZ_SHUFFLE(__shfl_down, place + by < width ? lane + by : lane)
LDSVIZ_SHUFFLE(__shfl_xor, (place ^ by) < width ? lane ^ by : lane)

// A vote of the whole workgroup costs LDS: ROCm's device library keeps 32 words of 8 bytes for it.
namespace ldsviz {
LDSVIZ_DEVICE unsigned thread_rank() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
LDSVIZ_DEVICE unsigned group_size() { return blockDim.x * blockDim.y * blockDim.z; }
static LDSVIZ_DEVICE int count_votes(int vote) {
  __shared__ unsigned long long __scratch_lds[32];
  __scratch_lds[thread_rank() / warpSize] = __popcll(__ballot(vote));
  __syncthreads();
  int votes = 0;
  for (unsigned wave = 0; wave * warpSize < group_size(); wave++) votes += __scratch_lds[wave];
  __syncthreads();
  return votes;
}
}
LDSVIZ_DEVICE int __syncthreads_count(int vote) { return ldsviz::count_votes(vote); }
LDSVIZ_DEVICE int __syncthreads_or(int vote) { return ldsviz::count_votes(vote) != 0; }
LDSVIZ_DEVICE int __syncthreads_and(int vote) { return ldsviz::count_votes(!vote) == 0; }

// Loads, clocks and the C library.
template <class Value> LDSVIZ_DEVICE Value __ldg(const Value *at) { return *at; }
LDSVIZ_DEVICE long long clock64() { return __builtin_readcyclecounter(); }
LDSVIZ_DEVICE long long wall_clock64() { return clock64(); }
LDSVIZ_DEVICE long long __clock64() { return clock64(); }
static LDSVIZ_DEVICE long long clock() { return clock64(); }
static LDSVIZ_DEVICE void abort() { __builtin_trap(); }
static LDSVIZ_DEVICE void *memcpy(void *to, const void *from, size_t bytes) { return __builtin_memcpy(to, from, bytes); }
static LDSVIZ_DEVICE void *memset(void *to, int byte, size_t bytes) { return __builtin_memset(to, byte, bytes); }
// Each C library has its own name for what a failed assert calls.
#define LDSVIZ_FAILED(name) template <class... Told> LDSVIZ_DEVICE void name(Told...) { __builtin_trap(); }
LDSVIZ_FAILED(__assert_fail) LDSVIZ_FAILED(__assert_rtn) LDSVIZ_FAILED(_wassert)

// What goes to the host, or comes from it, passes through a volatile word. So LDS that is only printed stays.
namespace ldsviz {
template <class Value> LDSVIZ_DEVICE volatile Value &mailbox() { return *(volatile Value *)4096; }
template <class Value> LDSVIZ_DEVICE int send(Value value) {
  for (unsigned at = 0; at < sizeof value; at++) mailbox<char>() = ((const char *)&value)[at];
  return 0;
}
}
template <class... Values> LDSVIZ_DEVICE int printf(const char *, Values... values) { return (0 + ... + ldsviz::send(values)); }
static LDSVIZ_DEVICE void *malloc(size_t) { return ldsviz::mailbox<void *>(); }
static LDSVIZ_DEVICE void free(void *at) { ldsviz::send(at); }
namespace std { using ::printf; using ::memcpy; using ::memset; using ::malloc; using ::free; using ::abort; }
#ifndef __CLANG_CUDA_WRAPPERS_NEW
LDSVIZ_DEVICE void *operator new(size_t, void *at) noexcept { return at; }
LDSVIZ_DEVICE void *operator new(size_t bytes) { return malloc(bytes); }
LDSVIZ_DEVICE void *operator new[](size_t bytes) { return malloc(bytes); }
LDSVIZ_DEVICE void operator delete(void *at) noexcept { free(at); }
LDSVIZ_DEVICE void operator delete(void *at, size_t) noexcept { free(at); }
LDSVIZ_DEVICE void operator delete[](void *at) noexcept { free(at); }
#endif
