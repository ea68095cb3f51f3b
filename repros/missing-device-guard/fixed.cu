// A guard makes the tensor's GPU the current one.
#include <ATen/core/Tensor.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/library.h>

#include "../repro.cuh"

constexpr int n = 256;

__global__ void fillKernel(int *out) { out[threadIdx.x] = 7; }

void fill(at::Tensor out) {
  TORCH_CHECK(out.is_cuda() && out.is_contiguous() && out.numel() == n);
  const c10::cuda::CUDAGuard guard(out.device());
  const cudaStream_t stream = c10::cuda::getCurrentCUDAStream();
  fillKernel<<<1, n, 0, stream>>>(out.data_ptr<int>());
  CHECK(cudaGetLastError());
  CHECK(cudaStreamSynchronize(stream));
}

TORCH_LIBRARY(repro, library) { library.def("fill", fill); }
