#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

__global__ void mark(float *out) { out[0] = 1; }

void guardsLate(at::Tensor out) {
  const cudaStream_t stream = at::cuda::getCurrentCUDAStream(); // expect: missing-device-guard warning
  const c10::cuda::CUDAGuard guard(out.device());
  mark<<<1, 1, 0, stream>>>(out.data_ptr<float>());
}

void namesTheDevice(at::Tensor out) {
  const cudaStream_t stream = at::cuda::getCurrentCUDAStream(out.get_device());
  const c10::cuda::CUDAGuard guard(out.device());
  mark<<<1, 1, 0, stream>>>(out.data_ptr<float>());
}

void testsTheDevice(at::Tensor out) {
  TORCH_CHECK(out.get_device() == at::cuda::current_device());
  mark<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(out.data_ptr<float>());
}

void onlyAsks(at::Tensor out) {
  int device, processors;
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device);
  mark<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(out.data_ptr<float>()); // expect: missing-device-guard warning
}
