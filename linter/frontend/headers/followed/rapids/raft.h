// RAFT's handle, checks, copies and helpers for kernels, by the "Core" and "Utilities" parts of its
// API reference. Its algorithms and views stay unknown names.
#pragma once

#include "rmm.h"

cudaStream_t __cudalint_note_stream(cudaStream_t stream);

#define RAFT_CUDA_TRY RMM_CUDA_TRY
#define RAFT_CUDA_TRY_NO_THROW RMM_CUDA_TRY
#define RAFT_CUBLAS_TRY RMM_CUDA_TRY
#define RAFT_CUSOLVER_TRY RMM_CUDA_TRY
#define RAFT_CUSPARSE_TRY RMM_CUDA_TRY
#define RAFT_EXPECTS RMM_EXPECTS
#define RAFT_FAIL RMM_FAIL
#define DI inline __device__
#define HDI inline __host__ __device__
#define RAFT_INLINE_FUNCTION HDI
#define RAFT_KERNEL static __global__ void

namespace raft {

class resources {
public:
  resources(rmm::cuda_stream_view stream = rmm::cuda_stream_per_thread) : stream_(stream) {}
  template <class Pool, class... Resource>
  resources(rmm::cuda_stream_view stream, const Pool &, const Resource &...) : stream_(stream) {}
  rmm::cuda_stream_view get_stream() const { return __cudalint_note_stream(stream_); }
  void sync_stream() const { stream_.synchronize(); }
  void sync_stream(rmm::cuda_stream_view stream) const { stream.synchronize(); }

  mutable rmm::cuda_stream_view stream_;
};
struct device_resources : resources {
  using resources::resources;
};
struct handle_t : device_resources {
  using device_resources::device_resources;
};

namespace resource {
inline rmm::cuda_stream_view get_cuda_stream(const resources &handle) {
  return handle.get_stream();
}
inline void set_cuda_stream(const resources &handle, rmm::cuda_stream_view stream) {
  handle.stream_ = stream;
}
inline void sync_stream(const resources &handle) { handle.sync_stream(); }
inline void sync_stream(const resources &, rmm::cuda_stream_view stream) { stream.synchronize(); }
} // namespace resource

struct interruptible {
  static void synchronize(rmm::cuda_stream_view stream) { stream.synchronize(); }
};

#define __CUDALINT_COPY(name)                                                                      \
  template <class T>                                                                               \
  void name(T *target, const T *source, size_t count, rmm::cuda_stream_view stream) {              \
    RMM_CUDA_TRY(cudaMemcpyAsync(target, source, count * sizeof(T), cudaMemcpyDefault, stream));   \
  }
__CUDALINT_COPY(copy)
__CUDALINT_COPY(copy_async)
__CUDALINT_COPY(update_device)
__CUDALINT_COPY(update_host)
#undef __CUDALINT_COPY

constexpr int WarpSize = 32;

template <class T>
constexpr HDI T ceildiv(T size, T tile) {
  return (size + tile - 1) / tile;
}
template <class T>
constexpr HDI T alignTo(T size, T tile) {
  return ceildiv(size, tile) * tile;
}
template <class T>
constexpr HDI T alignDown(T size, T tile) {
  return size / tile * tile;
}

DI int laneId() {
  return (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) % WarpSize;
}
DI void warpFence() { __syncwarp(); }
template <class T>
DI void myAtomicAdd(T *sum, T value) {
  atomicAdd(sum, value);
}

#define __CUDALINT_SHUFFLE(name)                                                                   \
  template <class T>                                                                               \
  DI T name(T value, int lane, int width = WarpSize, unsigned mask = 0xffffffff) {                 \
    return __##name##_sync(mask, value, lane, width);                                              \
  }
__CUDALINT_SHUFFLE(shfl)
__CUDALINT_SHUFFLE(shfl_up)
__CUDALINT_SHUFFLE(shfl_xor)
#undef __CUDALINT_SHUFFLE

} // namespace raft
