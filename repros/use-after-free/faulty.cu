// The input is freed before the kernel that reads it is launched.
// outcome: plain, exit 0: no error reported
// outcome: memcheck: Invalid __global__ read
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
  CHECK(cudaFree(input));
  addSeven<<<1, n>>>(input, values, n);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());

  int host[n] = {};
  CHECK(cudaMemcpy(host, values, sizeof(host), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(values));
  return verifyAll(host, n, 7);
}

// The stream is destroyed before it is waited for.
// outcome: plain destroyed-stream: cudaStreamSynchronize\(stream\) returned error|killed by SIG
int destroyStream() {
  const int n = 256;
  int *values = filledOnDevice(n, 7);
  cudaStream_t stream;
  CHECK(cudaStreamCreate(&stream));
  CHECK(cudaMemsetAsync(values, 0, n * sizeof(int), stream));
  CHECK(cudaStreamDestroy(stream));
  CHECK(cudaStreamSynchronize(stream));
  return verifyAndFree(values, n, 0);
}

int main(int argc, char **argv) {
  if (argc == 1)
    return freeInput();
  if (strcmp(argv[1], "destroyed-stream") == 0)
    return destroyStream();
  return unknownMode(argv[1]);
}
