#include "../check.cuh"

__global__ void markFew(int *slots) { slots[blockIdx.x] = 1; } // expect: unbounded-index warning
__global__ void markMany(int *slots) { slots[blockIdx.x] = 1; }

void markEachMultiprocessor() {
  int blocks, *few, *many;
  CHECK(cudaDeviceGetAttribute(&blocks, cudaDevAttrMultiProcessorCount, 0));
  CHECK(cudaMalloc(&few, 132 * sizeof(int)));
  CHECK(cudaMalloc(&many, 256 * sizeof(int)));
  markFew<<<blocks, 1>>>(few);
  markMany<<<blocks, 1>>>(many);
}
