// What a library does with a lambda is not followed, so nothing may rest on its not running.
#include "../check.cuh"
#include <algorithm>
#include <mutex>
#include <stdexcept>

__global__ void stage(int *out) {
  extern __shared__ int tile[];
  tile[threadIdx.x] = 1;
  out[threadIdx.x] = tile[threadIdx.x];
}

int main() {
  int *out;
  CHECK(cudaMallocManaged(&out, 32 * sizeof(int)));
  std::once_flag raised;
  std::call_once(raised, [] {
    CHECK(cudaFuncSetAttribute(stage, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000));
  });
  stage<<<1, 32, 60000>>>(out);
  CHECK(cudaGetLastError());
  const int devices[] = {0};
  std::for_each(devices, devices + 1, [](int) { CHECK(cudaDeviceSynchronize()); });
  const int first = out[0];
  try {
    throw std::range_error("only the handler of this type runs");
  } catch (const std::bad_alloc &) {
    CHECK(cudaFree(out));
  } catch (const std::runtime_error &) {
  }
  CHECK(cudaFree(out));
  return first;
}
