// What nvcc declares and Clang does not. Functions are templates, so that a project's own
// function of the same name is preferred to them and is no redeclaration.
#pragma once

#define __CUDACC_VER_MAJOR__ (CUDART_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDART_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
#define __CUDACC_EXTENDED_LAMBDA__ 1
#define __CUDACC_RELAXED_CONSTEXPR__ 1

// Clang ignores the attribute, and then refuses a kernel's use of what it takes for a host
// variable. Lowering reads the annotation.
#undef __managed__
#define __managed__ __device__ __attribute__((annotate("managed")))

// Lowering reads these too.
#undef __cluster_dims__
#define __cluster_dims__(...) __attribute__((annotate("cluster_dims", ##__VA_ARGS__)))
#undef __block_size__
#define __CUDALINT_UNPACK(...) __VA_ARGS__
#define __block_size__(block, ...) __attribute__((annotate("block_size", __CUDALINT_UNPACK block)))

#define __CUDALINT_MIN_MAX(Result, Left, Right)                                                    \
  template <class = void>                                                                          \
  __host__ Result min(Left, Right);                                                                \
  template <class = void>                                                                          \
  __host__ Result max(Left, Right);
#define __CUDALINT_MIXED_MIN_MAX(Narrow, Wide)                                                     \
  __CUDALINT_MIN_MAX(Narrow, Narrow, Narrow)                                                       \
  __CUDALINT_MIN_MAX(Wide, Narrow, Wide)                                                           \
  __CUDALINT_MIN_MAX(Wide, Wide, Narrow)                                                           \
  __CUDALINT_MIN_MAX(Wide, Wide, Wide)
__CUDALINT_MIXED_MIN_MAX(int, unsigned)
__CUDALINT_MIXED_MIN_MAX(long, unsigned long)
__CUDALINT_MIXED_MIN_MAX(long long, unsigned long long)
__CUDALINT_MIXED_MIN_MAX(float, double)

template <class = void>
__host__ float rsqrtf(float);
template <class = void>
__host__ double rsqrt(double);

template <class T>
struct __cudalint_same {
  using type = T;
};

// Loads and stores with cache hints.
template <class T>
__device__ T __ldca(const T *);
template <class T>
__device__ T __ldlu(const T *);
template <class T>
__device__ void __stcg(T *, typename __cudalint_same<T>::type);
template <class T>
__device__ void __stcs(T *, typename __cudalint_same<T>::type);
template <class T>
__device__ void __stwb(T *, typename __cudalint_same<T>::type);

#ifndef __NV_ATOMIC_RELAXED
enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};
#endif
template <class T>
__device__ T __nv_atomic_load_n(T *, int order, int scope = 0);
template <class T, class V>
__device__ void __nv_atomic_store_n(T *, V, int order, int scope = 0);
template <class T, class V>
__device__ T __nv_atomic_fetch_add(T *, V, int order, int scope = 0);
template <class = void>
__device__ void __nanosleep(unsigned);
