// The same threads are spread over eight blocks.
#include "../repro.cuh"

#include <cooperative_groups.h>

__global__ void fill(int *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[i] = 7;
}

int blockSize() {
  const int n = 2048;
  int *values;
  CHECK(cudaMalloc(&values, n * sizeof(int)));
  fill<<<(n + 255) / 256, 256>>>(values, n);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaGetLastError());

  int host[n] = {};
  CHECK(cudaMemcpy(host, values, sizeof(host), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(values));
  return verifyAll(host, n, 7);
}

// The rows are counted along the grid's x.
__global__ void markRows(int *marks) { marks[blockIdx.x] = 7; }

int blockForEachRow(int rows) {
  int *marks = filledOnDevice(rows, 0);
  markRows<<<rows, 1>>>(marks);
  CHECK(cudaGetLastError());
  return verifyAndFree(marks, rows, 7);
}

// The grid is rounded up to whole clusters.
__global__ void __cluster_dims__(2, 1, 1) fillInPairs(int *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[i] = 7;
}

int clusters() {
  const int n = 3 * 256;
  int *values = filledOnDevice(n, 0);
  fillInPairs<<<4, 256>>>(values, n);
  CHECK(cudaGetLastError());
  return verifyAndFree(values, n, 7);
}

__global__ void fillTogether(int *values, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    values[i] = 7;
  cooperative_groups::this_grid().sync();
}

// The launch is cooperative.
int gridSync() {
  int n = 2048;
  int *values = filledOnDevice(n, 0);
  void *arguments[] = {&values, &n};
  CHECK(cudaLaunchCooperativeKernel((void *)fillTogether, 8, 256, arguments));
  CHECK(cudaDeviceSynchronize());
  return verifyAndFree(values, n, 7);
}

// The grid has one block for each multiprocessor.
int residentGrid() {
  int n = 1 << 22;
  int *values = filledOnDevice(n, 0);
  int blocks = 0;
  CHECK(cudaDeviceGetAttribute(&blocks, cudaDevAttrMultiProcessorCount, 0));
  void *arguments[] = {&values, &n};
  CHECK(cudaLaunchCooperativeKernel((void *)fillTogether, blocks, 256, arguments));
  return verifyAndFree(values, n, 7);
}

int main() {
  return blockSize() || blockForEachRow(70000) || clusters() || gridSync() || residentGrid() ? 2
                                                                                             : 0;
}
