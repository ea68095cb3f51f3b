// `tensor.accessor<T, N>()[i][j]` and its packed forms.
#pragma once

namespace at {

template <class T>
struct DefaultPtrTraits {
  using PtrType = T *;
};
template <class T>
struct RestrictPtrTraits {
  using PtrType = T *__restrict__;
};

template <class T, size_t N, template <class> class Traits = DefaultPtrTraits,
          class Index = int64_t>
struct TensorAccessor {
  template <class Size>
  __host__ __device__ TensorAccessor(T *elements, const Size *sizes, const Size *strides)
      : TensorAccessor(elements, sizes, strides, std::make_index_sequence<N>()) {}
  template <class Size, size_t... all>
  __host__ __device__ TensorAccessor(T *elements, const Size *sizes, const Size *strides,
                                     std::index_sequence<all...>)
      : elements(elements), sizes{static_cast<Index>(sizes[all])...},
        strides{static_cast<Index>(strides[all])...} {}

  __host__ __device__ Index size(Index dimension) const { return sizes[dimension]; }
  __host__ __device__ Index stride(Index dimension) const { return strides[dimension]; }
  __host__ __device__ T *data() const { return elements; }
  __host__ __device__ decltype(auto) operator[](Index index) const {
    if constexpr (N == 1)
      return elements[index * strides[0]];
    else
      return TensorAccessor<T, N - 1, Traits, Index>(elements + index * strides[0], sizes + 1,
                                                     strides + 1);
  }

  T *elements;
  Index sizes[N];
  Index strides[N];
};

template <class T, size_t N, template <class> class Traits = DefaultPtrTraits,
          class Index = int64_t>
using GenericPackedTensorAccessor = TensorAccessor<T, N, Traits, Index>;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits,
          class Index = int64_t>
using PackedTensorAccessor = TensorAccessor<T, N, Traits, Index>;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor32 = TensorAccessor<T, N, Traits, int32_t>;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor64 = TensorAccessor<T, N, Traits, int64_t>;

} // namespace at
