// OpenCL's commonest built-in functions, for measuring and not for running: the maths is approximate.
// Each is defined under its mangled name. An overload of the plain name would hide all of clang's other overloads.
#define LDSVIZ_DEFINE static inline __attribute__((always_inline, nodebug))
typedef float ldsviz_float4 __attribute__((ext_vector_type(4)));
typedef _Float16 ldsviz_half4 __attribute__((ext_vector_type(4)));
typedef unsigned char ldsviz_uchar4 __attribute__((ext_vector_type(4)));

// `name` is a length and a function's name, and `t` the code of a type, as in _Z4sqrtf.
#define LDSVIZ_UNARY(name, T, t, result) LDSVIZ_DEFINE T _Z##name##t(T x) { return result; }
#define LDSVIZ_BINARY(name, T, t, result) LDSVIZ_DEFINE T _Z##name##t##t(T x, T y) { return result; }
#define LDSVIZ_TERNARY(name, T, t, result) LDSVIZ_DEFINE T _Z##name##t##t##t(T x, T y, T z) { return result; }

#define LDSVIZ_ORDER(T, t) \
  LDSVIZ_BINARY(3min, T, t, y < x ? y : x) \
  LDSVIZ_BINARY(3max, T, t, x < y ? y : x) \
  LDSVIZ_TERNARY(5clamp, T, t, x < y ? y : z < x ? z : x)
LDSVIZ_ORDER(int, i)
LDSVIZ_ORDER(unsigned, j)
LDSVIZ_ORDER(long, l)
LDSVIZ_ORDER(unsigned long, m)
LDSVIZ_ORDER(float, f)
LDSVIZ_UNARY(3abs, int, i, x < 0 ? -x : x)
LDSVIZ_UNARY(8popcount, unsigned, j, __builtin_popcount(x))
LDSVIZ_BINARY(5mul24, int, i, x * y)
LDSVIZ_BINARY(5mul24, unsigned, j, x * y)
LDSVIZ_TERNARY(5mad24, int, i, x * y + z)
LDSVIZ_TERNARY(5mad24, unsigned, j, x * y + z)

LDSVIZ_UNARY(4fabs, float, f, __builtin_fabsf(x))
LDSVIZ_UNARY(5floor, float, f, __builtin_floorf(x))
LDSVIZ_UNARY(4ceil, float, f, __builtin_ceilf(x))
LDSVIZ_UNARY(5round, float, f, __builtin_roundf(x))
LDSVIZ_UNARY(4sqrt, float, f, __builtin_sqrtf(x))
LDSVIZ_UNARY(11native_sqrt, float, f, __builtin_amdgcn_sqrtf(x))
LDSVIZ_UNARY(5rsqrt, float, f, __builtin_amdgcn_rsqf(x))
LDSVIZ_UNARY(12native_rsqrt, float, f, __builtin_amdgcn_rsqf(x))
LDSVIZ_UNARY(3exp, float, f, __builtin_expf(x))
LDSVIZ_UNARY(10native_exp, float, f, __builtin_expf(x))
LDSVIZ_UNARY(4exp2, float, f, __builtin_exp2f(x))
LDSVIZ_UNARY(3log, float, f, __builtin_logf(x))
LDSVIZ_UNARY(10native_log, float, f, __builtin_logf(x))
LDSVIZ_UNARY(4log2, float, f, __builtin_log2f(x))
LDSVIZ_UNARY(10native_sin, float, f, __builtin_sinf(x))
LDSVIZ_UNARY(10native_cos, float, f, __builtin_cosf(x))
LDSVIZ_BINARY(3pow, float, f, __builtin_exp2f(y * __builtin_log2f(x)))
LDSVIZ_UNARY(4tanh, float, f, 1 - 2 / (__builtin_expf(2 * x) + 1))
LDSVIZ_BINARY(4fmin, float, f, __builtin_fminf(x, y))
LDSVIZ_BINARY(4fmax, float, f, __builtin_fmaxf(x, y))
LDSVIZ_BINARY(13native_divide, float, f, x * __builtin_amdgcn_rcpf(y))
LDSVIZ_TERNARY(3mad, float, f, x * y + z)
LDSVIZ_TERNARY(3fma, float, f, __builtin_fmaf(x, y, z))

LDSVIZ_DEFINE float _Z3dotDv4_fS_(ldsviz_float4 x, ldsviz_float4 y) {
  return x.x * y.x + x.y * y.y + x.z * y.z + x.w * y.w;
}

