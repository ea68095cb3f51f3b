#include <cub/cub.cuh>

__global__ void moments(const float *in, float *out) {
  using Reduce = cub::BlockReduce<float, 128>;
  __shared__ Reduce::TempStorage storage;
  const float value = in[threadIdx.x];
  const float sum = Reduce(storage).Sum(value);
  const float squares = Reduce(storage).Sum(value * value); // expect: shared-race error
  if (threadIdx.x == 0)
    *out = squares - sum * sum;
}

void run(const float *in, float *out) { moments<<<1, 128>>>(in, out); }
