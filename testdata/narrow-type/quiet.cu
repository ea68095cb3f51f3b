#include <cuda_fp16.h>

template <class T>
__global__ void floatBits(const T *values, int *out) {
  out[threadIdx.x] = *(const int *)&values[threadIdx.x];
}
template __global__ void floatBits(const float *, int *);

__global__ void dot(const __half *left, const __half *right, __half *out, int n) {
  __half sum = 0;
  for (int i = 0; i < n; ++i)
    sum += left[i] * right[i];
  *out = sum;
}
