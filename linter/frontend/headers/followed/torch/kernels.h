// PyTorch's helpers for writing and launching kernels.
#pragma once

#include "tensor.h"

// The position is kept in 64 bits, so stepping past the end cannot wrap.
#define CUDA_KERNEL_LOOP_TYPE(i, n, Index)                                                         \
  for (int64_t __position = int64_t(blockIdx.x) * blockDim.x + threadIdx.x; __position < (n);      \
       __position += int64_t(blockDim.x) * gridDim.x)                                              \
    if (Index i = __position; true)
#define CUDA_KERNEL_LOOP(i, n) CUDA_KERNEL_LOOP_TYPE(i, n, int)

// Templates, so that a project's own function of the same name is preferred to them.
#define __CUDALINT_GPU_ATOMIC(name)                                                                \
  template <class T>                                                                               \
  __device__ T name(T *address, typename __cudalint_same<T>::type value);
__CUDALINT_GPU_ATOMIC(gpuAtomicAdd)
__CUDALINT_GPU_ATOMIC(gpuAtomicAddNoReturn)
__CUDALINT_GPU_ATOMIC(gpuAtomicMul)
__CUDALINT_GPU_ATOMIC(gpuAtomicMax)
__CUDALINT_GPU_ATOMIC(gpuAtomicMin)
#define __CUDALINT_ATOMIC_ADD(T)                                                                   \
  template <class = void>                                                                          \
  __device__ T atomicAdd(T *address, T value);
__CUDALINT_ATOMIC_ADD(c10::Half)
__CUDALINT_ATOMIC_ADD(c10::BFloat16)
__CUDALINT_ATOMIC_ADD(bool)
__CUDALINT_ATOMIC_ADD(uint8_t)
__CUDALINT_ATOMIC_ADD(int8_t)
__CUDALINT_ATOMIC_ADD(int16_t)
__CUDALINT_ATOMIC_ADD(int64_t)
template <class Small>
__device__ c10::detail::IfSmall<Small, Small, Small> __ldg(const Small *address);

#define __CUDALINT_WARP_SHUFFLE(name, intrinsic)                                                   \
  template <class T>                                                                               \
  __device__ T name(T value, int lane, int width = warpSize, unsigned mask = ~0U) {                \
    return intrinsic(mask, static_cast<at::opmath_type<T>>(value), lane, width);                   \
  }
__CUDALINT_WARP_SHUFFLE(WARP_SHFL, __shfl_sync)
__CUDALINT_WARP_SHUFFLE(WARP_SHFL_UP, __shfl_up_sync)
__CUDALINT_WARP_SHUFFLE(WARP_SHFL_DOWN, __shfl_down_sync)
__CUDALINT_WARP_SHUFFLE(WARP_SHFL_XOR, __shfl_xor_sync)
template <class = void>
__device__ unsigned WARP_BALLOT(int predicate, unsigned mask = ~0U) {
  return __ballot_sync(mask, predicate);
}
template <class = void>
__device__ void WARP_SYNC(unsigned mask = ~0U) {
  __syncwarp(mask);
}

template <class T>
__host__ __device__ T THCCeilDiv(T a, T b) {
  return (a + b - 1) / b;
}

namespace at {

template <class T>
__host__ __device__ T ceil_div(T a, T b) {
  return (a + b - 1) / b;
}
template <class T>
__host__ __device__ T round_up(T a, T b) {
  return ceil_div(a, b) * b;
}

namespace native {
template <class T, class Index>
__device__ void fastAtomicAdd(T *tensor, Index index, Index /*numel*/, T value, bool /*isFast*/) {
  gpuAtomicAdd(tensor + index, value);
}
} // namespace native

struct PhiloxCudaState {
  union Payload {
    uint64_t val;
    int64_t *ptr;
  };
  PhiloxCudaState() = default;
  PhiloxCudaState(uint64_t seed, uint64_t offset);
  Payload seed_, offset_;
  uint64_t offset_intragraph_;
  bool captured_;
};

struct Generator {
  std::mutex &mutex() const;
  template <class T>
  T *get() const;
};
struct CUDAGeneratorImpl {
  std::pair<uint64_t, uint64_t> philox_engine_inputs(uint64_t increment);
  uint64_t current_seed() const;
  PhiloxCudaState philox_cuda_state(uint64_t increment);
  std::mutex mutex_;
};
template <class T, class Given>
T *get_generator_or_default(const Given &given, const Generator &fallback);

namespace cuda {

template <class T>
__host__ __device__ T ATenCeilDiv(T a, T b) {
  return (a + b - 1) / b;
}

namespace philox {
__host__ __device__ std::tuple<uint64_t, uint64_t> unpack(PhiloxCudaState state);
}

namespace detail {
const Generator &getDefaultCUDAGenerator(int device = -1);
constexpr int CUDA_NUM_THREADS = 1024;
inline int GET_BLOCKS(int64_t count, int64_t threads = CUDA_NUM_THREADS) {
  TORCH_CHECK(count > 0);
  return (count + threads - 1) / threads;
}
inline bool canUse32BitIndexMath(const Tensor &tensor, int64_t most = INT32_MAX) {
  return tensor.numel() < most;
}

constexpr int MAX_TENSORINFO_DIMS = 25;
template <class T, class Index>
struct TensorInfo {
  void reduceDim(int dimension);
  int collapseDims(int excluded = -1);
  __host__ __device__ bool isContiguous() const { return dims == 1 && strides[0] == 1; }

  T *data;
  Index sizes[MAX_TENSORINFO_DIMS];
  Index strides[MAX_TENSORINFO_DIMS];
  int dims;
};
template <class T, class Index>
TensorInfo<T, Index> getTensorInfo(const Tensor &tensor) {
  auto info = __cudalint_any<TensorInfo<T, Index>>();
  info.data = tensor.data_ptr<T>();
  info.dims = tensor.dim();
  __cudalint_use_tensor(__cudalint_use::query, tensor.impl);
  return info;
}
template <class T, class Index, int dimensions>
struct IndexToOffset {
  static __host__ __device__ Index get(Index position, const TensorInfo<T, Index> &) {
    return offsetOf(position);
  }
  static __host__ __device__ Index offsetOf(Index position);
};
} // namespace detail

} // namespace cuda
} // namespace at
