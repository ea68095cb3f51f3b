// The copy back counts elements, so only a quarter of the bytes arrive.
// outcome: plain, exit 2: 750 of 1000 values are wrong
#include "../repro.cuh"

__global__ void fill(int *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[i] = 7;
}

int copyBack() {
  const int n = 1000;
  int *values;
  CHECK(cudaMalloc(&values, n * sizeof(int)));
  fill<<<(n + 255) / 256, 256>>>(values, n);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  int host[n] = {};
  CHECK(cudaMemcpy(host, values, n, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(values));
  return verifyAll(host, n, 7);
}

// The second allocation counts elements, so it holds a quarter of them.
// outcome: memcheck allocation: Invalid __global__ write
int allocatePair() {
  const int n = 1000;
  int *left, *right;
  CHECK(cudaMalloc(&left, n * sizeof(int)));
  CHECK(cudaMalloc(&right, n));
  fill<<<(n + 255) / 256, 256>>>(right, n);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(left));
  return verifyAndFree(right, n, 7);
}

int main(int argc, char **argv) {
  if (argc == 1)
    return copyBack();
  return strcmp(argv[1], "allocation") == 0 ? allocatePair() : unknownMode(argv[1]);
}
