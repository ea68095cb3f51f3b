#include <cub/cub.cuh>

// The old storage is freed only where the pointer gets a new one.
static void *space;
static size_t bytes;

void scan(const int *in, int *out, int n, bool resized) {
  if (resized) {
    cudaFree(space);
    cub::DeviceScan::ExclusiveSum(nullptr, bytes, in, out, n);
    if (cudaMalloc(&space, bytes) != cudaSuccess) abort();
  }
  cub::DeviceScan::ExclusiveSum(space, bytes, in, out, n);
}
