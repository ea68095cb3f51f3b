// The steps of a tree reduction have no barrier between them, so a thread can read a partial sum
// that another warp has yet to write.
// outcome: plain, exit 2: values are wrong
// outcome: racecheck: Race reported between
#include "../repro.cuh"

#include <cub/block/block_reduce.cuh>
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
  return unknownMode(argv[1]);
}
