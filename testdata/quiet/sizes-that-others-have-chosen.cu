// A pitch is padded, the depth of a tree is an input, and CUB takes only the bytes that it asked for.
#include "../check.cuh"

#include <cmath>
#include <cub/cub.cuh>

__global__ void clearRow(float *row) { row[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

void clearPitched(float *row, int pitch) {
  clearRow<<<pitch / 32, 32>>>(row);
  CHECK(cudaGetLastError());
}

__global__ void clearLevel(float *nodes, size_t count) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) nodes[i] = 0;
}

void clearTree(float *nodes, int depth) {
  for (int level = 0; level < depth; ++level) {
    const int width = 1 << level;
    const size_t count = width;
    clearLevel<<<static_cast<int>(std::ceil(count / 256.0)), 256>>>(nodes, count);
    CHECK(cudaGetLastError());
  }
}

void sumWithStaging(const int *values, int *total) {
  size_t bytes = 0;
  CHECK(cub::DeviceReduce::Sum(nullptr, bytes, values, total, 1000));
  bytes += 4096;
  char *workspace;
  CHECK(cudaMalloc(&workspace, bytes));
  CHECK(cub::DeviceReduce::Sum(workspace + 4096, bytes, values, total, 1000));
  CHECK(cudaFree(workspace));
}

struct Plan {
  int rows, smem_size;
};

__global__ void stage(float *data, Plan plan) {
  extern __shared__ float slots[];
  if (threadIdx.x * sizeof(float) + sizeof(float) <= plan.smem_size) slots[threadIdx.x] = data[threadIdx.x];
}

void stageAsPlanned(float *data, Plan plan) {
  stage<<<1, 64, plan.smem_size>>>(data, plan);
  CHECK(cudaGetLastError());
}
