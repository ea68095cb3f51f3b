#include <cub/cub.cuh>

__global__ void largestAndSum(float *out, const float *in) {
  using Reduce = cub::BlockReduce<float, 256>;
  __shared__ Reduce::TempStorage storage;
  const float largest = Reduce(storage).Reduce(in[threadIdx.x], cub::Max());
  const float sum = Reduce(storage).Reduce(in[threadIdx.x], cub::Sum()); // expect: shared-race error
  if (threadIdx.x == 0) *out = sum / largest;
}

void run(float *out, const float *in) { largestAndSum<<<1, 256>>>(out, in); }
