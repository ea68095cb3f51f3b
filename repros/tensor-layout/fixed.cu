// The operator works on a contiguous copy of its input.
#include <ATen/core/Tensor.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/library.h>

#include "../repro.cuh"

constexpr int n = 256;

__global__ void addKernel(int *out, const int *in) { out[threadIdx.x] += in[threadIdx.x]; }

void add(at::Tensor out, at::Tensor in) {
  TORCH_CHECK(out.is_cuda() && in.is_cuda() && out.numel() == n && in.numel() == n);
  TORCH_CHECK(out.is_contiguous());
  const c10::cuda::CUDAGuard guard(out.device());
  in = in.contiguous();
  addKernel<<<1, n, 0, c10::cuda::getCurrentCUDAStream()>>>(out.data_ptr<int>(),
                                                            in.data_ptr<int>());
  CHECK(cudaGetLastError());
}

TORCH_LIBRARY(repro, library) { library.def("add", add); }
