#include <torch/extension.h>

__global__ void clearRows(float *values) { values[blockIdx.x] = 0; }

void clear(torch::Tensor values) {
  clearRows<<<values.size(0), 1>>>(values.data_ptr<float>()); // expect: invalid-launch-config warning
}
