#include <algorithm>

__global__ void negate(float *values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) values[i] = -values[i];
}

void run(float *values, int n) { negate<<<std::min(n / 256, 65535), 256>>>(values, n); } // expect: incomplete-grid warning
