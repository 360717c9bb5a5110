// 16-bit floats and their pairs. The functions are templates, which serve the types of hip_bf16.h too.
#pragma once
#pragma clang system_header
#include "device_functions.h"

// A type that is stored as `Stored` and computes as float, its pair, and the conversions that bear its name.
#define LDSVIZ_SMALL_FLOAT(Small, Stored, packed, unpacked)                                                      \
  struct Small {                                                                                                 \
    typedef Small Single;                                                                                        \
    Stored data;                                                                                                 \
    Small() = default;                                                                                           \
    template <class Number, ldsviz::IfNumber<Number, int> = 0> LDSVIZ_BOTH Small(Number x) : data(packed) {}     \
    LDSVIZ_BOTH operator float() const { return unpacked; }                                                      \
    LDSVIZ_BOTH operator float() const volatile { return unpacked; }                                             \
    template <class = void> LDSVIZ_BOTH void operator=(Small other) volatile { data = other.data; }              \
  };                                                                                                             \
  struct __align__(4) Small##2 {                                                                                 \
    typedef Small##2 Both;                                                                                       \
    Small x, y;                                                                                                  \
    Small##2() = default;                                                                                        \
    LDSVIZ_BOTH Small##2(Small x, Small y) : x(x), y(y) {}                                                       \
  };
