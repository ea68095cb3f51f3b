// Finds the cheapest tour. Each block's leader merges its best into a global record under a spin lock.
#include <cfloat>
#include "../check.cuh"

constexpr int kThreads = 64;
constexpr int kBlocks = 32;

struct Best { float cost; int index; };
__device__ int best_lock = 0;

__global__ void cheapest_tour(const float *costs, Best *best) {
  __shared__ float local[kThreads];
  const int base = blockIdx.x * kThreads;
  local[threadIdx.x] = costs[base + threadIdx.x];
  __syncthreads();
  if (threadIdx.x != 0) return;

  int arg = 0;
  for (int i = 1; i < kThreads; ++i)
    if (local[i] < local[arg]) arg = i;

  while (atomicCAS(&best_lock, 0, 1) != 0) {
  }
  __threadfence();
  if (local[arg] < best->cost) {
    best->cost = local[arg]; // expect: global-race warning
    best->index = base + arg;
  }
  atomicExch(&best_lock, 0);
}

Best find_cheapest(const float *d_costs, Best *d_best) {
  Best result{FLT_MAX, -1};
  CHECK(cudaMemcpy(d_best, &result, sizeof(Best), cudaMemcpyHostToDevice));
  cheapest_tour<<<kBlocks, kThreads>>>(d_costs, d_best);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(&result, d_best, sizeof(Best), cudaMemcpyDeviceToHost));
  return result;
}
