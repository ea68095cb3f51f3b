// What threads wait on: barriers, latches, semaphores, and the pipelines of asynchronous copies.
#pragma once

#include "atomics.h"

struct CUtensorMap_st;

namespace cuda {

struct __no_completion {};

template <thread_scope scope, class Completion = __no_completion>
struct barrier {
  using arrival_token = uint64_t;

  barrier() = default;
  __host__ __device__ barrier(ptrdiff_t expected, Completion = {});
  barrier(const barrier &) = delete;
  __host__ __device__ arrival_token arrive(ptrdiff_t count = 1);
  __host__ __device__ void wait(arrival_token &&) const, wait_parity(bool) const;
  __host__ __device__ void arrive_and_wait(), arrive_and_drop();
  template <class Duration>
  __host__ __device__ bool try_wait_for(arrival_token &&, const Duration &) const;
  static constexpr ptrdiff_t max() { return (1 << 20) - 1; }

  uint64_t state[scope == thread_scope_block && ::std::is_same<Completion, __no_completion>::value
                     ? 1
                     : 4];
};
template <thread_scope scope, class Completion>
__host__ __device__ void init(barrier<scope, Completion> *, ptrdiff_t expected, Completion = {});

template <thread_scope>
struct latch {
  constexpr latch(ptrdiff_t expected) : count(expected) {}
  __host__ __device__ void count_down(ptrdiff_t count = 1), arrive_and_wait(ptrdiff_t count = 1),
      wait() const;
  __host__ __device__ bool try_wait() const;

  ptrdiff_t count;
};

template <thread_scope, ptrdiff_t most = INT_MAX>
struct counting_semaphore {
  constexpr counting_semaphore(ptrdiff_t count = 0) : count(count) {}
  __host__ __device__ void acquire(), release(ptrdiff_t count = 1);
  __host__ __device__ bool try_acquire();
  template <class Duration>
  __host__ __device__ bool try_acquire_for(const Duration &);
  static constexpr ptrdiff_t max() { return most; }

  ::std::conditional_t<most == 1, int, ptrdiff_t> count;
};
template <thread_scope scope>
using binary_semaphore = counting_semaphore<scope, 1>;

enum class pipeline_role { producer, consumer };

template <thread_scope scope, uint8_t stages>
struct pipeline_shared_state {
  barrier<scope> producedAndConsumed[2 * stages];
  uint32_t users;
};

template <thread_scope>
struct pipeline {
  __host__ __device__ void producer_acquire(), producer_commit(), consumer_wait(),
      consumer_release();
  __host__ __device__ bool quit();

  void *state;
};
__host__ __device__ pipeline<thread_scope_thread> make_pipeline();
template <class Group, thread_scope scope, uint8_t stages, class... Role>
__host__ __device__ pipeline<scope> make_pipeline(const Group &,
                                                  pipeline_shared_state<scope, stages> *, Role...);
template <uint8_t prior>
__host__ __device__ void pipeline_consumer_wait_prior(pipeline<thread_scope_thread> &);
template <thread_scope scope>
__host__ __device__ void pipeline_producer_commit(pipeline<thread_scope_thread> &,
                                                  barrier<scope> &);

template <size_t alignment>
struct aligned_size_t {
  constexpr explicit aligned_size_t(size_t value) : value(value) {}
  constexpr operator size_t() const { return value; }
  static constexpr size_t align = alignment;
  size_t value;
};
enum class async_contract_fulfillment { none, async };
template <class Size, class Waiter>
__host__ __device__ async_contract_fulfillment memcpy_async(void *target, const void *source, Size,
                                                            Waiter &);
template <class Group, class Size, class Waiter>
__host__ __device__ async_contract_fulfillment memcpy_async(const Group &, void *target,
                                                            const void *source, Size, Waiter &);

namespace device {
__device__ uint64_t *barrier_native_handle(barrier<thread_scope_block> &);
__device__ uint64_t barrier_arrive_tx(barrier<thread_scope_block> &, ptrdiff_t count,
                                      ptrdiff_t bytes);
__device__ void barrier_expect_tx(barrier<thread_scope_block> &, ptrdiff_t bytes);
template <class Size>
__device__ async_contract_fulfillment memcpy_async_tx(void *target, const void *source, Size,
                                                      barrier<thread_scope_block> &);

namespace experimental {
__device__ void fence_proxy_async_shared_cta();
__device__ void cp_async_bulk_commit_group();
template <int prior>
__device__ void cp_async_bulk_wait_group_read();
__device__ void cp_async_bulk_global_to_shared(void *target, const void *source, uint32_t bytes,
                                               barrier<thread_scope_block> &);
__device__ void cp_async_bulk_shared_to_global(void *target, const void *source, uint32_t bytes);
#define __CUDALINT_TILE_COPIES(rank, ...)                                                          \
  __device__ void cp_async_bulk_tensor_##rank##_global_to_shared(                                  \
      void *target, const CUtensorMap_st *, __VA_ARGS__, barrier<thread_scope_block> &);           \
  __device__ void cp_async_bulk_tensor_##rank##_shared_to_global(const CUtensorMap_st *,           \
                                                                 __VA_ARGS__, const void *source);
__CUDALINT_TILE_COPIES(1d, int)
__CUDALINT_TILE_COPIES(2d, int, int)
__CUDALINT_TILE_COPIES(3d, int, int, int)
__CUDALINT_TILE_COPIES(4d, int, int, int, int)
__CUDALINT_TILE_COPIES(5d, int, int, int, int, int)
} // namespace experimental
} // namespace device

namespace std {
template <class Completion = __no_completion>
using barrier = cuda::barrier<thread_scope_system, Completion>;
using latch = cuda::latch<thread_scope_system>;
template <ptrdiff_t most = INT_MAX>
using counting_semaphore = cuda::counting_semaphore<thread_scope_system, most>;
using binary_semaphore = counting_semaphore<1>;
} // namespace std

} // namespace cuda

__device__ void __pipeline_memcpy_async(void *target, const void *source, size_t bytes,
                                        size_t zeros = 0);
__device__ void __pipeline_commit();
__device__ void __pipeline_wait_prior(size_t prior);
