#pragma clang system_header

#include <cooperative_groups.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
// Not in a lower tier, because every `<<` and `==` has to consider its many operators.
#include <random>

#ifndef _CG_HAS_CLUSTER_GROUP
#include "../cuda/clusters.h"
#endif
#if __has_include(<cooperative_groups/reduce.h>)
#include <cooperative_groups/reduce.h>
#endif
#if __has_include(<cuda_fp8.h>)
#include <cuda_fp8.h>
#endif
#if __has_include(<cuda_fp4.h>)
#include <cuda_fp4.h>
#endif
#if __has_include(<curand_kernel.h>)
#include <curand_kernel.h>
#endif

// Only what cublas.h and cublas_v2.h share, because a file may not include both.
#if __has_include(<cublas_api.h>)
#define CUBLASAPI __host__ __device__
#include <cublas_api.h>
#undef CUBLASAPI
#endif
