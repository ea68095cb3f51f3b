// The header of PyTorch stands behind a switch, and two launches have one cause.
#ifdef BUILT_WITH_A_FRAMEWORK
#include <ATen/cuda/CUDAContext.h>
#endif

__global__ void scale(float *values) { values[threadIdx.x] *= 2; }

void scaleTwice(at::Tensor values) {
  cudaStream_t stream = at::cuda::getCurrentCUDAStream();
  scale<<<1, 32>>>(values.data_ptr<float>()); // expect: wrong-stream warning
  scale<<<1, 64>>>(values.data_ptr<float>());
}

struct Plan {
  cudaStream_t stream;
  float *values;
};

// No path has both streams.
cudaError_t scaleEitherWay(const Plan &plan, bool isQueued) {
  if (isQueued) {
    scale<<<1, 32, 0, plan.stream>>>(plan.values);
  } else {
    scale<<<1, 32>>>(plan.values);
  }
  return cudaGetLastError();
}
