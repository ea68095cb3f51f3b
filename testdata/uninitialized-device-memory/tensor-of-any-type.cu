#include <torch/extension.h>

__global__ void count(float *total) { atomicAdd(total, 1); } // expect: uninitialized-device-memory error
__global__ void countAgain(float *total) { atomicAdd(total, 1); }

at::Tensor blank(at::Tensor like) {
  at::Tensor total = at::empty({1}, like.options());
  count<<<1, 32>>>(static_cast<float *>(total.data_ptr()));
  return total;
}
at::Tensor cleared(at::Tensor like) {
  at::Tensor total = at::empty({1}, like.options());
  total.zero_();
  countAgain<<<1, 32>>>(static_cast<float *>(total.data_ptr()));
  return total;
}
