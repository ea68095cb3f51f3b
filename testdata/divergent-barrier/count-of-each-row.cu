// Each row of the block shares out a count of its own.
__global__ void rowSums(const int *counts, const float *values, float *sums) {
  const int count = counts[threadIdx.y];
  float sum = 0.0f;
  for (int i = threadIdx.x; i < count; i += blockDim.x) {
    sum += values[i];
    __syncthreads(); // expect: divergent-barrier warning
  }
  sum += __shfl_xor_sync(0xffffffff, sum, 16);
  if (threadIdx.x == 0) sums[threadIdx.y] = sum;
}

void run(const int *counts, const float *values, float *sums) {
  rowSums<<<1, dim3(32, 4)>>>(counts, values, sums);
}

// Correct: the count is rounded up, so all threads leave the loop together.
__global__ void paddedSums(const int *counts, const float *values, float *sums) {
  const int count = counts[blockIdx.x];
  const int end = (count + 255) / 256 * 256;
  float sum = 0.0f;
  for (int i = threadIdx.x; i < end; i += 256) {
    sum += i < count ? values[i] : 0.0f;
    __syncthreads();
  }
  __syncthreads();
  sums[blockIdx.x * 256 + threadIdx.x] = sum;
}

void runPadded(const int *counts, const float *values, float *sums) {
  paddedSums<<<4, 256>>>(counts, values, sums);
}
