#include <torch/extension.h>

template <int variant>
__global__ void markRows(float *rows) { rows[blockIdx.y] = 1; }

void byItsElements(at::Tensor x) {
  TORCH_CHECK(x.numel() <= 65535);
  markRows<0><<<dim3(1, x.size(0)), 1>>>(x.data_ptr<float>());
}

void fromTheOtherEnd(at::Tensor x) {
  TORCH_CHECK(x.size(-2) <= 65535);
  markRows<1><<<dim3(1, x.size(0)), 1>>>(x.data_ptr<float>());
}

void byItsTwin(at::Tensor x, at::Tensor y) {
  TORCH_CHECK(x.sizes() == y.sizes() && y.size(0) <= 65535);
  markRows<2><<<dim3(1, x.size(0)), 1>>>(x.data_ptr<float>());
}

void byItsWidthAlone(at::Tensor x, at::Tensor y) {
  TORCH_CHECK(x.sizes() == y.sizes() && x.size(-1) <= 1024);
  markRows<3><<<dim3(1, x.size(0)), 1>>>(x.data_ptr<float>()); // expect: invalid-launch-config warning
}
