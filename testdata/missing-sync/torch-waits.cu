// Which of PyTorch's calls wait for the device.
#include <ATen/cuda/CUDAEvent.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

__global__ void fill(float *out) { out[threadIdx.x] = 1; }

static float *started() {
  float *pinned;
  cudaMallocHost(&pinned, 32 * sizeof(float));
  fill<<<1, 32, 0, at::cuda::getCurrentCUDAStream()>>>(pinned);
  return pinned;
}

float afterAGuard(torch::Tensor in) {
  float *pinned = started();
  const at::cuda::CUDAGuard guard(in.device());
  in.zero_();
  return pinned[0]; // expect: missing-sync error
}

float afterSynchronize() {
  float *pinned = started();
  torch::cuda::synchronize();
  return pinned[0];
}

float afterItem(torch::Tensor in) {
  float *pinned = started();
  const float sum = in.sum().item<float>();
  return sum + pinned[0];
}

float afterAnEvent() {
  float *pinned = started();
  at::cuda::CUDAEvent done;
  done.record();
  done.synchronize();
  return pinned[0];
}
