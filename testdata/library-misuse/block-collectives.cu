#include <cub/cub.cuh>

#include <algorithm>

using Reduce = cub::BlockReduce<float, 256>;

__global__ void sumOfTooFew(float *total, const float *values) {
  __shared__ Reduce::TempStorage storage;
  const float sum = Reduce(storage).Sum(values[threadIdx.x]); // expect: library-misuse error
  if (threadIdx.x == 0) *total = sum;
}

__global__ void sumOfRow(float *total, const float *values, int width) {
  __shared__ Reduce::TempStorage storage;
  float own = 0;
  for (int at = threadIdx.x; at < width; at += blockDim.x) own += values[at];
  const float sum = Reduce(storage).Sum(own); // expect: library-misuse warning
  if (threadIdx.x == 0) *total = sum;
}

__global__ void sumOfCounted(float *total, const float *values) {
  __shared__ Reduce::TempStorage storage;
  const float sum = Reduce(storage).Sum(values[threadIdx.x], blockDim.x);
  if (threadIdx.x == 0) *total = sum;
}

__global__ void scanOfTooMany(int *counts) {
  using Scan = cub::BlockScan<int, 128>;
  __shared__ Scan::TempStorage storage;
  int own = counts[threadIdx.x];
  Scan(storage).InclusiveSum(own, own); // expect: library-misuse error
  counts[threadIdx.x] = own;
}

__global__ void sumOfTile(float *total, const float *values) {
  using InRows = cub::BlockReduce<float, 32, cub::BLOCK_REDUCE_WARP_REDUCTIONS, 8>;
  __shared__ InRows::TempStorage storage;
  const float sum = InRows(storage).Sum(values[threadIdx.y * 32 + threadIdx.x]);
  if (threadIdx.x == 0 && threadIdx.y == 0) *total = sum;
}

__global__ void normalize(float *values) {
  __shared__ Reduce::TempStorage storage;
  const float own = values[threadIdx.x];
  const float sum = Reduce(storage).Sum(own);
  values[threadIdx.x] = own / sum; // expect: library-misuse warning
}

__global__ void normalizeByShared(float *values) {
  __shared__ Reduce::TempStorage storage;
  __shared__ float shared;
  const float own = values[threadIdx.x];
  const float scale = 1 / Reduce(storage).Sum(own);
  if (threadIdx.x == 0) shared = scale;
  __syncthreads();
  values[threadIdx.x] = own * shared;
}

void run(float *total, float *values, int *counts, int width) {
  sumOfTooFew<<<1, 128>>>(total, values);
  sumOfRow<<<1, std::min(width, 256)>>>(total, values, width);
  sumOfCounted<<<1, 128>>>(total, values);
  scanOfTooMany<<<1, 256>>>(counts);
  sumOfTile<<<1, dim3(32, 8)>>>(total, values);
  normalize<<<1, 256>>>(values);
  normalizeByShared<<<1, 256>>>(values);
}
