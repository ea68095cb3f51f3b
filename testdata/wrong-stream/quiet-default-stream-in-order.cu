#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

// Both streams are waited for.
__global__ void mark(float *out) { out[blockIdx.y] = 1; }

void op(at::Tensor out) {
  const c10::cuda::CUDAGuard guard(out.device());
  at::cuda::getCurrentCUDAStream().synchronize();
  const auto stream = at::cuda::getDefaultCUDAStream();
  mark<<<1, 1, 0, stream>>>(out.data_ptr<float>());
  stream.synchronize();
}
