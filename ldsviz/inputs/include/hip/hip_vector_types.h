// Short vectors. The template's name, sizes and alignments are ROCm's, so that kernels keep their names and their LDS.
#pragma once
#pragma clang system_header
#include "hip_common.h"

template <class Item, unsigned count> struct HIP_vector_type;

#define LDSVIZ_VECTOR(count, Data, ...)                                                          \
  template <class Item> struct HIP_vector_type<Item, count> {                                    \
    typedef Item value_type;                                                                     \
    typedef Item Native_vec_ Data;                                                               \
    union {                                                                                      \
      Native_vec_ data;                                                                          \
      struct { Item __VA_ARGS__; };                                                              \
    };                                                                                           \
    HIP_vector_type() = default;                                                                 \
    template <class... Given, typename ldsviz::If<sizeof...(Given) == count && count != 1, int>::type = 0> \
    LDSVIZ_BOTH constexpr HIP_vector_type(Given... given) : data{Item(given)...} {}              \
    template <class Given, ldsviz::IfNumber<Given, int> = 0>                                     \
    LDSVIZ_BOTH explicit(count != 1) HIP_vector_type(Given given) {                              \
      for (unsigned at = 0; at < count; at++) data[at] = given;                                  \
    }                                                                                            \
    template <class Other> LDSVIZ_BOTH explicit HIP_vector_type(const HIP_vector_type<Other, count> &other) { \
      for (unsigned at = 0; at < count; at++) data[at] = other.data[at];                         \
    }                                                                                            \
  };
LDSVIZ_VECTOR(1, [1], x)
LDSVIZ_VECTOR(2, __attribute__((ext_vector_type(2))), x, y)
LDSVIZ_VECTOR(3, [3], x, y, z)
LDSVIZ_VECTOR(4, __attribute__((ext_vector_type(4))), x, y, z, w)

#define LDSVIZ_FOR_VECTOR template <class Item, unsigned count, class Vector = HIP_vector_type<Item, count>> LDSVIZ_BOTH
#define LDSVIZ_FOR_MIXED template <class Item, unsigned count, class Number, class Vector = ldsviz::IfNumber<Number, HIP_vector_type<Item, count>>> LDSVIZ_BOTH
#define LDSVIZ_OPERAND HIP_vector_type<Item, count>
#define LDSVIZ_OPERATOR(sign)                                                                              \
  LDSVIZ_FOR_VECTOR Vector &operator sign##=(LDSVIZ_OPERAND &left, const LDSVIZ_OPERAND &right) {        \
    for (unsigned at = 0; at < count; at++) left.data[at] sign##= right.data[at];                          \
    return left;                                                                                           \
  }                                                                                                        \
  LDSVIZ_FOR_VECTOR Vector operator sign(LDSVIZ_OPERAND left, const LDSVIZ_OPERAND &right) { return left sign##= right; } \
  LDSVIZ_FOR_MIXED Vector &operator sign##=(LDSVIZ_OPERAND &left, Number right) { return left sign##= Vector(right); }      \
  LDSVIZ_FOR_MIXED Vector operator sign(LDSVIZ_OPERAND left, Number right) { return left sign##= Vector(right); }           \
  LDSVIZ_FOR_MIXED Vector operator sign(Number left, const LDSVIZ_OPERAND &right) { return Vector(left) sign right; }
LDSVIZ_OPERATOR(+) LDSVIZ_OPERATOR(-) LDSVIZ_OPERATOR(*) LDSVIZ_OPERATOR(/) LDSVIZ_OPERATOR(%)
LDSVIZ_OPERATOR(&) LDSVIZ_OPERATOR(|) LDSVIZ_OPERATOR(^) LDSVIZ_OPERATOR(<<) LDSVIZ_OPERATOR(>>)

LDSVIZ_FOR_VECTOR Vector operator-(const LDSVIZ_OPERAND &vector) { return Vector(0) - vector; }
LDSVIZ_FOR_VECTOR Vector operator~(const LDSVIZ_OPERAND &vector) { return Vector(-1) ^ vector; }
LDSVIZ_FOR_VECTOR bool operator==(const LDSVIZ_OPERAND &left, const LDSVIZ_OPERAND &right) {
  for (unsigned at = 0; at < count; at++)
    if (left.data[at] != right.data[at]) return false;
  return true;
}
LDSVIZ_FOR_VECTOR bool operator!=(const LDSVIZ_OPERAND &left, const LDSVIZ_OPERAND &right) { return !(left == right); }

#define LDSVIZ_VECTORS(Item, name)                                                            \
  typedef HIP_vector_type<Item, 1> name##1;                                                   \
  typedef HIP_vector_type<Item, 2> name##2;                                                   \
  typedef HIP_vector_type<Item, 3> name##3;                                                   \
  typedef HIP_vector_type<Item, 4> name##4;                                                   \
  LDSVIZ_BOTH name##1 make_##name##1(Item x) { return {x}; }                                  \
  LDSVIZ_BOTH name##2 make_##name##2(Item x, Item y) { return {x, y}; }                       \
  LDSVIZ_BOTH name##3 make_##name##3(Item x, Item y, Item z) { return {x, y, z}; }            \
  LDSVIZ_BOTH name##4 make_##name##4(Item x, Item y, Item z, Item w) { return {x, y, z, w}; }
LDSVIZ_VECTORS(char, char) LDSVIZ_VECTORS(unsigned char, uchar)
LDSVIZ_VECTORS(short, short) LDSVIZ_VECTORS(unsigned short, ushort)
LDSVIZ_VECTORS(int, int) LDSVIZ_VECTORS(unsigned, uint)
LDSVIZ_VECTORS(long, long) LDSVIZ_VECTORS(unsigned long, ulong)
LDSVIZ_VECTORS(long long, longlong) LDSVIZ_VECTORS(unsigned long long, ulonglong)
LDSVIZ_VECTORS(float, float) LDSVIZ_VECTORS(double, double)
