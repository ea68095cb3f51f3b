#include <torch/extension.h>

__global__ void eachRow(float *out) { out[blockIdx.y] = 1; }

void ofOptional(at::Tensor out, std::optional<at::Tensor> mask) {
  eachRow<<<dim3(1, mask.value().size(0)), 1>>>(out.data_ptr<float>()); // expect: invalid-launch-config warning
}
void ofList(at::Tensor out, at::TensorList parts) {
  eachRow<<<dim3(1, parts[0].size(0)), 1>>>(out.data_ptr<float>()); // expect: invalid-launch-config warning
}
void ofView(at::Tensor out) {
  eachRow<<<dim3(1, out.view({-1, out.size(-1)}).size(0)), 1>>>(out.data_ptr<float>()); // expect: invalid-launch-config warning
}
void byLastDimension(at::Tensor out) {
  eachRow<<<dim3(1, out.numel() / out.size(out.dim() - 1)), 1>>>(out.data_ptr<float>()); // expect: invalid-launch-config warning
}
void checkedOptional(at::Tensor out, const std::optional<at::Tensor> &mask) {
  TORCH_CHECK(mask.has_value() && mask->size(0) <= 65535);
  eachRow<<<dim3(1, (*mask).size(0)), 1>>>(out.data_ptr<float>());
}
