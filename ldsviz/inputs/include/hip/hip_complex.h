// Complex numbers, which HIP keeps in two-element vectors.
#pragma once
#pragma clang system_header
#include "math_functions.h"
#include "hip_vector_types.h"

#define LDSVIZ_COMPLEX(Complex, Real, f)                                                                               \
  typedef Real##2 Complex;                                                                                             \
  LDSVIZ_BOTH Complex make_##Complex(Real x, Real y) { return {x, y}; }                                                \
  LDSVIZ_BOTH Real hipCreal##f(Complex z) { return z.x; }                                                              \
  LDSVIZ_BOTH Real hipCimag##f(Complex z) { return z.y; }                                                              \
  LDSVIZ_BOTH Real hipCsqabs##f(Complex z) { return z.x * z.x + z.y * z.y; }                                           \
  LDSVIZ_BOTH Real hipCabs##f(Complex z) { return __builtin_sqrt##f(hipCsqabs##f(z)); }                                \
  LDSVIZ_BOTH Complex hipConj##f(Complex z) { return {z.x, -z.y}; }                                                    \
  LDSVIZ_BOTH Complex hipCadd##f(Complex z, Complex w) { return z + w; }                                               \
  LDSVIZ_BOTH Complex hipCsub##f(Complex z, Complex w) { return z - w; }                                               \
  LDSVIZ_BOTH Complex hipCmul##f(Complex z, Complex w) { return {z.x * w.x - z.y * w.y, z.x * w.y + z.y * w.x}; }      \
  LDSVIZ_BOTH Complex hipCdiv##f(Complex z, Complex w) { return hipCmul##f(z, hipConj##f(w)) / hipCsqabs##f(w); }      \
  LDSVIZ_BOTH Complex hipCfma##f(Complex z, Complex w, Complex sum) { return hipCmul##f(z, w) + sum; }
LDSVIZ_COMPLEX(hipFloatComplex, float, f)
LDSVIZ_COMPLEX(hipDoubleComplex, double, )
typedef hipFloatComplex hipComplex;
LDSVIZ_BOTH hipComplex make_hipComplex(float x, float y) { return {x, y}; }
LDSVIZ_BOTH hipFloatComplex hipComplexDoubleToFloat(hipDoubleComplex z) { return {z.x, z.y}; }
LDSVIZ_BOTH hipDoubleComplex hipComplexFloatToDouble(hipFloatComplex z) { return {z.x, z.y}; }
