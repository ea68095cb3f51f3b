// A barrier follows each step of the reduction.
#include "../repro.cuh"

#include <cooperative_groups.h>
#include <cub/block/block_reduce.cuh>
#include <cuda.h>
#include <cuda/barrier>
#include <cuda_pipeline.h>

constexpr int threads = 1024;

__global__ void countThreads(int *values) {
  __shared__ int partial[threads];
  const int t = threadIdx.x;
  partial[t] = 1;
  __syncthreads();
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    if (t < half)
      partial[t] += partial[t + half];
    __syncthreads();
  }
  if (t == 0)
    values[blockIdx.x] = partial[0];
}

int treeReduction() {
  const int n = 1024;
  int *values;
  CHECK(cudaMalloc(&values, n * sizeof(int)));
  countThreads<<<n, threads>>>(values);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());

  int host[n] = {};
  CHECK(cudaMemcpy(host, values, sizeof(host), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(values));
  return verifyAll(host, n, threads);
}

// The wait comes before the read.
__global__ void copyOwn(const int *input, int *values) {
  __shared__ int tile[threads];
  const int t = threadIdx.x, i = blockIdx.x * threads + t;
  tile[t] = 0;
  __syncthreads();
  __pipeline_memcpy_async(&tile[t], &input[i], sizeof(int));
  __pipeline_commit();
  __pipeline_wait_prior(0);
  values[i] = tile[t];
}

int readAfterCopy() {
  const int blocks = 64, n = blocks * threads;
  int *input = filledOnDevice(n, 7), *values = filledOnDevice(n, 0);
  copyOwn<<<blocks, threads>>>(input, values);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(input));
  return verifyAndFree(values, n, 7);
}

// A barrier after the wait covers the other threads' copies.
__global__ void copyReversed(const int *input, int *values) {
  __shared__ int tile[threads];
  const int t = threadIdx.x, i = blockIdx.x * threads + t;
  tile[t] = 0;
  __syncthreads();
  __pipeline_memcpy_async(&tile[t], &input[i], sizeof(int));
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();
  values[i] = tile[threads - 1 - t];
}

int readOthersCopy() {
  const int blocks = 64, n = blocks * threads;
  int *input = filledOnDevice(n, 7), *values = filledOnDevice(n, 0);
  copyReversed<<<blocks, threads>>>(input, values);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(input));
  return verifyAndFree(values, n, 7);
}

// A barrier keeps the next copy back until the stage has been read.
__global__ void addPrefixMeans(const int *first, const int *second, int *values) {
  __shared__ int stage[threads];
  const int t = threadIdx.x;
  int sum = 0;
  for (int tile = 0; tile < 2; ++tile) {
    __pipeline_memcpy_async(&stage[t], tile == 0 ? &first[t] : &second[t], sizeof(int));
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
    for (int k = t; k >= 0; --k)
      sum += stage[k];
    __syncthreads();
  }
  values[t] = sum / (t + 1);
}

int reuseStage() {
  int *first = filledOnDevice(threads, 5), *second = filledOnDevice(threads, 2);
  int *values = filledOnDevice(threads, 0);
  addPrefixMeans<<<1, threads>>>(first, second, values);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(first));
  CHECK(cudaFree(second));
  return verifyAndFree(values, threads, 7);
}

// A barrier stands between the two uses of CUB's storage.
__global__ void sumTwice(int *values) {
  using Reduce = cub::BlockReduce<int, threads>;
  __shared__ Reduce::TempStorage storage;
  const int ones = Reduce(storage).Sum(1);
  __syncthreads();
  const int twos = Reduce(storage).Sum(2);
  if (threadIdx.x == 0)
    values[blockIdx.x] = ones + twos;
}

int reuseTempStorage() {
  const int blocks = 4096;
  int *values = filledOnDevice(blocks, 0);
  sumTwice<<<blocks, threads>>>(values);
  CHECK(cudaGetLastError());
  return verifyAndFree(values, blocks, 3 * threads);
}

#pragma nv_diag_suppress static_var_with_dynamic_init // init() sets up a shared cuda::barrier.