// The atomics of OpenCL 1.1. `space` is the code of an address space.
#define LDSVIZ_ATOMIC(name, where, space, T, t, operation) \
  LDSVIZ_DEFINE T _Z##name##P##space##V##t##t(volatile where T *p, T x) { return operation(p, x, __ATOMIC_RELAXED); }
#define LDSVIZ_ATOMICS(where, space, T, t) \
  LDSVIZ_ATOMIC(10atomic_add, where, space, T, t, __atomic_fetch_add) \
  LDSVIZ_ATOMIC(10atomic_sub, where, space, T, t, __atomic_fetch_sub) \
  LDSVIZ_ATOMIC(10atomic_min, where, space, T, t, __atomic_fetch_min) \
  LDSVIZ_ATOMIC(10atomic_max, where, space, T, t, __atomic_fetch_max) \
  LDSVIZ_ATOMIC(10atomic_and, where, space, T, t, __atomic_fetch_and) \
  LDSVIZ_ATOMIC(9atomic_or, where, space, T, t, __atomic_fetch_or) \
  LDSVIZ_ATOMIC(11atomic_xchg, where, space, T, t, __atomic_exchange_n) \
  LDSVIZ_DEFINE T _Z10atomic_incP##space##V##t(volatile where T *p) { return __atomic_fetch_add(p, 1, __ATOMIC_RELAXED); }
LDSVIZ_ATOMICS(__global, U3AS1, int, i)
LDSVIZ_ATOMICS(__global, U3AS1, unsigned, j)
LDSVIZ_ATOMICS(__local, U3AS3, int, i)
LDSVIZ_ATOMICS(__local, U3AS3, unsigned, j)

#define LDSVIZ_CONVERT(name, From, f, To) LDSVIZ_DEFINE To _Z##name##f(From x) { return __builtin_convertvector(x, To); }
LDSVIZ_CONVERT(14convert_float4, ldsviz_half4, Dv4_Dh, ldsviz_float4)
LDSVIZ_CONVERT(14convert_float4, ldsviz_uchar4, Dv4_h, ldsviz_float4)
LDSVIZ_CONVERT(13convert_half4, ldsviz_float4, Dv4_f, ldsviz_half4)

// A sub-group is a wave.
#if __has_builtin(__builtin_amdgcn_wavefrontsize)
#define LDSVIZ_LANES __builtin_amdgcn_wavefrontsize()
#else
#define LDSVIZ_LANES __AMDGCN_WAVEFRONT_SIZE
#endif
#define LDSVIZ_THREADS (get_local_size(0) * get_local_size(1) * get_local_size(2))
#define LDSVIZ_THREAD (get_local_id(0) + get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2)))
LDSVIZ_DEFINE unsigned _Z22get_max_sub_group_sizev(void) { return LDSVIZ_LANES; }
LDSVIZ_DEFINE unsigned _Z18get_num_sub_groupsv(void) { return (LDSVIZ_THREADS + LDSVIZ_LANES - 1) / LDSVIZ_LANES; }
LDSVIZ_DEFINE unsigned _Z16get_sub_group_idv(void) { return LDSVIZ_THREAD / LDSVIZ_LANES; }
LDSVIZ_DEFINE unsigned _Z22get_sub_group_local_idv(void) { return LDSVIZ_THREAD % LDSVIZ_LANES; }
LDSVIZ_DEFINE unsigned _Z18get_sub_group_sizev(void) {
  return _Z3minjj(LDSVIZ_LANES, LDSVIZ_THREADS - _Z16get_sub_group_idv() * LDSVIZ_LANES);
}
#define LDSVIZ_REDUCE(name, combined) \
  LDSVIZ_DEFINE float _Z##name##f(float x) { \
    for (unsigned step = LDSVIZ_LANES / 2; step; step /= 2) { \
      int address = (_Z22get_sub_group_local_idv() ^ step) * 4; \
      float y = __builtin_astype(__builtin_amdgcn_ds_bpermute(address, __builtin_astype(x, int)), float); \
      x = combined; \
    } \
    return x; \
  }
LDSVIZ_REDUCE(20sub_group_reduce_add, x + y)
LDSVIZ_REDUCE(20sub_group_reduce_min, __builtin_fminf(x, y))
LDSVIZ_REDUCE(20sub_group_reduce_max, __builtin_fmaxf(x, y))
