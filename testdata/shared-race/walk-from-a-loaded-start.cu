__global__ void __launch_bounds__(64) sum_tail(const int *ends, const int *last, const float *in, float *out) {
  __shared__ float batch[64];
  const int skipped = __reduce_max_sync(~0u, last[threadIdx.x]);
  batch[threadIdx.x] = in[threadIdx.x];
  float sum = 0;
  for (int t = max(0, ends[blockIdx.x] - skipped); t < 64; ++t)
    sum += batch[t]; // expect: shared-race warning
  out[threadIdx.x] = sum;
}

// Each warp walks its own part.
__global__ void __launch_bounds__(64) sum_own_part(const float *in, float *out) {
  __shared__ float batch[64];
  const int first = __shfl_sync(~0u, threadIdx.x, 0);
  batch[threadIdx.x] = in[threadIdx.x];
  __syncwarp();
  float sum = 0;
  for (int t = first; t < first + 32; ++t) sum += batch[t];
  out[threadIdx.x] = sum;
}
