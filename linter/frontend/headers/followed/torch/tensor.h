#pragma once

#include "accessors.h"
#include "operation_names.h"
#include "tensor_impl.h"

struct AtenTensorOpaque;

namespace at {

struct Storage {
  size_t nbytes() const;
  const void *data() const;
  void *mutable_data() const;
};

// Every method has a body: one without would cost all that is known of the tensor.
class Tensor {
public:
  Tensor() : impl(TensorImpl::unknown()) { impl->isDefined = false; }
  explicit Tensor(TensorImpl *impl) : impl(impl) {}
  explicit Tensor(AtenTensorOpaque *) : impl(TensorImpl::unknown()) {}
  Tensor(const Tensor &other) : impl(other.shared()) {}
  Tensor &operator=(const Tensor &other) & {
    impl = other.shared();
    isSole = false;
    return *this;
  }
  /// As in `x[0] = y`, which copies elements.
  Tensor &operator=(const Tensor &) && { return changed(); }
  ~Tensor() {
    if (isSole)
      __cudalint_drop(this, impl->storage->data);
  }
  static Tensor unknown() { return Tensor(TensorImpl::unknown()); }
  /// The result of an operation on this one, which is all that owns its memory.
  Tensor computed(bool keepsShape = false) const {
    TensorImpl *made = TensorImpl::unknown();
    if (keepsShape)
      made->shape = sizes().shape;
    made->storage->awaitsType = false;
    made->storage->data =
        __cudalint_device_allocate(__cudalint_any<size_t>(), __cudalint_surely(is_cuda()));
    __cudalint_overwrite(made->storage->data);
    return Tensor(made, true);
  }
  /// One whose length the data decides, and may well make 0.
  static Tensor selected() {
    __cudalint_wait();
    const Tensor made = unknown();
    __cudalint_note_count(made.impl->shape.count);
    __cudalint_note_count(made.impl->shape.sizes[0]);
    return made;
  }
  static Tensor allocated(const c10::detail::Shape &shape, const TensorOptions &options) {
    return Tensor(TensorImpl::allocated(shape, options), true);
  }

  // Shape and layout
  int64_t dim() const { return __cudalint_known(impl->shape.rank, impl->shape.rank); }
  int64_t ndimension() const { return dim(); }
  int64_t numel() const { return __cudalint_count_elements(impl->shape.numel()); }
  int64_t size(int64_t dimension) const {
    impl->shape.tieEnds();
    const int64_t rank = __cudalint_surely(dimension < 0) ? impl->shape.knownRank() : -1;
    const int64_t at = rank < 0 ? dimension : dimension + rank;
    const int64_t found = __cudalint_note_side(impl->shape[dimension], at);
    return __cudalint_surely(at >= 0) ? __cudalint_name_size(found, at) : found;
  }
  int64_t stride(int64_t dimension) const {
    const int64_t found = impl->stride(dimension);
    const bool followsFromSizes = impl->knownFormat() != MemoryFormat::Preserve;
    __cudalint_use_tensor(__cudalint_use::query, impl, nullptr, followsFromSizes ? 0 : found);
    return found;
  }
  IntArrayRef sizes() const {
    impl->shape.tieEnds();
    impl->shape.nameSizes();
    return impl->shape;
  }
  IntArrayRef strides() const {
    if (queried()->knownFormat() == MemoryFormat::Preserve || impl->shape.knownRank() < 0) {
      IntArrayRef all = impl->strides;
      all.shape.rank = dim();
      noteStrides(std::make_integer_sequence<int, 4>());
      return all;
    }
    return c10::detail::shapeOf(dim(), [&](int index) { return stride(index); });
  }
  int64_t sym_numel() const { return numel(); }
  int64_t sym_size(int64_t dimension) const { return size(dimension); }
  IntArrayRef sym_sizes() const { return sizes(); }
  bool is_same_size(const Tensor &other) const { return sizes() == other.sizes(); }
  bool is_contiguous(MemoryFormat format = MemoryFormat::Contiguous) const {
    return queried()->isDense(format);
  }
  MemoryFormat suggest_memory_format(bool = false) const { return __cudalint_any<MemoryFormat>(); }
  bool is_non_overlapping_and_dense() const {
    queried();
    return __cudalint_any<bool>();
  }

