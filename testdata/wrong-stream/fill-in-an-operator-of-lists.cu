#include <torch/extension.h>

__global__ void count(float *total) { atomicAdd(total, 1); }

void inOrder(at::TensorList totals) {
  const cudaStream_t stream = at::cuda::getCurrentCUDAStream();
  cudaMemsetAsync(totals[0].data_ptr<float>(), 0, sizeof(float), stream);
  count<<<1, 32, 0, stream>>>(totals[0].data_ptr<float>());
}

void clearsApart(std::vector<at::Tensor> totals) {
  cudaMemset(totals[0].data_ptr<float>(), 0, sizeof(float)); // expect: wrong-stream warning
  count<<<1, 32, 0, at::cuda::getCurrentCUDAStream()>>>(totals[0].data_ptr<float>());
}
