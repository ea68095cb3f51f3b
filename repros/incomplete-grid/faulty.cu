// 1000 / 256 is three blocks, so the last 232 elements get no thread.
// outcome: plain, exit 2: 232 of 1000 values are wrong
// outcome: memcheck: ERROR SUMMARY: 0 errors
// With the argument `capped`, the grid is held to two blocks and nothing strides over the rest.
// outcome: plain capped, exit 2: 488 of 1000 values are wrong
// With `capped-block`, the grid is worked out for blocks of 512, which are then held to 256.
// outcome: plain capped-block, exit 2: 488 of 1000 values are wrong
#include "../repro.cuh"

__global__ void fill(int *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[i] = 7;
}

int roundedDown() {
  const int n = 1000;
  int *values;
  CHECK(cudaMalloc(&values, n * sizeof(int)));
  CHECK(cudaMemset(values, 0, n * sizeof(int)));
  fill<<<n / 256, 256>>>(values, n);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());

  int host[n] = {};
  CHECK(cudaMemcpy(host, values, sizeof(host), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(values));
  return verifyAll(host, n, 7);
}

int capped(int n) {
  int *values = filledOnDevice(n, 0);
  fill<<<min((n + 255) / 256, 2), 256>>>(values, n);
  CHECK(cudaGetLastError());
  return verifyAndFree(values, n, 7);
}

int cappedBlock(int n, int wanted) {
  int *values = filledOnDevice(n, 0);
  const int threads = min(wanted, 256);
  fill<<<(n + wanted - 1) / wanted, threads>>>(values, n);
  CHECK(cudaGetLastError());
  return verifyAndFree(values, n, 7);
}

int main(int argc, char **argv) {
  if (argc == 1)
    return roundedDown();
  if (strcmp(argv[1], "capped") == 0)
    return capped(1000);
  if (strcmp(argv[1], "capped-block") == 0)
    return cappedBlock(1000, 512);
  return unknownMode(argv[1]);
}