  // Type and device
  bool defined() const { return impl->isDefined; }
  ScalarType scalar_type() const { return impl->scalar; }
  TypeMeta dtype() const { return {impl->scalar, impl->device.kind}; }
  TypeMeta type() const { return {impl->scalar, impl->device.kind, true}; }
  int64_t element_size() const { return elementSize(impl->scalar); }
  size_t itemsize() const { return element_size(); }
  size_t nbytes() const { return numel() * element_size(); }
  bool is_floating_point() const { return isFloatingType(impl->scalar); }
  bool is_complex() const { return isComplexType(impl->scalar); }
  Device device() const { return impl->device; }
  DeviceIndex get_device() const { return impl->device.number; }
  DeviceIndex get_device_index() const { return impl->device.number; }
  bool is_cuda() const { return impl->device.is_cuda(); }
  bool is_cpu() const { return impl->device.is_cpu(); }
  TensorOptions options() const { return TensorOptions(impl->scalar).device(impl->device); }

#define __CUDALINT_PROPERTY(Result, name)                                                          \
  Result name() const { return __cudalint_any<Result>(); }
  __CUDALINT_PROPERTY(bool, is_meta)

  __CUDALINT_PROPERTY(bool, is_pinned)
  __CUDALINT_PROPERTY(bool, is_privateuseone)
  __CUDALINT_PROPERTY(bool, is_quantized)
  __CUDALINT_PROPERTY(bool, is_sparse)
  __CUDALINT_PROPERTY(bool, has_storage)
  __CUDALINT_PROPERTY(bool, requires_grad)
  __CUDALINT_PROPERTY(int64_t, storage_offset)
  __CUDALINT_PROPERTY(Layout, layout)
  __CUDALINT_PROPERTY(size_t, use_count)
  bool is_alias_of(const Tensor &) const { return __cudalint_any<bool>(); }
  Storage storage() const {
    changed();
    return __cudalint_any<Storage>();
  }
  __CUDALINT_PROPERTY(Tensor, grad)
  __CUDALINT_PROPERTY(std::string, toString)
  AtenTensorOpaque *get() const;

  // Memory
  void *data_ptr() const { return handedOut(impl->elements(c10::detail::knownSize(impl->scalar))); }
  void *mutable_data_ptr() const { return data_ptr(); }
  const void *const_data_ptr() const { return data_ptr(); }
  template <class T>
  T *data_ptr() const {
    constexpr ScalarType asked = CppTypeToScalarType<std::remove_const_t<T>>::value;
    if constexpr (asked == ScalarType::Undefined) {
      return static_cast<T *>(data_ptr());
    } else {
      const ScalarType held = c10::detail::knownType(impl->scalar);
      const bool fits =
          held == asked || held == ScalarType::Undefined || (held >= kQInt8 && held <= kQInt32);
      TORCH_CHECK(__cudalint_require_type(fits, impl, sizeof(T)));
      __cudalint_demand(impl->scalar == asked);
      return handedOut(static_cast<T *>(impl->elements(sizeof(T))));
    }
  }
  template <class T>
  T *data() const {
    return data_ptr<T>();
  }
  template <class T>
  T *mutable_data_ptr() const {
    return data_ptr<T>();
  }
  template <class T>
  const T *const_data_ptr() const {
    return data_ptr<T>();
  }

#define __CUDALINT_ACCESSOR(name, DefaultIndex)                                                    \
  template <class T, size_t N, template <class> class Traits = DefaultPtrTraits,                   \
            class Index = DefaultIndex>                                                            \
  TensorAccessor<T, N, Traits, Index> name() const {                                               \
    return access<T, N, Traits, Index>(std::make_index_sequence<N>());                             \
  }
  __CUDALINT_ACCESSOR(accessor, int64_t)
  __CUDALINT_ACCESSOR(packed_accessor, int64_t)
  __CUDALINT_ACCESSOR(generic_packed_accessor, int64_t)
  template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
  TensorAccessor<T, N, Traits, int32_t> packed_accessor32() const {
    TORCH_CHECK(dim() == N);
    TORCH_CHECK(numel() <= INT32_MAX);
    return accessor<T, N, Traits, int32_t>();
  }
  __CUDALINT_ACCESSOR(packed_accessor64, int64_t)

