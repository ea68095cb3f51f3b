#include <ATen/cuda/CUDAContext.h>

__global__ void step() {}

void run() {
  const int most = at::cuda::getCurrentDeviceProperties()->maxThreadsPerBlock;
  step<<<1, most>>>();
  step<<<1, 2 * most>>>(); // expect: invalid-launch-config error
}
