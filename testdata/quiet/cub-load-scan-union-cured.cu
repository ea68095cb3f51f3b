// Per-row cumulative probabilities for sampling, with CUB's collectives sharing one union of storage.
#include <cub/block/block_load.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include "../check.cuh"

constexpr int kThreads = 128;
constexpr int kItems = 4;

__global__ void __launch_bounds__(kThreads) row_cdf(const float *probs, float *cdf) {
  using Load = cub::BlockLoad<float, kThreads, kItems, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using Scan = cub::BlockScan<float, kThreads>;
  using Store = cub::BlockStore<float, kThreads, kItems, cub::BLOCK_STORE_WARP_TRANSPOSE>;
  __shared__ union {
    typename Load::TempStorage load;
    typename Scan::TempStorage scan;
    typename Store::TempStorage store;
  } temp;

  const size_t row = static_cast<size_t>(blockIdx.x) * kThreads * kItems;
  float items[kItems];
  Load(temp.load).Load(probs + row, items);
  __syncthreads();
  Scan(temp.scan).InclusiveSum(items, items);
  __syncthreads();
  Store(temp.store).Store(cdf + row, items);
}

void cumulative_rows(const float *d_probs, float *d_cdf, int rows, cudaStream_t stream) {
  if (rows <= 0) return;
  row_cdf<<<rows, kThreads, 0, stream>>>(d_probs, d_cdf);
  CHECK(cudaGetLastError());
}
