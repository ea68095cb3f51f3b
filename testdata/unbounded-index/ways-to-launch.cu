// A kernel is checked with its arguments however it is launched.
#include <cuda.h>

static float *allocated() {
  float *made;
  cudaMalloc(&made, 32 * sizeof(float));
  return made;
}

namespace cooperative {
__global__ void fill(float *out) { out[threadIdx.x] = 1; } // expect: unbounded-index error
void run() {
  float *out = allocated();
  void *arguments[] = {&out};
  cudaLaunchCooperativeKernel((void *)fill, 1, 64, arguments);
}
} // namespace cooperative

namespace configured {
__global__ void fill(float *out) { out[threadIdx.x] = 1; } // expect: unbounded-index error
void run() {
  float *out = allocated();
  void *arguments[] = {&out};
  cudaLaunchConfig_t config = {};
  config.gridDim = 1;
  config.blockDim = 64;
  cudaLaunchKernelExC(&config, (const void *)fill, arguments);
}
} // namespace configured

namespace by_the_driver {
__global__ void fill(float *out) { out[threadIdx.x] = 1; } // expect: unbounded-index error
void run() {
  float *out = allocated();
  void *arguments[] = {&out};
  CUfunction function;
  cudaGetFuncBySymbol(&function, (const void *)fill);
  cuLaunchKernel(function, 1, 1, 1, 64, 1, 1, 0, nullptr, arguments, nullptr);
}
} // namespace by_the_driver

namespace arguments_are_converted {
__global__ void fill(float *out, size_t n) {
  if (threadIdx.x < n) out[threadIdx.x] = 1;
}
void run() {
  cudaLaunchConfig_t config = {};
  config.gridDim = 1;
  config.blockDim = 64;
  cudaLaunchKernelEx(&config, fill, allocated(), 32.0);
}
} // namespace arguments_are_converted
