#include <torch/extension.h>

__global__ void clear(float4 *out) { out[threadIdx.x] = {}; }

void zero(torch::Tensor out, cudaStream_t stream) {
  TORCH_CHECK(out.is_contiguous());
  float *data = out.data_ptr<float>(); // expect: tensor-layout warning
  clear<<<1, 64, 0, stream>>>(reinterpret_cast<float4 *>(data));
}
