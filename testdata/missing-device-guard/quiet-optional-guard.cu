#include <torch/extension.h>

__global__ void mark(float *out) { out[0] = 1; }

void guardedLater(at::Tensor out) {
  std::optional<c10::cuda::CUDAGuard> guard;
  guard.emplace(out.device());
  mark<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(out.data_ptr<float>());
}
