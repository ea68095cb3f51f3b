// What nvcc gives every file without being asked.
#pragma clang system_header

#ifdef __CUDALINT_TOOLKIT__
#include <cuda.h>
#if CUDA_VERSION >= 13000
// Puts the members that CUDA 13 removed back into cudaDeviceProp, behind one that it kept.
#define luidDeviceNodeMask                                                                         \
  luidDeviceNodeMask;                                                                              \
  int clockRate, memoryClockRate, computeMode, deviceOverlap, kernelExecTimeoutEnabled,            \
      maxTexture1DLinear, singleToDoublePrecisionPerfRatio, cooperativeMultiDeviceLaunch
#endif
#include <__clang_cuda_runtime_wrapper.h>
#undef luidDeviceNodeMask
// libcu++ hides its bulk copies from older GPUs, but code that calls them is built for a newer one.
#define __cccl_lib_local_barrier_arrive_tx
#define __cccl_lib_experimental_ctk12_cp_async_exposure
#else
#include "../cuda/runtime.h"
#endif

#include <assert.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <time.h>

#include "../windows/compiler.h"
#include "compatibility.h"
#include "unknown.h"