  // Views
  Tensor detach() const { return unknown().become(*this); }
  Tensor data() const { return detach(); }
  Tensor view(const IntArrayRef &sizes) const { return Tensor(shared()->viewed(sizes.shape)); }
  Tensor view(ScalarType) const {
    changed();
    return unknown();
  }
  Tensor view_as(const Tensor &other) const { return view(other.sizes()); }
  Tensor reshape(const IntArrayRef &sizes) const {
    if (__cudalint_surely(impl->isContiguous))
      return view(sizes);
    // It may be a copy, or a view with any strides.
    Tensor made = view(sizes);
    made.impl->storage = alias().impl->storage;
    return made;
  }
  Tensor reshape_as(const Tensor &other) const { return reshape(other.sizes()); }
  Tensor flatten() const { return reshape({-1}); }
  Tensor flatten(int64_t first, int64_t last = -1) const {
    if (__cudalint_surely(first == 1 && last == -1))
      return reshape({size(0), -1});
    return __cudalint_surely(first == 0 && last == -2) ? reshape({-1, size(-1)}) : alias();
  }
  Tensor unsqueeze(int64_t dimension) const {
    const int64_t rank = impl->shape.knownRank();
    const int64_t at = knownFromStart(dimension, 1);
    const auto sizeAt = [&](int index) { return index == at ? 1 : size(index - (index > at)); };
    if (at < 0)
      return alias();
    return rank < 0 ? aliasStarting(dim() + 1, sizeAt).counting(*this)
                    : view(c10::detail::shapeOf(rank + 1, sizeAt));
  }
  Tensor transpose(int64_t first, int64_t second) const {
    const int64_t one = knownFromStart(first);
    const int64_t other = knownFromStart(second);
    if (one < 0 || other < 0)
      return alias();
    return permuted([&](int index) { return index == one ? other : index == other ? one : index; });
  }
  Tensor permute(const IntArrayRef &order) const {
    TORCH_CHECK(dim() == order.size());
    if (order.shape.knownRank() < 0)
      return alias();
    return permuted([&](int index) { return order[index]; });
  }
  Tensor select(int64_t dimension, int64_t /*index*/) const {
    const int64_t at = knownFromStart(dimension);
    if (at < 0)
      return alias();
    return aliasStarting(dim() - 1, [&](int index) { return size(index + (index >= at)); });
  }
  Tensor narrow(int64_t dimension, __cudalint_ignored /*start*/, int64_t length) const {
    TORCH_CHECK(length >= 0 && length <= size(dimension));
    const int64_t at = knownFromStart(dimension);
    if (at < 0)
      return alias();
    return aliasStarting(dim(), [&](int index) { return index == at ? length : size(index); });
  }
  Tensor slice(int64_t dimension, __CUDALINT_IGNORED) const {
    const int64_t length = __cudalint_any<int64_t>();
    const int64_t at = knownFromStart(dimension);
    if (at < 0)
      return alias();
    return aliasStarting(dim(), [&](int index) { return index == at ? length : size(index); });
  }
  Tensor t() const { return __cudalint_surely(dim() < 2) ? *this : transpose(0, 1); }
  Tensor mT() const { return transpose(-2, -1); }
  Tensor operator[](int64_t index) const { return select(0, index); }
  Tensor operator[](__cudalint_ignored) const { return alias(); }

