// The stable ABI: the same things under other names.
#pragma once

#include "factories.h"
#include "streams.h"

using AtenTensorHandle = AtenTensorOpaque *;
using AOTITorchError = int32_t;
using StableIValue = uint64_t;
#define AOTI_TORCH_SUCCESS 0

inline AOTITorchError aoti_torch_get_current_cuda_stream(int32_t device, void **stream) {
  *stream = __cudalint_current_stream(device);
  return AOTI_TORCH_SUCCESS;
}

namespace torch {
namespace headeronly {

using c10::BFloat16, c10::complex, c10::CppTypeToScalarType, c10::DeviceType, c10::Float8_e4m3fn,
    c10::Float8_e5m2, c10::Half, c10::kCPU, c10::kCUDA, c10::Layout, c10::MemoryFormat,
    c10::ScalarType, c10::toString, at::DefaultPtrTraits, at::RestrictPtrTraits;
namespace impl = c10::impl;
template <class T>
using HeaderOnlyArrayRef = c10::ArrayRef<T>;
using IntHeaderOnlyArrayRef = c10::IntArrayRef;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits,
          class Index = int64_t>
using HeaderOnlyTensorAccessor = at::TensorAccessor<T, N, Traits, Index>;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits,
          class Index = int64_t>
using HeaderOnlyGenericPackedTensorAccessor = at::TensorAccessor<T, N, Traits, Index>;

} // namespace headeronly

namespace stable {

using at::Tensor, c10::Device, c10::DeviceType, c10::ScalarType;
using DeviceIndex = int32_t;

namespace detail {

template <class T>
StableIValue from(const T &) {
  return __cudalint_any<StableIValue>();
}
template <class T>
T to(StableIValue);

/// Each option is an argument of its own, which may be `std::nullopt`.
template <class Option>
c10::TensorOptions optionOf(const Option &option) {
  if constexpr (std::is_constructible<c10::TensorOptions, Option>::value)
    return option;
  else if constexpr (std::is_constructible<Option, ScalarType>::value)
    return option.has_value() ? c10::TensorOptions(*option) : c10::TensorOptions();
  else if constexpr (std::is_constructible<Option, Device>::value)
    return __cudalint_any<Device>();
  else
    return {};
}
template <class... Options>
c10::TensorOptions optionsOf(const Options &...each) {
  c10::TensorOptions all;
  ((all = all.merge_in(optionOf(each))), ...);
  return all;
}

} // namespace detail

template <class... Options>
Tensor empty(const c10::IntArrayRef &sizes, const Options &...options) {
  return at::empty(sizes, detail::optionsOf(options...));
}
template <class... Options>
Tensor new_empty(const Tensor &model, const c10::IntArrayRef &sizes, const Options &...options) {
  return model.new_empty(sizes, detail::optionsOf(options...));
}
template <class... Options>
Tensor new_zeros(const Tensor &model, const c10::IntArrayRef &sizes, const Options &...options) {
  return model.new_zeros(sizes, detail::optionsOf(options...));
}
template <class... Options>
Tensor to(const Tensor &tensor, const Options &...options) {
  return tensor.to(detail::optionsOf(options...));
}
using at::amax, at::clone, at::empty_like, at::flatten, at::matmul, at::narrow, at::reshape,
    at::select, at::squeeze, at::sum, at::sum_out, at::transpose, at::unsqueeze;
inline Tensor view(const Tensor &tensor, const c10::IntArrayRef &sizes) {
  return tensor.view(sizes);
}
inline Tensor contiguous(const Tensor &tensor) { return tensor.contiguous(); }
inline Tensor pad(const Tensor &, __CUDALINT_IGNORED) { return Tensor::unknown(); }
inline Tensor zero_(const Tensor &tensor) { return tensor.zero_(); }
inline Tensor fill_(const Tensor &tensor, double) { return tensor.fill_(); }
inline Tensor copy_(const Tensor &tensor, const Tensor &source, __CUDALINT_IGNORED) {
  return tensor.copy_(source);
}

namespace accelerator {

using c10::DeviceGuard;
using stable::DeviceIndex;
struct Stream {
  int64_t id() const;
  void *nativeHandle() const { return handle; }
  cudaStream_t handle;
};
inline Stream getCurrentStream(DeviceIndex device) { return {__cudalint_current_stream(device)}; }
DeviceIndex getCurrentDeviceIndex();

} // namespace accelerator
} // namespace stable
} // namespace torch
