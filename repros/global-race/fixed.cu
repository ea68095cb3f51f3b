// The addition is atomic.
#include "../repro.cuh"

#include <cuda/atomic>
#include <cuda/semaphore>

__global__ void countThreads(int *counter) { atomicAdd(counter, 1); }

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

// One fence comes before the flag is raised, and one after it is seen.
__global__ void chainSums(int *sums, int *ready) {
  const int block = blockIdx.x;
  int sum = sums[block];
  if (block > 0) {
    for (int polls = 0; atomicAdd(&ready[block - 1], 0) == 0; ++polls)
      if (polls == 1000000)
        return;
    __threadfence();
    sum += sums[block - 1];
  }
  sums[block] = sum;
  __threadfence();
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

// The lock's atomics and fences hold for the whole device.
__global__ void countUnderLock(int *lock, int *counter) {
  for (int round = 0; round < 8; ++round) {
    for (int tries = 0; atomicCAS(lock, 0, 1) != 0; ++tries)
      if (tries == 10000000)
        __trap();
    __threadfence();
    *counter += 1;
    __threadfence();
    atomicExch(lock, 0);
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

// A second kernel reads the counter.
__global__ void spread(const int *counter, int *values) {
  values[blockIdx.x * blockDim.x + threadIdx.x] = *counter;
}

int readCounter() {
  const int blocks = 2048, n = blocks * 256;
  int *counter = filledOnDevice(1, 0), *values = filledOnDevice(n, 0);
  countThreads<<<blocks, 256>>>(counter);
  spread<<<blocks, 256>>>(counter, values);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(counter));
  return verifyAndFree(values, n, n);
}

// A fence comes before a bin's lock is given back.
__global__ void countInBins(int *locks, int *counts) {
  int *lock = &locks[32 * threadIdx.x];
  for (int tries = 0; atomicCAS(lock, 0, 1) != 0; ++tries)
    if (tries == 10000000)
      __trap();
  __threadfence();
  counts[threadIdx.x] += 1;
  __threadfence();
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

// The lock is given back after the last write.
__global__ void addTerms(int *total, const int *terms, int n) {
  turn.acquire();
  *total += terms[0];
  for (int k = 1; k < n; ++k)
    *total += terms[k];
  turn.release();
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

// One kernel adds to the totals, and a second one reads them.
__global__ void measureGroups(const int *groups, int *sizes) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(&sizes[groups[i]], 1);
}

__global__ void spreadSizes(const int *groups, const int *sizes, int *values) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = sizes[groups[i]];
}

int readGroupSizes() {
  const int blocks = 2048, n = blocks * 256;
  int *groups = filledOnDevice(n, 3), *sizes = filledOnDevice(8, 0), *values = filledOnDevice(n, 0);
  measureGroups<<<blocks, 256>>>(groups, sizes);
  spreadSizes<<<blocks, 256>>>(groups, sizes, values);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(groups));
  CHECK(cudaFree(sizes));
  return verifyAndFree(values, n, n);
}

// The load of the flag acquires.
__global__ void chainByLoads(int *sums, int *ready) {
  using Flag = cuda::atomic_ref<int, cuda::thread_scope_device>;
  const int block = blockIdx.x;
  int sum = sums[block];
  if (block > 0) {
    for (int polls = 0; Flag(ready[block - 1]).load(cuda::memory_order_acquire) == 0; ++polls)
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

int main() {
  return plainAddition() || passFlag() || lockCounter() || readCounter() || unlockBins() ||
                 writeAndUnlock() || readGroupSizes() || loadFlag()
             ? 2
             : 0;
}
