#include <algorithm>
#include <cassert>

// Each block goes through its whole tile.
namespace capped_block_kernel_loops {
__global__ void clear(float *v, int n, int tile) {
  for (int at = threadIdx.x; at < tile; at += blockDim.x)
    if (blockIdx.x * tile + at < n) v[blockIdx.x * tile + at] = 0;
}

void run(float *v, int n, int tile) {
  clear<<<(n + tile - 1) / tile, std::min(tile, 1024)>>>(v, n, tile);
}
} // namespace capped_block_kernel_loops

// The cap never applies.
namespace cap_never_applies {
__global__ void clear(float *v, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}

void run(float *v, unsigned n, unsigned threads) {
  assert(threads <= 1024);
  clear<<<(n + threads - 1) / threads, std::min(threads, 1024u)>>>(v, n);
}
} // namespace cap_never_applies
