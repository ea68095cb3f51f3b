// What a tensor is: a buffer, a shape and a layout. Copies of a `Tensor` share all three, and views
// share the buffer. Whatever is not set here is unknown, or an input if the caller made the tensor.
#pragma once

#include "options.h"
#include "shapes.h"

namespace c10 {

struct StorageImpl {
  /// A buffer whose type the caller chooses gets its size on the path that first names the type.
  void *bytesOf(size_t elementSize) {
    if (__cudalint_surely(awaitsType)) {
      awaitsType = false;
      data = __cudalint_device_allocate(elementSize != 0 ? elements * elementSize
                                                         : __cudalint_any<size_t>(),
                                        __cudalint_surely(place == kCUDA));
      if (__cudalint_surely(isBlank))
        __cudalint_note_blank(data);
    }
    return data;
  }

  void leaveBlank() {
    isBlank = true;
    if (__cudalint_surely(!awaitsType))
      __cudalint_note_blank(data);
  }

  void *data;
  int64_t elements;
  DeviceType place;
  bool awaitsType;
  bool isBlank; ///< Until the buffer is made; from then on the analysis sees what writes it.
};

struct TensorImpl {
  using Shape = detail::Shape;

  static TensorImpl *unknown();

  /// Its buffer and its layout are unknown.
  static TensorImpl *shaped(const Shape &shape, ScalarType scalar, Device device) {
    TensorImpl *made = unknown();
    made->shape = shape;
    made->scalar = scalar;
    made->device = device;
    made->isDefined = true;
    return made;
  }

  static TensorImpl *allocated(const Shape &shape, const TensorOptions &options) {
    TensorImpl *made = shaped(shape, options.scalar, options.place);
    if (__cudalint_surely(options.place.is_cuda() && !options.place.has_index()))
      made->device.number = __cudalint_any<DeviceIndex>();
    made->allocate();
    made->layOut(options.format);
    return made;
  }

  void allocate() {
    storage = __cudalint_any<StorageImpl *>();
    storage->elements = shape.numel();
    storage->place = device.kind;
    storage->awaitsType = !__cudalint_surely(storage->elements == 0);
    if (!storage->awaitsType)
      storage->data = nullptr;
    if (const size_t size = detail::knownSize(scalar))
      storage->bytesOf(size);
  }

  /// Where the layout is not known, the elements may lie any distance apart.
  void *elements(size_t elementSize) const {
    void *data = storage->bytesOf(elementSize);
    if (elementSize == 0)
      return data;
    if (knownFormat() == MemoryFormat::Preserve)
      return __cudalint_size_input(data, shape.numel() * elementSize, false);
    return storage->data = __cudalint_size_input(data, shape.numel() * elementSize, true);
  }

  /// A shape may be dense in both ways at once, so neither flag is ever cleared.
  void layOut(MemoryFormat format) {
    if (__cudalint_surely(format == MemoryFormat::Contiguous))
      isContiguous = true;
    else if (__cudalint_surely(format >= MemoryFormat::ChannelsLast))
      isChannelsLast = true;
  }

  bool isDense(MemoryFormat format) const {
    return format == MemoryFormat::Contiguous ? isContiguous : isChannelsLast;
  }

  /// `Preserve` if it is not known.
  MemoryFormat knownFormat() const {
    return __cudalint_surely(isContiguous)     ? MemoryFormat::Contiguous
           : __cudalint_surely(isChannelsLast) ? MemoryFormat::ChannelsLast
                                               : MemoryFormat::Preserve;
  }

  int64_t stride(int64_t dimension) const {
    const MemoryFormat format = knownFormat();
    const int64_t rank = shape.knownRank();
    const int64_t known = __cudalint_known(dimension, detail::mostDimensions);
    if (format == MemoryFormat::Contiguous && known == -1)
      return 1;
    if (format == MemoryFormat::Preserve || rank < 0 || known >= rank)
      return strideOfAnyLayout(dimension, rank);
    const int64_t at = known < 0 ? known + rank : known;
    if (format == MemoryFormat::Contiguous || at == 0)
      return shape.product(at + 1, rank);
    return at == 1 ? 1 : shape.product(1, 2) * shape.product(at + 1, rank);
  }

  int64_t strideOfAnyLayout(int64_t dimension, int64_t rank) const {
    return strides[rank >= 0 && __cudalint_surely(dimension < 0) ? dimension + rank : dimension];
  }

  /// The same elements in the same order, in another shape. One size may be -1.
  TensorImpl *viewed(const Shape &wanted) const {
    const int64_t count = __cudalint_count_elements(__cudalint_name_size(shape.numel(), -1));
    const int64_t product = wanted.numel();
    const bool isInferred = hasSizeToInfer(wanted);
    TORCH_CHECK(isInferred ? count % -product == 0 : product < 0 || count == product);
    TensorImpl *made =
        shaped(!isInferred ? wanted
                           : detail::shapeOf(wanted.rank,
                                             [&](int index) {
                                               return __cudalint_surely(wanted[index] == -1)
                                                          ? count / -product
                                                          : wanted[index];
                                             }),
               scalar, device);
    made->shape.count = count;
    made->shape.isCounted = true;
    made->storage = storage;
    if (__cudalint_surely(isContiguous))
      made->isContiguous = true;
    return made;
  }

  template <int index = 0>
  static bool hasSizeToInfer(const Shape &wanted) {
    if constexpr (index < detail::mostDimensions)
      if (index < wanted.followedRank())
        return __cudalint_surely(wanted[index] == -1) || hasSizeToInfer<index + 1>(wanted);
    return false;
  }

  StorageImpl *storage;
  Shape shape;
  Shape strides; ///< Where the layout does not settle them.
  ScalarType scalar;
  Device device;
  bool isDefined;
  bool isContiguous;
  bool isChannelsLast;
};

} // namespace c10
