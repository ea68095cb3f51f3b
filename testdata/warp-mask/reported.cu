// Warp primitives whose mask and lanes disagree.
#include "../check.cuh"

namespace half_mask_for_a_whole_warp {
__global__ void broadcast(int *v) {
  v[threadIdx.x] = __shfl_sync(0xffff, v[threadIdx.x], 0); // expect: warp-mask error
}
void run(int *v) { broadcast<<<1, 32>>>(v); }
} // namespace half_mask_for_a_whole_warp

namespace lane_count_as_the_mask {
__global__ void vote(unsigned *v) {
  v[threadIdx.x] = __ballot_sync(32, v[threadIdx.x] > 0); // expect: warp-mask error
}
void run(unsigned *v) { vote<<<1, 64>>>(v); }
} // namespace lane_count_as_the_mask

// Lanes 20 to 31 leave, and lane 4 reads lane 20.
namespace source_lanes_have_left {
__global__ void total(float *v, int n) {
  if (threadIdx.x >= n) return;
  float sum = v[threadIdx.x];
  for (int gap = 16; gap > 0; gap /= 2)
    sum += __shfl_down_sync(0xffffffff, sum, gap); // expect: warp-mask error
  if (threadIdx.x == 0) v[0] = sum;
}
void run(float *v) { total<<<1, 32>>>(v, 20); }
} // namespace source_lanes_have_left

// The second warp has 16 lanes.
namespace block_ends_inside_a_warp {
template <class T> __device__ T opposite(T value) {
  return __shfl_xor_sync(0xffffffff, value, 16); // expect: warp-mask error
}
__global__ void exchange(float *v) { v[threadIdx.x] = opposite(v[threadIdx.x]); }
void run(float *v) { exchange<<<1, 48>>>(v); }
} // namespace block_ends_inside_a_warp

namespace source_outside_the_branch {
__global__ void last(int *v) {
  if (threadIdx.x < 16)
    v[threadIdx.x] = __shfl_sync(0xffff, v[threadIdx.x], 31); // expect: warp-mask error
}
void run(int *v) { last<<<1, 32>>>(v); }
} // namespace source_outside_the_branch

namespace mask_of_the_other_half {
__global__ void upperHalf(int *v) {
  if (threadIdx.x >= 16) {
    v[threadIdx.x] = 1;
    __syncwarp(0x0000ffff); // expect: warp-mask error
  }
}
void run(int *v) { upperHalf<<<1, 32>>>(v); }
} // namespace mask_of_the_other_half
