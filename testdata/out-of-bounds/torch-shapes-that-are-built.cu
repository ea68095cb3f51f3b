#include <torch/extension.h>

template <int variant>
__global__ void clear(void *values, int count) {
  const int index = blockIdx.x * 256 + threadIdx.x;
  if (index >= count) return;
  if constexpr (variant == 0) static_cast<float *>(values)[index] = 0; // expect: out-of-bounds warning
  if constexpr (variant == 1) static_cast<short *>(values)[index + 1] = 0; // expect: out-of-bounds warning
  if constexpr (variant == 2) static_cast<short *>(values)[index] = 0;
  if constexpr (variant == 3) static_cast<float *>(values)[index + 1] = 0; // expect: out-of-bounds warning
}

void inAListOfSizes(at::Tensor x, int count) {
  at::DimVector sizes{count};
  sizes.append({2});
  const at::Tensor pairs = at::empty(sizes, x.options().dtype(at::kFloat));
  clear<0><<<(2 * count + 256) / 256, 256>>>(pairs.data_ptr<float>(), 2 * count + 1);
}

void ofEitherHalfType(at::Tensor x, int count) {
  TORCH_CHECK(x.dtype() == at::kHalf || x.dtype() == at::kBFloat16);
  const at::Tensor halves = at::empty({count}, x.options());
  clear<1><<<(count + 255) / 256, 256>>>(halves.data_ptr(), count);
  clear<2><<<(count + 255) / 256, 256>>>(halves.data_ptr(), count);
}

void onTheCurrentDevice(int count) {
  const at::Tensor made = at::empty({count}, at::device(at::kCUDA));
  TORCH_CHECK(made.device() == at::Device(at::kCUDA, 0));
  clear<3><<<(count + 255) / 256, 256>>>(made.data_ptr<float>(), count);
}
