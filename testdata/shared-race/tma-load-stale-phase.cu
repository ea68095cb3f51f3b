// Mean pooling over rows that arrive one at a time by TMA bulk copy, signalled on an mbarrier (sm_90).
#include <cstdint>
#include "../check.cuh"

constexpr int kHidden = 256;
constexpr int kRows = 12;
constexpr uint32_t kRowBytes = kHidden * sizeof(float);

__device__ __forceinline__ uint32_t smem_u32(const void *p) { return static_cast<uint32_t>(__cvta_generic_to_shared(p)); }

__device__ __forceinline__ void mbar_wait(uint64_t *bar, uint32_t parity) {
  uint32_t done;
  do {
    asm volatile("{\n.reg .pred p;\nmbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2;\nselp.u32 %0, 1, 0, p;\n}"
                 : "=r"(done) : "r"(smem_u32(bar)), "r"(parity) : "memory");
  } while (!done);
}

__global__ void mean_pool(const float4 *tokens, float *pooled) {
  __shared__ __align__(128) float row[kHidden];
  __shared__ __align__(8) uint64_t full;
  if (threadIdx.x == 0) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;" ::"r"(smem_u32(&full)) : "memory");
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
  }
  __syncthreads();

  float sum = 0.f;
  uint32_t phase = 0;
  for (int r = 0; r < kRows; ++r) {
    if (threadIdx.x == 0) {
      const float4 *src = tokens + (static_cast<size_t>(blockIdx.x) * kRows + r) * (kHidden / 4);
      asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(smem_u32(&full)), "r"(kRowBytes) : "memory");
      asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];" // expect: shared-race error
                   ::"r"(smem_u32(row)), "l"(src), "r"(kRowBytes), "r"(smem_u32(&full)) : "memory");
    }
    mbar_wait(&full, phase);
    sum += row[threadIdx.x];
    __syncthreads();
  }
  pooled[static_cast<size_t>(blockIdx.x) * kHidden + threadIdx.x] = sum / kRows;
}

void pool_sequences(const float4 *d_tokens, float *d_pooled, int sequences) {
  if (sequences <= 0) return;
  mean_pool<<<sequences, kHidden>>>(d_tokens, d_pooled);
  CHECK(cudaGetLastError());
}
