// RMM's streams and containers, by "Device data structures" in its user guide. Its memory resources
// and all else stay unknown names.
#pragma once

#include "../torch/primitives.h"

/// The memory goes back to its pool, in stream order. See analysis/models/pools.cpp.
void __cudalint_give_back(void *data);
[[noreturn]] __host__ __device__ void __cudalint_fail();

#define RMM_CUDA_TRY(status)                                                                       \
  do {                                                                                             \
    if ((status) != 0)                                                                             \
      __cudalint_fail();                                                                           \
  } while (0)
#define RMM_EXPECTS(condition, ...) ((condition) ? (void)0 : __cudalint_fail())
#define RMM_FAIL(...) __cudalint_fail()

namespace rmm {

class cuda_stream_view {
public:
  constexpr cuda_stream_view(cudaStream_t stream = nullptr) : handle(stream) {}
  constexpr cudaStream_t value() const { return handle; }
  constexpr operator cudaStream_t() const { return handle; }
  void synchronize() const { RMM_CUDA_TRY(cudaStreamSynchronize(handle)); }
  void synchronize_no_throw() const { synchronize(); }

private:
  cudaStream_t handle;
};
// A thread's default stream is ordered with the legacy one.
constexpr cuda_stream_view cuda_stream_default, cuda_stream_legacy, cuda_stream_per_thread;

/// Its elements start with no values. What follows a stream is a memory resource, which may hand
/// out memory that the host can reach.
template <class T>
class device_uvector {
public:
  using value_type = T;
  using size_type = size_t;
  using pointer = T *;
  using const_pointer = const T *;
  using iterator = T *;
  using const_iterator = const T *;

  template <class... Resource>
  explicit device_uvector(size_t size, cuda_stream_view stream, const Resource &...)
      : data_(allocate(size, sizeof...(Resource) == 0)), size_(size), stream_(stream) {
    if (sizeof...(Resource) == 0)
      __cudalint_note_blank(data_);
  }
  template <class... Resource>
  explicit device_uvector(const device_uvector &other, cuda_stream_view stream, const Resource &...)
      : data_(allocate(other.size_, false)), size_(other.size_), stream_(stream) {}
  device_uvector(device_uvector &&other) noexcept
      : data_(other.data_), size_(other.size_), stream_(other.stream_) {
    other.data_ = nullptr;
    other.size_ = 0;
  }
  device_uvector &operator=(device_uvector &&other) noexcept {
    if (this == &other)
      return *this;
    __cudalint_give_back(data_);
    data_ = other.data_;
    size_ = other.size_;
    other.data_ = nullptr;
    other.size_ = 0;
    return *this;
  }
  ~device_uvector() { __cudalint_give_back(data_); }

  T *data() { return __cudalint_name_buffer(data_); }
  const T *data() const { return __cudalint_name_buffer(data_); }
  T *begin() { return data(); }
  const T *begin() const { return data_; }
  const T *cbegin() const { return data_; }
  T *end() { return data_ + size_; }
  const T *end() const { return data_ + size_; }
  const T *cend() const { return data_ + size_; }
  T *element_ptr(size_t index) const { return data_ + index; }
  size_t size() const { return size_; }
  ptrdiff_t ssize() const { return static_cast<ptrdiff_t>(size_); }
  size_t capacity() const;
  bool is_empty() const { return size_ == 0; }
  cuda_stream_view stream() const { return stream_; }
  void set_stream(cuda_stream_view stream) { stream_ = stream; }

  T element(size_t index, cuda_stream_view stream) const {
    T value;
    RMM_CUDA_TRY(cudaMemcpyAsync(&value, data_ + index, sizeof(T), cudaMemcpyDefault, stream));
    stream.synchronize();
    return value;
  }
  T front_element(cuda_stream_view stream) const { return element(0, stream); }
  T back_element(cuda_stream_view stream) const { return element(size_ - 1, stream); }
  void set_element_async(size_t index, const T &value, cuda_stream_view stream) {
    RMM_CUDA_TRY(cudaMemcpyAsync(data_ + index, &value, sizeof(T), cudaMemcpyDefault, stream));
  }
  void set_element(size_t index, const T &value, cuda_stream_view stream) {
    set_element_async(index, value, stream);
    stream.synchronize();
  }
  void set_element_to_zero_async(size_t index, cuda_stream_view stream) {
    RMM_CUDA_TRY(cudaMemsetAsync(data_ + index, 0, sizeof(T), stream));
  }

  /// Whether the memory moves depends on the capacity, so old pointers are taken to stay good.
  void resize(size_t size, cuda_stream_view) {
    if (__cudalint_known(size, 1) == 0) {
      size_ = 0;
      return;
    }
    const bool isFirst = __cudalint_known(data_ == nullptr, false);
    data_ = allocate(size, isFirst);
    if (isFirst)
      __cudalint_note_blank(data_);
    size_ = size;
  }
  void reserve(size_t, cuda_stream_view), shrink_to_fit(cuda_stream_view);

private:
  static T *allocate(size_t size, bool isOnDevice) {
    if (__cudalint_known(size, 1) == 0)
      return nullptr;
    return static_cast<T *>(__cudalint_device_allocate(size * sizeof(T), isOnDevice));
  }

  T *data_;
  size_t size_;
  cuda_stream_view stream_;
};

template <class T>
class device_scalar : public device_uvector<T> {
public:
  explicit device_scalar(cuda_stream_view stream) : device_uvector<T>(1, stream) {}
  template <class... Resource>
  explicit device_scalar(const T &value, cuda_stream_view stream, const Resource &...resource)
      : device_uvector<T>(1, stream, resource...) {
    set_value_async(value, stream);
  }
  T value(cuda_stream_view stream) const { return this->element(0, stream); }
  void set_value_async(const T &value, cuda_stream_view stream) {
    this->set_element_async(0, value, stream);
  }
  void set_value_to_zero_async(cuda_stream_view stream) {
    this->set_element_to_zero_async(0, stream);
  }
};

class device_buffer : public device_uvector<char> {
public:
  device_buffer() : device_uvector(0, cuda_stream_default) {}
  using device_uvector::device_uvector;
  template <class... Resource>
  device_buffer(const void *source, size_t size, cuda_stream_view stream,
                const Resource &...resource)
      : device_uvector(size, stream, resource...) {
    RMM_CUDA_TRY(cudaMemcpyAsync(data(), source, size, cudaMemcpyDefault, stream));
  }
  void *data() { return device_uvector::data(); }
  const void *data() const { return device_uvector::data(); }
};

} // namespace rmm
