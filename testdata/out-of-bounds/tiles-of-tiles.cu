// A tile's place counts within the group that it was cut from.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void mark(int *out) {
  __shared__ int ofWarp[4][2], ofBlock[2];
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  const auto half = cg::tiled_partition<16>(warp);
  const auto direct = cg::tiled_partition<16>(cg::this_thread_block());
  if (half.thread_rank() == 0) ofWarp[warp.meta_group_rank()][half.meta_group_rank()] = 1;
  if (direct.thread_rank() == 0) ofBlock[direct.meta_group_rank()] = 1; // expect: out-of-bounds error
}
void run(int *out) { mark<<<1, 128>>>(out); }
