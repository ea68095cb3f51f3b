#include <torch/extension.h>

__global__ void twice(float *values) { values[threadIdx.x] *= 2; }

void scale(at::Tensor values) {
  TORCH_CHECK(values.scalar_type() == at::kFloat);
  float *own = values.to(at::kFloat).data_ptr<float>();
  twice<<<1, 32>>>(own);
}
