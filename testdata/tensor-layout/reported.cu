#include <torch/extension.h>

__global__ void scale(float *out, const float *gain) { out[threadIdx.x] *= gain[threadIdx.x]; }

void apply(torch::Tensor out, torch::Tensor gain, cudaStream_t stream) {
  TORCH_CHECK(out.is_contiguous());
  scale<<<1, 64, 0, stream>>>(out.data_ptr<float>(),
                              gain.data_ptr<float>()); // expect: tensor-layout warning
}
