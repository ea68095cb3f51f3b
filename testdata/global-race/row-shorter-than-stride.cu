// Correct as long as a row is no longer than its stride, which nothing here can tell.
#include <algorithm>

__global__ void halve(float *rows, int stride, int length) {
  for (int i = threadIdx.x; i < length; i += blockDim.x) rows[blockIdx.x * stride + i] *= 0.5f;
}

void run(float *rows, int count, int stride, int length) {
  halve<<<count, std::min(stride, 1024)>>>(rows, stride, length);
}
