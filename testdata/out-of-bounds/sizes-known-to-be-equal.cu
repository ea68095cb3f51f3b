#include <torch/extension.h>

namespace count_of_a_vector {
__global__ void walk(const float *noise, float *out, int steps, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    for (int step = 1; step <= steps; ++step)
      out[step * count + i] = noise[step * count + i]; // expect: out-of-bounds warning
}
at::Tensor run(const at::Tensor &start, int steps) {
  at::Tensor noise = at::zeros({steps, start.size(0)}, start.options().dtype(at::kFloat));
  at::Tensor out = at::zeros({steps + 1, start.size(0)}, start.options().dtype(at::kFloat));
  walk<<<(start.numel() + 255) / 256, 256>>>(noise.data_ptr<float>(), out.data_ptr<float>(), steps,
                                             start.numel());
  return out;
}
} // namespace count_of_a_vector

namespace checked_to_be_equal {
__global__ void shift(float *out, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    out[i + 1] = 0.0f; // expect: out-of-bounds warning
}
void run(int keys, int values) {
  if (keys != values)
    throw 1;
  float *out;
  cudaMalloc(&out, values * sizeof(float));
  shift<<<(keys + 255) / 256, 256>>>(out, keys);
  cudaFree(out);
}
} // namespace checked_to_be_equal

namespace checked_and_right {
__global__ void clear(float *out, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    out[i] = 0.0f;
}
void run(int keys, int values) {
  if (keys != values)
    throw 1;
  float *out;
  cudaMalloc(&out, values * sizeof(float));
  clear<<<(keys + 255) / 256, 256>>>(out, keys);
  cudaFree(out);
}
} // namespace checked_and_right
