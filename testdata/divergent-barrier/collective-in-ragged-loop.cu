#include <cub/cub.cuh>

__global__ void ranks(const int *flags, int *out, int n) {
  using Scan = cub::BlockScan<int, 128>;
  __shared__ Scan::TempStorage storage;
  for (int i = threadIdx.x; i < n; i += 128) {
    int rank;
    Scan(storage).ExclusiveSum(flags[i], rank); // expect: divergent-barrier warning
    out[i] = rank;
    __syncthreads();
  }
}

void run(const int *flags, int *out, int n) { ranks<<<1, 128>>>(flags, out, n); }
