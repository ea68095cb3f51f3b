// Whatever the data is, it may pick a slot that another thread has yet to fill.
__global__ void count_in_columns(const unsigned *in, unsigned char *out) {
  __shared__ unsigned char counts[64 * 64];
  for (int i = threadIdx.x; i < 1024; i += 64) ((unsigned *)counts)[i] = 0;
  counts[threadIdx.x + (in[threadIdx.x] & 63) * 64]++; // expect: shared-race warning
  __syncthreads();
  out[threadIdx.x] = counts[threadIdx.x];
}

// Each thread clears just the column that it counts in.
__global__ void count_in_own_column(const unsigned *in, unsigned *out) {
  __shared__ unsigned counts[16 * 64];
  for (int bin = 0; bin < 16; ++bin) counts[bin * 64 + threadIdx.x] = 0;
  counts[threadIdx.x + (in[threadIdx.x] & 15) * 64]++;
  __syncthreads();
  out[threadIdx.x] = counts[63 - threadIdx.x];
}

__global__ void score(const float *weights, const int *in, float *out) {
  __shared__ float table[32];
  if (threadIdx.x == 0)
    for (int i = 0; i < 32; ++i) table[i] = weights[i];
  int own[4] = {};
  own[in[threadIdx.x] & 3] = in[threadIdx.x + 64] & 31;
  out[threadIdx.x] = table[own[in[threadIdx.x + 128] & 3]]; // expect: shared-race warning
}

// The block is as wide as the shorter string, and the race takes a second warp.
__global__ void best_of_warps(const int *in, int *out) {
  __shared__ int best[32];
  if (threadIdx.x % 32 == 0) best[threadIdx.x / 32] = in[threadIdx.x];
  if (threadIdx.x < (blockDim.x + 31) / 32) out[threadIdx.x] = best[threadIdx.x]; // expect: shared-race warning
  __syncthreads();
}

cudaError_t run(const unsigned *keys, unsigned char *bytes, unsigned *words, const float *weights,
                const int *in, float *scores) {
  count_in_columns<<<1, 64>>>(keys, bytes);
  count_in_own_column<<<1, 64>>>(keys, words);
  score<<<1, 64>>>(weights, in, scores);
  return cudaGetLastError();
}

cudaError_t align(const int *in, int *out, int first, int second, int third, int fourth, int fifth) {
  best_of_warps<<<1, min(min(min(first, second), min(third, fourth)), min(fifth, 1024))>>>(in, out);
  return cudaGetLastError();
}

__global__ void look_up(const float *weights, int count, const int *kinds, float *out) {
  extern __shared__ float by_kind[];
  for (int i = threadIdx.x; i < count; i += blockDim.x) by_kind[i] = weights[i];
  out[threadIdx.x] = by_kind[kinds[blockIdx.x]]; // expect: shared-race warning
}

void look_up_all(const float *weights, const int *kinds, float *out) {
  look_up<<<1, 64, 16 * sizeof(float)>>>(weights, 16, kinds, out);
}
