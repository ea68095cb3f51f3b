// Qualifiers and version numbers.
#pragma once

#define C10_WARP_SIZE 32
#define C10_HOST __host__
#define C10_DEVICE __device__
#define C10_HOST_DEVICE __host__ __device__
#define C10_ALWAYS_INLINE inline
#define C10_NOINLINE
#define C10_RESTRICT __restrict__
#define C10_UNUSED
#define C10_NODISCARD
#define C10_API
#define C10_EXPORT
#define TORCH_API
#define TORCH_CUDA_CPP_API
#define TORCH_CUDA_CU_API
#define C10_LIKELY(condition) (condition)
#define C10_UNLIKELY(condition) (condition)
#define C10_LAUNCH_BOUNDS_0 __launch_bounds__(256, 4)
#define C10_LAUNCH_BOUNDS_1(threads) __launch_bounds__(threads)
#define C10_LAUNCH_BOUNDS_2(threads, blocks) __launch_bounds__(threads, blocks)
#define C10_DIAGNOSTIC_PUSH_AND_IGNORED_IF_DEFINED(warning)
#define C10_DIAGNOSTIC_POP()

#define __CUDALINT_QUOTE(text) #text
#define __CUDALINT_PASTE(left, right) left##right
#define C10_STRINGIZE(text) __CUDALINT_QUOTE(text)
#define C10_CONCATENATE(left, right) __CUDALINT_PASTE(left, right)

#define TORCH_VERSION_MAJOR 2
#define TORCH_VERSION_MINOR 10
#define TORCH_VERSION_PATCH 0
#define TORCH_ABI_VERSION                                                                          \
  (uint64_t{TORCH_VERSION_MAJOR} << 56 | uint64_t{TORCH_VERSION_MINOR} << 48)
