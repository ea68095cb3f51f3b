#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

__global__ void mark(float *out) { out[0] = 1; }

void guarded(at::Tensor out, bool isSkipped) {
  const c10::cuda::CUDAGuard guard(out.device());
  if (isSkipped) return;
  mark<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(out.data_ptr<float>());
}

void unnamed(at::Tensor out) {
  c10::cuda::CUDAGuard{out.device()};
  mark<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(out.data_ptr<float>()); // expect: missing-device-guard warning
}
