// The steps of a tree reduction have no barrier between them, so a thread can read a partial sum
// that another warp has yet to write.
// outcome: plain, exit 2: values are wrong
// outcome: racecheck: Race reported between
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

// A barrier does not wait for an asynchronous copy, and the wait comes after the read.
// outcome: plain read-before-wait, exit 2: values are wrong
__global__ void copyOwn(const int *input, int *values) {
  __shared__ int tile[threads];
  const int t = threadIdx.x, i = blockIdx.x * threads + t;
  tile[t] = 0;
  __syncthreads();
  __pipeline_memcpy_async(&tile[t], &input[i], sizeof(int));
  __pipeline_commit();
  __syncthreads();
  values[i] = tile[t];
  __pipeline_wait_prior(0);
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

// Each thread waits for its own copy, and then reads that of a thread in another warp.
// outcome: plain wait-without-barrier, exit 2: values are wrong
__global__ void copyReversed(const int *input, int *values) {
  __shared__ int tile[threads];
  const int t = threadIdx.x, i = blockIdx.x * threads + t;
  tile[t] = 0;
  __syncthreads();
  __pipeline_memcpy_async(&tile[t], &input[i], sizeof(int));
  __pipeline_commit();
  __pipeline_wait_prior(0);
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

// The first warp has the least to add up, and copies the next tile over one that is still read.
// outcome: plain overwritten-stage, exit 2: values are wrong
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

// The second reduction writes CUB's storage while thread 0 still reads the first one's sums.
// outcome: plain reused-temp-storage, exit 2: values are wrong
// outcome: racecheck reused-temp-storage: Race reported between
__global__ void sumTwice(int *values) {
  using Reduce = cub::BlockReduce<int, threads>;
  __shared__ Reduce::TempStorage storage;
  const int ones = Reduce(storage).Sum(1);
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

// Each thread arrives at a split barrier before its write, so the wait does not cover the write.
// outcome: plain early-arrival, exit 2: values are wrong
__global__ void reverseTile(const int *input, int *values) {
  __shared__ int tile[threads];
  __shared__ cuda::barrier<cuda::thread_scope_block> written;
  const int t = threadIdx.x, i = blockIdx.x * threads + t;
  tile[t] = 0;
  if (t == 0)
    init(&written, threads);
  __syncthreads();
  auto token = written.arrive();
  tile[t] = input[i];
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

// Gives up in the end, since a wait with the wrong parity may never be over.
__device__ void waitForPhase(uint64_t *barrier, int parity) {
  int done = 0;
  for (int polls = 0; !done && polls < 100000; ++polls)
    asm volatile(
        "{ .reg .pred p; mbarrier.test_wait.parity.shared.b64 p, [%1], %2; selp.b32 %0, 1, 0, p; }"
        : "=r"(done)
        : "r"(sharedAddress(barrier)), "r"(parity)
        : "memory");
}

// The wait for the second tile names the first one's phase, which is over already.
// outcome: plain stale-parity, exit 2: values are wrong \(10 instead of 7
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
    waitForPhase(&loaded, 0);
    sum += tile[t];
  }
  values[start + t] = sum;
  waitForPhase(&loaded, 1); // The block must outlive the copy.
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

// The target of a bulk copy is read before the wait for it.
// outcome: plain bulk-read-before-wait, exit 2: values are wrong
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
  values[start + t] = tile[t];
  waitForPhase(&loaded, 0);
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

// The tile is cleared while a bulk copy still reads it.
// outcome: plain bulk-source-overwritten, exit 2: values are wrong
__global__ void storeAndClear(const int *input, int *values) {
  __shared__ alignas(16) int tile[threads];
  const int t = threadIdx.x, start = blockIdx.x * threads;
  tile[t] = input[start + t];
  fenceForBulkCopy();
  __syncthreads();
  if (t == 0)
    storeTile(&values[start], tile, sizeof(tile));
  __syncthreads();
  tile[t] = 0;
  if (t == 0)
    waitForStores();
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

// No fence for the bulk copy comes before the barrier, so the copy overtakes the threads' writes,
// which bank conflicts hold up.
// outcome: plain bulk-store-without-fence, exit 2: values are wrong
__global__ void storeRows(const int *input, int *values) {
  __shared__ alignas(16) int tile[128 * 32];
  const int t = threadIdx.x, value = input[t];
  for (int k = 0; k < 32; ++k)
    tile[k * 128 + t] = 0;
  __syncthreads();
  for (int k = 0; k < 32; ++k)
    tile[t * 32 + k] = value;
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

// A block reads the tile of the other one in its cluster, which __syncthreads() does not wait for.
// outcome: plain cluster-without-sync, exit 2: values are wrong
__global__ void __cluster_dims__(2, 1, 1) swapTiles(const int *input, int *values) {
  __shared__ int tile[threads];
  const auto cluster = cooperative_groups::this_cluster();
  const int t = threadIdx.x, i = blockIdx.x * threads + t;
  const int *other = cluster.map_shared_rank(&tile[0], cluster.block_rank() ^ 1);
  tile[t] = 0;
  cluster.sync();
  tile[t] = input[i];
  __syncthreads();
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

// Threads append to a list at the places that an atomic gives them, and read it before it is full.
// outcome: plain list-by-ticket, exit 2: values are wrong
__global__ void keepByTicket(const int *input, int *values) {
  __shared__ int list[threads], count;
  const int t = threadIdx.x, i = blockIdx.x * threads + t;
  list[t] = 0;
  if (t == 0)
    count = 0;
  __syncthreads();
  if (input[i] > 0)
    list[atomicAdd(&count, 1)] = input[i];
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

// A warp packs its odd lanes' values at places from a ballot, and reads them with no __syncwarp().
// outcome: racecheck list-by-ballot: Race reported between
__global__ void keepByBallot(const int *input, int *values) {
  __shared__ int list[32];
  const int lane = threadIdx.x;
  const bool keep = lane % 2 == 1 && input[lane] > 0;
  const unsigned kept = __ballot_sync(~0u, keep);
  if (keep)
    list[__popc(kept & ((1u << lane) - 1))] = input[lane];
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

// A tile that a tensor map describes is read before the wait for it.
// outcome: plain tile-read-before-wait, exit 2: values are wrong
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
  values[start + t] = tile[t];
  waitForPhase(&loaded, 0);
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

// The cluster's barrier is taken in two steps, and the write lies between them.
// outcome: plain early-cluster-arrival, exit 2: values are wrong
__global__ void __cluster_dims__(2, 1, 1) swapInTwoSteps(const int *input, int *values) {
  __shared__ int tile[threads];
  const auto cluster = cooperative_groups::this_cluster();
  const int t = threadIdx.x, i = blockIdx.x * threads + t;
  const int *other = cluster.map_shared_rank(&tile[0], cluster.block_rank() ^ 1);
  tile[t] = 0;
  cluster.sync();
  cluster.barrier_arrive();
  tile[t] = input[i];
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
// A matrix of ones is cleared while the last products still read it.
// outcome: plain -arch=compute_90a -code=sm_90a -DWITH_WGMMA cleared-matrix, exit 2: are wrong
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
  __syncthreads();
  ones[threadIdx.x] = 0;
  asm volatile("wgmma.wait_group.sync.aligned 0;"
               : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])::"memory");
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

int main(int argc, char **argv) {
  if (argc == 1)
    return treeReduction();
  if (strcmp(argv[1], "read-before-wait") == 0)
    return readAfterCopy();
  if (strcmp(argv[1], "wait-without-barrier") == 0)
    return readOthersCopy();
  if (strcmp(argv[1], "overwritten-stage") == 0)
    return reuseStage();
  if (strcmp(argv[1], "reused-temp-storage") == 0)
    return reuseTempStorage();
  if (strcmp(argv[1], "early-arrival") == 0)
    return arriveAndWait();
  if (strcmp(argv[1], "stale-parity") == 0)
    return waitTwice();
  if (strcmp(argv[1], "bulk-read-before-wait") == 0)
    return readAfterBulkCopy();
  if (strcmp(argv[1], "bulk-source-overwritten") == 0)
    return reuseBulkSource();
  if (strcmp(argv[1], "bulk-store-without-fence") == 0)
    return storeWrittenTile();
  if (strcmp(argv[1], "cluster-without-sync") == 0)
    return readOtherBlock();
  if (strcmp(argv[1], "list-by-ticket") == 0)
    return appendByTicket();
  if (strcmp(argv[1], "list-by-ballot") == 0)
    return appendByBallot();
  if (strcmp(argv[1], "tile-read-before-wait") == 0)
    return readMappedTile();
  if (strcmp(argv[1], "early-cluster-arrival") == 0)
    return arriveInCluster();
#ifdef WITH_WGMMA
  if (strcmp(argv[1], "cleared-matrix") == 0)
    return reuseMatrix();
#endif
  return unknownMode(argv[1]);
}
