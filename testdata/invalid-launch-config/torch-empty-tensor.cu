// One operator allows for an empty tensor, so its siblings may be handed one too.
#include <torch/extension.h>

__global__ void halve(float *values, int64_t count) {
  const int64_t at = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (at < count) values[at] /= 2;
}

void forward(torch::Tensor values) {
  if (values.numel() == 0) return;
  halve<<<(values.numel() + 255) / 256, 256>>>(values.data_ptr<float>(), values.numel());
}

void backward(torch::Tensor grads) {
  halve<<<(grads.numel() + 255) / 256, 256>>>(grads.data_ptr<float>(), grads.numel()); // expect: invalid-launch-config warning
}

// Nothing says that there may be no types.
void byType(torch::Tensor table) {
  const int64_t types = table.size(0);
  halve<<<types, 32>>>(table.data_ptr<float>(), 32);
}

void testsTheRows(torch::Tensor grads) {
  if (grads.size(0) == 0) return;
  halve<<<grads.numel(), 32>>>(grads.data_ptr<float>(), 32);
}

void refusesIt(torch::Tensor grads) {
  TORCH_CHECK(grads.numel() > 0, "no elements");
  halve<<<grads.numel(), 32>>>(grads.data_ptr<float>(), 32);
}

void keepsOneBlock(torch::Tensor grads) {
  halve<<<grads.numel() / 256 + 1, 256>>>(grads.data_ptr<float>(), grads.numel());
}
