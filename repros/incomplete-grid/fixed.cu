// The grid is rounded up by the block that it really has, and a capped one strides over the rest.
#include "../repro.cuh"

__global__ void fill(int *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[i] = 7;
}

__global__ void fillInStrides(int *values, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    values[i] = 7;
}

int roundedUp() {
  const int n = 1000;
  int *values;
  CHECK(cudaMalloc(&values, n * sizeof(int)));
  CHECK(cudaMemset(values, 0, n * sizeof(int)));
  fill<<<(n + 255) / 256, 256>>>(values, n);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());

  int host[n] = {};
  CHECK(cudaMemcpy(host, values, sizeof(host), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(values));
  return verifyAll(host, n, 7);
}

int capped(int n) {
  int *values = filledOnDevice(n, 0);
  fillInStrides<<<min((n + 255) / 256, 2), 256>>>(values, n);
  CHECK(cudaGetLastError());
  return verifyAndFree(values, n, 7);
}

int cappedBlock(int n, int wanted) {
  int *values = filledOnDevice(n, 0);
  const int threads = min(wanted, 256);
  fill<<<(n + threads - 1) / threads, threads>>>(values, n);
  CHECK(cudaGetLastError());
  return verifyAndFree(values, n, 7);
}

int main() { return roundedUp() | capped(1000) | cappedBlock(1000, 512); }
