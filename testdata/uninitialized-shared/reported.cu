// Reads of shared slots that no thread wrote.
#include "../check.cuh"

// Slots 100 to 127 are never written.
namespace tail_not_padded {
__global__ void fold(float *out, const float *v, int n) {
  __shared__ float s[128];
  const int t = threadIdx.x;
  if (t < n) s[t] = v[t];
  __syncthreads();
  if (t < 64)
    out[t] = s[t] + s[t + 64]; // expect: uninitialized-shared error
}
void run(float *out, const float *v) { fold<<<1, 128>>>(out, v, 100); }
} // namespace tail_not_padded

namespace counter_never_zeroed {
__global__ void count(int *out) {
  __shared__ int hits;
  atomicAdd(&hits, 1); // expect: uninitialized-shared error
  __syncthreads();
  if (threadIdx.x == 0) *out = hits;
}
void run(int *out) { count<<<1, 64>>>(out); }
} // namespace counter_never_zeroed

namespace more_bins_than_threads {
__global__ void clearAndStore(int *out) {
  __shared__ int bins[256];
  bins[threadIdx.x] = 0;
  __syncthreads();
  for (int b = threadIdx.x; b < 256; b += blockDim.x)
    out[b] = bins[b]; // expect: uninitialized-shared error
}
void run(int *out) { clearAndStore<<<1, 128>>>(out); }
} // namespace more_bins_than_threads

namespace halo_not_loaded {
__global__ void difference(float *out, const float *in) {
  __shared__ float s[65];
  s[threadIdx.x + 1] = in[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = s[threadIdx.x + 1] - s[threadIdx.x]; // expect: uninitialized-shared error
}
void run(float *out, const float *in) { difference<<<1, 64>>>(out, in); }
} // namespace halo_not_loaded

namespace fewer_warps_than_lanes {
__device__ float warpTotals(float value) {
  __shared__ float perWarp[32];
  if (threadIdx.x % 32 == 0) perWarp[threadIdx.x / 32] = value;
  __syncthreads();
  return perWarp[threadIdx.x % 32]; // expect: uninitialized-shared error
}
__global__ void gather(float *v) { v[threadIdx.x] = warpTotals(v[threadIdx.x]); }
void run(float *v) { gather<<<1, 256>>>(v); }
} // namespace fewer_warps_than_lanes

namespace tile_taller_than_the_block {
__global__ void transpose(float *out, const float *in) {
  __shared__ float tile[32][33];
  tile[threadIdx.y][threadIdx.x] = in[threadIdx.y * 32 + threadIdx.x];
  __syncthreads();
  out[threadIdx.y * 32 + threadIdx.x] = tile[threadIdx.x][threadIdx.y]; // expect: uninitialized-shared error
}
void run(float *out, const float *in) { transpose<<<1, dim3(32, 8)>>>(out, in); }
} // namespace tile_taller_than_the_block

namespace dynamic_accumulator {
__global__ void accumulate(float *v) {
  extern __shared__ float sums[];
  sums[threadIdx.x] += v[threadIdx.x]; // expect: uninitialized-shared error
  v[threadIdx.x] = sums[threadIdx.x];
}
void run(float *v) { accumulate<<<1, 64, 64 * sizeof(float)>>>(v); }
} // namespace dynamic_accumulator
