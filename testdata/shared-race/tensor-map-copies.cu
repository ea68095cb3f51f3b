// Tiles that a tensor map describes: only the barrier is told how large they are.
#include <cuda.h>
#include <cuda/barrier>

namespace tma = cuda::device::experimental;
using Barrier = cuda::barrier<cuda::thread_scope_block>;

constexpr int width = 128;

__device__ unsigned inShared(const void *pointer) { return __cvta_generic_to_shared(pointer); }

__device__ bool isElected() {
  unsigned elected = 0;
  asm volatile("{ .reg .pred p; elect.sync _|p, 0xffffffff; @p mov.b32 %0, 1; }" : "+r"(elected));
  return elected;
}

__device__ void prepare(uint64_t *barrier, int count) {
  asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(inShared(barrier)), "r"(count));
}

__device__ void expect(uint64_t *barrier, int bytes) {
  asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(inShared(barrier)), "r"(bytes));
}

__device__ void arrive(uint64_t *barrier) {
  asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(inShared(barrier)));
}

__device__ void await(uint64_t *barrier, int parity) {
  asm volatile("{ .reg .pred p; again: mbarrier.try_wait.parity.shared.b64 p, [%0], %1; @!p bra again; }"
               ::"r"(inShared(barrier)), "r"(parity));
}

#define LOAD_TILE(tile, map, row, barrier)                                                         \
  asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes "      \
               "[%0], [%1, {%2, %3}], [%4];" ::"r"(inShared(tile)), "l"(map), "r"(0), "r"(row),    \
               "r"(inShared(barrier)))

// The last warp loads, and the four before it add up.
__global__ void twoTilesAStage(const __grid_constant__ CUtensorMap map, float *sums) {
  __shared__ alignas(128) float left[2][width], right[2][width];
  __shared__ uint64_t full[2], empty[2];
  if (threadIdx.x < 2) {
    prepare(&full[threadIdx.x], 1);
    prepare(&empty[threadIdx.x], width);
  }
  __syncthreads();
  float sum = 0;
  for (int row = 0; row < 6; ++row) {
    const int stage = row % 2, parity = row / 2 % 2;
    if (threadIdx.x < width) {
      await(&full[stage], parity);
      sum += left[stage][threadIdx.x] * right[stage][threadIdx.x];
      arrive(&empty[stage]);
    } else if (isElected()) {
      await(&empty[stage], parity ^ 1);
      expect(&full[stage], 2 * sizeof(left[0]));
      LOAD_TILE(left[stage], &map, row, &full[stage]);
      LOAD_TILE(right[stage], &map, row + 6, &full[stage]);
    }
  }
  if (threadIdx.x < width)
    sums[threadIdx.x] = sum;
}

__global__ void releasedTooSoon(const __grid_constant__ CUtensorMap map, float *sums) {
  __shared__ alignas(128) float left[2][width], right[2][width];
  __shared__ uint64_t full[2], empty[2];
  if (threadIdx.x < 2) {
    prepare(&full[threadIdx.x], 1);
    prepare(&empty[threadIdx.x], width);
  }
  __syncthreads();
  float sum = 0;
  for (int row = 0; row < 6; ++row) {
    const int stage = row % 2, parity = row / 2 % 2;
    if (threadIdx.x < width) {
      await(&full[stage], parity);
      const float factor = left[stage][threadIdx.x];
      arrive(&empty[stage]);
      sum += factor * right[stage][threadIdx.x];
    } else if (isElected()) {
      await(&empty[stage], parity ^ 1);
      expect(&full[stage], 2 * sizeof(left[0]));
      LOAD_TILE(left[stage], &map, row, &full[stage]);
      LOAD_TILE(right[stage], &map, row + 6, &full[stage]); // expect: shared-race error
    }
  }
  if (threadIdx.x < width)
    sums[threadIdx.x] = sum;
}

// Another warp tells the barrier what to expect, so neither knows which copy is the last.
__global__ void loadedByTwoWarps(const __grid_constant__ CUtensorMap map, float *sums) {
  __shared__ alignas(128) float left[width], right[width];
  __shared__ uint64_t full;
  if (threadIdx.x == 0)
    prepare(&full, 1);
  __syncthreads();
  if (threadIdx.x == 0) {
    expect(&full, 2 * sizeof(left));
    LOAD_TILE(left, &map, 0, &full);
  } else if (threadIdx.x == 32) {
    LOAD_TILE(right, &map, 1, &full);
  }
  await(&full, 0);
  sums[threadIdx.x] = left[threadIdx.x] * right[threadIdx.x];
}

__global__ void doubleInPlace(const __grid_constant__ CUtensorMap map) {
  __shared__ alignas(128) float tile[width];
  __shared__ Barrier loaded;
  if (threadIdx.x == 0)
    init(&loaded, width);
  __syncthreads();
  for (int row = 0; row < 3; ++row) {
    Barrier::arrival_token token;
    if (threadIdx.x == 0) {
      tma::cp_async_bulk_tensor_2d_global_to_shared(tile, &map, 0, row, loaded);
      token = cuda::device::barrier_arrive_tx(loaded, 1, sizeof(tile));
    } else {
      token = loaded.arrive();
    }
    loaded.wait(cuda::std::move(token));
    tile[threadIdx.x] *= 2;
    tma::fence_proxy_async_shared_cta();
    __syncthreads();
    if (threadIdx.x == 0) {
      tma::cp_async_bulk_tensor_2d_shared_to_global(&map, 0, row, tile);
      tma::cp_async_bulk_commit_group();
      tma::cp_async_bulk_wait_group_read<0>();
    }
  }
}

__global__ void oneStoreLeftInFlight(const __grid_constant__ CUtensorMap map) {
  __shared__ alignas(128) float tile[width];
  for (int row = 0; row < 3; ++row) {
    tile[threadIdx.x] = row; // expect: shared-race error
    tma::fence_proxy_async_shared_cta();
    __syncthreads();
    if (threadIdx.x == 0) {
      tma::cp_async_bulk_tensor_2d_shared_to_global(&map, 0, row, tile);
      tma::cp_async_bulk_commit_group();
      tma::cp_async_bulk_wait_group_read<1>();
    }
    __syncthreads();
  }
}

cudaError_t launchAll(const CUtensorMap &map, float *sums) {
  twoTilesAStage<<<1, width + 32>>>(map, sums);
  releasedTooSoon<<<1, width + 32>>>(map, sums);
  loadedByTwoWarps<<<1, width>>>(map, sums);
  doubleInPlace<<<1, width>>>(map);
  oneStoreLeftInFlight<<<1, width>>>(map);
  return cudaGetLastError();
}
