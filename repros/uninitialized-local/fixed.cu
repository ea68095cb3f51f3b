// All threads read the start that thread 0 has reserved.
#include "../repro.cuh"

#include <algorithm>
#include <vector>

constexpr int threads = 256;
constexpr int n = 65536;

__global__ void append(int *list, unsigned *length) {
  __shared__ unsigned start;
  if (threadIdx.x == 0)
    start = atomicAdd(length, threads);
  __syncthreads();
  list[(start + threadIdx.x) % n] = 1;
}

int main() {
  int *list;
  unsigned *length;
  CHECK(cudaMalloc(&list, n * sizeof(int)));
  CHECK(cudaMalloc(&length, sizeof(unsigned)));
  CHECK(cudaMemset(list, 0, n * sizeof(int)));
  CHECK(cudaMemset(length, 0, sizeof(unsigned)));
  append<<<n / threads, threads>>>(list, length);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());

  std::vector<int> result(n);
  CHECK(cudaMemcpy(result.data(), list, n * sizeof(int), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(list));
  CHECK(cudaFree(length));
  return verify("the count", static_cast<int>(std::count(result.begin(), result.end(), 1)), n);
}
