#include <cstdint>

// The first block has the last row.
__global__ void clearBackwards(float *rows, int64_t count, int width) {
  const int row = gridDim.x - 1 - blockIdx.x;
  if (row < count) rows[row * width + threadIdx.x] = 0; // expect: index-overflow warning
}

void run(float *rows, int64_t count, int width) { clearBackwards<<<count, 32>>>(rows, count, width); }

void allocateVolume(float **volume, int64_t depth, int64_t height, int64_t width) {
  const int cells = depth * height * width; // expect: index-overflow warning
  cudaMalloc(volume, cells * sizeof(float));
}
