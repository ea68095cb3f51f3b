#include <cuda_runtime.h>

namespace members_of_a_fixture {
struct Fixture {
  int frames = 2, atoms = 4, width = 8;
  float *cells;
  void allocate() { cudaMalloc(&cells, frames * atoms * width * sizeof(float)); }
};
void (Fixture::*const used)() = &Fixture::allocate;
} // namespace members_of_a_fixture

namespace another_buffer_is_too_large {
__global__ void clear(float *row, size_t n) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) row[i] = 0;
}
void run(float *row, float **table, size_t n) {
  cudaMalloc(table, n * 4096);
  clear<<<(n + 255) / 256, 256>>>(row, n);
}
} // namespace another_buffer_is_too_large

namespace block_by_a_logarithm {
__global__ void scale(float *scores, int length) {
  int row = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  if (threadIdx.x < length) scores[row * length + threadIdx.x] *= 2; // expect: index-overflow warning
}
void run(float *scores, int batch, int heads, int queries, int length) {
  int bits = 0;
  while ((1 << bits) < length) ++bits;
  if (bits == 7) scale<<<dim3(queries, heads, batch), 1 << bits>>>(scores, length);
}
} // namespace block_by_a_logarithm
