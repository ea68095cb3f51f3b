#include <torch/extension.h>

namespace many_equal_extents_and_a_check_in_a_branch {
__global__ void fill(float *out, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= count)
    out[i] = 0.0f; // expect: out-of-bounds warning
}
at::Tensor attend(const at::Tensor &query, const at::Tensor &key, const at::Tensor &value,
                  bool isTraining) {
  TORCH_CHECK(query.dim() == key.dim() && query.dim() == value.dim() && query.dim() == 3);
  TORCH_CHECK(query.size(0) == key.size(0) && query.size(0) == value.size(0));
  TORCH_CHECK(query.size(2) == key.size(2) && query.size(2) == value.size(2));
  const int64_t width = query.size(2);
  at::Tensor out = at::zeros({width}, query.options().dtype(at::kFloat));
  if (isTraining && width % 4 == 0) {
    TORCH_CHECK(width / 4 <= 8);
    fill<<<1, 64>>>(out.data_ptr<float>(), width);
  }
  return out;
}
} // namespace many_equal_extents_and_a_check_in_a_branch

namespace sizes_bounded_together {
__global__ void fill(float *out, int count) {
  if (threadIdx.x <= count)
    out[threadIdx.x] = 0.0f; // expect: out-of-bounds warning
}
void run(int lags, int season, int seasonalLags, int terms, int seasonalTerms) {
  const int states = max(lags + season * seasonalLags, terms + season * seasonalTerms + 1);
  if (states > 5)
    return;
  float *out;
  cudaMalloc(&out, states * sizeof(float));
  fill<<<1, 32>>>(out, states);
  cudaFree(out);
}
} // namespace sizes_bounded_together
