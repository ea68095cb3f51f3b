// Int8 quantisation in groups of eight values. Eight neighbouring lanes share a scale; frozen groups are skipped.
#include <cstdint>
#include "../check.cuh"

constexpr int kGroup = 8;
constexpr int kThreads = 128;

__global__ void quantize_groups(const float *x, const bool *frozen, int8_t *q, float *scales) {
  const size_t i = static_cast<size_t>(blockIdx.x) * kThreads + threadIdx.x;
  const size_t group = i / kGroup;
  if (frozen[group]) return;

  const int lane = threadIdx.x % 32;
  const unsigned group_mask = 0xffu << (lane / kGroup * kGroup);
  const float value = x[i];

  float amax = fabsf(value);
#pragma unroll
  for (int d = kGroup / 2; d > 0; d /= 2) amax = fmaxf(amax, __shfl_down_sync(group_mask, amax, d, kGroup));
  amax = __shfl_sync(group_mask, amax, 0); // expect: warp-mask warning

  const float scale = fmaxf(amax, 1e-8f) / 127.f;
  q[i] = static_cast<int8_t>(rintf(value / scale));
  if (lane % kGroup == 0) scales[group] = scale;
}

void quantize(const float *d_x, const bool *d_frozen, int8_t *d_q, float *d_scales, int rows_of_128) {
  if (rows_of_128 <= 0) return;
  quantize_groups<<<rows_of_128, kThreads>>>(d_x, d_frozen, d_q, d_scales);
  CHECK(cudaGetLastError());
}
