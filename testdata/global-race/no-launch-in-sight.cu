__global__ void total(const float *values, float *sums) {
  sums[blockIdx.x] += values[blockIdx.x * blockDim.x + threadIdx.x]; // expect: global-race warning
}

__global__ void byFirstThread(const float *values, float *sums) {
  if (threadIdx.x == 0) sums[blockIdx.x] += values[blockIdx.x];
}

__global__ void forOneThread(int *counter) { *counter += 1; }

__global__ void onlyInRows(const float *values, float *sums) {
  if (blockDim.y > 1) return;
  sums[blockIdx.y + threadIdx.y] += values[threadIdx.x]; // expect: global-race warning
}

void sumRows(dim3 grid, dim3 block, const float *values, float *sums) {
  onlyInRows<<<grid, block>>>(values, sums);
}
