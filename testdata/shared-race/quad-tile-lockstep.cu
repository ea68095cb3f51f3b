// Squared distances of 32-dimensional vectors: quads add up their lanes, then each warp adds up its quads.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include "../check.cuh"

namespace cg = cooperative_groups;
constexpr int kThreads = 128;
constexpr int kWarps = kThreads / 32;

__global__ void pair_distances(const float *a, const float *b, float *dist) {
  __shared__ volatile float quad_sums[kWarps][8];
  cg::thread_block block = cg::this_thread_block();
  cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  cg::thread_block_tile<4> quad = cg::tiled_partition<4>(warp);

  const int w = warp.meta_group_rank();
  const size_t pair = static_cast<size_t>(blockIdx.x) * kWarps + w;
  const float d = a[pair * 32 + warp.thread_rank()] - b[pair * 32 + warp.thread_rank()];
  const float sum = cg::reduce(quad, d * d, cg::plus<float>());
  if (quad.thread_rank() == 0) quad_sums[w][quad.meta_group_rank()] = sum;
  quad.sync();

  if (warp.thread_rank() == 0) {
    float total = 0.f;
    for (int k = 0; k < 8; ++k) total += quad_sums[w][k]; // expect: shared-race warning
    dist[pair] = total;
  }
}

void distances(const float *d_a, const float *d_b, float *d_dist, int groups_of_four) {
  if (groups_of_four <= 0) return;
  pair_distances<<<groups_of_four, kThreads>>>(d_a, d_b, d_dist);
  CHECK(cudaGetLastError());
}
