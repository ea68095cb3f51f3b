#include <ATen/cuda/Atomic.cuh>

__global__ void add(float *sums) {
  gpuAtomicAdd(&sums[threadIdx.x], 1.0f); // expect: unbounded-index error
}

__global__ void fill_or_trap(float *values) {
  if (threadIdx.x >= 32) asm("trap;");
  values[threadIdx.x] = 0;
}

int main() {
  float *values;
  cudaMalloc(&values, 32 * sizeof(float));
  cudaMemset(values, 0, 32 * sizeof(float));
  add<<<1, 64>>>(values);
  fill_or_trap<<<1, 64>>>(values);
}
