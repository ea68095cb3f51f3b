#include <torch/extension.h>

__global__ void square(float *out, const float *in) { out[threadIdx.x] = in[threadIdx.x] * in[threadIdx.x]; }

at::Tensor likeTheCopy(const at::Tensor &input) {
  at::Tensor dense = input.contiguous();
  at::Tensor out = at::empty_like(dense);
  square<<<1, 64>>>(out.data_ptr<float>(), dense.data_ptr<float>());
  return out;
}

at::Tensor likeTheOriginal(const at::Tensor &input) {
  at::Tensor dense = input.contiguous();
  at::Tensor out = at::empty_like(input); // expect: tensor-layout warning
  square<<<1, 64>>>(out.data_ptr<float>(), dense.data_ptr<float>());
  return out;
}
