// Correct: the assert stands in for a kernel on GPUs that it was not written for.
#include <cassert>

__global__ void scale(float *values) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 1000
  values[threadIdx.x] *= 2.0f;
#else
  assert(false);
#endif
}

void run(float *values) { scale<<<1, 32>>>(values); }

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 1000
__global__ void shift(float *values) { values[threadIdx.x] += 1.0f; }
#else
__global__ void shift(float *) { assert(false && "needs a newer GPU"); }
#endif

void runShift(float *values) { shift<<<1, 32>>>(values); }
