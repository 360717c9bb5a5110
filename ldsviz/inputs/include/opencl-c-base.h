// The types and constants of OpenCL C, for a clang that comes without its own header of this name.
typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong, size_t, uintptr_t;
typedef long ptrdiff_t, intptr_t;

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define LDSVIZ_VECTOR(type, n) typedef type type##n __attribute__((ext_vector_type(n)));
#define LDSVIZ_VECTORS(type) \
  LDSVIZ_VECTOR(type, 2) LDSVIZ_VECTOR(type, 3) LDSVIZ_VECTOR(type, 4) LDSVIZ_VECTOR(type, 8) LDSVIZ_VECTOR(type, 16)
LDSVIZ_VECTORS(char) LDSVIZ_VECTORS(short) LDSVIZ_VECTORS(int) LDSVIZ_VECTORS(long)
LDSVIZ_VECTORS(uchar) LDSVIZ_VECTORS(ushort) LDSVIZ_VECTORS(uint) LDSVIZ_VECTORS(ulong)
LDSVIZ_VECTORS(half) LDSVIZ_VECTORS(float) LDSVIZ_VECTORS(double)
#pragma OPENCL EXTENSION cl_khr_fp16 : disable

typedef uint cl_mem_fence_flags;
enum { CLK_LOCAL_MEM_FENCE = 1, CLK_GLOBAL_MEM_FENCE = 2 };
#define as_int(value) __builtin_astype((value), int)
#define as_uint(value) __builtin_astype((value), uint)
#define as_float(value) __builtin_astype((value), float)
#define INT_MAX __INT_MAX__
#define INT_MIN (-INT_MAX - 1)
#define UINT_MAX 0xffffffffu
#define FLT_MAX __FLT_MAX__
#define MAXFLOAT __FLT_MAX__
#define INFINITY __builtin_inff()
#define M_PI 3.14159265358979323846
#define M_PI_F ((float)M_PI)
