// A new tensor's memory is where its options say.
#include <torch/extension.h>

__global__ void idle() {}

float onTheGpu() {
  auto values = torch::zeros({4}, torch::kCUDA);
  idle<<<1, 1>>>();
  return values.data_ptr<float>()[0]; // expect: device-pointer-on-host error
}

float broughtBack() {
  auto values = torch::zeros({4}, torch::kCUDA).cpu();
  idle<<<1, 1>>>();
  return values.data_ptr<float>()[0];
}

float whereverTheInputIs(torch::Tensor in) {
  auto values = torch::zeros({4}, in.options());
  idle<<<1, 1>>>();
  return values.data_ptr<float>()[0];
}

float ofTheSameTypeAsOneOnTheGpu() {
  auto values = torch::zeros({4}, torch::ones({1}, torch::kCUDA).type());
  idle<<<1, 1>>>();
  return values.data_ptr<float>()[0]; // expect: device-pointer-on-host error
}