// Each thread arrives after its write.
__global__ void reverseTile(const int *input, int *values) {
  __shared__ int tile[threads];
  __shared__ cuda::barrier<cuda::thread_scope_block> written;
  const int t = threadIdx.x, i = blockIdx.x * threads + t;
  tile[t] = 0;
  if (t == 0)
    init(&written, threads);
  __syncthreads();
  tile[t] = input[i];
  auto token = written.arrive();
  written.wait(cuda::std::move(token));
  values[i] = tile[threads - 1 - t];
}

int arriveAndWait() {
  const int blocks = 64, n = blocks * threads;
  int *input = filledOnDevice(n, 7), *values = filledOnDevice(n, 0);
  reverseTile<<<blocks, threads>>>(input, values);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(input));
  return verifyAndFree(values, n, 7);
}

__device__ unsigned sharedAddress(const void *pointer) { return __cvta_generic_to_shared(pointer); }

__device__ void fenceForBulkCopy() { asm volatile("fence.proxy.async;" ::: "memory"); }

__device__ void initBarrier(uint64_t *barrier) {
  asm volatile("mbarrier.init.shared.b64 [%0], 1;" ::"r"(sharedAddress(barrier)) : "memory");
}

__device__ void loadTile(int *tile, const int *source, uint64_t *barrier) {
  const unsigned bytes = threads * sizeof(int);
  asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(sharedAddress(barrier)),
               "r"(bytes)
               : "memory");
  asm volatile(
      "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];" ::
          "r"(sharedAddress(tile)),
      "l"(source), "r"(bytes), "r"(sharedAddress(barrier))
      : "memory");
}

__device__ void waitForPhase(uint64_t *barrier, int parity) {
  int done = 0;
  while (!done)
    asm volatile(
        "{ .reg .pred p; mbarrier.test_wait.parity.shared.b64 p, [%1], %2; selp.b32 %0, 1, 0, p; }"
        : "=r"(done)
        : "r"(sharedAddress(barrier)), "r"(parity)
        : "memory");
}

// The parity changes with each phase.
__global__ void addTiles(const int *first, const int *second, int *values) {
  __shared__ alignas(16) int tile[threads];
  __shared__ uint64_t loaded;
  const int t = threadIdx.x, start = blockIdx.x * threads;
  if (t == 0)
    initBarrier(&loaded);
  int sum = 0;
  for (int phase = 0; phase < 2; ++phase) {
    fenceForBulkCopy();
    __syncthreads();
    if (t == 0)
      loadTile(tile, phase == 0 ? &first[start] : &second[start], &loaded);
    waitForPhase(&loaded, phase % 2);
    sum += tile[t];
  }
  values[start + t] = sum;
}

int waitTwice() {
  const int blocks = 64, n = blocks * threads;
  int *first = filledOnDevice(n, 5), *second = filledOnDevice(n, 2);
  int *values = filledOnDevice(n, 0);
  addTiles<<<blocks, threads>>>(first, second, values);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(first));
  CHECK(cudaFree(second));
  return verifyAndFree(values, n, 7);
}

// The wait for the bulk copy comes before the read.
__global__ void copyInBulk(const int *input, int *values) {
  __shared__ alignas(16) int tile[threads];
  __shared__ uint64_t loaded;
  const int t = threadIdx.x, start = blockIdx.x * threads;
  tile[t] = 0;
  if (t == 0)
    initBarrier(&loaded);
  fenceForBulkCopy();
  __syncthreads();
  if (t == 0)
    loadTile(tile, &input[start], &loaded);
  waitForPhase(&loaded, 0);
  values[start + t] = tile[t];
}

int readAfterBulkCopy() {
  const int blocks = 64, n = blocks * threads;
  int *input = filledOnDevice(n, 7), *values = filledOnDevice(n, 0);
  copyInBulk<<<blocks, threads>>>(input, values);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(input));
  return verifyAndFree(values, n, 7);
}

__device__ void storeTile(int *target, const int *tile, unsigned bytes) {
  asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;" ::"l"(target),
               "r"(sharedAddress(tile)), "r"(bytes)
               : "memory");
  asm volatile("cp.async.bulk.commit_group;" ::: "memory");
}

__device__ void waitForStores() { asm volatile("cp.async.bulk.wait_group 0;" ::: "memory"); }

