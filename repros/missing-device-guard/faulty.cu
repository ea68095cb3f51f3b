// The tensor is on the last GPU, and the operator launches on the current one, which is the first.
// With one GPU they are the same, so caller.py says that it cannot show the fault.
// outcome: plain: ^the fault was not run: it needs two GPUs|returned error 700
#include <ATen/core/Tensor.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/library.h>

#include "../repro.cuh"

constexpr int n = 256;

__global__ void fillKernel(int *out) { out[threadIdx.x] = 7; }

void fill(at::Tensor out) {
  TORCH_CHECK(out.is_cuda() && out.is_contiguous() && out.numel() == n);
  const cudaStream_t stream = c10::cuda::getCurrentCUDAStream();
  fillKernel<<<1, n, 0, stream>>>(out.data_ptr<int>());
  CHECK(cudaGetLastError());
  CHECK(cudaStreamSynchronize(stream));
}

TORCH_LIBRARY(repro, library) { library.def("fill", fill); }
