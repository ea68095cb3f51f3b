// A small tile is one warp, whose vote orders it. A usual one is not.
__global__ void blend(const float *x, const int *counts, float *out) {
  __shared__ float batch[1024];
  const int rank = threadIdx.y * blockDim.x + threadIdx.x, size = blockDim.x * blockDim.y;
  float sum = 0;
  for (int start = 0; start < counts[blockIdx.x]; start += size) {
    batch[rank] = x[start + rank]; // expect: shared-race warning
    __syncthreads();
    for (int i = 0; i < size; ++i) {
      sum += batch[i];
      if (__any_sync(~0u, sum > 1)) atomicAdd(out, sum);
    }
  }
}

void run(const float *x, const int *counts, float *out, int tile) { blend<<<4, dim3(tile, tile)>>>(x, counts, out); }
