#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

__global__ void touch(float *out) { out[0] = 1; }

void guarded(torch::Tensor out) {
  const at::cuda::OptionalCUDAGuard guard(device_of(out));
  touch<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(out.data_ptr<float>());
}

void set(torch::Tensor out) {
  cudaSetDevice(out.get_device());
  touch<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(out.data_ptr<float>());
}
