// The result of an operation owns its memory, which goes back to the cache with it.
#include <torch/extension.h>

int64_t largest(const torch::Tensor &index) {
  const int64_t *onDevice = index.max().data_ptr<int64_t>();
  int64_t value = 0;
  cudaMemcpy(&value, onDevice, sizeof(value), cudaMemcpyDeviceToHost); // expect: use-after-free warning
  return value;
}

int64_t total(const torch::Tensor &index) {
  const torch::Tensor sum = index.sum();
  int64_t value = 0;
  cudaMemcpy(&value, sum.data_ptr<int64_t>(), sizeof(value), cudaMemcpyDeviceToHost);
  return value;
}