// The thread that began the bulk copy waits for it before the barrier.
__global__ void storeAndClear(const int *input, int *values) {
  __shared__ alignas(16) int tile[threads];
  const int t = threadIdx.x, start = blockIdx.x * threads;
  tile[t] = input[start + t];
  fenceForBulkCopy();
  __syncthreads();
  if (t == 0) {
    storeTile(&values[start], tile, sizeof(tile));
    waitForStores();
  }
  __syncthreads();
  tile[t] = 0;
}

int reuseBulkSource() {
  const int blocks = 64, n = blocks * threads;
  int *input = filledOnDevice(n, 7), *values = filledOnDevice(n, 0);
  storeAndClear<<<blocks, threads>>>(input, values);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(input));
  return verifyAndFree(values, n, 7);
}

// Each thread fences its writes for the bulk copy, and then the barrier comes.
__global__ void storeRows(const int *input, int *values) {
  __shared__ alignas(16) int tile[128 * 32];
  const int t = threadIdx.x, value = input[t];
  for (int k = 0; k < 32; ++k)
    tile[k * 128 + t] = 0;
  __syncthreads();
  for (int k = 0; k < 32; ++k)
    tile[t * 32 + k] = value;
  fenceForBulkCopy();
  __syncthreads();
  if (t == 0) {
    storeTile(&values[blockIdx.x * 128 * 32], tile, sizeof(tile));
    waitForStores();
  }
}

int storeWrittenTile() {
  const int blocks = 64, n = blocks * 128 * 32;
  int *input = filledOnDevice(128, 7), *values = filledOnDevice(n, 0);
  storeRows<<<blocks, 128>>>(input, values);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(input));
  return verifyAndFree(values, n, 7);
}

// The barrier between the write and the read is the whole cluster's.
__global__ void __cluster_dims__(2, 1, 1) swapTiles(const int *input, int *values) {
  __shared__ int tile[threads];
  const auto cluster = cooperative_groups::this_cluster();
  const int t = threadIdx.x, i = blockIdx.x * threads + t;
  const int *other = cluster.map_shared_rank(&tile[0], cluster.block_rank() ^ 1);
  tile[t] = 0;
  cluster.sync();
  tile[t] = input[i];
  cluster.sync();
  values[i] = other[t];
  cluster.sync();
}

int readOtherBlock() {
  const int blocks = 256, n = blocks * threads;
  int *input = filledOnDevice(n, 7), *values = filledOnDevice(n, 0);
  swapTiles<<<blocks, threads>>>(input, values);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(input));
  return verifyAndFree(values, n, 7);
}

// A barrier stands between appending to the list and reading it.
__global__ void keepByTicket(const int *input, int *values) {
  __shared__ int list[threads], count;
  const int t = threadIdx.x, i = blockIdx.x * threads + t;
  list[t] = 0;
  if (t == 0)
    count = 0;
  __syncthreads();
  if (input[i] > 0)
    list[atomicAdd(&count, 1)] = input[i];
  __syncthreads();
  values[i] = list[t];
}

int appendByTicket() {
  const int blocks = 64, n = blocks * threads;
  int *input = filledOnDevice(n, 7), *values = filledOnDevice(n, 0);
  keepByTicket<<<blocks, threads>>>(input, values);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(input));
  return verifyAndFree(values, n, 7);
}

// A __syncwarp() stands between packing the list and reading it.
__global__ void keepByBallot(const int *input, int *values) {
  __shared__ int list[32];
  const int lane = threadIdx.x;
  const bool keep = lane % 2 == 1 && input[lane] > 0;
  const unsigned kept = __ballot_sync(~0u, keep);
  if (keep)
    list[__popc(kept & ((1u << lane) - 1))] = input[lane];
  __syncwarp();
  if (lane < __popc(kept))
    values[lane] = list[lane];
}

int appendByBallot() {
  int *input = filledOnDevice(32, 7), *values = filledOnDevice(32, 0);
  keepByBallot<<<1, 32>>>(input, values);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(input));
  return verifyAndFree(values, 16, 7);
}

