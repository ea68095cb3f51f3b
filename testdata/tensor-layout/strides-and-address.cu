// A stride and an address need different cures, so each has a finding of its own.
#include <torch/extension.h>

__global__ void scale(float4 *out, const float *gain) {
  float4 value = out[threadIdx.x];
  value.x *= gain[threadIdx.x];
  out[threadIdx.x] = value;
}

void apply(torch::Tensor out, torch::Tensor gain, cudaStream_t stream) {
  TORCH_CHECK(out.is_contiguous());
  scale<<<1, 64, 0, stream>>>(reinterpret_cast<float4 *>(out.data_ptr<float>()), // expect: tensor-layout warning
                              gain.data_ptr<float>()); // expect: tensor-layout warning
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("apply", &apply); }
