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
