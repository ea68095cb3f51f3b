// In-place soft capping of logits: x = cap * tanh(x / cap).
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>

#include <algorithm>
#include <cstdint>

namespace {

template <typename scalar_t>
__global__ void softcap_kernel(scalar_t* logits, int count, float cap) {
  const int64_t step = static_cast<int64_t>(gridDim.x) * blockDim.x;
  for (int64_t i = static_cast<int64_t>(blockIdx.x) * blockDim.x + threadIdx.x; i < count; i += step)
    logits[i] = static_cast<scalar_t>(cap * tanhf(static_cast<float>(logits[i]) / cap));
}

}  // namespace

void softcap_(at::Tensor& logits, double cap) {
  TORCH_CHECK(logits.is_cuda() && logits.is_contiguous(), "logits must be a contiguous CUDA tensor");
  TORCH_CHECK(logits.dim() == 3, "logits must be [batch, sequence, vocabulary]");
  TORCH_CHECK(cap > 0, "cap must be positive");
  const at::cuda::OptionalCUDAGuard guard(at::device_of(logits));
  const int64_t count = logits.numel();
  if (count == 0) return;
  const unsigned blocks = static_cast<unsigned>(std::min<int64_t>((count + 511) / 512, 16384));
  const cudaStream_t stream = at::cuda::getCurrentCUDAStream();
  AT_DISPATCH_REDUCED_FLOATING_TYPES(logits.scalar_type(), "softcap_", [&] {
    softcap_kernel<scalar_t><<<blocks, 512, 0, stream>>>(logits.data_ptr<scalar_t>(), count, static_cast<float>(cap)); // expect: index-overflow warning
    C10_CUDA_KERNEL_LAUNCH_CHECK();
  });
}

TORCH_LIBRARY(capping, m) { m.def("softcap_(Tensor(a!) logits, float cap) -> ()"); }
TORCH_LIBRARY_IMPL(capping, CUDA, m) { m.impl("softcap_", &softcap_); }
