// HIP's names mean what CUDA's do.
#ifndef USE_PLAIN_CUDA
#include <hip/hip_runtime.h>

template <class T, int value> __global__ void fill(T *out) {
  out[hipBlockIdx_x * hipBlockDim_x + hipThreadIdx_x] = value; // expect: unbounded-index error
}

hipError_t run(hipStream_t stream) {
  float *out;
  hipMalloc(&out, 100 * sizeof(float));
  hipLaunchKernelGGL(HIP_KERNEL_NAME(fill<float, 1>), dim3(2), dim3(64), 0, stream, out);
  hipStreamSynchronize(stream);
  return hipFree(out);
}
#endif
