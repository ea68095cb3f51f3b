// Barriers that some threads of a block go past.
#include "../check.cuh"
#include <cooperative_groups.h>

namespace inside_the_bounds_guard {
__global__ void stage(float *v, int *done, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    v[i] = 1.0f;
    __syncthreads(); // expect: divergent-barrier error
  }
  done[i] = 1;
}
void run(float *v, int *done) { stage<<<4, 256>>>(v, done, 1000); }
} // namespace inside_the_bounds_guard

namespace inside_the_reduction_step {
__global__ void total(float *v) {
  __shared__ float s[128];
  const int t = threadIdx.x;
  s[t] = v[t];
  __syncthreads();
  for (int half = 64; half > 0; half /= 2) {
    if (t < half) {
      s[t] += s[t + half];
      __syncthreads(); // expect: divergent-barrier error
    }
  }
  v[t] = s[0];
}
void run(float *v) { total<<<1, 128>>>(v); }
} // namespace inside_the_reduction_step

// Threads below 44 take three turns, the others two.
namespace uneven_trip_count {
__global__ void sweep(float *v, float *sums, int n) {
  float sum = 0.0f;
  for (int k = threadIdx.x; k < n; k += blockDim.x) {
    sum += v[k];
    __syncthreads(); // expect: divergent-barrier error
  }
  sums[threadIdx.x] = sum;
}
void run(float *v, float *sums) { sweep<<<1, 128>>>(v, sums, 300); }
} // namespace uneven_trip_count

namespace branch_on_own_data {
__global__ void clip(float *v) {
  float value = v[threadIdx.x];
  if (value > 1.0f) {
    value = 1.0f;
    cooperative_groups::this_thread_block().sync(); // expect: divergent-barrier warning
  }
  v[threadIdx.x] = value;
}
void run(float *v) { clip<<<1, 128>>>(v); }
} // namespace branch_on_own_data

namespace in_a_helper_on_the_y_axis {
__device__ void publish(float *slot, float value) {
  *slot = value;
  __syncthreads(); // expect: divergent-barrier error
}
__global__ void spread(float *m) {
  __shared__ float top[32];
  if (threadIdx.y == 0) publish(&top[threadIdx.x], m[threadIdx.x]);
  m[threadIdx.y * 32 + threadIdx.x] = top[threadIdx.x];
}
void run(float *m) { spread<<<1, dim3(32, 8)>>>(m); }
} // namespace in_a_helper_on_the_y_axis

// Threads 40 to 63 leave, and the others read their slots.
namespace leavers_skip_their_part_of_the_copy {
__global__ void weigh(float *out, const float *weights, int n) {
  __shared__ float s[64];
  if (threadIdx.x >= n) return;
  s[threadIdx.x] = weights[threadIdx.x];
  __syncthreads(); // expect: divergent-barrier error
  float sum = 0.0f;
  for (int k = 0; k < 64; ++k) sum += s[k];
  out[threadIdx.x] = sum;
}
void run(float *out, const float *weights) { weigh<<<1, 64>>>(out, weights, 40); }
} // namespace leavers_skip_their_part_of_the_copy

namespace short_circuit_skips_the_vote {
__global__ void vote(int *out) {
  const bool agreed = threadIdx.x < 32 && __syncthreads_or(out[threadIdx.x]); // expect: divergent-barrier error
  out[threadIdx.x] = agreed;
}
void run(int *out) { vote<<<1, 128>>>(out); }
} // namespace short_circuit_skips_the_vote
