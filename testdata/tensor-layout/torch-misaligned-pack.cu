// Clips gradients in place with 128-bit loads and stores.
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>

#include <algorithm>
#include <cstdint>

namespace {

template <typename T, int N>
struct alignas(sizeof(T) * N) Pack {
  T value[N];
};

template <typename T, int N>
__global__ void clip_kernel(Pack<T, N>* packs, int64_t num_packs, T limit) {
  const int64_t step = static_cast<int64_t>(gridDim.x) * blockDim.x;
  for (int64_t i = static_cast<int64_t>(blockIdx.x) * blockDim.x + threadIdx.x; i < num_packs; i += step) {
    Pack<T, N> p = packs[i];
#pragma unroll
    for (int k = 0; k < N; ++k) p.value[k] = p.value[k] > limit ? limit : (p.value[k] < -limit ? -limit : p.value[k]);
    packs[i] = p;
  }
}

}  // namespace

void clip_grad_(torch::Tensor grad, double limit) {
  TORCH_CHECK(grad.is_cuda() && grad.is_contiguous(), "grad must be a contiguous CUDA tensor");
  TORCH_CHECK(grad.numel() % 4 == 0, "the element count must be a multiple of 4");
  if (grad.numel() == 0) return;
  const c10::cuda::CUDAGuard guard(grad.device());
  AT_DISPATCH_FLOATING_TYPES(grad.scalar_type(), "clip_grad_", [&] {
    constexpr int kWidth = 16 / sizeof(scalar_t);
    const int64_t num_packs = grad.numel() / kWidth;
    const unsigned blocks = static_cast<unsigned>(std::min<int64_t>((num_packs + 255) / 256, 4096));
    clip_kernel<scalar_t, kWidth><<<blocks, 256, 0, at::cuda::getCurrentCUDAStream()>>>(
        reinterpret_cast<Pack<scalar_t, kWidth>*>(grad.data_ptr<scalar_t>()), num_packs, static_cast<scalar_t>(limit)); // expect: tensor-layout warning
    C10_CUDA_KERNEL_LAUNCH_CHECK();
  });
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("clip_grad_", &clip_grad_); }
