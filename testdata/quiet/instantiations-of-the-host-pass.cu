// Host code that the two passes see differently keeps each instantiation and closure apart.
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

template <typename T>
__global__ void fill(T *values, const int *first, const int64_t *second) {
  values[threadIdx.x] = first[0] + second[0];
}

at::Tensor make(at::Tensor like, at::Tensor first, at::Tensor second) {
#ifndef __CUDA_ARCH__
  const c10::cuda::CUDAGuard guard(like.device());
#endif
  TORCH_CHECK(first.scalar_type() == at::kInt && second.scalar_type() == at::kLong);
  const int *firstData = first.data_ptr<int>();
  const int64_t *secondData = second.data_ptr<int64_t>();
  const at::Tensor values = at::empty({32}, like.options());
  AT_DISPATCH_FLOATING_TYPES(like.scalar_type(), "fill", [&] {
    fill<<<1, 32, 0, at::cuda::getCurrentCUDAStream()>>>(
        values.data_ptr<scalar_t>(), firstData, secondData);
  });
  C10_CUDA_CHECK(cudaGetLastError());
  return values;
}
