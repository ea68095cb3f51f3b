#include <cassert>

__global__ void clearPadded(float *out, int stride) {
  out[blockIdx.y * stride + blockIdx.x * 128 + threadIdx.x] = 0.0f;
}

void padded(float *out, int rows, int cols, int stride) {
  assert(stride % 128 == 0 && stride >= cols);
  clearPadded<<<dim3((cols + 127) / 128, rows), 128>>>(out, stride);
}

__global__ void clear(float *out, int stride) {
  out[blockIdx.y * stride + blockIdx.x * 128 + threadIdx.x] = 0.0f; // expect: unbounded-index warning
}

void unpadded(float *out, int rows, int cols, int stride) {
  assert(stride >= cols);
  clear<<<dim3((cols + 127) / 128, rows), 128>>>(out, stride);
}
