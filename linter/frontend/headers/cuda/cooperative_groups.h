#pragma once

namespace cooperative_groups {

class thread_group {
public:
  __device__ void sync() const;
  __device__ unsigned long long size() const;
  __device__ unsigned long long num_threads() const;
  __device__ unsigned long long thread_rank() const;

private:
  unsigned long long state;
};

class thread_block : public thread_group {
public:
  static __device__ void sync();
  static __device__ unsigned size();
  static __device__ unsigned num_threads();
  static __device__ unsigned thread_rank();
  static __device__ dim3 group_index();
  static __device__ dim3 thread_index();
  static __device__ dim3 group_dim();
  static __device__ dim3 dim_threads();
  struct arrival_token {};
  __device__ arrival_token barrier_arrive() const;
  __device__ void barrier_wait(arrival_token &&token) const;
};

class grid_group : public thread_group {
public:
  using arrival_token = unsigned;
  __device__ arrival_token barrier_arrive() const;
  __device__ void barrier_wait(arrival_token &&token) const;
  __device__ bool is_valid() const;
  __device__ void sync() const;
  static __device__ unsigned long long size();
  static __device__ unsigned long long num_threads();
  static __device__ unsigned long long thread_rank();
  static __device__ unsigned long long num_blocks();
  static __device__ unsigned long long block_rank();
  static __device__ dim3 group_dim();
  static __device__ dim3 block_index();
};

#define __CUDALINT_WARP_MEMBERS                                                                    \
  __device__ void sync() const;                                                                    \
  __device__ unsigned thread_rank() const;                                                         \
  __device__ unsigned meta_group_rank() const;                                                     \
  __device__ unsigned meta_group_size() const;                                                     \
  template <class T>                                                                               \
  __device__ T shfl(T var, int srcRank) const;                                                     \
  template <class T>                                                                               \
  __device__ T shfl_up(T var, unsigned delta) const;                                               \
  template <class T>                                                                               \
  __device__ T shfl_down(T var, unsigned delta) const;                                             \
  template <class T>                                                                               \
  __device__ T shfl_xor(T var, unsigned laneMask) const;                                           \
  template <class T>                                                                               \
  __device__ unsigned match_any(T value) const;                                                    \
  __device__ int any(int predicate) const;                                                         \
  __device__ int all(int predicate) const;                                                         \
  __device__ unsigned ballot(int predicate) const;

class coalesced_group : public thread_group {
public:
  __CUDALINT_WARP_MEMBERS
  __device__ unsigned size() const;
  __device__ unsigned num_threads() const;
};

template <unsigned Size, class Parent = void>
class thread_block_tile : public thread_group {
public:
  __device__ operator thread_block_tile<Size, void>() const;
  __CUDALINT_WARP_MEMBERS
  static constexpr unsigned size() { return Size; }
  static constexpr unsigned num_threads() { return Size; }
};

template <unsigned MaxBlockSize = 1024>
struct block_tile_memory {};

__device__ thread_block this_thread_block();
template <unsigned Size>
__device__ thread_block this_thread_block(block_tile_memory<Size> &);
__device__ grid_group this_grid();
__device__ coalesced_group coalesced_threads();
template <unsigned Size, class Parent>
__device__ thread_block_tile<Size, Parent> tiled_partition(const Parent &parent);
__device__ thread_group tiled_partition(const thread_group &parent, unsigned size);
template <class Group>
__device__ coalesced_group binary_partition(const Group &group, bool predicate);
template <class Group, class Label>
__device__ coalesced_group labeled_partition(const Group &group, Label label);

template <class Group>
__device__ void sync(const Group &group);
template <class Group>
__device__ void wait(const Group &group);
template <class Group, class To, class From, class Size>
__device__ void memcpy_async(const Group &group, To *dst, const From *src, const Size &size);

#define __CUDALINT_OPERATION(name)                                                                 \
  template <class T>                                                                               \
  struct name {                                                                                    \
    __device__ T operator()(T, T) const;                                                           \
  };
__CUDALINT_OPERATION(plus)
__CUDALINT_OPERATION(less)
__CUDALINT_OPERATION(greater)
__CUDALINT_OPERATION(bit_and)
__CUDALINT_OPERATION(bit_or)
__CUDALINT_OPERATION(bit_xor)

template <class Group, class T, class Operation>
__device__ T reduce(const Group &group, T value, Operation operation);
template <class Group, class T, class Operation = plus<T>>
__device__ T inclusive_scan(const Group &group, T value, Operation operation = {});
template <class Group, class T, class Operation = plus<T>>
__device__ T exclusive_scan(const Group &group, T value, Operation operation = {});

} // namespace cooperative_groups

#include "clusters.h"
