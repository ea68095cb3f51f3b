#include <algorithm>

__global__ void fill(float *out, int n) {
  if (threadIdx.x < n) out[(blockIdx.x * gridDim.y + blockIdx.y) * n + threadIdx.x] = 0.0f;
}

// The block is too large long before the grid is.
void square(float *out, int n) {
  fill<<<dim3(4, n), n>>>(out, n); // expect: invalid-launch-config warning
}

void swapped(float *out, int n) {
  const dim3 block(std::min(256, n));
  const dim3 grid((n + 255) / 256);
  fill<<<block, grid>>>(out, n); // expect: invalid-launch-config warning
}

struct Tuning {
  int n, block_size;
};
__global__ void strided(float *out, Tuning tuning) {
  for (int i = threadIdx.x; i < tuning.n; i += tuning.block_size) out[i] = 0.0f;
}

// Whoever tunes the block keeps it within the limit.
void tuned(float *out, int n, int block_size) { strided<<<1, block_size>>>(out, {n, block_size}); }
