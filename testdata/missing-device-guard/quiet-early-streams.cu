#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

// The early stream is only put back.
namespace early_stream_not_used {
__global__ void mark(float *out) { out[blockIdx.y] = 1; }

void op(at::Tensor out, at::cuda::CUDAStream comm) {
  const auto old = at::cuda::getCurrentCUDAStream();
  const c10::cuda::CUDAGuard guard(out.device());
  at::cuda::setCurrentCUDAStream(comm);
  mark<<<1, 1, 0, comm>>>(out.data_ptr<float>());
  at::cuda::setCurrentCUDAStream(old);
}
} // namespace early_stream_not_used

// Nor is the launch in the stream of the event.
namespace guarded_but_told_unguarded {
__global__ void mark(float *out) { out[blockIdx.y] = 1; }

void op(at::Tensor out, cudaStream_t stream) {
  at::cuda::CUDAEvent ready;
  ready.record();
  const c10::cuda::CUDAGuard guard(out.device());
  cudaStreamWaitEvent(stream, ready, 0);
  mark<<<1, 1, 0, stream>>>(out.data_ptr<float>());
}
} // namespace guarded_but_told_unguarded

// The device has been tested.
namespace early_stream_device_tested {
__global__ void mark(float *out) { out[blockIdx.y] = 1; }

void op(at::Tensor out) {
  TORCH_CHECK(out.get_device() == at::cuda::current_device());
  const auto stream = at::cuda::getCurrentCUDAStream();
  const c10::cuda::CUDAGuard guard(out.device());
  mark<<<1, 1, 0, stream>>>(out.data_ptr<float>());
}
} // namespace early_stream_device_tested

// The tensor is put on the current device.
namespace tensor_put_on_current_device {
__global__ void mark(float *out) { out[blockIdx.y] = 1; }

at::Tensor op(at::Tensor in) {
  auto out = in.to(at::Device(at::kCUDA, at::cuda::current_device()));
  mark<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(out.data_ptr<float>());
  return out;
}
} // namespace tensor_put_on_current_device
