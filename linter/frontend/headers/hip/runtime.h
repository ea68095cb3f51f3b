// HIP as it is on NVIDIA's GPUs: another spelling of CUDA.
#pragma once

// The build makes this one, with a `hipX` for each `cudaX` in ../cuda.
#include "names.h"

#ifndef __HIPCC__
#define __HIPCC__
#endif
#ifndef __HIP_PLATFORM_NVIDIA__
#define __HIP_PLATFORM_NVIDIA__
#endif
#ifndef __HIP_PLATFORM_NVCC__
#define __HIP_PLATFORM_NVCC__
#endif
#define __HIP_DEVICE_COMPILE__ 1
#define HIP_VERSION_MAJOR 6
#define HIP_VERSION_MINOR 0

#define hipLaunchKernelGGL(kernel, grid, block, sharedBytes, stream, ...)                          \
  do {                                                                                             \
    (kernel)<<<(grid), (block), (sharedBytes), (stream)>>>(__VA_ARGS__);                           \
  } while (0)
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(name) name
#define HIP_DYNAMIC_SHARED(T, name) extern __shared__ T name[];

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z

// The names that differ by more than their prefix.
#define hipDeviceProp_t cudaDeviceProp
#define hipPointerAttribute_t cudaPointerAttributes
#define hipFuncCache_t cudaFuncCache
#define hipLimit_t cudaLimit
#define hipErrorOutOfMemory cudaErrorMemoryAllocation
#define hipHostMalloc cudaMallocHost
#define hipHostFree cudaFreeHost
#define hipHostMallocDefault cudaHostAllocDefault
#define hipHostMallocPortable cudaHostAllocPortable
#define hipHostMallocMapped cudaHostAllocMapped
#define hipHostMallocWriteCombined cudaHostAllocWriteCombined
#define hipDeviceAttribute_t cudaDeviceAttr
#define hipDeviceAttributeWarpSize cudaDevAttrWarpSize
#define hipDeviceAttributeMultiprocessorCount cudaDevAttrMultiProcessorCount
#define hipDeviceAttributeMaxThreadsPerBlock cudaDevAttrMaxThreadsPerBlock
#define hipDeviceAttributeMaxSharedMemoryPerBlock cudaDevAttrMaxSharedMemoryPerBlock
#define hipMemcpyHtoD(target, source, bytes)                                                       \
  cudaMemcpy(target, source, bytes, cudaMemcpyHostToDevice)
#define hipMemcpyDtoH(target, source, bytes)                                                       \
  cudaMemcpy(target, source, bytes, cudaMemcpyDeviceToHost)
#define hipMemcpyDtoD(target, source, bytes)                                                       \
  cudaMemcpy(target, source, bytes, cudaMemcpyDeviceToDevice)
#define make_hipExtent make_cudaExtent
#define make_hipPitchedPtr make_cudaPitchedPtr
#define make_hipPos make_cudaPos
typedef void *hipDeviceptr_t;
