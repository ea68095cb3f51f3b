#include <torch/extension.h>

__global__ void shift(long *values, int count, long by) {
  for (long i = threadIdx.x; i < count; i += 256)
    values[i] += by;
}

__global__ void negate(long *values, int count, long by) {
  for (long i = threadIdx.x; i < count; i += 256)
    values[i] -= by;
}

void run(torch::Tensor values, long by) {
  shift<<<1, 256>>>(values.data_ptr<long>(), values.numel(), by); // expect: index-overflow warning
  TORCH_CHECK(values.numel() <= INT32_MAX);
  negate<<<1, 256>>>(values.data_ptr<long>(), values.numel(), by);
}
