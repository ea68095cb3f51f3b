#include <algorithm>

__global__ void negate(float *values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) values[i] = -values[i];
}

void run(float *values, int n) { negate<<<std::min(n / 256, 65535), 256>>>(values, n); } // expect: incomplete-grid warning

void runInTwoParts(float *values, int n) {
  const int blocks = std::min(n / 256, 65535);
  negate<<<blocks, 256>>>(values, n);
  if (blocks * 256 < n) negate<<<1, 256>>>(values + blocks * 256, n - blocks * 256);
}
