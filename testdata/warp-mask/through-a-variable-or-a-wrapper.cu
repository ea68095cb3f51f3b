__device__ float fromAbove(float value, int step) {
  return __shfl_down_sync(~0U, value, step); // expect: warp-mask warning
}

__global__ void wrapped(float *out, const float *in, int n) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  if (i >= n) return;
  float sum = in[i];
  for (int step = 16; step > 0; step /= 2) sum += fromAbove(sum, step);
  if (i % 32 == 0) out[i / 32] = sum;
}

__global__ void leavesAbsentLanesOut(float *out, const float *in, int n) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  if (i >= n) return;
  float sum = in[i];
  for (int step = 16; step > 0; step /= 2) {
    const float other = __shfl_down_sync(~0U, sum, step);
    const float both = sum + other;
    if (i + step < n) sum = both;
  }
  if (i % 32 == 0) out[i / 32] = sum;
}

__global__ void blockOfAnyWidth(float *out, int columns) {
  float sum = threadIdx.x < columns;
  for (int step = 16; step > 0; step /= 2) sum += __shfl_xor_sync(~0U, sum, step); // expect: warp-mask warning
  if (threadIdx.x % 32 == 0) atomicAdd(out, sum);
}

// The upper lanes read beyond the mask, and nothing takes what they make of it.
__global__ void treeOfEight(float *out, const float *in) {
  if (threadIdx.x >= 8) return;
  float sum = in[threadIdx.x];
  for (int step = 4; step > 0; step /= 2) sum += __shfl_down_sync(0xFF, sum, step);
  if (threadIdx.x == 0) *out = sum;
}

void run(float *out, const float *in, int n) {
  treeOfEight<<<1, 32>>>(out, in);
  wrapped<<<(n + 255) / 256, 256>>>(out, in, n);
  leavesAbsentLanesOut<<<(n + 255) / 256, 256>>>(out, in, n);
  blockOfAnyWidth<<<1, min(n, 512)>>>(out, n);
}
