#include <torch/extension.h>

__global__ void clear(float *x, int64_t width) { x[blockIdx.y * width] = 0; }

void anyCount(at::Tensor x) {
  const int64_t width = x.size(-1), tokens = x.numel() / width;
  clear<<<dim3(1, tokens), 1>>>(x.data_ptr<float>(), width); // expect: invalid-launch-config warning
}

void checkedCount(at::Tensor x) {
  const int64_t width = x.size(-1), tokens = x.numel() / width;
  TORCH_CHECK(tokens <= 65535);
  clear<<<dim3(1, tokens), 1>>>(x.data_ptr<float>(), width);
}
