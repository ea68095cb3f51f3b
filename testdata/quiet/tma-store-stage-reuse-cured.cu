// SiLU epilogue that stages each row in shared memory and writes it out with a TMA bulk store (sm_90).
#include <cstdint>
#include "../check.cuh"

constexpr int kCols = 128;
constexpr int kRowsPerBlock = 8;

__device__ __forceinline__ void tma_store_1d(void *gmem, const void *smem, uint32_t bytes) {
  const uint32_t src = static_cast<uint32_t>(__cvta_generic_to_shared(smem));
  asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;" ::"l"(gmem), "r"(src), "r"(bytes) : "memory");
  asm volatile("cp.async.bulk.commit_group;" ::: "memory");
}

template <int kPending>
__device__ __forceinline__ void tma_store_wait() {
  asm volatile("cp.async.bulk.wait_group.read %0;" ::"n"(kPending) : "memory");
}

__global__ void silu_rows(const float *in, float4 *out) {
  __shared__ __align__(128) float stage[2][kCols];
  for (int r = 0; r < kRowsPerBlock; ++r) {
    const size_t row = static_cast<size_t>(blockIdx.x) * kRowsPerBlock + r;
    const float v = in[row * kCols + threadIdx.x];
    if (threadIdx.x == 0) tma_store_wait<1>();
    __syncthreads();

    stage[r % 2][threadIdx.x] = v / (1.f + __expf(-v));
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    __syncthreads();
    if (threadIdx.x == 0) tma_store_1d(out + row * (kCols / 4), stage[r % 2], kCols * sizeof(float));
  }
  if (threadIdx.x == 0) asm volatile("cp.async.bulk.wait_group 0;" ::: "memory");
  __syncthreads();
}

void silu(const float *d_in, float4 *d_out, int row_groups, cudaStream_t stream) {
  if (row_groups <= 0) return;
  silu_rows<<<row_groups, kCols, 0, stream>>>(d_in, d_out);
  CHECK(cudaGetLastError());
}
