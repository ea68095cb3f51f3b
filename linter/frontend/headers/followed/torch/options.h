// Devices, layouts and the options of a new tensor.
#pragma once

#include "scalars.h"

namespace c10 {

#if __cplusplus >= 201703L
using std::make_optional;
using std::nullopt;
using std::nullopt_t;
using std::optional;
using std::string_view;
#endif

enum class DeviceType : int8_t {
  CPU,
  CUDA,
  HIP = 6,
  XLA = 9,
  XPU = 12,
  MPS,
  Meta,
  PrivateUse1 = 20,
  COMPILE_TIME_MAX_DEVICE_TYPES
};
constexpr DeviceType kCPU = DeviceType::CPU, kCUDA = DeviceType::CUDA, kHIP = DeviceType::HIP,
                     kXLA = DeviceType::XLA, kXPU = DeviceType::XPU, kMPS = DeviceType::MPS,
                     kMeta = DeviceType::Meta, kPrivateUse1 = DeviceType::PrivateUse1;
using DeviceIndex = int8_t;

struct Device {
  using Type = DeviceType;

  Device(DeviceType kind, DeviceIndex number = -1) : kind(kind), number(number) {}
  Device(const std::string &) : Device(__cudalint_any<Device>()) {}
  DeviceType type() const { return kind; }
  DeviceIndex index() const { return number; }
  bool has_index() const { return number != -1; }
  bool is_cuda() const { return kind == kCUDA; }
  bool is_cpu() const { return kind == kCPU; }
  std::string str() const;

  DeviceType kind;
  DeviceIndex number;
};
inline bool operator==(Device left, Device right) {
  return left.kind == right.kind && left.number == right.number;
}
inline bool operator!=(Device left, Device right) { return !(left == right); }
std::ostream &operator<<(std::ostream &, Device), &operator<<(std::ostream &, DeviceType);

enum class Layout : int8_t { Strided, Sparse, SparseCsr };
constexpr Layout kStrided = Layout::Strided, kSparse = Layout::Sparse,
                 kSparseCsr = Layout::SparseCsr;
enum class MemoryFormat : int8_t { Contiguous, Preserve, ChannelsLast, ChannelsLast3d };

/// What `Tensor::dtype` and `Tensor::type` return.
struct TypeMeta {
  template <class T>
  static TypeMeta Make() {
    return {CppTypeToScalarType<T>::value, kCPU};
  }
  operator ScalarType() const { return scalar; }
  ScalarType scalarType() const { return scalar; }
  ScalarType toScalarType() const { return scalar; }
  TypeMeta toScalarType(ScalarType other) const { return {other, deviceType, namesDevice}; }
  size_t itemsize() const { return elementSize(scalar); }
  bool is_cuda() const { return deviceType == kCUDA; }
  std::string name() const, toString() const;

  ScalarType scalar;
  DeviceType deviceType;
  bool namesDevice = false; ///< Only `type` does.
};
inline ScalarType typeMetaToScalarType(TypeMeta type) { return type.scalar; }
inline TypeMeta scalarTypeToTypeMeta(ScalarType type) { return {type, kCPU}; }

struct TensorOptions {
  TensorOptions() {}
  TensorOptions(ScalarType type) : scalar(type), hasType(true) {}
  TensorOptions(TypeMeta type)
      : scalar(type.scalar), place(type.namesDevice ? type.deviceType : kCPU), hasType(true),
        hasDevice(type.namesDevice) {}
  TensorOptions(Device device) : place(device), hasDevice(true) {}
  TensorOptions(DeviceType kind, DeviceIndex number = -1) : TensorOptions(Device(kind, number)) {}
  TensorOptions(const char *) : TensorOptions(__cudalint_any<Device>()) {}
  TensorOptions(MemoryFormat format) : format(format) {}
  TensorOptions(Layout) {}

  /// These options, with each that `other` sets in its place.
  TensorOptions merge_in(const TensorOptions &other) const {
    TensorOptions merged = *this;
    merged.scalar = other.hasType ? other.scalar : scalar;
    merged.place = other.hasDevice ? other.place : place;
    merged.format = other.format == MemoryFormat::Preserve ? format : other.format;
    merged.hasType |= other.hasType;
    merged.hasDevice |= other.hasDevice;
    return merged;
  }
  TensorOptions dtype(const TensorOptions &type) const { return merge_in(type); }
  template <class T>
  TensorOptions dtype() const {
    return merge_in(CppTypeToScalarType<T>::value);
  }
  TensorOptions device(const TensorOptions &device) const { return merge_in(device); }
  TensorOptions device(DeviceType kind, int number) const { return merge_in(Device(kind, number)); }
  TensorOptions device_index(int number) const { return device(kCUDA, number); }
  TensorOptions memory_format(MemoryFormat format) const { return merge_in(format); }
  TensorOptions requires_grad(bool) const { return *this; }
  TensorOptions pinned_memory(bool) const { return *this; }
  TensorOptions layout(Layout) const { return *this; }
  TypeMeta dtype() const { return {scalar, place.kind}; }
  Device device() const { return place; }

  ScalarType scalar = kFloat;
  Device place = kCPU;
  MemoryFormat format = MemoryFormat::Preserve;
  bool hasType = false;
  bool hasDevice = false;
};

inline TensorOptions dtype(const TensorOptions &type) { return type; }
template <class T>
TensorOptions dtype() {
  return CppTypeToScalarType<T>::value;
}
inline TensorOptions device(const TensorOptions &device) { return device; }
inline TensorOptions requires_grad(bool = true) { return {}; }

} // namespace c10

namespace caffe2 {
using c10::TypeMeta;
}
