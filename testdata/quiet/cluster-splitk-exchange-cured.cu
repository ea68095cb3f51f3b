// Split-K reduction across a cluster of four blocks through distributed shared memory (sm_90).
#include <cooperative_groups.h>
#include "../check.cuh"

namespace cg = cooperative_groups;
constexpr int kSplits = 4;
constexpr int kCols = 128;
constexpr int kRows = 6;

__global__ void __cluster_dims__(kSplits, 1, 1) reduce_splits(const float *partials, float *out) {
  __shared__ float mine[kCols];
  cg::cluster_group cluster = cg::this_cluster();
  const unsigned rank = cluster.block_rank();
  const size_t tile = blockIdx.x / kSplits;
  const int col = threadIdx.x;

  for (int row = 0; row < kRows; ++row) {
    mine[col] = partials[(static_cast<size_t>(blockIdx.x) * kRows + row) * kCols + col];
    cluster.sync();

    if (rank == 0) {
      float sum = 0.f;
      for (int peer = 0; peer < kSplits; ++peer) {
        const float *theirs = cluster.map_shared_rank(&mine[0], peer);
        sum += theirs[col];
      }
      out[(tile * kRows + row) * kCols + col] = sum;
    }
    cluster.sync();
  }
  cluster.sync();
}

void reduce_split_k(const float *d_partials, float *d_out, cudaStream_t stream) {
  constexpr int kTiles = 32;
  reduce_splits<<<kTiles * kSplits, kCols, 0, stream>>>(d_partials, d_out);
  CHECK(cudaGetLastError());
}
