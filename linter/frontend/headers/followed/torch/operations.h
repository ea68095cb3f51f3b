// Functions and operators on tensors. Most are a method under another spelling.
#pragma once

#include "tensor.h"

namespace at {

#define __CUDALINT_FUNCTION(name)                                                                  \
  template <class T, class = std::enable_if_t<std::is_same<T, Tensor>::value>>                     \
  decltype(auto) name(const T &tensor, __CUDALINT_IGNORED) {                                       \
    return tensor.name();                                                                          \
  }
__CUDALINT_ELEMENTWISE_OPERATIONS(__CUDALINT_FUNCTION)
__CUDALINT_PURE_OPERATIONS(__CUDALINT_FUNCTION)
__CUDALINT_WAITING_OPERATIONS(__CUDALINT_FUNCTION)
__CUDALINT_ALIASING_OPERATIONS(__CUDALINT_FUNCTION)
__CUDALINT_RETYPING_OPERATIONS(__CUDALINT_FUNCTION)
__CUDALINT_FUNCTION(sort)
__CUDALINT_FUNCTION(allclose)
__CUDALINT_FUNCTION(chunk)
__CUDALINT_FUNCTION(split)
__CUDALINT_FUNCTION(unbind)

// What these yield depends on their arguments.
#define __CUDALINT_FORWARDING_FUNCTION(name)                                                       \
  template <class... Rest>                                                                         \
  auto name(const Tensor &tensor, const Rest &...rest) {                                           \
    return tensor.name(rest...);                                                                   \
  }
__CUDALINT_FORWARDING_FUNCTION(numel)
__CUDALINT_FORWARDING_FUNCTION(clone)
__CUDALINT_FORWARDING_FUNCTION(equal)
__CUDALINT_FORWARDING_FUNCTION(flatten)
__CUDALINT_FORWARDING_FUNCTION(transpose)
__CUDALINT_FORWARDING_FUNCTION(unsqueeze)
__CUDALINT_FORWARDING_FUNCTION(narrow)
__CUDALINT_FORWARDING_FUNCTION(select)
__CUDALINT_FORWARDING_FUNCTION(size)
__CUDALINT_FORWARDING_FUNCTION(topk)
__CUDALINT_FORWARDING_FUNCTION(max)
__CUDALINT_FORWARDING_FUNCTION(min)
inline Tensor reshape(const Tensor &tensor, const IntArrayRef &sizes) {
  return tensor.reshape(sizes);
}
inline Tensor permute(const Tensor &tensor, const IntArrayRef &order) {
  return tensor.permute(order);
}
inline Device device_of(const Tensor &tensor) { return tensor.device(); }

// The output is resized to fit.
#define __CUDALINT_OUT_FUNCTION(name)                                                              \
  inline Tensor &name##_out(const Tensor &out, __CUDALINT_IGNORED) { return out.as_strided_(); }
__CUDALINT_OUT_FUNCTION(add)
__CUDALINT_OUT_FUNCTION(addmm)
__CUDALINT_OUT_FUNCTION(bmm)
__CUDALINT_OUT_FUNCTION(cumsum)
__CUDALINT_OUT_FUNCTION(index_select)
__CUDALINT_OUT_FUNCTION(matmul)
__CUDALINT_OUT_FUNCTION(mm)
__CUDALINT_OUT_FUNCTION(mul)
__CUDALINT_OUT_FUNCTION(sum)

#define __CUDALINT_UNIQUE(name, ...)                                                               \
  template <class T = Tensor>                                                                      \
  std::tuple<__VA_ARGS__> name(const Tensor &tensor, __CUDALINT_IGNORED) {                         \
    return tensor.item<std::tuple<__VA_ARGS__>>();                                                 \
  }
__CUDALINT_UNIQUE(_unique, T, T)
__CUDALINT_UNIQUE(_unique2, T, T, T)
__CUDALINT_UNIQUE(unique_dim, T, T, T)
__CUDALINT_UNIQUE(unique_consecutive, T, T, T)

#define __CUDALINT_TENSOR_OPERATOR(op)                                                             \
  inline Tensor operator op(const Tensor &, const Tensor &) { return Tensor::unknown(); }          \
  inline Tensor operator op(const Tensor &, const Scalar &) { return Tensor::unknown(); }          \
  inline Tensor operator op(const Scalar &, const Tensor &) { return Tensor::unknown(); }
__CUDALINT_TENSOR_OPERATOR(+)
__CUDALINT_TENSOR_OPERATOR(-)
__CUDALINT_TENSOR_OPERATOR(*)
__CUDALINT_TENSOR_OPERATOR(/)
__CUDALINT_TENSOR_OPERATOR(%)
__CUDALINT_TENSOR_OPERATOR(&)
__CUDALINT_TENSOR_OPERATOR(|)
__CUDALINT_TENSOR_OPERATOR(<)
__CUDALINT_TENSOR_OPERATOR(<=)
__CUDALINT_TENSOR_OPERATOR(>)
__CUDALINT_TENSOR_OPERATOR(>=)
__CUDALINT_TENSOR_OPERATOR(==)
__CUDALINT_TENSOR_OPERATOR(!=)
inline std::ostream &operator<<(std::ostream &out, const Tensor &) { return out; }

namespace indexing {
struct Slice {
  explicit Slice(__CUDALINT_IGNORED) {}
};
constexpr struct NoIndex {
} None, Ellipsis;
} // namespace indexing

struct TensorArg {
  TensorArg(const Tensor &tensor, const char * /*name*/, int /*position*/) : tensor(tensor) {}
  const Tensor *operator->() const { return &tensor; }
  const Tensor &operator*() const { return tensor; }
  const Tensor &tensor;
};
using CheckedFrom = const char *;
inline void checkDim(CheckedFrom, const TensorArg &argument, int64_t rank) {
  TORCH_CHECK(argument->dim() == rank);
}
inline void checkContiguous(CheckedFrom, const TensorArg &argument) {
  TORCH_CHECK(argument->is_contiguous());
}
inline void checkSize(CheckedFrom, const TensorArg &argument, const IntArrayRef &sizes) {
  TORCH_CHECK(argument->sizes() == sizes);
}
inline void checkSize(CheckedFrom, const TensorArg &argument, int64_t dimension, int64_t size) {
  TORCH_CHECK(argument->size(dimension) == size);
}
inline void checkSameSize(CheckedFrom, const TensorArg &one, const TensorArg &other) {
  TORCH_CHECK(one->is_same_size(*other));
}
inline void checkScalarType(CheckedFrom, const TensorArg &argument, ScalarType type) {
  TORCH_CHECK(argument->scalar_type() == type);
}
inline void checkSameGPU(CheckedFrom, const TensorArg &one, const TensorArg &other) {
  TORCH_CHECK(one->is_cuda() && one->device() == other->device());
}
inline void checkSameType(CheckedFrom, const TensorArg &one, const TensorArg &other) {
  TORCH_CHECK(one->scalar_type() == other->scalar_type());
}
inline void checkNumel(CheckedFrom, const TensorArg &argument, int64_t count) {
  TORCH_CHECK(argument->numel() == count);
}
inline void checkScalarTypes(CheckedFrom, const TensorArg &, __cudalint_ignored) {}
inline int64_t maybe_wrap_dim(int64_t dimension, int64_t rank, bool wrapsScalar = true) {
  if (wrapsScalar && rank == 0)
    rank = 1;
  TORCH_CHECK(dimension >= -rank && dimension < rank);
  return dimension < 0 ? dimension + rank : dimension;
}
inline void checkDeviceType(CheckedFrom, const ArrayRef<Tensor> &, DeviceType) {}
#define __CUDALINT_CHECK_OF_ALL(name, holds)                                                       \
  inline void name(CheckedFrom, std::initializer_list<TensorArg> all) {                            \
    for (const TensorArg &each : all)                                                              \
      TORCH_CHECK(holds);                                                                          \
  }
__CUDALINT_CHECK_OF_ALL(checkAllContiguous, each->is_contiguous())
__CUDALINT_CHECK_OF_ALL(checkAllSameGPU,
                        each->is_cuda() && each->device() == all.begin()->tensor.device())
__CUDALINT_CHECK_OF_ALL(checkAllSameType, each->scalar_type() == all.begin()->tensor.scalar_type())

} // namespace at
