#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

// The view's first size is the checked last one.
namespace permuted_size_checked {
__global__ void mark(float *out) { out[blockIdx.y] = 1; }

void op(at::Tensor x) {
  const c10::cuda::CUDAGuard guard(x.device());
  TORCH_CHECK(x.size(-1) <= 1024);
  const auto v = x.permute({2, 0, 1}).contiguous();
  mark<<<dim3(1, v.size(0)), 1, 0, at::cuda::getCurrentCUDAStream()>>>(v.data_ptr<float>());
}
} // namespace permuted_size_checked

// The same, with the rank checked later.
namespace transposed_size_checked {
__global__ void mark(float *out) { out[blockIdx.y] = 1; }

void op(at::Tensor x) {
  const c10::cuda::CUDAGuard guard(x.device());
  const auto v = x.transpose(0, 1).contiguous();
  TORCH_CHECK(x.size(-1) <= 1024 && v.dim() == 2 && v.size(0) > 0);
  mark<<<dim3(1, v.size(0)), 1, 0, at::cuda::getCurrentCUDAStream()>>>(v.data_ptr<float>());
}
} // namespace transposed_size_checked
