#include <torch/extension.h>

#define CHECK_SHAPE(x, ...) TORCH_CHECK(x.sizes() == torch::IntArrayRef({__VA_ARGS__}))

__global__ void addBias(float *rows, const float *bias, int width) {
  for (int at = threadIdx.x; at < width; at += blockDim.x)
    rows[blockIdx.x * width + at] += bias[at];
}

__global__ void addScale(float *rows, const float *scales, int width) {
  for (int at = threadIdx.x; at < width; at += blockDim.x)
    rows[blockIdx.x * width + at] += scales[at]; // expect: out-of-bounds warning
}

void apply(at::Tensor rows, at::Tensor bias, at::Tensor scales) {
  TORCH_CHECK(rows.is_contiguous() && bias.is_contiguous() && scales.is_contiguous());
  const int count = rows.size(0), width = rows.size(1);
  CHECK_SHAPE(rows, count, width);
  CHECK_SHAPE(bias, width);
  CHECK_SHAPE(scales, width / 2);
  addBias<<<count, 32>>>(rows.data_ptr<float>(), bias.data_ptr<float>(), width);
  addScale<<<count, 32>>>(rows.data_ptr<float>(), scales.data_ptr<float>(), width);
}
