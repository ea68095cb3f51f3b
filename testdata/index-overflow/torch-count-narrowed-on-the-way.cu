#include <torch/extension.h>

__global__ void clear(char *values, long count) {
  for (long i = threadIdx.x; i < count; i += 256)
    values[i] = 0;
}

void narrowed(torch::Tensor values) {
  const int count = values.numel(); // expect: index-overflow warning
  clear<<<1, 256>>>(static_cast<char *>(values.data_ptr()), count);
}

void wide(torch::Tensor values) {
  const int hint = values.numel();
  clear<<<1, 256>>>(static_cast<char *>(values.data_ptr()) + hint % 2, values.numel());
}
