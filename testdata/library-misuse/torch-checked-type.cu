#include <torch/extension.h>

__global__ void touch(const void *) {}

void checkedAsLong(torch::Tensor lengths) {
  TORCH_CHECK(lengths.scalar_type() == torch::kLong);
  touch<<<1, 1>>>(lengths.data_ptr<int>()); // expect: library-misuse warning
}

void readAsTwoTypes(torch::Tensor values) {
  touch<<<1, 1>>>(values.data_ptr<at::Half>());
  touch<<<1, 1>>>(values.data_ptr<float>()); // expect: library-misuse warning
}

void readAsEitherType(torch::Tensor values, bool isHalf) {
  if (isHalf)
    touch<<<1, 1>>>(values.data_ptr<at::Half>());
  else
    touch<<<1, 1>>>(values.data_ptr<float>());
}

void readAsPairs(torch::Tensor spectrum) {
  TORCH_CHECK(spectrum.scalar_type() == torch::kComplexFloat);
  touch<<<1, 1>>>(torch::view_as_real(spectrum).data_ptr<float>());
}