  // Copies. Where PyTorch may hand back the tensor itself, a copy of its size stands for both.
  Tensor clone(const TensorOptions &changes = {}) const {
    return allocated(impl->shape, options().memory_format(impl->knownFormat()).merge_in(changes));
  }
  Tensor contiguous(MemoryFormat format = MemoryFormat::Contiguous) const {
    __cudalint_use_tensor(__cudalint_use::copy, impl);
    if (__cudalint_surely(impl->isDense(format)))
      return *this;
    Tensor made = changed().clone(format);
    __cudalint_use_tensor(__cudalint_use::same, made.impl, impl);
    return made;
  }
  Tensor to(const TensorOptions &changes, bool /*isAsync*/ = false, bool copies = false,
            const TensorOptions &format = {}) const {
    const TensorOptions all = changes.merge_in(format);
    if (!__cudalint_surely(!all.hasDevice || all.place.kind == impl->device.kind))
      __cudalint_wait();
    else if (__cudalint_surely(
                 !copies && all.format == MemoryFormat::Preserve &&
                 (all.place.number == impl->device.number || !all.place.has_index())) &&
             (__cudalint_surely(!all.hasType || all.scalar == impl->scalar) ||
              c10::detail::areKnownAlike(all.scalar, impl->scalar)))
      return *this;
    return changed().clone(all);
  }
  /// The format may be an optional one.
  template <class Format,
            class = std::enable_if_t<!std::is_convertible<Format, TensorOptions>::value>>
  Tensor to(const TensorOptions &changes, bool isAsync, bool copies, const Format &) const {
    return to(changes, isAsync, copies);
  }
  Tensor to(const TensorOptions &device, ScalarType type, __CUDALINT_IGNORED) const {
    return to(device.dtype(type));
  }
  Tensor to(const Tensor &other, __CUDALINT_IGNORED) const { return to(other.options()); }
  Tensor toType(ScalarType type) const { return to(type); }
  Tensor type_as(const Tensor &other) const { return to(other.options()); }
  Tensor cpu() const { return to(kCPU); }
  Tensor cuda() const { return to(kCUDA); }
  Tensor pin_memory() const { return clone(); }

  Tensor new_zeros(const IntArrayRef &sizes, const TensorOptions &changes = {}) const {
    return allocated(sizes.shape,
                     options().memory_format(MemoryFormat::Contiguous).merge_in(changes));
  }
  Tensor new_empty(const IntArrayRef &sizes, const TensorOptions &changes = {}) const {
    Tensor made = new_zeros(sizes, changes);
    made.impl->storage->leaveBlank();
    return made;
  }
  Tensor new_ones(const IntArrayRef &sizes, const TensorOptions &changes = {}) const {
    return new_zeros(sizes, changes);
  }
  Tensor new_full(const IntArrayRef &sizes, __cudalint_ignored,
                  const TensorOptions &changes = {}) const {
    return new_zeros(sizes, changes);
  }

  // Changes of shape, which every copy of this `Tensor` sees.
  Tensor &resize_(const IntArrayRef &sizes, MemoryFormat format = MemoryFormat::Contiguous) const {
    return become(new_zeros(sizes, format));
  }
  Tensor &resize_as_(const Tensor &other) const { return resize_(other.sizes()); }
  Tensor &unsqueeze_(int64_t dimension) const { return become(unsqueeze(dimension)); }
  Tensor &transpose_(int64_t first, int64_t second) const {
    return become(transpose(first, second));
  }
  Tensor &t_() const { return become(t()); }
  Tensor &squeeze_(__CUDALINT_IGNORED) const { return become(alias()); }
  Tensor &as_strided_(__CUDALINT_IGNORED) const { return become(alias()); }
  Tensor &set_(__CUDALINT_IGNORED) const { return become(unknown()); }
  void set_data(const Tensor &other) const { become(other); }
  void reset() { *this = Tensor(); }

