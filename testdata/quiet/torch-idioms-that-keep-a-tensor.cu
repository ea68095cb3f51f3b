#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

#include <vector>

__global__ void markIfThere(float *values) {
  if (values != nullptr) values[0] = 1;
}

__global__ void markColumns(float *row) { row[threadIdx.x] = 1; }

static void mark(float *values) {
  markIfThere<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(values);
  C10_CUDA_KERNEL_LAUNCH_CHECK();
}

void withNoElements(at::Tensor like) {
  const c10::cuda::CUDAGuard guard(like.device());
  const at::Tensor none = at::empty({0}, like.options().dtype(at::kFloat));
  mark(none.data_ptr<float>());
}

void movedNowhere(at::Tensor x, at::Tensor y) {
  const c10::cuda::CUDAGuard guard(x.device());
  TORCH_CHECK(x.dtype() == at::kFloat);
  TORCH_CHECK(y.dtype() == x.dtype());
  float *first = x.to(x.device()).data_ptr<float>();
  float *second = y.to(at::kFloat).data_ptr<float>();
  mark(first);
  mark(second);
}

void inAList(at::Tensor like) {
  const c10::cuda::CUDAGuard guard(like.device());
  const auto floats = like.options().dtype(at::kFloat);
  const std::vector<at::Tensor> both = {at::zeros({4}, floats), at::zeros({4}, floats)};
  mark(both[0].data_ptr<float>());
}

void checkedFromTheEnd(at::Tensor x) {
  const c10::cuda::CUDAGuard guard(x.device());
  TORCH_CHECK(x.size(-1) <= 1024);
  TORCH_CHECK(x.dim() == 2 && x.is_contiguous());
  markColumns<<<1, x.size(1), 0, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
}
