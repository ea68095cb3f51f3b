// The toolkit shows these only to nvcc, and only for sm_90 and later.
#pragma once

namespace cooperative_groups {

class cluster_group : public thread_group {
public:
  static __device__ void sync();
  static __device__ unsigned num_blocks();
  static __device__ unsigned block_rank();
  static __device__ unsigned num_threads();
  static __device__ unsigned thread_rank();
  static __device__ dim3 dim_blocks();
  static __device__ dim3 block_index();
  struct arrival_token {};
  static __device__ arrival_token barrier_arrive();
  static __device__ void barrier_wait(arrival_token && = {});
  template <class T>
  static __device__ T *map_shared_rank(T *address, int rank);
};

__device__ cluster_group this_cluster();

} // namespace cooperative_groups
