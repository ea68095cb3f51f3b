// The loaded count is rounded up to whole warps.
namespace loaded_bound_whole_warps {
__device__ void sum(float *out, float s) {
  for (int d = 16; d > 0; d /= 2) s += __shfl_xor_sync(~0u, s, d);
  out[threadIdx.x] = s;
}

__global__ void padded(float *out, const float *v, const int *len) {
  const int n = (*len + 31) & ~31;
  if (threadIdx.x < n) sum(out, v[threadIdx.x]);
}

void run(float *out, float *v, int *len) { padded<<<1, 256>>>(out, v, len); }
} // namespace loaded_bound_whole_warps

// What comes from a lane that has left is dropped.
namespace loaded_bound_guarded_use {
__global__ void sum(float *out, const float *v, const int *len) {
  const int n = *len;
  if (threadIdx.x >= n) return;
  float s = v[threadIdx.x];
  for (int d = 16; d > 0; d /= 2) {
    const float other = __shfl_xor_sync(~0u, s, d);
    if ((threadIdx.x ^ d) < n) s += other;
  }
  if (threadIdx.x == 0) *out = s;
}

void run(float *out, float *v, int *len) { sum<<<1, 32>>>(out, v, len); }
} // namespace loaded_bound_guarded_use

// A test that is not followed may keep the block to whole warps.
namespace share_of_tested_size {
__global__ void sum(float *out, const float *v, int w) {
  float x = 0;
  for (int at = threadIdx.x; at < w; at += blockDim.x) x += v[at];
  for (int d = 16; d > 0; d /= 2) x += __shfl_xor_sync(~0u, x, d);
  if (threadIdx.x % 32 == 0) atomicAdd(out, x);
}

void run(float *out, float *v, int w) {
  if (w >= 128 && w <= 4096 && __builtin_popcount(w) == 1) sum<<<1, (w + 3) / 4>>>(out, v, w);
}
} // namespace share_of_tested_size
