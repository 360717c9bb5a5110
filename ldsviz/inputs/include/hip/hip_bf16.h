// bfloat16, the upper half of a float, under its newer name and its older one.
#pragma once
#pragma clang system_header
#include "hip_fp16.h"

#define LDSVIZ_BFLOAT(Small) \
  LDSVIZ_SMALL_FLOAT(Small, unsigned short, ldsviz::bits<unsigned>(float(x)) >> 16, ldsviz::bits<float>(unsigned(data) << 16))
LDSVIZ_BFLOAT(__hip_bfloat16)
LDSVIZ_BFLOAT(hip_bfloat16)
LDSVIZ_SMALL_CONVERSIONS(__hip_bfloat16, bfloat16)
