// Data picks the element of each atomic, so any thread may be the one that a later read misses.
__global__ void mark_and_keep(unsigned *seen, unsigned *kept, const unsigned *ids, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  atomicOr(&seen[ids[i] / 32], 1u << (ids[i] % 32)); // expect: global-race warning
  kept[i] &= seen[i];
}

__global__ void add_and_scale(float *sums, float *scaled, const int *ids, const float *x, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int id = ids[i];
  atomicAdd(&sums[id], x[i]); // expect: global-race warning
  scaled[i] = 0.5f * sums[id];
}

// A total that is only a hint may be stale.
__global__ void add_and_warn(int *counts, int *is_full, const int *ids, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int id = ids[i];
  atomicAdd(&counts[id], 1);
  if (counts[id] > 100) is_full[i] = 1;
}

// The counts lie behind the part that is read.
__global__ void count_behind(int *work, int *out, const int *ids, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  atomicAdd(&work[n + ids[i]], 1);
  out[i] = work[i];
}

cudaError_t run(unsigned *bits, unsigned *kept, float *sums, float *x, float *y, int *a, int *b,
                const int *ids, const unsigned *keys, int n) {
  int blocks = (n + 255) / 256;
  mark_and_keep<<<blocks, 256>>>(bits, kept, keys, n);
  add_and_scale<<<blocks, 256>>>(sums, y, ids, x, n);
  add_and_warn<<<blocks, 256>>>(a, b, ids, n);
  count_behind<<<blocks, 256>>>(a, b, ids, n);
  return cudaGetLastError();
}
