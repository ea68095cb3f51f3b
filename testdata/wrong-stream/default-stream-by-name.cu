#include <ATen/cuda/CUDAContext.h>
#include <torch/extension.h>

__global__ void mark(float *out) { out[0] = 1; }

void afterAnEvent(at::Tensor out) {
  at::cuda::CUDAEvent ready;
  ready.record();
  ready.block(at::cuda::getDefaultCUDAStream());
  mark<<<1, 1, 0, at::cuda::getDefaultCUDAStream()>>>(out.data_ptr<float>());
}

struct Packed {
  explicit Packed(float *weights) {
    mark<<<1, 1>>>(weights);
    cudaDeviceSynchronize();
  }
};

void packOnce(at::Tensor weights) { Packed packed(weights.data_ptr<float>()); }

void unordered(at::Tensor out) {
  const auto stream = at::cuda::getDefaultCUDAStream();
  mark<<<1, 1, 0, stream>>>(out.data_ptr<float>()); // expect: wrong-stream warning
}
