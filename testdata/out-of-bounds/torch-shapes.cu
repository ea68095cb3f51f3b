// A tensor's buffer has the size that its shape and its type give it.
#include <torch/extension.h>

static torch::TensorOptions onGpu() { return torch::device(torch::kCUDA); }

namespace factory {
__global__ void fill(float *out) {
  out[threadIdx.x + 1] = 1; // expect: out-of-bounds error
}
void run() {
  auto out = torch::zeros({4, 8}, onGpu());
  fill<<<1, 32>>>(out.data_ptr<float>());
}
} // namespace factory

namespace element_size {
__global__ void fill(float *out) {
  out[threadIdx.x + 1] = 1; // expect: out-of-bounds error
}
void run() {
  auto out = torch::empty({32}, onGpu().dtype(torch::kHalf));
  fill<<<1, 16>>>(static_cast<float *>(out.data_ptr()));
}
} // namespace element_size

namespace numel_is_the_product {
__global__ void fill(float *out, int rows, int columns) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < rows * columns) out[i] = 1;
}
void run(torch::Tensor in) {
  TORCH_CHECK(in.dim() == 2);
  auto out = torch::empty({in.numel()}, in.options());
  fill<<<(in.numel() + 255) / 256, 256>>>(out.data_ptr<float>(), in.size(0), in.size(-1));
}
} // namespace numel_is_the_product

namespace like_an_input {
__global__ void fill(float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n) out[i] = 1; // expect: out-of-bounds warning
}
void run(torch::Tensor in) {
  auto out = torch::empty_like(in);
  fill<<<(in.numel() + 255) / 256, 256>>>(out.data_ptr<float>(), in.numel());
}
} // namespace like_an_input

namespace rank_is_not_checked {
__global__ void fill(float *out, int rows, int columns) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < rows * columns) out[i] = 1;
}
void run(torch::Tensor in) {
  auto out = torch::empty_like(in);
  const int rows = in.size(0), columns = in.size(1);
  fill<<<(rows * columns + 255) / 256, 256>>>(out.data_ptr<float>(), rows, columns);
}
} // namespace rank_is_not_checked

namespace copy_of_an_input {
__global__ void add(float *out, const float *other, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] += other[i];
}
void run(torch::Tensor out, torch::Tensor other) {
  other = other.contiguous();
  add<<<(out.numel() + 255) / 256, 256>>>(out.data_ptr<float>(), other.data_ptr<float>(),
                                          out.numel());
}
} // namespace copy_of_an_input

namespace resized_through_another_handle {
__global__ void fill(float *out) {
  out[threadIdx.x] = 1;
  out[threadIdx.x + 1] = 1; // expect: out-of-bounds error
}
void run() {
  auto out = torch::empty({0}, onGpu());
  auto handle = out;
  handle.resize_({64});
  fill<<<1, 64>>>(out.data_ptr<float>());
}
} // namespace resized_through_another_handle

namespace channels_last {
__global__ void fill(float *out, int columnStride) {
  out[5 * columnStride] = 1;
  out[6 * columnStride] = 1; // expect: out-of-bounds error
}
void run() {
  auto out = torch::empty({1, 4, 2, 3}, onGpu().memory_format(at::MemoryFormat::ChannelsLast));
  fill<<<1, 1>>>(out.data_ptr<float>(), out.stride(3));
}
} // namespace channels_last

namespace sorted_indices {
__global__ void fill(int64_t *order) {
  order[threadIdx.x] = 0;
  order[threadIdx.x + 1] = 0; // expect: out-of-bounds error
}
void run() {
  auto [values, order] = torch::rand({16}, onGpu()).sort();
  fill<<<1, 16>>>(order.data_ptr<int64_t>());
}
} // namespace sorted_indices

namespace every_dispatched_type {
template <class T> __global__ void stage(T *data) {
  extern __shared__ char raw[];
  reinterpret_cast<T *>(raw)[threadIdx.x] = data[threadIdx.x]; // expect: out-of-bounds error
}
void run(torch::Tensor in) {
  AT_DISPATCH_FLOATING_TYPES(in.scalar_type(), "stage", [&] {
    stage<<<1, 32, 32 * sizeof(float)>>>(in.data_ptr<scalar_t>());
  });
}
} // namespace every_dispatched_type

namespace a_check_rules_a_type_out {
template <class T> __global__ void stage(T *data) {
  extern __shared__ char raw[];
  reinterpret_cast<T *>(raw)[threadIdx.x] = data[threadIdx.x];
}
void run(torch::Tensor in) {
  TORCH_CHECK(in.scalar_type() != torch::kDouble);
  AT_DISPATCH_FLOATING_TYPES_AND_HALF(in.scalar_type(), "stage", [&] {
    stage<<<1, 32, 32 * sizeof(float)>>>(in.data_ptr<scalar_t>());
  });
}
} // namespace a_check_rules_a_type_out

namespace complex_elements {
template <class T> __global__ void stage(T *data) {
  extern __shared__ char raw[];
  reinterpret_cast<T *>(raw)[threadIdx.x] = data[threadIdx.x]; // expect: out-of-bounds error
}
void run(torch::Tensor in) {
  AT_DISPATCH_V2(in.scalar_type(), "stage", AT_WRAP([&] {
    stage<<<1, 32, 32 * sizeof(double)>>>(in.data_ptr<scalar_t>());
  }), AT_EXPAND(AT_FLOATING_TYPES), at::kComplexDouble);
}
} // namespace complex_elements

namespace contiguous_input {
template <class T> __global__ void difference(const T *in, T *out, int64_t n) {
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i + 1] - in[i]; // expect: out-of-bounds warning
}
void run(torch::Tensor in, torch::Tensor out) {
  TORCH_CHECK(in.is_contiguous() && out.is_contiguous());
  AT_DISPATCH_FLOATING_TYPES_AND_HALF(in.scalar_type(), "difference", [&] {
    difference<<<(in.numel() + 255) / 256, 256>>>(in.data_ptr<scalar_t>(), out.data_ptr<scalar_t>(),
                                                 in.numel());
  });
}
} // namespace contiguous_input

namespace input_of_any_layout {
__global__ void everyOther(float *values, int64_t n) {
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < n) values[2 * i] = 0;
}
void run(torch::Tensor in) {
  TORCH_CHECK(in.dim() == 1 && in.stride(0) == 2);
  everyOther<<<(in.numel() + 255) / 256, 256>>>(in.data_ptr<float>(), in.numel());
}
} // namespace input_of_any_layout

namespace type_is_known {
template <class T> __global__ void stage(T *data) {
  extern __shared__ char raw[];
  reinterpret_cast<T *>(raw)[threadIdx.x] = data[threadIdx.x];
}
template <class T> void launch(T *data) { stage<<<1, 32, 32 * sizeof(float)>>>(data); }
void run() {
  auto in = torch::zeros({32}, onGpu());
  AT_DISPATCH_FLOATING_TYPES(in.scalar_type(), "stage", [&] { launch(in.data_ptr<scalar_t>()); });
}
} // namespace type_is_known
