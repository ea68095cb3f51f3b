// Slices of one tensor are all indexed with the strides of the first.
#include <torch/extension.h>

__global__ void copyHeads(const float *keys, float *values, int64_t stride) {
  values[blockIdx.x * stride] = keys[blockIdx.x * stride];
}

void copy(at::Tensor keys, at::Tensor values) {
  copyHeads<<<4, 1>>>(keys.data_ptr<float>(), values.data_ptr<float>(), keys.stride(0));
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, module) { module.def("copy", &copy); }
