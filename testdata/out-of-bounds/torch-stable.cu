// The stable ABI's tensor is the same tensor, also in a file that uses CUB.
#include <cub/cub.cuh>
#include <torch/csrc/stable/library.h>
#include <torch/csrc/stable/ops.h>

using torch::headeronly::ScalarType;
using torch::stable::Tensor;

__global__ void fill(float *out) {
  out[threadIdx.x + 1] = 1; // expect: out-of-bounds error
}

Tensor run(const Tensor &in) {
  STD_TORCH_CHECK(in.scalar_type() == ScalarType::Float, "expected floats");
  Tensor out = torch::stable::new_empty(in, {4, 8});
  fill<<<1, 32>>>(static_cast<float *>(out.data_ptr()));
  return out;
}

STABLE_TORCH_LIBRARY_IMPL(example, CUDA, library) { library.impl("run", TORCH_BOX(&run)); }
