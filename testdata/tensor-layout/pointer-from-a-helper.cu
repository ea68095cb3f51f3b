// The check belongs in the operator, under the operator's name for the tensor.
#include <torch/extension.h>

template <class T> T *pointerOf(torch::Tensor &t) { return static_cast<T *>(t.data_ptr()); }

__global__ void scale(float *out, const float *gain) { out[threadIdx.x] *= gain[threadIdx.x]; }

void apply(torch::Tensor out, torch::Tensor gain, cudaStream_t stream) {
  TORCH_CHECK(out.is_contiguous());
  scale<<<1, 64, 0, stream>>>(pointerOf<float>(out),
                              pointerOf<float>(gain)); // expect: tensor-layout warning
}
