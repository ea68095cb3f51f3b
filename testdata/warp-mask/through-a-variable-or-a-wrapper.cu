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
    if (i + step < n) sum += other;
  }
  if (i % 32 == 0) out[i / 32] = sum;
}

__global__ void blockOfAnyWidth(float *out, int columns) {
  float sum = threadIdx.x < columns;
  for (int step = 16; step > 0; step /= 2) sum += __shfl_xor_sync(~0U, sum, step); // expect: warp-mask warning
  if (threadIdx.x % 32 == 0) atomicAdd(out, sum);
}

void run(float *out, const float *in, int n) {
  wrapped<<<(n + 255) / 256, 256>>>(out, in, n);
  leavesAbsentLanesOut<<<(n + 255) / 256, 256>>>(out, in, n);
  blockOfAnyWidth<<<1, min(n, 512)>>>(out, n);
}
