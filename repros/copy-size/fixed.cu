// The copy back counts bytes.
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
  CHECK(cudaMemcpy(host, values, n * sizeof(int), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(values));
  return verifyAll(host, n, 7);
}

// Both allocations count bytes.
int allocatePair() {
  const int n = 1000;
  int *left, *right;
  CHECK(cudaMalloc(&left, n * sizeof(int)));
  CHECK(cudaMalloc(&right, n * sizeof(int)));
  fill<<<(n + 255) / 256, 256>>>(right, n);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(left));
  return verifyAndFree(right, n, 7);
}

int main() { return copyBack() || allocatePair() ? 2 : 0; }
