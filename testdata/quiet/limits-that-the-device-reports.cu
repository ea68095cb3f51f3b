// Correct: each launch is made only if its shared memory is within the device's own limit.
#include <cstdlib>

int sharedBytesPerBlock();

constexpr __device__ int tile = 32;

__global__ void stage(float *out, int columns) {
  extern __shared__ float row[];
  if (threadIdx.x < columns)
    out[threadIdx.x] = row[threadIdx.x] = 0;
}

static void check(cudaError_t status) {
  if (status != cudaSuccess)
    abort();
}

bool stageIfItFits(float *out, int columns) {
  const size_t bytes = size_t{tile} * columns * sizeof(float);
  if (columns < 1 || bytes >= static_cast<size_t>(sharedBytesPerBlock()))
    return false;
  stage<<<1, tile, bytes>>>(out, columns);
  check(cudaGetLastError());
  return true;
}

bool stageHugeIfItFits(float *out) {
  const size_t bytes = 256 * 1024;
  int most = 0;
  check(cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0));
  if (bytes >= static_cast<size_t>(most))
    return false;
  check(cudaFuncSetAttribute(stage, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
  stage<<<1, tile, bytes>>>(out, tile);
  check(cudaGetLastError());
  return true;
}
