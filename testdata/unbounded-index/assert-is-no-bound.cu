// A release build deletes the assert, and 1024 threads write 1000 elements.
#include "../check.cuh"
#include <cassert>

__global__ void zero(float *v, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  assert(i < n);
  v[i] = 0.0f; // expect: unbounded-index error
}

void run() {
  const int n = 1000;
  float *v;
  CHECK(cudaMalloc(&v, n * sizeof(float)));
  zero<<<(n + 255) / 256, 256>>>(v, n);
}
