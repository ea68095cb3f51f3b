#include <ATen/cuda/CUDAEvent.h>

void waitForStream() {
  at::cuda::CUDAEvent done;
  done.record(at::cuda::getCurrentCUDAStream());
  done.synchronize();
}

void plainEvent() {
  cudaEvent_t done;
  cudaEventCreate(&done); // expect: device-memory-leak error
}
