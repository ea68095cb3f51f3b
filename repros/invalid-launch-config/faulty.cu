// The launch asks for 2048 threads in one block. The sync succeeds; only the last error tells.
// outcome: plain, exit 1: cudaGetLastError\(\) returned error (1|9) \(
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
  fill<<<1, n>>>(values, n);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaGetLastError());

  int host[n] = {};
  CHECK(cudaMemcpy(host, values, sizeof(host), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(values));
  return verifyAll(host, n, 7);
}

// The rows are counted along the grid's y, which ends at 65535.
// outcome: plain tall-grid, exit 1: cudaGetLastError\(\) returned error (1|9) \(
__global__ void markRows(int *marks) { marks[blockIdx.y] = 7; }

int blockForEachRow(int rows) {
  int *marks = filledOnDevice(rows, 0);
  markRows<<<dim3(1, rows), 1>>>(marks);
  CHECK(cudaGetLastError());
  return verifyAndFree(marks, rows, 7);
}

// Three blocks do not make clusters of two.
// outcome: plain uneven-clusters, exit 1: returned error 912
__global__ void __cluster_dims__(2, 1, 1) fillInPairs(int *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[i] = 7;
}

int clusters() {
  const int n = 3 * 256;
  int *values = filledOnDevice(n, 0);
  fillInPairs<<<3, 256>>>(values, n);
  CHECK(cudaGetLastError());
  return verifyAndFree(values, n, 7);
}

__global__ void fillTogether(int *values, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    values[i] = 7;
  cooperative_groups::this_grid().sync();
}

// The kernel waits for its whole grid, but the launch is an ordinary one.
// outcome: plain not-cooperative, exit 1: returned error 719
int gridSync() {
  int n = 2048;
  int *values = filledOnDevice(n, 0);
  fillTogether<<<8, 256>>>(values, n);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return verifyAndFree(values, n, 7);
}

// A cooperative launch has more blocks than the GPU holds at once.
// outcome: plain not-resident, exit 1: returned error 720
int residentGrid() {
  int n = 1 << 22;
  int *values = filledOnDevice(n, 0);
  const int blocks = n / 256;
  void *arguments[] = {&values, &n};
  CHECK(cudaLaunchCooperativeKernel((void *)fillTogether, blocks, 256, arguments));
  return verifyAndFree(values, n, 7);
}

int main(int argc, char **argv) {
  if (argc == 1)
    return blockSize();
  if (strcmp(argv[1], "tall-grid") == 0)
    return blockForEachRow(70000);
  if (strcmp(argv[1], "uneven-clusters") == 0)
    return clusters();
  if (strcmp(argv[1], "not-cooperative") == 0)
    return gridSync();
  if (strcmp(argv[1], "not-resident") == 0)
    return residentGrid();
  return unknownMode(argv[1]);
}
