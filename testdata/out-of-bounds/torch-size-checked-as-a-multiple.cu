#include <torch/extension.h>

__global__ void readKeys(const float *keys, float *out, int heads, int keyHeads) {
  if (threadIdx.x < heads) {
    out[threadIdx.x] = keys[threadIdx.x / (heads / keyHeads)];
    out[threadIdx.x] += keys[threadIdx.x]; // expect: out-of-bounds warning
  }
}

void requireHeads(const torch::Tensor &any) {
  TORCH_CHECK(any.dim() == 1 && any.is_contiguous() && any.size(0) <= 128);
}

void attend(torch::Tensor queries, torch::Tensor keys) {
  requireHeads(queries);
  requireHeads(keys);
  TORCH_CHECK(queries.size(0) % keys.size(0) == 0);
  readKeys<<<1, 128>>>(keys.data_ptr<float>(), queries.data_ptr<float>(), queries.size(0), keys.size(0));
}
