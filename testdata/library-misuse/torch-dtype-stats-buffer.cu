// The largest magnitude of each row, kept in float for a later quantisation step.
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>

#include <algorithm>
#include <cstdint>

namespace {

template <typename scalar_t>
__global__ void row_absmax_kernel(const scalar_t* __restrict__ x, float* __restrict__ absmax, int64_t cols) {
  const int64_t row = blockIdx.x;
  float best = 0.f;
  for (int64_t c = threadIdx.x; c < cols; c += 32) best = fmaxf(best, fabsf(static_cast<float>(x[row * cols + c])));
  for (int offset = 16; offset > 0; offset /= 2) best = fmaxf(best, __shfl_xor_sync(0xffffffffu, best, offset));
  if (threadIdx.x == 0) absmax[row] = best;
}

}  // namespace

at::Tensor row_absmax(const at::Tensor& x) {
  TORCH_CHECK(x.is_cuda() && x.dim() == 2 && x.is_contiguous(), "x must be a contiguous CUDA matrix");
  const int64_t rows = x.size(0), cols = x.size(1);
  TORCH_CHECK(rows <= 2147483647, "too many rows");
  const c10::cuda::CUDAGuard guard(x.device());
  at::Tensor absmax = at::empty({rows}, x.options());
  if (rows == 0) return absmax;
  AT_DISPATCH_FLOATING_TYPES_AND2(at::kHalf, at::kBFloat16, x.scalar_type(), "row_absmax", [&] {
    row_absmax_kernel<scalar_t><<<static_cast<unsigned>(rows), 32, 0, at::cuda::getCurrentCUDAStream()>>>(
        x.data_ptr<scalar_t>(), absmax.data_ptr<float>(), cols); // expect: library-misuse warning
    C10_CUDA_KERNEL_LAUNCH_CHECK();
  });
  return absmax;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("row_absmax", &row_absmax); }
