// An algorithm's result is ready only in its own stream.
#include "../check.cuh"
#include <cub/cub.cuh>

void total(void *storage, size_t bytes, const int *in, int *sum, int *pinned, int n) {
  cudaStream_t work, copies;
  CHECK(cudaStreamCreate(&work));
  CHECK(cudaStreamCreate(&copies));
  CHECK(cub::DeviceReduce::Sum(storage, bytes, in, sum, n, work));
  CHECK(cudaMemcpyAsync(pinned, sum, sizeof(int), cudaMemcpyDeviceToHost, work));
  CHECK(cudaMemcpyAsync(pinned + 1, sum, sizeof(int), cudaMemcpyDeviceToHost, copies)); // expect: wrong-stream warning
}