  // Reading a value back waits for it.
  Scalar item() const { return item<Scalar>(); }
  template <class T>
  T item() const {
    __cudalint_wait();
    T value = __cudalint_any<T>();
    if constexpr (std::is_integral<T>::value && sizeof(T) >= 4)
      __cudalint_note_count(value);
    return value;
  }
  bool equal(__cudalint_ignored) const { return item<bool>(); }
  bool allclose(__CUDALINT_IGNORED) const { return item<bool>(); }
  Tensor &copy_(const Tensor &source, bool isAsync = false) const {
    if (!__cudalint_surely(isAsync || (is_cuda() && source.is_cuda())))
      __cudalint_wait();
    return changed();
  }

#define __CUDALINT_ELEMENTWISE_METHOD(name)                                                        \
  Tensor name(__CUDALINT_IGNORED) const { return computed(true); }
#define __CUDALINT_PURE_METHOD(name)                                                               \
  Tensor name(__CUDALINT_IGNORED) const { return computed(); }
#define __CUDALINT_WAITING_METHOD(name)                                                            \
  Tensor name(__CUDALINT_IGNORED) const { return selected(); }
#define __CUDALINT_ALIASING_METHOD(name)                                                           \
  Tensor name(__CUDALINT_IGNORED) const { return alias(); }
#define __CUDALINT_RETYPING_METHOD(name)                                                           \
  Tensor name() const { return view(ScalarType::Undefined); }
#define __CUDALINT_IN_PLACE_METHOD(name)                                                           \
  Tensor &name(__CUDALINT_IGNORED) const { return changed(); }
  __CUDALINT_ELEMENTWISE_OPERATIONS(__CUDALINT_ELEMENTWISE_METHOD)
  __CUDALINT_PURE_OPERATIONS(__CUDALINT_PURE_METHOD)
  __CUDALINT_WAITING_OPERATIONS(__CUDALINT_WAITING_METHOD)
  __CUDALINT_ALIASING_OPERATIONS(__CUDALINT_ALIASING_METHOD)
  __CUDALINT_RETYPING_OPERATIONS(__CUDALINT_RETYPING_METHOD)
  __CUDALINT_IN_PLACE_OPERATIONS(__CUDALINT_IN_PLACE_METHOD)
  Tensor &operator+=(__cudalint_ignored) { return changed(); }
  Tensor &operator-=(__cudalint_ignored) { return changed(); }
  Tensor &operator*=(__cudalint_ignored) { return changed(); }
  Tensor &operator/=(__cudalint_ignored) { return changed(); }
  template <class Number, class = std::enable_if_t<std::is_arithmetic<Number>::value>>
  Tensor &operator=(Number) {
    return changed();
  }
  Tensor operator-() const { return unknown(); }
  Tensor operator~() const { return unknown(); }
  Tensor &set_requires_grad(bool) const { return self(); }
  Tensor &requires_grad_(bool = true) const { return self(); }
  void record_stream(__cudalint_ignored) const {}

  // These are templates so that only a file that uses one pays for its result's type.
  template <class T = Tensor>
  std::tuple<T, T> sort(__CUDALINT_IGNORED) const {
    return {clone(), clone(kLong)};
  }
#define __CUDALINT_VALUES_AND_INDICES(name)                                                        \
  template <class T = Tensor>                                                                      \
  std::tuple<T, T> name(int64_t, __CUDALINT_IGNORED) const {                                       \
    return {unknown(), unknown()};                                                                 \
  }
  __CUDALINT_VALUES_AND_INDICES(topk)
  __CUDALINT_VALUES_AND_INDICES(kthvalue)
  __CUDALINT_VALUES_AND_INDICES(mode)
  __CUDALINT_VALUES_AND_INDICES(max)
  __CUDALINT_VALUES_AND_INDICES(min)
  Tensor max(const Tensor & = unknown()) const { return computed(); }
  Tensor min(const Tensor & = unknown()) const { return computed(); }
#define __CUDALINT_PARTS(name)                                                                     \
  template <class T = Tensor>                                                                      \
  std::vector<T> name(__CUDALINT_IGNORED) const {                                                  \
    changed();                                                                                     \
    return __cudalint_any<std::vector<T>>();                                                       \
  }
  __CUDALINT_PARTS(chunk)
  __CUDALINT_PARTS(split)
  __CUDALINT_PARTS(unbind)

