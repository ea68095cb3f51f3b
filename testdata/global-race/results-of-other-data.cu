__global__ void sumOfEachBlock(float *total, const float *in) {
  __shared__ float parts[256];
  const int own = threadIdx.x;
  parts[own] = in[blockIdx.x * 256 + own];
  __syncthreads();
  for (int half = 128; half > 0; half /= 2) {
    if (own < half) parts[own] += parts[own + half];
    __syncthreads();
  }
  if (own == 0) *total = parts[0]; // expect: global-race error
}

__global__ void sumOfEachWarp(float *totals, const float *in) {
  float sum = in[blockIdx.x * 256 + threadIdx.x];
  for (int step = 16; step > 0; step /= 2) sum += __shfl_xor_sync(~0U, sum, step);
  if (threadIdx.x % 32 == 0) totals[blockIdx.x] = sum; // expect: global-race error
}

// Every block sums the same row, and so stores the same number.
__global__ void sameRowInEachBlock(float *total, float *out, const float *in) {
  float sum = in[threadIdx.x];
  for (int step = 16; step > 0; step /= 2) sum += __shfl_xor_sync(~0U, sum, step);
  out[blockIdx.x * 32 + threadIdx.x] = sum;
  if (threadIdx.x == 0) *total = sum;
}

// The scale only passes through shared memory.
__global__ void sameScaleInEachBlock(float *used, float *values, const float *scale) {
  __shared__ float factor;
  if (threadIdx.x == 0) factor = *scale;
  __syncthreads();
  values[blockIdx.x * 32 + threadIdx.x] *= factor;
  if (threadIdx.x == 0) *used = factor;
}

__global__ void sameScaleByShuffle(float *used, float *values, const float *largest) {
  const float scale = __shfl_sync(~0U, 448 / *largest, 0);
  values[blockIdx.x * 32 + threadIdx.x] *= scale;
  if (threadIdx.x == 0) *used = scale;
}

__global__ void sameRowInEachWarp(float *totals, const float *in) {
  float sum = in[blockIdx.x * 32 + threadIdx.x % 32];
  for (int step = 16; step > 0; step /= 2) sum += __shfl_xor_sync(~0U, sum, step);
  totals[blockIdx.x] = sum;
}

void run(float *total, float *out, const float *in) {
  sumOfEachBlock<<<4, 256>>>(total, in);
  sameScaleByShuffle<<<4, 32>>>(total, out, in);
  sameRowInEachWarp<<<4, 256>>>(out, in);
  sumOfEachWarp<<<4, 256>>>(out, in);
  sameRowInEachBlock<<<4, 32>>>(total, out, in);
  sameScaleInEachBlock<<<4, 32>>>(total, out, in);
}
