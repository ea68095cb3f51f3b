// Product-quantisation lookup: the codebook arrives by memcpy_async while the threads load their codes.
#include <cstdint>
#include <cooperative_groups.h>
#include <cuda/barrier>
#include <cuda/std/utility>
#include "../check.cuh"

namespace cg = cooperative_groups;
constexpr int kCentroids = 256;
constexpr int kThreads = 128;

__global__ void decode_codes(const uint8_t *codes, const float *codebook, const float *norms, float *out) {
  __shared__ alignas(16) float centroids[kCentroids];
  __shared__ cuda::barrier<cuda::thread_scope_block> bar;
  cg::thread_block block = cg::this_thread_block();
  if (block.thread_rank() == 0) init(&bar, block.size());
  block.sync();

  cuda::memcpy_async(block, centroids, codebook, sizeof(centroids), bar);
  auto token = bar.arrive();

  const size_t i = static_cast<size_t>(blockIdx.x) * kThreads + threadIdx.x;
  const uint8_t code = codes[i];
  const float norm = norms[blockIdx.x];
  const float value = centroids[code]; // expect: shared-race warning
  bar.wait(cuda::std::move(token));
  out[i] = value * norm;
}

void decode(const uint8_t *d_codes, const float *d_codebook, const float *d_norms, float *d_out, int vectors) {
  if (vectors <= 0) return;
  decode_codes<<<vectors, kThreads>>>(d_codes, d_codebook, d_norms, d_out);
  CHECK(cudaGetLastError());
}
