#include <assert.h>

__global__ void scale(float *a, float factor) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  a[i] *= factor;
}

__global__ void verify(const int *flag) { assert(*flag); }

int main() {
  const int n = 1000;
  float *d_a;
  if (cudaMalloc(&d_a, n * sizeof(float)) || cudaMemset(d_a, 0, n * sizeof(float)))
    return 1;
  scale<<<(n + 255) / 256, 256>>>(d_a, 2.0f);
  if (cudaGetLastError() || cudaDeviceSynchronize() || cudaFree(d_a))
    return 1;
  return cudaFree(d_a);
}
