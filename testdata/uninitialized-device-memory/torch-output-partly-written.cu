#include <torch/extension.h>

__global__ void differences(const float *in, float *out, long n) {
  const long i = blockIdx.x * 256L + threadIdx.x;
  if (i > 0 && i < n)
    out[i] = in[i] - in[i - 1];
}

__global__ void clearFirst(float *out) { out[0] = 0; }

torch::Tensor blank(torch::Tensor x) {
  const long n = x.numel();
  auto out = torch::empty({n}, x.options());
  differences<<<n / 256 + 1, 256>>>(x.data_ptr<float>(), out.data_ptr<float>(), n); // expect: uninitialized-device-memory warning
  return out;
}

torch::Tensor zeroed(torch::Tensor x) {
  const long n = x.numel();
  auto out = torch::zeros({n}, x.options());
  differences<<<n / 256 + 1, 256>>>(x.data_ptr<float>(), out.data_ptr<float>(), n);
  return out;
}

torch::Tensor completed(torch::Tensor x) {
  const long n = x.numel();
  auto out = torch::empty({n}, x.options());
  differences<<<n / 256 + 1, 256>>>(x.data_ptr<float>(), out.data_ptr<float>(), n);
  clearFirst<<<1, 1>>>(out.data_ptr<float>());
  return out;
}

void scratchOnly(torch::Tensor x) {
  const long n = x.numel();
  auto out = torch::empty({n}, x.options());
  differences<<<n / 256 + 1, 256>>>(x.data_ptr<float>(), out.data_ptr<float>(), n);
}
