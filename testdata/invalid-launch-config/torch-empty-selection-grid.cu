// Keeps the detection scores above a threshold and turns them into probabilities.
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>

#include <algorithm>
#include <cstdint>

namespace {

constexpr int64_t kThreads = 256;

unsigned grid_for(int64_t items) {
  return static_cast<unsigned>(std::min<int64_t>((items + kThreads - 1) / kThreads, 4096));
}

template <typename T>
__global__ void calibrate_kernel(const T* logits, T* probability, int64_t count) {
  const int64_t step = static_cast<int64_t>(gridDim.x) * blockDim.x;
  for (int64_t i = static_cast<int64_t>(blockIdx.x) * blockDim.x + threadIdx.x; i < count; i += step)
    probability[i] = T(1) / (T(1) + exp(-logits[i]));
}

}  // namespace

torch::Tensor confident_scores(const torch::Tensor& logits, double threshold) {
  TORCH_CHECK(logits.is_cuda() && logits.dim() == 1, "logits must be a CUDA vector");
  const c10::cuda::CUDAGuard guard(logits.device());
  if (logits.numel() == 0) return torch::empty({0}, logits.options());
  const torch::Tensor kept = logits.masked_select(logits.gt(threshold)).contiguous();
  const int64_t count = kept.numel();
  torch::Tensor probability = torch::empty({count}, kept.options());
  AT_DISPATCH_FLOATING_TYPES(kept.scalar_type(), "confident_scores", [&] {
    calibrate_kernel<scalar_t><<<grid_for(count), kThreads, 0, at::cuda::getCurrentCUDAStream()>>>( // expect: invalid-launch-config warning
        kept.data_ptr<scalar_t>(), probability.data_ptr<scalar_t>(), count);
    C10_CUDA_KERNEL_LAUNCH_CHECK();
  });
  return probability;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("confident_scores", &confident_scores); }

// A tensor's count of elements is a multiple of its own extents.
__global__ void perImage(float *pixels) { pixels[blockIdx.x] = 0; }
void images(torch::Tensor pixels, int height, int width, cudaStream_t stream) {
  perImage<<<pixels.numel() / (height * width), 1, 0, stream>>>(pixels.data_ptr<float>());
}
