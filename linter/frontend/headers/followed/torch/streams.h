// The current device, its streams, its events and its allocator.
#pragma once

#include "tensor.h"

namespace c10 {

struct DeviceGuard {
  template <class... Where>
  explicit DeviceGuard(const Where &...) {
    __cudalint_choose_device();
  }
  ~DeviceGuard() { __cudalint_end_guard(); }
  template <class Where>
  void set_device(const Where &) {}
  template <class Where>
  void reset_device(const Where &) {}
  template <class Stream>
  void reset_stream(const Stream &) {}
  void set_index(int) {}
};
using OptionalDeviceGuard = DeviceGuard;

struct DataPtr {
  void *get() const { return data; }
  void *mutable_get() { return data; }
  void *data;
};
struct Allocator {
  DataPtr allocate(size_t bytes) { return {__cudalint_device_allocate(bytes, false)}; }
  void *raw_allocate(size_t bytes);
  void raw_deallocate(void *pointer);
};

namespace cuda {

namespace CUDACachingAllocator {
Allocator *get();
void *raw_alloc(size_t bytes), *raw_alloc_with_stream(size_t bytes, cudaStream_t stream);
void raw_delete(void *pointer), emptyCache();
} // namespace CUDACachingAllocator

using CUDAGuard = DeviceGuard;
using OptionalCUDAGuard = DeviceGuard;
struct CUDAStreamGuard : DeviceGuard {
  /// It keeps the current stream, to put that back.
  template <class... Stream>
  explicit CUDAStreamGuard(const Stream &...) {
    __cudalint_current_stream(0);
  }
};
using OptionalCUDAStreamGuard = CUDAStreamGuard;
DeviceIndex current_device(), device_count();

struct CUDAStream {
  operator cudaStream_t() const { return handle; }
  cudaStream_t stream() const { return handle; }
  void synchronize() const { C10_CUDA_CHECK(cudaStreamSynchronize(handle)); }
  bool query() const { return cudaStreamQuery(handle) == cudaSuccess; }
  CUDAStream unwrap() const { return *this; }
  Device device() const { return {kCUDA, device_index()}; }
  DeviceIndex device_index() const { return current_device(); }
  int64_t id() const { return __cudalint_any<int64_t>(); }

  cudaStream_t handle;
};

inline CUDAStream getCurrentCUDAStream(int device = -1) {
  return {__cudalint_current_stream(device)};
}
inline CUDAStream getDefaultCUDAStream(int /*device*/ = -1) { return {cudaStreamLegacy}; }
inline CUDAStream getStreamFromExternal(cudaStream_t stream, int /*device*/) { return {stream}; }
CUDAStream getStreamFromPool(bool isHighPriority = false, int device = -1);
void setCurrentCUDAStream(CUDAStream stream);
void set_device(int device);
cudaError_t GetDevice(DeviceIndex *device), SetDevice(DeviceIndex device),
    MaybeSetDevice(DeviceIndex device);
inline void device_synchronize() { C10_CUDA_CHECK(cudaDeviceSynchronize()); }
inline void stream_synchronize(cudaStream_t stream) {
  C10_CUDA_CHECK(cudaStreamSynchronize(stream));
}

struct CUDAEvent {
  CUDAEvent(unsigned flags = cudaEventDisableTiming) {
    C10_CUDA_CHECK(cudaEventCreateWithFlags(&handle, flags));
  }
  CUDAEvent(CUDAEvent &&other) : handle(other.handle) { other.handle = nullptr; }
  CUDAEvent &operator=(CUDAEvent &&other) {
    const cudaEvent_t own = handle;
    handle = other.handle;
    other.handle = own;
    return *this;
  }
  ~CUDAEvent() {
    if (handle)
      C10_CUDA_CHECK(cudaEventDestroy(handle));
  }
  operator cudaEvent_t() const { return handle; }
  cudaEvent_t event() const { return handle; }
  void record(const CUDAStream &stream = getCurrentCUDAStream()) {
    C10_CUDA_CHECK(cudaEventRecord(handle, stream));
  }
  void recordOnce(const CUDAStream &stream) { record(stream); }
  void block(const CUDAStream &stream) { C10_CUDA_CHECK(cudaStreamWaitEvent(stream, handle, 0)); }
  void synchronize() const { C10_CUDA_CHECK(cudaEventSynchronize(handle)); }
  bool query() const { return cudaEventQuery(handle) == cudaSuccess; }
  float elapsed_time(const CUDAEvent &) const { return __cudalint_any<float>(); }

  cudaEvent_t handle;
};

} // namespace cuda

using Stream = cuda::CUDAStream;

} // namespace c10

namespace at {
namespace cuda {

cudaDeviceProp *getCurrentDeviceProperties();
cudaDeviceProp *getDeviceProperties(int device);
cublasHandle_t getCurrentCUDABlasHandle();
inline bool check_device(__cudalint_ignored) { return __cudalint_any<bool>(); }
bool is_available();
int64_t getNumGPUs();
inline int warp_size() { return 32; }

} // namespace cuda
} // namespace at

namespace torch {
namespace cuda {

inline void synchronize(int64_t /*device*/ = -1) { c10::cuda::device_synchronize(); }
bool is_available();
c10::DeviceIndex device_count();

} // namespace cuda
} // namespace torch
