// 1024 threads add to one counter with a plain '+=', and most of the additions are lost.
// outcome: plain, exit 2: the count is [0-9]+ instead of 1024
// outcome: racecheck: RACECHECK SUMMARY: 0 hazards
#include "../repro.cuh"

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

int main(int argc, char **argv) {
  if (argc == 1)
    return plainAddition();
  if (strcmp(argv[1], "flag-without-fence") == 0)
    return passFlag();
  if (strcmp(argv[1], "block-scoped-lock") == 0)
    return lockCounter();
  if (strcmp(argv[1], "atomic-and-plain-read") == 0)
    return readCounter();
  return unknownMode(argv[1]);
}
