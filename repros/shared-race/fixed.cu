// A barrier follows each step of the reduction.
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

int main() {
  return treeReduction() || readAfterCopy() || readOthersCopy() || reuseStage() ||
                 reuseTempStorage()
             ? 2
             : 0;
}
