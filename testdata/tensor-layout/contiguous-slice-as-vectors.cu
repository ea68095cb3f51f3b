#include <torch/extension.h>

__global__ void first(const float4 *in, float4 *out) { out[0] = in[0]; }

torch::Tensor ofSlice(torch::Tensor given) {
  auto dense = given.contiguous();
  auto out = torch::empty({4}, given.options());
  first<<<1, 1>>>((const float4 *)dense.data_ptr<float>(), (float4 *)out.data_ptr<float>()); // expect: tensor-layout warning
  return out;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("first", &ofSlice); }
