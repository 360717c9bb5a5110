// The host's side of HIP. Host code is compiled only to read its launches, so most calls accept any arguments.
#pragma once
#pragma clang system_header
#include "hip_vector_types.h"

struct dim3 {
  unsigned x, y, z;
  LDSVIZ_BOTH constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};

typedef enum hipError_t {
  hipSuccess, hipErrorInvalidValue, hipErrorOutOfMemory, hipErrorMemoryAllocation = hipErrorOutOfMemory,
  hipErrorNotInitialized, hipErrorInvalidConfiguration, hipErrorInvalidDevice, hipErrorInvalidDevicePointer,
  hipErrorNoDevice, hipErrorNotReady, hipErrorNotSupported, hipErrorLaunchFailure, hipErrorLaunchOutOfResources,
  hipErrorIllegalAddress, hipErrorInsufficientDriver, hipErrorPeerAccessAlreadyEnabled, hipErrorAssert, hipErrorUnknown
} hipError_t;
typedef enum hipMemcpyKind {
  hipMemcpyHostToHost, hipMemcpyHostToDevice, hipMemcpyDeviceToHost, hipMemcpyDeviceToDevice, hipMemcpyDefault
} hipMemcpyKind;
typedef enum hipDeviceAttribute_t {
  hipDeviceAttributeClockRate, hipDeviceAttributeComputeCapabilityMajor, hipDeviceAttributeComputeCapabilityMinor,
  hipDeviceAttributeComputeMode, hipDeviceAttributeConcurrentKernels, hipDeviceAttributeConcurrentManagedAccess,
  hipDeviceAttributeCooperativeLaunch, hipDeviceAttributeL2CacheSize, hipDeviceAttributeManagedMemory,
  hipDeviceAttributeMaxBlockDimX, hipDeviceAttributeMaxBlockDimY, hipDeviceAttributeMaxBlockDimZ,
  hipDeviceAttributeMaxGridDimX, hipDeviceAttributeMaxGridDimY, hipDeviceAttributeMaxGridDimZ,
  hipDeviceAttributeMaxRegistersPerBlock, hipDeviceAttributeMaxSharedMemoryPerBlock,
  hipDeviceAttributeMaxSharedMemoryPerMultiprocessor, hipDeviceAttributeMaxThreadsPerBlock,
  hipDeviceAttributeMaxThreadsPerMultiProcessor, hipDeviceAttributeMemoryBusWidth, hipDeviceAttributeMemoryClockRate,
  hipDeviceAttributeMultiprocessorCount, hipDeviceAttributeSharedMemPerBlockOptin, hipDeviceAttributeWallClockRate,
  hipDeviceAttributeWarpSize
} hipDeviceAttribute_t;
enum hipFuncCache_t { hipFuncCachePreferNone, hipFuncCachePreferShared, hipFuncCachePreferL1, hipFuncCachePreferEqual };
enum hipFuncAttribute { hipFuncAttributeMaxDynamicSharedMemorySize, hipFuncAttributePreferredSharedMemoryCarveout };
enum hipSharedMemConfig { hipSharedMemBankSizeDefault, hipSharedMemBankSizeFourByte, hipSharedMemBankSizeEightByte };
enum hipLimit_t { hipLimitStackSize, hipLimitPrintfFifoSize, hipLimitMallocHeapSize };
enum hipComputeMode { hipComputeModeDefault, hipComputeModeExclusive, hipComputeModeProhibited };
enum hipStreamCaptureMode { hipStreamCaptureModeGlobal, hipStreamCaptureModeThreadLocal, hipStreamCaptureModeRelaxed };
enum hipMemoryAdvise {
  hipMemAdviseSetReadMostly, hipMemAdviseUnsetReadMostly, hipMemAdviseSetPreferredLocation, hipMemAdviseSetAccessedBy,
  hipMemAdviseSetCoarseGrain
};
enum {
  hipCpuDeviceId = -1, hipStreamDefault, hipStreamNonBlocking, hipEventDefault, hipEventBlockingSync,
  hipEventDisableTiming, hipHostMallocDefault, hipHostMallocPortable, hipHostMallocMapped, hipHostMallocWriteCombined,
  hipHostMallocCoherent, hipHostMallocNonCoherent, hipHostRegisterDefault, hipHostRegisterPortable,
  hipHostRegisterMapped, hipMemAttachGlobal, hipMemAttachHost, hipDeviceMapHost, hipDeviceScheduleAuto,
  hipDeviceScheduleSpin, hipDeviceScheduleYield, hipDeviceScheduleBlockingSync
};

typedef struct ihipStream_t *hipStream_t;
typedef struct ihipEvent_t *hipEvent_t;
typedef struct ihipGraph *hipGraph_t;
typedef struct hipGraphExec *hipGraphExec_t;
typedef struct hipGraphNode *hipGraphNode_t;
typedef struct ihipModule_t *hipModule_t;
typedef struct ihipModuleSymbol_t *hipFunction_t;
typedef void *hipDeviceptr_t;
typedef int hipDevice_t;
#define hipStreamPerThread ((hipStream_t)2)

