#include <cub/cub.cuh>

template <int variant>
__global__ void sumRows(float *sums, const float *rows, int count) {
  using Reduce = cub::BlockReduce<float, 128>;
  __shared__ Reduce::TempStorage storage;
  for (int row = blockIdx.y; row < count; row += gridDim.y) {
    float sum;
    if constexpr (variant == 0)
      sum = Reduce(storage).Sum(rows[row * 128 + threadIdx.x]);
    else
      sum = Reduce(storage).Sum(rows[row * 128 + threadIdx.x]); // expect: shared-race warning
    if (threadIdx.x == 0) sums[row] = sum;
  }
}

void inCallersGrid(const dim3 &grid, float *sums, const float *rows, int count) {
  sumRows<0><<<grid, 128>>>(sums, rows, count);
}

void inFourBlocks(float *sums, const float *rows, int count) {
  sumRows<1><<<dim3(1, 4), 128>>>(sums, rows, count);
}
