// The addition is atomic.
#include "../repro.cuh"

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

int main() { return plainAddition() || passFlag() || lockCounter() || readCounter() ? 2 : 0; }
