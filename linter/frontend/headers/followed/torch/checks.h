// Checks, which are facts afterwards. Their messages are not evaluated.
#pragma once

[[noreturn]] __host__ __device__ void __cudalint_fail();

#define TORCH_CHECK(condition, ...)                                                                \
  if (!(condition)) {                                                                              \
    __cudalint_fail();                                                                             \
  }
#define TORCH_CHECK_VALUE TORCH_CHECK
#define TORCH_CHECK_INDEX TORCH_CHECK
#define TORCH_CHECK_TYPE TORCH_CHECK
#define TORCH_CHECK_NOT_IMPLEMENTED TORCH_CHECK
#define TORCH_INTERNAL_ASSERT TORCH_CHECK
#define TORCH_INTERNAL_ASSERT_DEBUG_ONLY TORCH_CHECK
#define TORCH_CHECK_ARG TORCH_CHECK
#define STD_TORCH_CHECK TORCH_CHECK
#define AT_CHECK TORCH_CHECK
#define THAssert TORCH_CHECK
#define AT_ASSERT TORCH_CHECK
#define AT_ASSERTM TORCH_CHECK
#define AT_ERROR(...) __cudalint_fail()
#define C10_THROW_ERROR(...) __cudalint_fail()
#define TORCH_CHECK_WITH(error, ...) TORCH_CHECK(__VA_ARGS__)
#define TORCH_WARN(...)
#define TORCH_WARN_ONCE(...)

#define C10_CUDA_CHECK(status)                                                                     \
  do {                                                                                             \
    if ((status) != 0)                                                                             \
      __cudalint_fail();                                                                           \
  } while (0)
#define AT_CUDA_CHECK C10_CUDA_CHECK
#define AT_CUDA_DRIVER_CHECK C10_CUDA_CHECK
#define AT_CUDNN_CHECK C10_CUDA_CHECK
#define AT_CUFFT_CHECK C10_CUDA_CHECK
#define TORCH_CUDABLAS_CHECK C10_CUDA_CHECK
#define TORCH_CUDASPARSE_CHECK C10_CUDA_CHECK
#define TORCH_CUSOLVER_CHECK C10_CUDA_CHECK
#define THCudaCheck C10_CUDA_CHECK
#define STD_CUDA_CHECK C10_CUDA_CHECK
#define TORCH_ERROR_CODE_CHECK(status) C10_CUDA_CHECK(status);
#define C10_CUDA_CHECK_WARN(status)                                                                \
  do {                                                                                             \
    if ((status) != 0)                                                                             \
      (void)cudaGetLastError();                                                                    \
  } while (0)
#define C10_CUDA_IGNORE_ERROR C10_CUDA_CHECK_WARN
#define C10_CUDA_ERROR_HANDLED(status) status
#define C10_CUDA_KERNEL_LAUNCH_CHECK() C10_CUDA_CHECK(cudaGetLastError())
#define STD_CUDA_KERNEL_LAUNCH_CHECK C10_CUDA_KERNEL_LAUNCH_CHECK

// Unlike `assert`, this one stays in a release build.
#define CUDA_KERNEL_ASSERT(condition) TORCH_CHECK(condition)
#define CUDA_KERNEL_ASSERT_MSG TORCH_CHECK
