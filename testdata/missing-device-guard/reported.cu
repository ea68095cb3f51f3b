#include <ATen/cuda/CUDAContext.h>
#include <torch/extension.h>

__global__ void mark(float *out) { out[0] = 1; }

// The file has one finding, at the first launch.
void first(torch::Tensor out) {
  mark<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(out.data_ptr<float>()); // expect: missing-device-guard warning
}

void second(torch::Tensor out) {
  mark<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(out.data_ptr<float>());
}
