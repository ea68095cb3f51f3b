// libcu++'s atomics. analysis/models/libcudacxx.cpp knows them by name.
#pragma once

#include "../../followed/libcudacxx/functions.h"

namespace cuda {

enum thread_scope {
  thread_scope_system,
  thread_scope_device,
  thread_scope_block,
  thread_scope_thread = 10
};
enum memory_order {
  memory_order_relaxed,
  memory_order_consume,
  memory_order_acquire,
  memory_order_release,
  memory_order_acq_rel,
  memory_order_seq_cst
};

#define __CUDALINT_ATOMIC_FETCH(name)                                                              \
  __host__ __device__ T fetch_##name(Operand, memory_order = memory_order_seq_cst) const volatile;
#define __CUDALINT_ATOMIC_EXCHANGE(strength)                                                       \
  __host__ __device__ bool compare_exchange_##strength(                                            \
      T &expected, T desired, memory_order = memory_order_seq_cst) const volatile;                 \
  __host__ __device__ bool compare_exchange_##strength(T &expected, T desired, memory_order,       \
                                                       memory_order) const volatile;
#define __CUDALINT_ATOMIC_MEMBERS                                                                  \
  using value_type = T;                                                                            \
  using Operand = ::std::conditional_t<::std::is_pointer<T>::value, ptrdiff_t, T>;                 \
  static constexpr bool is_always_lock_free = sizeof(T) <= 8;                                      \
  __host__ __device__ bool is_lock_free() const volatile;                                          \
  __host__ __device__ T load(memory_order = memory_order_seq_cst) const volatile;                  \
  __host__ __device__ void store(T, memory_order = memory_order_seq_cst) const volatile;           \
  __host__ __device__ T exchange(T, memory_order = memory_order_seq_cst) const volatile;           \
  __host__ __device__ void wait(T old, memory_order = memory_order_seq_cst) const volatile;        \
  __host__ __device__ void notify_one() const volatile, notify_all() const volatile;               \
  __host__ __device__ operator T() const volatile;                                                 \
  __host__ __device__ T operator=(T) const volatile, operator++() const volatile,                  \
                        operator++(int) const volatile, operator--() const volatile,               \
                        operator--(int) const volatile, operator+=(Operand) const volatile,        \
                        operator-=(Operand) const volatile, operator&=(T) const volatile,          \
                        operator|=(T) const volatile, operator^=(T) const volatile;                \
  __CUDALINT_ATOMIC_EXCHANGE(weak)                                                                 \
  __CUDALINT_ATOMIC_EXCHANGE(strong)                                                               \
  __CUDALINT_ATOMIC_FETCH(add)                                                                     \
  __CUDALINT_ATOMIC_FETCH(sub)                                                                     \
  __CUDALINT_ATOMIC_FETCH(and)                                                                     \
  __CUDALINT_ATOMIC_FETCH(or)                                                                      \
  __CUDALINT_ATOMIC_FETCH(xor)                                                                     \
  __CUDALINT_ATOMIC_FETCH(min)                                                                     \
  __CUDALINT_ATOMIC_FETCH(max)

template <class T, thread_scope = thread_scope_system>
struct atomic {
  atomic() = default;
  constexpr atomic(T value) : value(value) {}
  atomic(const atomic &) = delete;
  atomic &operator=(const atomic &) = delete;
  __CUDALINT_ATOMIC_MEMBERS

  // One that is smaller is kept in a word.
  alignas(sizeof(T) < 4 ? 4 : sizeof(T)) T value;
};

template <class T, thread_scope = thread_scope_system>
struct atomic_ref {
  __host__ __device__ explicit atomic_ref(T &target);
  atomic_ref(const atomic_ref &) = default;
  atomic_ref &operator=(const atomic_ref &) = delete;
  static constexpr size_t required_alignment = sizeof(T);
  __CUDALINT_ATOMIC_MEMBERS

  T *target;
};

__host__ __device__ void atomic_thread_fence(memory_order, thread_scope = thread_scope_system);

namespace std {

using cuda::atomic, cuda::atomic_ref, cuda::atomic_thread_fence, cuda::memory_order,
    cuda::memory_order_relaxed, cuda::memory_order_consume, cuda::memory_order_acquire,
    cuda::memory_order_release, cuda::memory_order_acq_rel, cuda::memory_order_seq_cst;
using atomic_bool = atomic<bool>;
using atomic_int = atomic<int>;
using atomic_uint = atomic<unsigned>;

struct atomic_flag {
  __host__ __device__ bool test(memory_order = memory_order_seq_cst) const volatile;
  __host__ __device__ bool test_and_set(memory_order = memory_order_seq_cst) volatile;
  __host__ __device__ void clear(memory_order = memory_order_seq_cst) volatile;
  __host__ __device__ void wait(bool old, memory_order = memory_order_seq_cst) const volatile;
  __host__ __device__ void notify_one() volatile, notify_all() volatile;

  int value;
};

} // namespace std
} // namespace cuda
