#include <cstdint>

__global__ void cutDown(float *out, int64_t width) {
  const int start = blockIdx.x * width; // expect: index-overflow warning
  out[start + threadIdx.x] = 1;
}
__global__ void keptWide(float *out, int64_t width) {
  const int64_t start = blockIdx.x * width;
  out[start + threadIdx.x] = 1;
}
__global__ void fromTheEnd(float *out, int width, int64_t rows) {
  if (blockIdx.x < rows) out[blockIdx.x * width + width - 1 - threadIdx.x] = 1; // expect: index-overflow warning
}
__global__ void persistent(float *out, int width, int64_t rows) {
  for (int row = blockIdx.x; row < rows; row += gridDim.x) out[row * width + threadIdx.x] = 1; // expect: index-overflow warning
}

void run(float *out, int64_t rows, int64_t width) {
  cutDown<<<rows, 32>>>(out, width);
  keptWide<<<rows, 32>>>(out, width);
}
void runWide(float *out, int64_t rows, int width) {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  fromTheEnd<<<rows, 32>>>(out, width, rows);
  persistent<<<device.multiProcessorCount, 32>>>(out, width, rows);
}
