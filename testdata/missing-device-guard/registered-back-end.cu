// What is put in a table of back ends is called by an operator that is not in sight.
#include <torch/extension.h>

__global__ void scale(float *values) { values[threadIdx.x] *= 2; }

void scaleOnGpu(torch::Tensor values) {
  scale<<<1, 32, 0, at::cuda::getCurrentCUDAStream()>>>(values.data_ptr<float>());
}

void (*backEnds[2])(torch::Tensor);

struct Registration {
  Registration() { backEnds[1] = scaleOnGpu; }
} registration;