struct hipDeviceProp_t {
  char name[256], gcnArchName[256];
  size_t totalGlobalMem, totalConstMem, sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor,
      maxSharedMemoryPerMultiProcessor, memPitch, textureAlignment;
  int major, minor, gcnArch, warpSize, multiProcessorCount, regsPerBlock, regsPerMultiprocessor, maxThreadsPerBlock,
      maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor, maxThreadsDim[3], maxGridSize[3], clockRate,
      memoryClockRate, memoryBusWidth, l2CacheSize, computeMode, concurrentKernels, cooperativeLaunch, integrated,
      canMapHostMemory, managedMemory, concurrentManagedAccess, unifiedAddressing, asyncEngineCount, ECCEnabled,
      kernelExecTimeoutEnabled, isMultiGpuBoard, pciBusID, pciDeviceID, pciDomainID;
};
struct hipFuncAttributes {
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int numRegs, maxThreadsPerBlock, maxDynamicSharedSizeBytes;
};
struct hipExtent { size_t width, height, depth; };
struct hipPitchedPtr { void *ptr; size_t pitch, xsize, ysize; };

extern "C" {
typedef hipError_t ldsviz_call(...);
ldsviz_call hipInit, hipSetDevice, hipGetDevice, hipGetDeviceCount, hipGetDeviceProperties, hipSetDeviceFlags,
    hipDeviceGet, hipDeviceGetAttribute, hipDeviceGetName, hipDeviceTotalMem, hipDeviceReset, hipDeviceSynchronize,
    hipDeviceSetCacheConfig, hipDeviceSetSharedMemConfig, hipDeviceSetLimit, hipDeviceGetLimit,
    hipDeviceCanAccessPeer, hipDeviceEnablePeerAccess, hipDeviceDisablePeerAccess, hipDeviceGetStreamPriorityRange,
    hipDriverGetVersion, hipRuntimeGetVersion, hipGetLastError, hipPeekAtLastError, hipProfilerStart, hipProfilerStop;
ldsviz_call hipMalloc, hipMallocAsync, hipFreeAsync, hipMallocManaged, hipMallocPitch, hipMalloc3D, hipMallocHost,
    hipHostMalloc, hipHostAlloc, hipHostRegister, hipHostUnregister, hipHostGetDevicePointer, hipMemGetInfo,
    hipMemAdvise, hipMemPrefetchAsync, hipMemset, hipMemsetAsync, hipMemset2D, hipMemsetD8, hipMemsetD32, hipMemcpy,
    hipMemcpyAsync, hipMemcpyWithStream, hipMemcpy2D, hipMemcpy2DAsync, hipMemcpyHtoD, hipMemcpyDtoH, hipMemcpyDtoD,
    hipMemcpyHtoDAsync, hipMemcpyDtoHAsync, hipMemcpyPeer, hipMemcpyPeerAsync, hipMemcpyToSymbol,
    hipMemcpyToSymbolAsync, hipMemcpyFromSymbol, hipMemcpyFromSymbolAsync, hipGetSymbolAddress, hipGetSymbolSize;
ldsviz_call hipStreamCreate, hipStreamCreateWithFlags, hipStreamCreateWithPriority, hipStreamSynchronize,
    hipStreamQuery, hipStreamWaitEvent, hipStreamAddCallback, hipLaunchHostFunc, hipStreamBeginCapture,
    hipStreamEndCapture, hipGraphCreate, hipGraphInstantiate, hipGraphLaunch, hipGraphDestroy, hipGraphExecDestroy,
    hipEventCreate, hipEventCreateWithFlags, hipEventRecord, hipEventQuery, hipEventSynchronize, hipEventElapsedTime;
ldsviz_call hipFuncSetAttribute, hipFuncGetAttributes, hipFuncSetCacheConfig, hipFuncSetSharedMemConfig,
    hipOccupancyMaxActiveBlocksPerMultiprocessor, hipOccupancyMaxPotentialBlockSize, hipModuleLoad, hipModuleLoadData,
    hipModuleUnload, hipModuleGetFunction, hipModuleLaunchKernel;
// Smart pointers take these by their exact types.
hipError_t hipFree(void *), hipHostFree(void *), hipFreeHost(void *), hipStreamDestroy(hipStream_t),
    hipEventDestroy(hipEvent_t);
const char *hipGetErrorString(hipError_t), *hipGetErrorName(hipError_t);
hipExtent make_hipExtent(size_t width, size_t height, size_t depth);

// Clang turns <<<...>>> into calls of the first two.
hipError_t __hipPushCallConfiguration(dim3 grid, dim3 group, size_t lds = 0, hipStream_t stream = 0);
hipError_t hipLaunchKernel(const void *kernel, dim3 grid, dim3 group, void **arguments, size_t lds = 0, hipStream_t stream = 0);
hipError_t hipLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 group, void **arguments, unsigned lds, hipStream_t stream);
hipError_t hipConfigureCall(dim3 grid, dim3 group, size_t lds = 0, hipStream_t stream = 0);
}
template <class Kernel> __forceinline__ __attribute__((nodebug))
hipError_t hipLaunchCooperativeKernel(Kernel kernel, dim3 grid, dim3 group, void **arguments, unsigned lds, hipStream_t stream) {
  return hipLaunchCooperativeKernel((const void *)kernel, grid, group, arguments, lds, stream);
}

#define HIP_SYMBOL(name) name
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define LDSVIZ_LAUNCH(kernel, grid, group, lds, stream, ...) \
  do { kernel<<<(grid), (group), (lds), (stream)>>>(__VA_ARGS__); } while (0)
#define hipLaunchKernelGGL(kernel, ...) LDSVIZ_LAUNCH((kernel), __VA_ARGS__)
