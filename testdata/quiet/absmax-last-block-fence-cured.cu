// Single-pass quantisation scale: the last block to finish folds the maxima of all blocks.
#include "../check.cuh"

constexpr int kBlocks = 64;
constexpr int kThreads = 256;

__device__ unsigned int tickets = 0;
__device__ volatile float block_max[kBlocks];

__global__ void absmax_scale(const float *x, size_t n, float *scale) {
  __shared__ float best[kThreads];
  const int tid = threadIdx.x;
  float m = 0.f;
  for (size_t i = blockIdx.x * kThreads + tid; i < n; i += kBlocks * kThreads) m = fmaxf(m, fabsf(x[i]));
  best[tid] = m;
  __syncthreads();
  for (int s = kThreads / 2; s > 0; s >>= 1) {
    if (tid < s) best[tid] = fmaxf(best[tid], best[tid + s]);
    __syncthreads();
  }

  if (tid == 0) {
    block_max[blockIdx.x] = best[0];
    __threadfence();
    if (atomicInc(&tickets, kBlocks - 1) == kBlocks - 1) {
      __threadfence();
      float all = 0.f;
      for (int b = 0; b < kBlocks; ++b) all = fmaxf(all, block_max[b]);
      *scale = all / 127.f;
    }
  }
}

void compute_scale(const float *d_x, size_t n, float *d_scale) {
  absmax_scale<<<kBlocks, kThreads>>>(d_x, n, d_scale);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
}
