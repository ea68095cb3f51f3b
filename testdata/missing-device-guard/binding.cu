// The launcher is in another file, but the stream is already that of the wrong device.
#include <ATen/cuda/CUDAContext.h>
#include <torch/extension.h>

void launchSmoothing(float *values, cudaStream_t stream);

void smooth(torch::Tensor values) {
  cudaStream_t stream = at::cuda::getCurrentCUDAStream();
  launchSmoothing(values.data_ptr<float>(), stream); // expect: missing-device-guard warning
}
