// However the grid is rounded up and the index is used, the spare threads need a bound.
#include <algorithm>

#define BLOCKS_FOR(n, tile) ((n) / (tile) + ((n) % (tile) > 0))

namespace rounded_by_remainder {
__global__ void clear(float *out) {
  out[blockIdx.x * 256 + threadIdx.x] = 0; // expect: unbounded-index warning
}
void run(float *out, int n) { clear<<<BLOCKS_FOR(n, 256), 256>>>(out); }
} // namespace rounded_by_remainder

namespace rest_goes_elsewhere {
__global__ void clear(float *out) { out[blockIdx.x * 256 + threadIdx.x] = 0; }
void run(float *out, int n) {
  if (n % 256 == 0) clear<<<BLOCKS_FOR(n, 256), 256>>>(out);
}
} // namespace rest_goes_elsewhere

namespace first_thread_differs {
__global__ void mark(const int *keys, int *starts) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i != 0) starts[i] = keys[i] != keys[i - 1]; // expect: unbounded-index warning
}
void run(const int *keys, int *starts, int n) { mark<<<(n + 127) / 128, 128>>>(keys, starts); }
} // namespace first_thread_differs

namespace columns_along_the_grids_y {
__global__ void negate(float *cells, int width) {
  int column = blockIdx.y * blockDim.x + threadIdx.x;
  cells[blockIdx.x * width + column] *= -1; // expect: unbounded-index warning
}
void run(float *cells, int height, int width) {
  negate<<<dim3(height, (width + 511) / 512), std::min(width, 512)>>>(cells, width);
}
} // namespace columns_along_the_grids_y

namespace a_result_for_each_block {
__global__ void begin(float *partial) { partial[blockIdx.y * 64 + threadIdx.x] = 0; }
void run(float *partial, int rows) { begin<<<dim3(1, (rows + 15) / 16), 64>>>(partial); }
} // namespace a_result_for_each_block

namespace row_of_a_flat_index {
__global__ void count(int *perRow) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(&perRow[i / 3], 1); // expect: unbounded-index warning
}
void run(int *perRow, int rows) { count<<<(rows * 3 + 255) / 256, 256>>>(perRow); }
} // namespace row_of_a_flat_index

namespace through_a_helper {
__device__ void storePair(float *to, float value) { to[0] = to[1] = value; }
__global__ void fill(float *pairs) {
  storePair(pairs + 2 * (blockIdx.x * 64 + threadIdx.x), 1); // expect: unbounded-index warning
}
void run(float *pairs, int n) { fill<<<(n + 63) / 64, 64>>>(pairs); }
} // namespace through_a_helper
