#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__global__ void sumInTile(float *sums, const float *values, int count) {
  const auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  const int index = blockIdx.x * 256 + threadIdx.x;
  if (index >= count) return;
  float sum = values[index];
  for (int distance = 16; distance > 0; distance /= 2)
    sum += tile.shfl_xor(sum, distance); // expect: warp-mask warning
  if (index % 32 == 0) sums[index / 32] = sum;
}

__global__ void sumInWholeTiles(float *sums, const float *values, int rows) {
  const auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  const int index = blockIdx.x * 256 + threadIdx.x;
  if (index / 8 >= rows) return;
  float sum = values[index];
  for (int distance = 4; distance > 0; distance /= 2) sum += tile.shfl_xor(sum, distance);
  if (index % 8 == 0) sums[index / 8] = sum;
}

__global__ void sumOfSegment(float *sums, const float *values, const int *lengths) {
  if (threadIdx.x >= lengths[blockIdx.x]) return;
  float sum = values[blockIdx.x * 32 + threadIdx.x];
  for (int distance = 16; distance > 0; distance /= 2)
    sum += __shfl_xor_sync(~0U, sum, distance); // expect: warp-mask warning
  if (threadIdx.x == 0) sums[blockIdx.x] = sum;
}

__global__ void sumOfPairs(float *sums, const float *values, int width) {
  float sum = 0;
  for (int at = threadIdx.x; at < width; at += blockDim.x) sum += values[at];
  for (int distance = 16; distance > 0; distance /= 2)
    sum += __shfl_xor_sync(~0U, sum, distance); // expect: warp-mask warning
  if (threadIdx.x % 32 == 0) atomicAdd(sums, sum);
}

void run(float *sums, const float *values, const int *lengths, int count) {
  sumInTile<<<(count + 255) / 256, 256>>>(sums, values, count);
  sumInWholeTiles<<<(count + 31) / 32, 256>>>(sums, values, count);
  sumOfSegment<<<4, 32>>>(sums, values, lengths);
}

void runInPairs(float *sums, const float *values, int width) {
  const int threads = (width + 31) / 32 * 32;
  if (threads > 1024 && threads <= 2048) sumOfPairs<<<1, threads / 2>>>(sums, values, width);
}
