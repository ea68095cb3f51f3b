// The input is freed after the kernel that reads it.
#include "../repro.cuh"

__global__ void addSeven(const int *input, int *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[i] = input[i] + 7;
}

int freeInput() {
  const int n = 256;
  int *input, *values;
  CHECK(cudaMalloc(&input, n * sizeof(int)));
  CHECK(cudaMalloc(&values, n * sizeof(int)));
  CHECK(cudaMemset(input, 0, n * sizeof(int)));
  addSeven<<<1, n>>>(input, values, n);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(input));

  int host[n] = {};
  CHECK(cudaMemcpy(host, values, sizeof(host), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(values));
  return verifyAll(host, n, 7);
}

// The stream is destroyed after its last use.
int destroyStream() {
  const int n = 256;
  int *values = filledOnDevice(n, 7);
  cudaStream_t stream;
  CHECK(cudaStreamCreate(&stream));
  CHECK(cudaMemsetAsync(values, 0, n * sizeof(int), stream));
  CHECK(cudaStreamSynchronize(stream));
  CHECK(cudaStreamDestroy(stream));
  return verifyAndFree(values, n, 0);
}

int main() { return freeInput() || destroyStream() ? 2 : 0; }