  Tensor &changed() const {
    if (__cudalint_surely(impl->storage->isBlank))
      impl->storage->isBlank = false;
    __cudalint_overwrite(impl->storage->data);
    return self();
  }

  TensorImpl *impl;

private:
  Tensor(TensorImpl *impl, bool isSole) : impl(impl), isSole(isSole) {}
  TensorImpl *shared() const {
    isSole = false;
    return impl;
  }
  template <int... dimension>
  void noteStrides(std::integer_sequence<int, dimension...>) const {
    (__cudalint_use_tensor(__cudalint_use::query, impl, nullptr, impl->strides.sizes[dimension]),
     ...);
  }
  TensorImpl *queried() const {
    __cudalint_use_tensor(__cudalint_use::query, impl);
    return impl;
  }
  template <class T>
  T *handedOut(T *data) const {
    __cudalint_use_tensor(
        __cudalint_use::pointer, impl, data, 0,
        std::is_void<T>::value ? 0 : sizeof(std::conditional_t<std::is_void<T>::value, char, T>));
    return __cudalint_name_buffer(data);
  }
  Tensor &self() const { return const_cast<Tensor &>(*this); }
  Tensor alias() const {
    changed();
    Tensor made = unknown();
    made.impl->scalar = shared()->scalar;
    made.impl->device = impl->device;
    return made;
  }
  /// A dimension as counted from the first, in a shape of `added` more. -1 if that is not known.
  int64_t knownFromStart(int64_t dimension, int64_t added = 0) const {
    return __cudalint_known(dimension < 0 ? dimension + dim() + added : dimension, -1);
  }
  template <class Size>
  Tensor aliasStarting(int64_t rank, const Size &sizeAt) const {
    Tensor made = alias();
    made.impl->shape = c10::detail::shapeOf(rank, sizeAt);
    return made;
  }
  const Tensor &counting(const Tensor &asLarge) const {
    impl->shape.count = __cudalint_name_size(asLarge.impl->shape.numel(), -1);
    impl->shape.isCounted = true;
    return *this;
  }
  /// `source` yields the dimension of this tensor that each of the view's is.
  template <class Source>
  Tensor permuted(const Source &source) const {
    const int64_t rank = impl->shape.knownRank();
    const auto sizeAt = [&](int index) { return size(source(index)); };
    if (rank < 0)
      return aliasStarting(dim(), sizeAt).counting(*this);
    Tensor made(TensorImpl::shaped(c10::detail::shapeOf(rank, sizeAt), impl->scalar, impl->device));
    made.impl->strides =
        c10::detail::shapeOf(rank, [&](int index) { return impl->stride(source(index)); });
    made.impl->storage = shared()->storage;
    return made;
  }
  Tensor &become(const Tensor &other) const {
    *shared() = *other.shared();
    return self();
  }
  template <class T, size_t N, template <class> class Traits, class Index, size_t... all>
  TensorAccessor<T, N, Traits, Index> access(std::index_sequence<all...>) const {
    TORCH_CHECK(dim() == N);
    const int64_t sizes[] = {size(all)...};
    const int64_t strides[] = {impl->stride(all)...};
    __cudalint_use_tensor(__cudalint_use::accessor, impl, nullptr, strides[N - 1]);
    return {data_ptr<T>(), sizes, strides};
  }

  mutable bool isSole = false; ///< No other `Tensor` has held its buffer.
};

using TensorBase = Tensor;
using TensorList = ArrayRef<Tensor>;
using Type = TypeMeta;
using DeprecatedTypeProperties = TypeMeta;

} // namespace at
