#include <torch/extension.h>

template <int variant>
__global__ void markRows(float *rows) { rows[blockIdx.y] = 1; }

void permuted(at::Tensor x) {
  const auto view = x.permute({1, 0, 2}).contiguous();
  markRows<0><<<dim3(1, view.size(1)), 1>>>(view.data_ptr<float>()); // expect: invalid-launch-config warning
}

void transposedAndChecked(at::Tensor x) {
  TORCH_CHECK(x.size(2) <= 65535);
  const auto view = x.transpose(1, 2).contiguous();
  markRows<1><<<dim3(1, view.size(1)), 1>>>(view.data_ptr<float>());
}

void transposed(at::Tensor x) {
  TORCH_CHECK(x.size(1) <= 65535);
  const auto view = x.transpose(1, 2).contiguous();
  markRows<2><<<dim3(1, view.size(1)), 1>>>(view.data_ptr<float>()); // expect: invalid-launch-config warning
}

void unsqueezed(at::Tensor x) {
  const auto view = x.unsqueeze(1);
  markRows<3><<<dim3(1, view.size(1)), 1>>>(x.data_ptr<float>());
  markRows<4><<<dim3(1, view.size(2)), 1>>>(x.data_ptr<float>()); // expect: invalid-launch-config warning
}

void selected(at::Tensor x) {
  markRows<5><<<dim3(1, x.select(0, 0).size(0)), 1>>>(x.data_ptr<float>()); // expect: invalid-launch-config warning
  markRows<6><<<dim3(1, x.narrow(0, 0, 8).size(0)), 1>>>(x.data_ptr<float>());
}

void flattened(at::Tensor x) {
  markRows<7><<<dim3(1, x.flatten(1).size(0)), 1>>>(x.data_ptr<float>()); // expect: invalid-launch-config warning
}

void listed(at::Tensor x) {
  const std::vector<int64_t> sizes = x.sizes().vec();
  markRows<8><<<dim3(1, sizes[0]), 1>>>(x.data_ptr<float>()); // expect: invalid-launch-config warning
}