#define LDSVIZ_SMALL_CONVERSIONS(Small, name)                                                          \
  LDSVIZ_BOTH float __##name##2float(Small x) { return x; }                                            \
  LDSVIZ_BOTH Small __float2##name(float x) { return x; }                                              \
  LDSVIZ_BOTH Small __double2##name(double x) { return x; }                                            \
  LDSVIZ_BOTH Small##2 make_##name##2(Small x, Small y) { return {x, y}; }                             \
  LDSVIZ_BOTH Small##2 __halves2##name##2(Small x, Small y) { return {x, y}; }                         \
  LDSVIZ_BOTH Small##2 __##name##2##name##2(Small x) { return {x, x}; }                                \
  LDSVIZ_BOTH Small##2 __float2##name##2_rn(float x) { return {x, x}; }                                \
  LDSVIZ_BOTH Small##2 __floats2##name##2_rn(float x, float y) { return {x, y}; }                      \
  LDSVIZ_BOTH Small##2 __float22##name##2_rn(float2 pair) { return {pair.x, pair.y}; }                 \
  LDSVIZ_BOTH float2 __##name##22float2(Small##2 pair) { return {pair.x, pair.y}; }                    \
  LDSVIZ_BOTH Small __low2##name(Small##2 pair) { return pair.x; }                                     \
  LDSVIZ_BOTH Small __high2##name(Small##2 pair) { return pair.y; }                                    \
  LDSVIZ_BOTH Small##2 __low2##name##2(Small##2 pair) { return {pair.x, pair.x}; }                     \
  LDSVIZ_BOTH Small##2 __high2##name##2(Small##2 pair) { return {pair.y, pair.y}; }                    \
  LDSVIZ_BOTH float __low2float(Small##2 pair) { return pair.x; }                                      \
  LDSVIZ_BOTH float __high2float(Small##2 pair) { return pair.y; }                                     \
  LDSVIZ_CONVERT(float, float, Small, name)                                                            \
  LDSVIZ_WHOLES(Small, name)                                                                           \
  LDSVIZ_BOTH_WAYS(Small, name, short, short)                                                          \
  LDSVIZ_SAME_BITS(Small, name, short, short)                                                          \
  LDSVIZ_SAME_BITS(Small, name, unsigned short, ushort)

LDSVIZ_SMALL_FLOAT(__half, _Float16, float(x), data)
LDSVIZ_SMALL_CONVERSIONS(__half, half)
typedef __half half;
typedef __half2 half2;

#define LDSVIZ_SINGLES template <class Small, class = typename Small::Single> LDSVIZ_BOTH
#define LDSVIZ_PAIRS template <class Pair> LDSVIZ_BOTH typename Pair::Both
#define LDSVIZ_SMALL_OPERATOR(name, sign)                                                                    \
  LDSVIZ_SINGLES Small operator sign(Small x, Small y) { return float(x) sign float(y); }                    \
  LDSVIZ_SINGLES Small &operator sign##=(Small &x, float y) { return x = Small(float(x) sign y); }           \
  LDSVIZ_SINGLES Small __h##name(Small x, ldsviz::Exactly<Small> y) { return x sign y; }                     \
  LDSVIZ_PAIRS operator sign(Pair x, Pair y) { return {x.x sign y.x, x.y sign y.y}; }                        \
  LDSVIZ_PAIRS &operator sign##=(Pair &x, Pair y) { return x = x sign y; }                                   \
  LDSVIZ_PAIRS __h##name##2(Pair x, Pair y) { return x sign y; }
LDSVIZ_SMALL_OPERATOR(add, +) LDSVIZ_SMALL_OPERATOR(sub, -) LDSVIZ_SMALL_OPERATOR(mul, *) LDSVIZ_SMALL_OPERATOR(div, /)
LDSVIZ_PAIRS __h2div(Pair x, Pair y) { return x / y; }
LDSVIZ_SINGLES Small operator-(Small x) { return -float(x); }
LDSVIZ_SINGLES Small __hfma(Small x, Small y, Small z) { return x * y + z; }
LDSVIZ_PAIRS __hfma2(Pair x, Pair y, Pair z) { return x * y + z; }
LDSVIZ_PAIRS __lowhigh2highlow(Pair pair) { return {pair.y, pair.x}; }
LDSVIZ_SINGLES bool __hisnan(Small x) { return __builtin_isnan(float(x)); }
LDSVIZ_SINGLES bool __hisinf(Small x) { return __builtin_isinf(float(x)); }

#define LDSVIZ_SMALL_BINARY(Result, name, value)                                      \
  LDSVIZ_SINGLES Result __h##name(Small x, ldsviz::Exactly<Small> y) { return value; } \
  LDSVIZ_PAIRS __h##name##2(Pair x, Pair y) { return {__h##name(x.x, y.x), __h##name(x.y, y.y)}; }
LDSVIZ_SMALL_BINARY(bool, eq, x == y) LDSVIZ_SMALL_BINARY(bool, lt, x < y) LDSVIZ_SMALL_BINARY(bool, le, x <= y)
LDSVIZ_SMALL_BINARY(bool, ne, x != y) LDSVIZ_SMALL_BINARY(bool, gt, x > y) LDSVIZ_SMALL_BINARY(bool, ge, x >= y)
LDSVIZ_SMALL_BINARY(Small, min, y < x ? y : x) LDSVIZ_SMALL_BINARY(Small, max, y > x ? y : x)

#define LDSVIZ_SMALL_UNARY(single, both, function)                                                               \
  template <class Small> LDSVIZ_DEVICE typename Small::Single single(Small x) { return function(float(x)); }     \
  template <class Pair> LDSVIZ_DEVICE typename Pair::Both both(Pair pair) { return {single(pair.x), single(pair.y)}; }
#define LDSVIZ_SMALL_MATH(name) LDSVIZ_SMALL_UNARY(h##name, h2##name, name)
LDSVIZ_SMALL_MATH(exp) LDSVIZ_SMALL_MATH(exp2) LDSVIZ_SMALL_MATH(exp10) LDSVIZ_SMALL_MATH(log) LDSVIZ_SMALL_MATH(log2)
LDSVIZ_SMALL_MATH(log10) LDSVIZ_SMALL_MATH(sin) LDSVIZ_SMALL_MATH(cos) LDSVIZ_SMALL_MATH(sqrt) LDSVIZ_SMALL_MATH(rsqrt)
LDSVIZ_SMALL_MATH(floor) LDSVIZ_SMALL_MATH(ceil) LDSVIZ_SMALL_MATH(trunc) LDSVIZ_SMALL_MATH(rint)
LDSVIZ_SMALL_UNARY(hrcp, h2rcp, 1 /) LDSVIZ_SMALL_UNARY(__hneg, __hneg2, -) LDSVIZ_SMALL_UNARY(__habs, __habs2, fabs)
