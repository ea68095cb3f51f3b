// Every thread reaches every barrier.
#include "../repro.cuh"

#include <cub/block/block_reduce.cuh>

constexpr int n = 128;

__global__ void spreadTotal(int *values) {
  __shared__ int tile[n];
  __shared__ int total;
  const int t = threadIdx.x;
  tile[t] = 1;
  if (t == 0)
    total = 0;
  __syncthreads();
  if (t < 32)
    tile[t] += tile[t + 32] + tile[t + 64] + tile[t + 96];
  __syncthreads();
  if (t == 0)
    for (int k = 0; k < 32; ++k)
      total += tile[k];
  __syncthreads();
  values[t] = total;
}

int ownBarrier() {
  int *values;
  CHECK(cudaMalloc(&values, n * sizeof(int)));
  spreadTotal<<<1, n>>>(values);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());

  int host[n] = {};
  CHECK(cudaMemcpy(host, values, sizeof(host), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(values));
  return verifyAll(host, n, n);
}

// Every thread calls CUB's reduction, the idle ones with a zero.
__global__ void countActive(int *all, int *count, int active) {
  using Reduce = cub::BlockReduce<int, n>;
  __shared__ Reduce::TempStorage storage;
  const int t = threadIdx.x;
  const int everyone = Reduce(storage).Sum(1);
  __syncthreads();
  const int sum = Reduce(storage).Sum(t < active ? 1 : 0);
  if (t == 0) {
    *all = everyone;
    *count = sum;
  }
}

int cubCollective() {
  const int active = 96;
  int *all = filledOnDevice(1, 0), *count = filledOnDevice(1, 0);
  countActive<<<1, n>>>(all, count, active);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(all));
  return verifyAndFree(count, 1, active);
}

// Every thread advances its count of rounds.
__global__ void addEachRound(int *values, int rounds) {
  int round = 0;
  for (int step = 0; step < 100 && round < rounds; ++step) {
    __syncthreads();
    values[(threadIdx.x + step) % n] += 1;
    ++round;
  }
}

int countRounds() {
  const int rounds = 4;
  int *values = filledOnDevice(n, 0);
  addEachRound<<<1, n>>>(values, rounds);
  CHECK(cudaGetLastError());
  return verifyAndFree(values, n, rounds);
}

// The whole block copies the table before any thread returns.
__global__ void weigh(int *masses, const int *kinds, const int *weights, int count) {
  __shared__ int table[16];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x < 16)
    table[threadIdx.x] = weights[threadIdx.x];
  __syncthreads();
  if (i >= count)
    return;
  masses[i] *= table[kinds[i]];
}

int weighFew() {
  const int count = 3, weight = 7;
  int *kinds = filledOnDevice(count, 9), *weights = filledOnDevice(16, weight);
  int *masses = filledOnDevice(count, 1);
  weigh<<<1, n>>>(masses, kinds, weights, count);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(kinds));
  CHECK(cudaFree(weights));
  return verifyAndFree(masses, count, weight);
}

int main() { return ownBarrier() || cubCollective() || countRounds() || weighFew() ? 2 : 0; }
