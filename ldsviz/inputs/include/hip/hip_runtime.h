// Stands in for ROCm's header: enough HIP to see a kernel's LDS and its launches. The result is not meant to run.
// Template parameters have long names throughout, because users define macros such as N and T.
#pragma once
#pragma clang system_header

#include "math_functions.h"  // ahead of the standard headers
#include "hip_runtime_api.h"
#include "device_functions.h"

// ROCm's header brings these in, and programs rely on it. They take a second to parse, so ldsviz asks for them
// only where the source may use them.
#if defined(LDSVIZ_STANDARD_LIBRARY) && __has_include(<thread>)
#include <algorithm>
#include <complex>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <thread>
#endif
