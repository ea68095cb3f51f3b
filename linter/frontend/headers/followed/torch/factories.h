// New tensors.
#pragma once

#include "tensor.h"

namespace at {

inline Tensor zeros(const IntArrayRef &sizes, const TensorOptions &options = {}) {
  return Tensor::allocated(sizes.shape, TensorOptions(MemoryFormat::Contiguous).merge_in(options));
}
inline Tensor zeros_like(const Tensor &model, const TensorOptions &changes = {},
                         const TensorOptions &format = {}) {
  Tensor made = model.clone(changes.merge_in(format));
  if (made.impl->knownFormat() == MemoryFormat::Preserve)
    __cudalint_use_tensor(__cudalint_use::like, made.impl, model.impl);
  return made;
}
inline Tensor empty(const IntArrayRef &sizes, const TensorOptions &options = {},
                    const TensorOptions &format = {}) {
  Tensor made = zeros(sizes, options.merge_in(format));
  made.impl->storage->leaveBlank();
  return made;
}
inline Tensor empty_like(const Tensor &model, const TensorOptions &changes = {},
                         const TensorOptions &format = {}) {
  Tensor made = zeros_like(model, changes, format);
  made.impl->storage->leaveBlank();
  return made;
}

#define __CUDALINT_FACTORY(name)                                                                   \
  inline Tensor name(const IntArrayRef &sizes, const TensorOptions &options = {}) {                \
    return zeros(sizes, options);                                                                  \
  }                                                                                                \
  inline Tensor name##_like(const Tensor &model, const TensorOptions &changes = {},                \
                            const TensorOptions &format = {}) {                                    \
    return zeros_like(model, changes, format);                                                     \
  }
__CUDALINT_FACTORY(ones)
__CUDALINT_FACTORY(rand)
__CUDALINT_FACTORY(randn)

namespace detail {
/// Where the options name no type, it follows from values that are not kept here.
inline TensorOptions orAnyType(const TensorOptions &options) {
  return TensorOptions(__cudalint_any<ScalarType>()).merge_in(options);
}
} // namespace detail

inline Tensor full(const IntArrayRef &sizes, __cudalint_ignored,
                   const TensorOptions &options = {}) {
  return zeros(sizes, detail::orAnyType(options));
}
inline Tensor full_like(const Tensor &model, __cudalint_ignored, const TensorOptions &changes = {},
                        const TensorOptions &format = {}) {
  return zeros_like(model, changes, format);
}
template <class End>
Tensor arange(End end, const TensorOptions &options = {}) {
  if constexpr (std::is_integral<End>::value)
    return zeros({end}, TensorOptions(kLong).merge_in(options));
  return Tensor::unknown();
}
inline Tensor arange(Scalar, Scalar, __CUDALINT_IGNORED) { return Tensor::unknown(); }
inline Tensor randperm(int64_t count, const TensorOptions &options = {}) {
  return arange(count, options);
}

inline Tensor empty_strided(const IntArrayRef &sizes, const IntArrayRef &strides,
                            const TensorOptions &options = {}) {
  Tensor made(TensorImpl::shaped(sizes.shape, options.scalar, options.place));
  made.impl->strides = strides.shape;
  return made;
}

// Whoever gets the tensor gets the memory too.
inline Tensor from_blob(void *data, const IntArrayRef &sizes, const IntArrayRef &strides,
                        const TensorOptions &options = {}) {
  Tensor made = empty_strided(sizes, strides, options);
  made.impl->storage->data = data;
  __cudalint_touch(data);
  return made;
}
inline Tensor from_blob(void *data, const IntArrayRef &sizes, const TensorOptions &options = {}) {
  Tensor made = from_blob(data, sizes, __cudalint_any<IntArrayRef>(), options);
  made.impl->isContiguous = true;
  return made;
}
template <class Deleter, class = decltype(std::declval<Deleter>()(nullptr))>
Tensor from_blob(void *data, const IntArrayRef &sizes, const Deleter &,
                 const TensorOptions &options = {}) {
  return from_blob(data, sizes, options);
}
template <class Deleter, class = decltype(std::declval<Deleter>()(nullptr))>
Tensor from_blob(void *data, const IntArrayRef &sizes, const IntArrayRef &strides, const Deleter &,
                 const TensorOptions &options = {}) {
  return from_blob(data, sizes, strides, options);
}

#define __CUDALINT_UNKNOWN_FACTORY(name)                                                           \
  inline Tensor name(__CUDALINT_IGNORED) { return Tensor::unknown(); }
__CUDALINT_UNKNOWN_FACTORY(cat)
__CUDALINT_UNKNOWN_FACTORY(stack)
__CUDALINT_UNKNOWN_FACTORY(tensor)
__CUDALINT_UNKNOWN_FACTORY(scalar_tensor)
__CUDALINT_UNKNOWN_FACTORY(eye)
__CUDALINT_UNKNOWN_FACTORY(linspace)
__CUDALINT_UNKNOWN_FACTORY(randint)
__CUDALINT_UNKNOWN_FACTORY(einsum)
__CUDALINT_UNKNOWN_FACTORY(sparse_coo_tensor)

} // namespace at