// A tile that a tensor map describes is read after the wait for it.
__global__ void copyThroughMap(const __grid_constant__ CUtensorMap map, int *values) {
  __shared__ alignas(128) int tile[256];
  __shared__ uint64_t loaded;
  const int t = threadIdx.x, start = blockIdx.x * 256;
  tile[t] = 0;
  if (t == 0)
    initBarrier(&loaded);
  fenceForBulkCopy();
  __syncthreads();
  if (t == 0)
    asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], 1024;"
                 "cp.async.bulk.tensor.1d.shared::cluster.global.mbarrier::complete_tx::bytes "
                 "[%1], [%2, {%3}], [%0];" ::"r"(sharedAddress(&loaded)),
                 "r"(sharedAddress(tile)), "l"(&map), "r"(start)
                 : "memory");
  waitForPhase(&loaded, 0);
  values[start + t] = tile[t];
}

int readMappedTile() {
  const int blocks = 64, n = blocks * 256;
  int *input = filledOnDevice(n, 7), *values = filledOnDevice(n, 0);
  decltype(&cuTensorMapEncodeTiled) encode = nullptr;
  CHECK(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", (void **)&encode, 12000,
                                         cudaEnableDefault));
  const cuuint64_t length = n, noStride = 0;
  const cuuint32_t box = 256, step = 1;
  CUtensorMap map;
  if (encode(&map, CU_TENSOR_MAP_DATA_TYPE_INT32, 1, input, &length, &noStride, &box, &step,
             CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_NONE,
             CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE) != CUDA_SUCCESS)
    exit(1);
  copyThroughMap<<<blocks, 256>>>(map, values);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(input));
  return verifyAndFree(values, n, 7);
}

// The cluster's barrier is taken in two steps, and the write comes before both.
__global__ void __cluster_dims__(2, 1, 1) swapInTwoSteps(const int *input, int *values) {
  __shared__ int tile[threads];
  const auto cluster = cooperative_groups::this_cluster();
  const int t = threadIdx.x, i = blockIdx.x * threads + t;
  const int *other = cluster.map_shared_rank(&tile[0], cluster.block_rank() ^ 1);
  tile[t] = 0;
  cluster.sync();
  tile[t] = input[i];
  cluster.barrier_arrive();
  cluster.barrier_wait();
  values[i] = other[t];
  cluster.sync();
}

int arriveInCluster() {
  const int blocks = 256, n = blocks * threads;
  int *input = filledOnDevice(n, 7), *values = filledOnDevice(n, 0);
  swapInTwoSteps<<<blocks, threads>>>(input, values);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(input));
  return verifyAndFree(values, n, 7);
}

#ifdef WITH_WGMMA
// A matrix of ones is cleared once every warp has waited for its products.
// outcome: plain -arch=compute_90a -code=sm_90a -DWITH_WGMMA, exit 0: all 8192 values are right
__global__ void multiplyOnes(int *values) {
  __shared__ alignas(128) unsigned ones[512];
  for (int i = threadIdx.x; i < 512; i += 128)
    ones[i] = 0x3c003c00; // Two halves.
  fenceForBulkCopy();
  __syncthreads();
  const uint64_t matrix = sharedAddress(ones) >> 4 | uint64_t{8} << 16 | uint64_t{16} << 32;
  float sums[4] = {};
  asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll
  for (int k = 0; k < 8; ++k)
    asm volatile("wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%0, %1, %2, %3}, %4, %4, 1, "
                 "1, 1, 0, 0;"
                 : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
                 : "l"(matrix));
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
  asm volatile("wgmma.wait_group.sync.aligned 0;"
               : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])::"memory");
  __syncthreads();
  ones[threadIdx.x] = 0;
  values[blockIdx.x * 128 + threadIdx.x] = sums[0];
}

int reuseMatrix() {
  const int blocks = 64, n = blocks * 128;
  int *values = filledOnDevice(n, 0);
  multiplyOnes<<<blocks, 128>>>(values);
  CHECK(cudaGetLastError());
  return verifyAndFree(values, n, 8 * 16);
}
#endif

int main() {
#ifdef WITH_WGMMA
  if (reuseMatrix() != 0)
    return 2;
#endif
  return treeReduction() || readAfterCopy() || readOthersCopy() || reuseStage() ||
                 reuseTempStorage() || arriveAndWait() || waitTwice() || readAfterBulkCopy() ||
                 reuseBulkSource() || storeWrittenTile() || readOtherBlock() || appendByTicket() ||
                 appendByBallot() || readMappedTile() || arriveInCluster()
             ? 2
             : 0;
}
