// The commonest calls of the driver API.
#pragma once

#include "../libraries/calls.h"

typedef enum cudaError_enum {
  CUDA_SUCCESS = 0,
  CUDA_ERROR_INVALID_VALUE = 1,
  CUDA_ERROR_OUT_OF_MEMORY = 2,
  CUDA_ERROR_NOT_INITIALIZED = 3,
  CUDA_ERROR_DEINITIALIZED = 4,
  CUDA_ERROR_NO_DEVICE = 100,
  CUDA_ERROR_INVALID_DEVICE = 101,
  CUDA_ERROR_INVALID_CONTEXT = 201,
  CUDA_ERROR_NOT_FOUND = 500,
  CUDA_ERROR_NOT_READY = 600,
  CUDA_ERROR_ILLEGAL_ADDRESS = 700,
  CUDA_ERROR_ASSERT = 710,
  CUDA_ERROR_LAUNCH_FAILED = 719,
  CUDA_ERROR_NOT_SUPPORTED = 801,
  CUDA_ERROR_UNKNOWN = 999
} CUresult;
typedef enum {
  CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 1,
  CU_DEVICE_ATTRIBUTE_WARP_SIZE = 10,
  CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT = 16,
  CU_DEVICE_ATTRIBUTE_COMPUTE_MODE = 20,
  CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75,
  CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR = 76,
  CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED = 102
} CUdevice_attribute;

typedef uint32_t cuuint32_t;
typedef uint64_t cuuint64_t;
typedef int CUdevice;
typedef unsigned long long CUdeviceptr;
typedef unsigned long long CUmemGenericAllocationHandle;
typedef struct CUctx_st *CUcontext;
typedef struct CUmod_st *CUmodule;
typedef struct CUfunc_st *CUfunction;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;
typedef struct alignas(64) CUtensorMap_st {
  cuuint64_t opaque[16];
} CUtensorMap;

typedef enum {
  CU_LAUNCH_ATTRIBUTE_COOPERATIVE = 2,
  CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION = 4,
  CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION = 6
} CUlaunchAttributeID;
typedef struct CUlaunchAttribute_st {
  CUlaunchAttributeID id;
  union {
    int cooperative, programmaticStreamSerializationAllowed;
    struct {
      unsigned x, y, z;
    } clusterDim;
    alignas(8) char pad[64];
  } value;
} CUlaunchAttribute;
typedef struct CUlaunchConfig_st {
  unsigned gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes;
  CUstream hStream;
  CUlaunchAttribute *attrs;
  unsigned numAttrs;
} CUlaunchConfig;

extern "C" {
CUresult cuLaunchKernelEx(const CUlaunchConfig *config, CUfunction f, void **kernelParams,
                          void **extra);
CUresult cuInit(unsigned Flags);
CUresult cuGetErrorName(CUresult error, const char **pStr);
CUresult cuGetErrorString(CUresult error, const char **pStr);
CUresult cuCtxSynchronize();
CUresult cuStreamSynchronize(CUstream hStream);
CUresult cuMemAlloc(CUdeviceptr *dptr, size_t bytesize);
CUresult cuMemFree(CUdeviceptr dptr);
CUresult cuMemcpyHtoD(CUdeviceptr dstDevice, const void *srcHost, size_t ByteCount);
CUresult cuMemcpyDtoH(void *dstHost, CUdeviceptr srcDevice, size_t ByteCount);
CUresult cuLaunchKernel(CUfunction f, unsigned gridDimX, unsigned gridDimY, unsigned gridDimZ,
                        unsigned blockDimX, unsigned blockDimY, unsigned blockDimZ,
                        unsigned sharedMemBytes, CUstream hStream, void **kernelParams,
                        void **extra);
CUresult cuLaunchCooperativeKernel(CUfunction f, unsigned gridDimX, unsigned gridDimY,
                                   unsigned gridDimZ, unsigned blockDimX, unsigned blockDimY,
                                   unsigned blockDimZ, unsigned sharedMemBytes, CUstream hStream,
                                   void **kernelParams);
}
__CUDALINT_CALL(CUresult, cuDeviceGet)
__CUDALINT_CALL(CUresult, cuDeviceGetCount)
__CUDALINT_CALL(CUresult, cuDeviceGetName)
__CUDALINT_CALL(CUresult, cuDeviceGetAttribute)
__CUDALINT_CALL(CUresult, cuDeviceTotalMem)
__CUDALINT_CALL(CUresult, cuDevicePrimaryCtxRetain)
__CUDALINT_CALL(CUresult, cuCtxCreate)
__CUDALINT_CALL(CUresult, cuCtxDestroy)
__CUDALINT_CALL(CUresult, cuCtxGetCurrent)
__CUDALINT_CALL(CUresult, cuCtxSetCurrent)
__CUDALINT_CALL(CUresult, cuCtxPushCurrent)
__CUDALINT_CALL(CUresult, cuCtxPopCurrent)
__CUDALINT_CALL(CUresult, cuModuleLoad)
__CUDALINT_CALL(CUresult, cuModuleLoadData)
__CUDALINT_CALL(CUresult, cuModuleLoadDataEx)
__CUDALINT_CALL(CUresult, cuModuleUnload)
__CUDALINT_CALL(CUresult, cuModuleGetFunction)
__CUDALINT_CALL(CUresult, cuStreamCreate)
__CUDALINT_CALL(CUresult, cuStreamDestroy)
__CUDALINT_CALL(CUresult, cuMemGetInfo)
__CUDALINT_CALL(CUresult, cuMemcpyDtoD)
__CUDALINT_CALL(CUresult, cuMemcpyHtoDAsync)
__CUDALINT_CALL(CUresult, cuMemcpyDtoHAsync)
__CUDALINT_CALL(CUresult, cuMemsetD8)
__CUDALINT_CALL(CUresult, cuMemsetD32)
__CUDALINT_CALL(CUresult, cuMemCreate)
__CUDALINT_CALL(CUresult, cuMemRelease)
__CUDALINT_CALL(CUresult, cuMemAddressReserve)
__CUDALINT_CALL(CUresult, cuMemAddressFree)
__CUDALINT_CALL(CUresult, cuMemMap)
__CUDALINT_CALL(CUresult, cuMemUnmap)
__CUDALINT_CALL(CUresult, cuMemSetAccess)
typedef unsigned long long CUtexObject;
