// A divisor puts threads together, whatever its value is.
__global__ void resample(float *coarse, float *fine, int factor, bool isUp, int n) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  if (i >= n) return;
  if (isUp)
    coarse[i / factor] += fine[i]; // expect: global-race warning
  else
    fine[i] += coarse[i / factor];
}

__global__ void firstOfEachGroup(float *coarse, const float *fine, int factor, int group, int n) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  if (i < n && i % group == 0) coarse[i / factor] += fine[i];
}

// Only the first warp gets the total, but all store what they have.
__global__ void sumRows(const float *x, float *sums) {
  __shared__ float parts[8];
  float sum = x[blockIdx.x * 256 + threadIdx.x];
  for (int gap = 16; gap > 0; gap /= 2) sum += __shfl_xor_sync(~0u, sum, gap);
  if (threadIdx.x % 32 == 0) parts[threadIdx.x / 32] = sum;
  __syncthreads();
  if (threadIdx.x < 32) {
    sum = threadIdx.x < 8 ? parts[threadIdx.x] : 0;
    for (int gap = 16; gap > 0; gap /= 2) sum += __shfl_xor_sync(~0u, sum, gap);
  }
  sums[blockIdx.x] = sum; // expect: global-race error
}

void run(float *coarse, float *fine, int factor, int group, bool isUp, int n) {
  resample<<<(n + 255) / 256, 256>>>(coarse, fine, factor, isUp, n);
  firstOfEachGroup<<<(n + 255) / 256, 256>>>(coarse, fine, factor, group, n);
  sumRows<<<4, 256>>>(fine, coarse);
}
