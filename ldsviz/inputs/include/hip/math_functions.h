// Maths for device code, made of what the GPU has instructions for: a call to an absent library would hide what a
// kernel reaches. Results are approximate, and for the special functions they only depend on the argument.
#pragma once
#pragma clang system_header
#include "hip_common.h"

// Each function also goes into std before <cmath> is read. Otherwise clang would run that header's constexpr
// versions on the device, and they call the host's library.
#define LDSVIZ_MATH(Result, name, parameters, ...)                                   \
  namespace ldsviz {                                                                 \
  template <class Real> LDSVIZ_DEVICE Result name##_of parameters { __VA_ARGS__; }   \
  }
#define LDSVIZ_OVERLOADS(name, Float, Double, floats, doubles, ...)                            \
  static LDSVIZ_DEVICE Float name##f floats { return ldsviz::name##_of<float>(__VA_ARGS__); }  \
  static LDSVIZ_DEVICE Float name floats { return ldsviz::name##_of<float>(__VA_ARGS__); }     \
  static LDSVIZ_DEVICE Double name doubles { return ldsviz::name##_of<double>(__VA_ARGS__); }
#define LDSVIZ_UNARY_AS(Result, Float, Double, name, ...)                                      \
  LDSVIZ_MATH(Result, name, (Real x), return __VA_ARGS__)                                      \
  LDSVIZ_OVERLOADS(name, Float, Double, (float x), (double x), x)                              \
  template <class Whole> static LDSVIZ_DEVICE typename ldsviz::If<ldsviz::Is<Whole>::whole, Double>::type name(Whole x) { \
    return name(double(x));                                                                    \
  }                                                                                            \
  namespace std { using ::name; using ::name##f; }
#define LDSVIZ_UNARY(name, ...) LDSVIZ_UNARY_AS(Real, float, double, name, __VA_ARGS__)
#define LDSVIZ_UNARY_TO(Result, name, ...) LDSVIZ_UNARY_AS(Result, Result, Result, name, __VA_ARGS__)
#define LDSVIZ_BINARY(name, ...)                                                               \
  LDSVIZ_MATH(Real, name, (Real x, Real y), return __VA_ARGS__)                                \
  LDSVIZ_OVERLOADS(name, float, double, (float x, float y), (double x, double y), x, y)        \
  template <class Left, class Right>                                                           \
  static LDSVIZ_DEVICE ldsviz::IfNumber<Left, ldsviz::IfNumber<Right, double>> name(Left x, Right y) { \
    return name(double(x), double(y));                                                         \
  }                                                                                            \
  namespace std { using ::name; using ::name##f; }
#define LDSVIZ_WITH(name, Second, ...)                                                         \
  LDSVIZ_MATH(Real, name, (Real x, Second y), __VA_ARGS__)                                     \
  LDSVIZ_OVERLOADS(name, float, double, (float x, Second y), (double x, Second y), x, y)       \
  template <class Whole>                                                                       \
  static LDSVIZ_DEVICE typename ldsviz::If<ldsviz::Is<Whole>::whole, double>::type name(Whole x, Second y) { \
    return name(double(x), y);                                                                 \
  }                                                                                            \
  namespace std { using ::name; using ::name##f; }
#define LDSVIZ_BUILTIN(name, ...) (sizeof(Real) == 4 ? __builtin_##name##f(__VA_ARGS__) : Real(__builtin_##name(__VA_ARGS__)))

#define LDSVIZ_EXACT(name) LDSVIZ_UNARY(name, LDSVIZ_BUILTIN(name, x))
LDSVIZ_EXACT(fabs) LDSVIZ_EXACT(sqrt) LDSVIZ_EXACT(floor) LDSVIZ_EXACT(ceil) LDSVIZ_EXACT(trunc) LDSVIZ_EXACT(rint)
LDSVIZ_EXACT(nearbyint) LDSVIZ_EXACT(round)
#define LDSVIZ_EXACT2(name) LDSVIZ_BINARY(name, LDSVIZ_BUILTIN(name, x, y))
LDSVIZ_EXACT2(fmin) LDSVIZ_EXACT2(fmax) LDSVIZ_EXACT2(fmod) LDSVIZ_EXACT2(copysign)
#define LDSVIZ_SINGLE(name) LDSVIZ_UNARY(name, __builtin_##name##f(x))
LDSVIZ_SINGLE(exp) LDSVIZ_SINGLE(exp2) LDSVIZ_SINGLE(log) LDSVIZ_SINGLE(log2) LDSVIZ_SINGLE(log10)
LDSVIZ_SINGLE(sin) LDSVIZ_SINGLE(cos)

LDSVIZ_BINARY(pow, exp2(y * log2(x)))
LDSVIZ_UNARY(rsqrt, 1 / sqrt(x))
LDSVIZ_UNARY(cbrt, pow(x, Real(1) / 3))
LDSVIZ_UNARY(rcbrt, 1 / cbrt(x))
LDSVIZ_UNARY(exp10, pow(Real(10), x))
LDSVIZ_UNARY(expm1, exp(x) - 1)
LDSVIZ_UNARY(log1p, log(x + 1))
LDSVIZ_UNARY(logb, floor(log2(fabs(x))))
LDSVIZ_UNARY(tan, sin(x) / cos(x))
LDSVIZ_UNARY(sinpi, sin(x * Real(3.141592653589793)))
LDSVIZ_UNARY(cospi, sinpi(x + Real(0.5)))
LDSVIZ_UNARY(sinh, (exp(x) - exp(-x)) / 2)
LDSVIZ_UNARY(cosh, (exp(x) + exp(-x)) / 2)
LDSVIZ_UNARY(tanh, 1 - 2 / (exp(2 * x) + 1))
LDSVIZ_UNARY(asinh, log(x + sqrt(x * x + 1)))
LDSVIZ_UNARY(acosh, log(x + sqrt(x * x - 1)))
LDSVIZ_UNARY(atanh, log((1 + x) / (1 - x)) / 2)
#define LDSVIZ_SPECIAL(name) LDSVIZ_UNARY(name, tanh(x))
LDSVIZ_SPECIAL(asin) LDSVIZ_SPECIAL(acos) LDSVIZ_SPECIAL(atan) LDSVIZ_SPECIAL(erf) LDSVIZ_SPECIAL(erfc)
LDSVIZ_SPECIAL(erfcx) LDSVIZ_SPECIAL(erfinv) LDSVIZ_SPECIAL(erfcinv) LDSVIZ_SPECIAL(normcdf) LDSVIZ_SPECIAL(normcdfinv)
LDSVIZ_SPECIAL(lgamma) LDSVIZ_SPECIAL(tgamma) LDSVIZ_SPECIAL(j0) LDSVIZ_SPECIAL(j1) LDSVIZ_SPECIAL(y0) LDSVIZ_SPECIAL(y1)
LDSVIZ_BINARY(atan2, atan(x / y))
LDSVIZ_BINARY(hypot, sqrt(x * x + y * y))
LDSVIZ_BINARY(rhypot, rsqrt(x * x + y * y))
LDSVIZ_BINARY(fdim, fmax(x - y, Real(0)))
LDSVIZ_BINARY(remainder, x - rint(x / y) * y)
LDSVIZ_BINARY(nextafter, x + copysign(x * Real(0x1p-23), y - x))
LDSVIZ_BINARY(nexttoward, nextafter(x, y))
LDSVIZ_UNARY_TO(long, lrint, rint(x))
LDSVIZ_UNARY_TO(long, lround, round(x))
LDSVIZ_UNARY_TO(long long, llrint, rint(x))
LDSVIZ_UNARY_TO(long long, llround, round(x))
LDSVIZ_UNARY_TO(int, ilogb, logb(x))
LDSVIZ_UNARY_TO(bool, isnan, __builtin_isnan(x))
LDSVIZ_UNARY_TO(bool, isinf, __builtin_isinf(x))
LDSVIZ_UNARY_TO(bool, isfinite, __builtin_isfinite(x))
LDSVIZ_UNARY_TO(bool, signbit, __builtin_signbit(x))
LDSVIZ_WITH(ldexp, int, return x * exp2(Real(y)))
LDSVIZ_WITH(scalbn, int, return ldexp(x, y))
LDSVIZ_WITH(scalbln, long, return ldexp(x, int(y)))
LDSVIZ_WITH(frexp, int *, *y = ilogb(x) + 1; return ldexp(x, -*y))

LDSVIZ_MATH(Real, fma, (Real x, Real y, Real z), return LDSVIZ_BUILTIN(fma, x, y, z))
LDSVIZ_OVERLOADS(fma, float, double, (float x, float y, float z), (double x, double y, double z), x, y, z)
LDSVIZ_MATH(Real, norm3d, (Real x, Real y, Real z), return sqrt(x * x + y * y + z * z))
LDSVIZ_OVERLOADS(norm3d, float, double, (float x, float y, float z), (double x, double y, double z), x, y, z)
LDSVIZ_MATH(Real, remquo, (Real x, Real y, int *quotient), *quotient = rint(x / y); return remainder(x, y))
LDSVIZ_OVERLOADS(remquo, float, double, (float x, float y, int *quotient), (double x, double y, int *quotient), x, y, quotient)
LDSVIZ_MATH(Real, modf, (Real x, Real *whole), *whole = trunc(x); return x - *whole)
LDSVIZ_OVERLOADS(modf, float, double, (float x, float *whole), (double x, double *whole), x, whole)
LDSVIZ_MATH(void, sincos, (Real x, Real *sine, Real *cosine), *sine = sin(x); *cosine = cos(x))
LDSVIZ_OVERLOADS(sincos, void, void, (float x, float *s, float *c), (double x, double *s, double *c), x, s, c)
LDSVIZ_MATH(void, sincospi, (Real x, Real *sine, Real *cosine), *sine = sinpi(x); *cosine = cospi(x))
LDSVIZ_OVERLOADS(sincospi, void, void, (float x, float *s, float *c), (double x, double *s, double *c), x, s, c)
static LDSVIZ_DEVICE float nanf(const char *) { return __builtin_nanf(""); }
static LDSVIZ_DEVICE double nan(const char *) { return __builtin_nan(""); }

#define LDSVIZ_ABS(name, Number) static LDSVIZ_DEVICE Number name(Number x) { return x < 0 ? -x : x; }
LDSVIZ_ABS(abs, int) LDSVIZ_ABS(abs, long) LDSVIZ_ABS(abs, long long) LDSVIZ_ABS(abs, float) LDSVIZ_ABS(abs, double)
LDSVIZ_ABS(labs, long) LDSVIZ_ABS(llabs, long long)
namespace std { using ::abs; using ::labs; using ::llabs; using ::fma; using ::fmaf; using ::modf; using ::modff; }
namespace std { using ::remquo; using ::remquof; }

// With two template parameters, these give way to std::min and to a program's own.
#define LDSVIZ_PICK(name, sign)                                                                          \
  template <class Left, class Right>                                                                     \
  LDSVIZ_BOTH ldsviz::IfNumber<Left, ldsviz::IfNumber<Right, decltype(Left() + Right())>> name(Left x, Right y) { \
    return y sign x ? y : x;                                                                             \
  }
LDSVIZ_PICK(min, <) LDSVIZ_PICK(umin, <) LDSVIZ_PICK(llmin, <) LDSVIZ_PICK(ullmin, <)
LDSVIZ_PICK(max, >) LDSVIZ_PICK(umax, >) LDSVIZ_PICK(llmax, >) LDSVIZ_PICK(ullmax, >)

// Fast versions, and those with a rounding mode.
#define LDSVIZ_FAST(name) static LDSVIZ_DEVICE float __##name##f(float x) { return name(x); }
LDSVIZ_FAST(exp) LDSVIZ_FAST(exp10) LDSVIZ_FAST(log) LDSVIZ_FAST(log2) LDSVIZ_FAST(log10) LDSVIZ_FAST(sin)
LDSVIZ_FAST(cos) LDSVIZ_FAST(tan)
static LDSVIZ_DEVICE float __powf(float x, float y) { return pow(x, y); }
static LDSVIZ_DEVICE float __fdividef(float x, float y) { return x / y; }
static LDSVIZ_DEVICE float fdividef(float x, float y) { return x / y; }
static LDSVIZ_DEVICE float __saturatef(float x) { return fmin(fmax(x, 0.f), 1.f); }
static LDSVIZ_DEVICE void __sincosf(float x, float *sine, float *cosine) { sincos(x, sine, cosine); }
#define LDSVIZ_ROUNDED(Result, name, parameters, value)          \
  LDSVIZ_DEVICE Result __##name##_rn parameters { return value; } \
  LDSVIZ_DEVICE Result __##name##_rz parameters { return value; } \
  LDSVIZ_DEVICE Result __##name##_ru parameters { return value; } \
  LDSVIZ_DEVICE Result __##name##_rd parameters { return value; }
#define LDSVIZ_CONVERT(From, from, To, to) LDSVIZ_ROUNDED(To, from##2##to, (From x), (To)x)
#define LDSVIZ_BOTH_WAYS(Real, real, Whole, whole) \
  LDSVIZ_CONVERT(Real, real, Whole, whole) LDSVIZ_CONVERT(Whole, whole, Real, real)
#define LDSVIZ_WHOLES(Real, real)                                                           \
  LDSVIZ_BOTH_WAYS(Real, real, int, int) LDSVIZ_BOTH_WAYS(Real, real, unsigned, uint)       \
  LDSVIZ_BOTH_WAYS(Real, real, long long, ll) LDSVIZ_BOTH_WAYS(Real, real, unsigned long long, ull)
#define LDSVIZ_ARITHMETIC(Real, letter)                      \
  LDSVIZ_ROUNDED(Real, letter##add, (Real x, Real y), x + y) \
  LDSVIZ_ROUNDED(Real, letter##sub, (Real x, Real y), x - y) \
  LDSVIZ_ROUNDED(Real, letter##mul, (Real x, Real y), x * y) \
  LDSVIZ_ROUNDED(Real, letter##div, (Real x, Real y), x / y) \
  LDSVIZ_ROUNDED(Real, letter##rcp, (Real x), 1 / x)         \
  LDSVIZ_ROUNDED(Real, letter##sqrt, (Real x), sqrt(x))      \
  LDSVIZ_ROUNDED(Real, letter##rsqrt, (Real x), rsqrt(x))    \
  LDSVIZ_WHOLES(Real, Real)
LDSVIZ_ARITHMETIC(float, f)
LDSVIZ_ARITHMETIC(double, d)
LDSVIZ_ROUNDED(float, fmaf, (float x, float y, float z), fma(x, y, z))
LDSVIZ_ROUNDED(double, fma, (double x, double y, double z), fma(x, y, z))
LDSVIZ_CONVERT(double, double, float, float)

// Clang calls these to multiply and divide complex numbers.
#define LDSVIZ_COMPLEX(Real, letter)                                                                        \
  extern "C" __device__ inline __attribute__((nodebug)) _Complex Real __mul##letter##c3(Real a, Real b, Real c, Real d) { \
    return {a * c - b * d, a * d + b * c};                                                                  \
  }                                                                                                         \
  extern "C" __device__ inline __attribute__((nodebug)) _Complex Real __div##letter##c3(Real a, Real b, Real c, Real d) { \
    return {(a * c + b * d) / (c * c + d * d), (b * c - a * d) / (c * c + d * d)};                          \
  }
LDSVIZ_COMPLEX(float, s)
LDSVIZ_COMPLEX(double, d)

#if __has_include(<cmath>)
#include <cmath>
#include <cstdlib>
#include <new>
#endif
#if __has_include(<stdio.h>)
#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#endif
#if __has_include(<sys/types.h>)  // for uint, which only glibc's <stdlib.h> brings in
#include <sys/types.h>
#endif
