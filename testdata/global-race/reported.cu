// Global accesses that collide. The mark is on the access that comes first in the source.
#include "../check.cuh"

namespace plain_sum {
__global__ void dot(float *sum, const float *a, const float *b, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    *sum += a[i] * b[i]; // expect: global-race warning
}
void run(float *sum, const float *a, const float *b, int n) { dot<<<(n + 255) / 256, 256>>>(sum, a, b, n); }
} // namespace plain_sum

namespace index_forgets_the_block {
__global__ void square(float *out, const float *in) {
  const float value = in[blockIdx.x * blockDim.x + threadIdx.x];
  out[threadIdx.x] = value * value; // expect: global-race error
}
void run(float *out, const float *in) { square<<<8, 128>>>(out, in); }
} // namespace index_forgets_the_block

namespace stencil_in_place {
__global__ void relax(float *v, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > 0 && i < n - 1)
    v[i] = 0.5f * (v[i - 1] + v[i + 1]); // expect: global-race warning
}
void run(float *v, int n) { relax<<<(n + 255) / 256, 256>>>(v, n); }
} // namespace stencil_in_place

namespace block_barrier_taken_for_a_grid_barrier {
__global__ void twoPhases(float *out, float *scratch, const float *in) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  scratch[i] = in[i]; // expect: global-race error
  __syncthreads();
  out[i] = scratch[1023 - i];
}
void run(float *out, float *scratch, const float *in) { twoPhases<<<4, 256>>>(out, scratch, in); }
} // namespace block_barrier_taken_for_a_grid_barrier

namespace one_leader_a_block {
__device__ int finished;
__global__ void work() {
  if (threadIdx.x == 0)
    ++finished; // expect: global-race error
}
void run() { work<<<16, 64>>>(); }
} // namespace one_leader_a_block

namespace row_sum_from_every_column {
struct Matrix { float *data; int rows, cols; };
__global__ void rowSums(float *sums, Matrix m) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < m.cols && y < m.rows)
    sums[y] += m.data[y * m.cols + x]; // expect: global-race error
}
void run(float *sums, float *data) { rowSums<<<dim3(4, 4), dim3(16, 16)>>>(sums, Matrix{data, 64, 64}); }
} // namespace row_sum_from_every_column

// Block 0's second turn meets block 1's first.
namespace stride_of_one_block {
__global__ void increment(int *v, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x)
    v[i] += 1; // expect: global-race error
}
void run(int *v) { increment<<<4, 128>>>(v, 4096); }
} // namespace stride_of_one_block

namespace reset_beside_atomics {
__global__ void count(int *total) {
  if (blockIdx.x * blockDim.x + threadIdx.x == 0) *total = 0; // expect: global-race error
  atomicAdd(total, 1);
}
void run(int *total) { count<<<8, 64>>>(total); }
} // namespace reset_beside_atomics

namespace maximum_in_a_helper {
template <class T> __device__ void raiseTo(T *best, T value) {
  *best = value > *best ? value : *best; // expect: global-race error
}
__global__ void largest(float *best, const float *v) { raiseTo(best, v[threadIdx.x]); }
void run(float *best, const float *v) { largest<<<1, 128>>>(best, v); }
} // namespace maximum_in_a_helper
