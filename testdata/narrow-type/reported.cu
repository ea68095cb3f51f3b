#include <cuda_fp16.h>

__device__ float fromLane(int value, int lane) { return __shfl_sync(0xffffffff, value, lane); }

__global__ void spread(float *values) {
  values[threadIdx.x] = fromLane(values[threadIdx.x], 0); // expect: narrow-type warning
}

template <class T>
__global__ void bits(const T *values, int *out) {
  out[threadIdx.x] = *(const int *)&values[threadIdx.x]; // expect: narrow-type warning
}
template __global__ void bits(const double *, int *);

__global__ void energy(const __half *row, __half *out, int n) {
  __half sum = 0;
  for (int i = 0; i < n; ++i)
    sum += row[i] * row[i]; // expect: narrow-type warning
  *out = sum;
}
