// Shared accesses with no barrier between. The mark is on the access that comes first in the source.
#include "../check.cuh"
#include <cooperative_groups.h>

// Thread 0 reads slot 127, which another warp writes.
namespace neighbour_read_too_early {
__global__ void reverse(float *v) {
  __shared__ float s[128];
  const int t = threadIdx.x;
  s[t] = v[t];
  v[t] = s[127 - t]; // expect: shared-race error
}
void run(float *v) { reverse<<<1, 128>>>(v); }
} // namespace neighbour_read_too_early

namespace tile_reloaded_in_the_next_turn {
__global__ void convolve(float *out, const float *in, int tiles) {
  __shared__ float tile[64];
  float sum = 0.0f;
  for (int k = 0; k < tiles; ++k) {
    tile[threadIdx.x] = in[k * 64 + threadIdx.x]; // expect: shared-race error
    __syncthreads();
    sum += tile[(threadIdx.x + 32) % 64];
  }
  out[threadIdx.x] = sum;
}
void run(float *out, const float *in) { convolve<<<1, 64>>>(out, in, 8); }
} // namespace tile_reloaded_in_the_next_turn

namespace helper_called_twice {
__device__ float fromThread(float value, int source) {
  __shared__ float slot;
  if (threadIdx.x == source) slot = value; // expect: shared-race error
  __syncthreads();
  return slot;
}
__global__ void span(float *v) {
  const float mine = v[threadIdx.x];
  const float first = fromThread(mine, 0);
  const float last = fromThread(mine, 127);
  v[threadIdx.x] = last - first;
}
void run(float *v) { span<<<1, 128>>>(v); }
} // namespace helper_called_twice

namespace counter_reset_without_a_barrier {
__global__ void count(int *out, const int *v) {
  __shared__ int hits;
  if (threadIdx.x == 0) hits = 0;
  if (v[threadIdx.x] > 0) atomicAdd(&hits, 1); // expect: shared-race warning
  __syncthreads();
  if (threadIdx.x == 0) *out = hits;
}
void run(int *out, const int *v) { count<<<1, 256>>>(out, v); }
} // namespace counter_reset_without_a_barrier

namespace scan_in_place {
__global__ void scan(int *v) {
  __shared__ int s[256];
  const int t = threadIdx.x;
  s[t] = v[t];
  __syncthreads();
  for (int gap = 1; gap < 256; gap *= 2) {
    if (t >= gap) s[t] += s[t - gap]; // expect: shared-race error
    __syncthreads();
  }
  v[t] = s[t];
}
void run(int *v) { scan<<<1, 256>>>(v); }
} // namespace scan_in_place

namespace barrier_outside_the_reduction_loop {
template <int Block> __global__ void total(float *out, const float *v) {
  __shared__ float s[Block];
  const int t = threadIdx.x;
  s[t] = v[t];
  __syncthreads();
  for (int half = Block / 2; half > 0; half /= 2)
    if (t < half) s[t] += s[t + half]; // expect: shared-race error
  __syncthreads();
  if (t == 0) *out = s[0];
}
void run(float *out, const float *v) { total<512><<<1, 512>>>(out, v); }
} // namespace barrier_outside_the_reduction_loop

namespace plain_update_at_a_loaded_index {
__global__ void votes(int *out, const int *choices) {
  __shared__ int tally[8];
  if (threadIdx.x < 8) tally[threadIdx.x] = 0;
  __syncthreads();
  tally[choices[threadIdx.x] & 7]++; // expect: shared-race warning
  __syncthreads();
  if (threadIdx.x < 8) out[threadIdx.x] = tally[threadIdx.x];
}
void run(int *out, const int *choices) { votes<<<1, 128>>>(out, choices); }
} // namespace plain_update_at_a_loaded_index

// One finding for the whole unrolled tail.
namespace lockstep_warp {
__global__ void total(float *v) {
  __shared__ volatile float s[64];
  const int t = threadIdx.x;
  s[t] = t < 32 ? v[t] : 0.0f;
  __syncthreads();
  if (t < 32) {
    s[t] += s[t + 16]; // expect: shared-race warning
    s[t] += s[t + 8];
    s[t] += s[t + 4];
    s[t] += s[t + 2];
    s[t] += s[t + 1];
  }
  if (t == 0) v[0] = s[0];
}
void run(float *v) { total<<<1, 64>>>(v); }
} // namespace lockstep_warp

namespace index_forgets_the_y_axis {
__global__ void stage(float *out, const float *in) {
  __shared__ float row[32];
  row[threadIdx.x] = in[threadIdx.y * 32 + threadIdx.x]; // expect: shared-race error
  __syncthreads();
  out[threadIdx.y * 32 + threadIdx.x] = row[31 - threadIdx.x];
}
void run(float *out, const float *in) { stage<<<1, dim3(32, 4)>>>(out, in); }
} // namespace index_forgets_the_y_axis

namespace warp_barrier_for_a_block_exchange {
__global__ void transpose(float *m) {
  __shared__ float tile[16][16];
  tile[threadIdx.y][threadIdx.x] = m[threadIdx.y * 16 + threadIdx.x];
  cooperative_groups::tiled_partition<32>(cooperative_groups::this_thread_block()).sync();
  m[threadIdx.y * 16 + threadIdx.x] = tile[threadIdx.x][threadIdx.y]; // expect: shared-race error
}
void run(float *m) { transpose<<<1, dim3(16, 16)>>>(m); }
} // namespace warp_barrier_for_a_block_exchange

// The offset is 64 bytes, not 64 floats.
namespace slab_parts_overlap {
__global__ void stage(float *out) {
  extern __shared__ char slab[];
  float *keys = reinterpret_cast<float *>(slab);
  float *values = reinterpret_cast<float *>(slab + blockDim.x);
  keys[threadIdx.x] = threadIdx.x;
  values[threadIdx.x] = -1.0f; // expect: shared-race error
  __syncthreads();
  out[threadIdx.x] = keys[threadIdx.x] + values[threadIdx.x];
}
void run(float *out) { stage<<<1, 64, 128 * sizeof(float)>>>(out); }
} // namespace slab_parts_overlap

namespace continue_skips_the_second_barrier {
__global__ void alternate(float *out, const float *in) {
  __shared__ float s[64];
  float sum = 0.0f;
  for (int k = 0; k < 8; ++k) {
    s[threadIdx.x] = in[k * 64 + threadIdx.x]; // expect: shared-race error
    __syncthreads();
    sum += s[63 - threadIdx.x];
    if (k % 2 == 0) continue;
    __syncthreads();
  }
  out[threadIdx.x] = sum;
}
void run(float *out, const float *in) { alternate<<<1, 64>>>(out, in); }
} // namespace continue_skips_the_second_barrier

namespace everyone_adds_to_one_scalar {
__global__ void total(float *out, const float *v) {
  __shared__ float sum;
  if (threadIdx.x == 0) sum = 0.0f;
  __syncthreads();
  sum += v[threadIdx.x]; // expect: shared-race error
  __syncthreads();
  if (threadIdx.x == 0) *out = sum;
}
void run(float *out, const float *v) { total<<<1, 64>>>(out, v); }
} // namespace everyone_adds_to_one_scalar
