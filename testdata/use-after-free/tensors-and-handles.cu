#include "../check.cuh"

#include <torch/extension.h>

__global__ void copy(float *out, const float *in) { out[threadIdx.x] = in[threadIdx.x]; }

void temporary(torch::Tensor in, float *out) {
  const float *dense = in.clone().data_ptr<float>();
  copy<<<1, 32>>>(out, dense); // expect: use-after-free warning
}

void kept(torch::Tensor in, float *out) { copy<<<1, 32>>>(out, in.clone().data_ptr<float>()); }

void destroyedStream(float *out, const float *in) {
  cudaStream_t stream;
  CHECK(cudaStreamCreate(&stream));
  CHECK(cudaStreamDestroy(stream));
  copy<<<1, 32, 0, stream>>>(out, in); // expect: use-after-free error
}
