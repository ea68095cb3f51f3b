// 1024 threads add to one counter with a plain '+=', and most of the additions are lost.
// outcome: plain, exit 2: the count is [0-9]+ instead of 1024
// outcome: racecheck: RACECHECK SUMMARY: 0 hazards
#include "../repro.cuh"

#include <cuda/atomic>
#include <cuda/semaphore>

__global__ void countThreads(int *counter) { *counter += 1; }

int plainAddition() {
  int *counter;
  CHECK(cudaMalloc(&counter, sizeof(int)));
  CHECK(cudaMemset(counter, 0, sizeof(int)));
  countThreads<<<4, 256>>>(counter);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());

  int result = 0;
  CHECK(cudaMemcpy(&result, counter, sizeof(int), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(counter));
  return verify("the count", result, 1024);
}

// Each block adds the sum of the one before it once that one's flag is up. With no fence it can
// read the sum from its own cache, as it was before.
// outcome: plain flag-without-fence, exit 2: the last sum is [0-9]+ instead of 8
__global__ void chainSums(int *sums, int *ready) {
  const int block = blockIdx.x;
  int sum = sums[block];
  if (block > 0) {
    for (int polls = 0; atomicAdd(&ready[block - 1], 0) == 0; ++polls)
      if (polls == 1000000)
        return;
    sum += sums[block - 1];
  }
  sums[block] = sum;
  atomicExch(&ready[block], 1);
}

int passFlag() {
  const int blocks = 8;
  int *sums = filledOnDevice(blocks, 1), *ready = filledOnDevice(blocks, 0);
  chainSums<<<blocks, 1>>>(sums, ready);
  CHECK(cudaGetLastError());
  int last = 0, finished = 0;
  CHECK(cudaMemcpy(&last, sums + blocks - 1, sizeof(int), cudaMemcpyDeviceToHost));
  CHECK(cudaMemcpy(&finished, ready + blocks - 1, sizeof(int), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(sums));
  CHECK(cudaFree(ready));
  return finished ? verify("the last sum", last, blocks) : verify("the last flag", finished, 1);
}

// The lock's atomics and fences hold only within a block, so a block can add to a count that it
// reads from its own cache.
// outcome: plain block-scoped-lock, exit 2: values are wrong
__global__ void countUnderLock(int *lock, int *counter) {
  for (int round = 0; round < 8; ++round) {
    for (int tries = 0; atomicCAS_block(lock, 0, 1) != 0; ++tries)
      if (tries == 10000000)
        __trap();
    __threadfence_block();
    *counter += 1;
    __threadfence_block();
    atomicExch_block(lock, 0);
  }
}

int lockCounter() {
  const int blocks = 64;
  int *lock = filledOnDevice(1, 0), *counter = filledOnDevice(1, 0);
  countUnderLock<<<blocks, 1>>>(lock, counter);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(lock));
  return verifyAndFree(counter, 1, 8 * blocks);
}

// The additions are atomic, but a thread reads the counter while other blocks still add to it.
// outcome: plain atomic-and-plain-read, exit 2: values are wrong
__global__ void countAndSpread(int *counter, int *values) {
  atomicAdd(counter, 1);
  __syncthreads();
  values[blockIdx.x * blockDim.x + threadIdx.x] = *counter;
}

int readCounter() {
  const int blocks = 2048, n = blocks * 256;
  int *counter = filledOnDevice(1, 0), *values = filledOnDevice(n, 0);
  countAndSpread<<<blocks, 256>>>(counter, values);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(counter));
  return verifyAndFree(values, n, n);
}

// No fence comes before a bin's lock is given back, so the next holder can miss the new count.
// That shows when the counts share busy cache lines and each lock has a line to itself.
// outcome: plain unlock-without-fence, exit 2: values are wrong
__global__ void countInBins(int *locks, int *counts) {
  int *lock = &locks[32 * threadIdx.x];
  for (int tries = 0; atomicCAS(lock, 0, 1) != 0; ++tries)
    if (tries == 10000000)
      __trap();
  __threadfence();
  counts[threadIdx.x] += 1;
  atomicExch(lock, 0);
}

