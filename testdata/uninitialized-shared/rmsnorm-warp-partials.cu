// RMS normalisation of one row a block. Loaded by name through the driver API, with 256 threads.
#include <cassert>
#include <cuda_runtime.h>

constexpr int kThreads = 256;
constexpr int kWarps = kThreads / 32;

__device__ __forceinline__ float warp_sum(float v) {
#pragma unroll
  for (int m = 16; m > 0; m >>= 1) v += __shfl_xor_sync(0xffffffffu, v, m);
  return v;
}

extern "C" __global__ void __launch_bounds__(kThreads)
rms_norm_f32(const float *x, const float *weight, float *y, int hidden, float eps) {
  assert(blockDim.x == kThreads);
  __shared__ float partial[32];
  const int lane = threadIdx.x % 32;
  const int warp = threadIdx.x / 32;
  const size_t row = static_cast<size_t>(blockIdx.x) * hidden;

  float squares = 0.f;
  for (int i = threadIdx.x; i < hidden; i += kThreads) squares += x[row + i] * x[row + i];
  squares = warp_sum(squares);
  if (lane == 0) partial[warp] = squares;
  __syncthreads();

  squares = partial[lane]; // expect: uninitialized-shared error
  const float scale = rsqrtf(warp_sum(squares) / hidden + eps);
  for (int i = threadIdx.x; i < hidden; i += kThreads) y[row + i] = x[row + i] * scale * weight[i];
}
