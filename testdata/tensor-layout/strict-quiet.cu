#include <torch/extension.h>

template <class T>
__global__ void twice(at::PackedTensorAccessor32<T, 1> values) {
  values[threadIdx.x] *= 2;
}

// A `double` is no vector of two floats.
void byAccessor(torch::Tensor values, cudaStream_t stream) {
  AT_DISPATCH_FLOATING_TYPES(values.scalar_type(), "twice", [&] {
    twice<<<1, 64, 0, stream>>>(values.packed_accessor32<scalar_t, 1>());
  });
}

__global__ void shift(float *out, const float *by, long stride) { out[threadIdx.x * stride] += *by; }

void byStride(torch::Tensor out, torch::Tensor by, cudaStream_t stream) {
  shift<<<1, 64, 0, stream>>>(out.data_ptr<float>(), by.data_ptr<float>(), out.stride(0));
}