int unlockBins() {
  const int blocks = 256, bins = 256;
  int *locks = filledOnDevice(32 * bins, 0), *counts = filledOnDevice(bins, 0);
  countInBins<<<blocks, bins>>>(locks, counts);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(locks));
  return verifyAndFree(counts, bins, blocks);
}

__device__ cuda::binary_semaphore<cuda::thread_scope_device> turn{1};

// A block adds its first term under the lock, and the others after it has given the lock back.
// outcome: plain write-after-unlock, exit 2: values are wrong
__global__ void addTerms(int *total, const int *terms, int n) {
  turn.acquire();
  *total += terms[0];
  turn.release();
  for (int k = 1; k < n; ++k)
    *total += terms[k];
}

int writeAndUnlock() {
  const int blocks = 64, n = 256;
  int *total = filledOnDevice(1, 0), *terms = filledOnDevice(n, 1);
  addTerms<<<blocks, 1>>>(total, terms, n);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(terms));
  return verifyAndFree(total, 1, blocks * n);
}

// Data picks the total that a thread adds to, and the thread reads it while others still add.
// outcome: plain read-amid-atomics, exit 2: values are wrong
__global__ void measureGroups(const int *groups, int *sizes, int *values) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(&sizes[groups[i]], 1);
  values[i] = sizes[groups[i]];
}

int readGroupSizes() {
  const int blocks = 2048, n = blocks * 256;
  int *groups = filledOnDevice(n, 3), *sizes = filledOnDevice(8, 0), *values = filledOnDevice(n, 0);
  measureGroups<<<blocks, 256>>>(groups, sizes, values);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(groups));
  CHECK(cudaFree(sizes));
  return verifyAndFree(values, n, n);
}

// The flag is raised with a release but read with a relaxed load, so a block can still read the
// sum before its own from its cache.
// outcome: plain relaxed-flag, exit 2: the last sum is [0-9]+ instead of 8
__global__ void chainByLoads(int *sums, int *ready) {
  using Flag = cuda::atomic_ref<int, cuda::thread_scope_device>;
  const int block = blockIdx.x;
  int sum = sums[block];
  if (block > 0) {
    for (int polls = 0; Flag(ready[block - 1]).load(cuda::memory_order_relaxed) == 0; ++polls)
      if (polls == 1000000)
        __trap();
    sum += sums[block - 1];
  }
  sums[block] = sum;
  Flag(ready[block]).store(1, cuda::memory_order_release);
}

int loadFlag() {
  const int blocks = 8;
  int *sums = filledOnDevice(blocks, 1), *ready = filledOnDevice(blocks, 0);
  chainByLoads<<<blocks, 1>>>(sums, ready);
  CHECK(cudaGetLastError());
  int last = 0;
  CHECK(cudaMemcpy(&last, sums + blocks - 1, sizeof(int), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(sums));
  CHECK(cudaFree(ready));
  return verify("the last sum", last, blocks);
}

int main(int argc, char **argv) {
  if (argc == 1)
    return plainAddition();
  if (strcmp(argv[1], "flag-without-fence") == 0)
    return passFlag();
  if (strcmp(argv[1], "block-scoped-lock") == 0)
    return lockCounter();
  if (strcmp(argv[1], "atomic-and-plain-read") == 0)
    return readCounter();
  if (strcmp(argv[1], "unlock-without-fence") == 0)
    return unlockBins();
  if (strcmp(argv[1], "write-after-unlock") == 0)
    return writeAndUnlock();
  if (strcmp(argv[1], "read-amid-atomics") == 0)
    return readGroupSizes();
  if (strcmp(argv[1], "relaxed-flag") == 0)
    return loadFlag();
  return unknownMode(argv[1]);
}
