__global__ void sum(const float *in, float *out, int n) {
  __shared__ float parts[1024];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  parts[threadIdx.x] = in[i];
  __syncthreads(); // expect: divergent-barrier warning
  for (int left = blockDim.x; left > 1; left = (left + 1) / 2) {
    const int half = (left + 1) / 2;
    if (threadIdx.x + half < left) parts[threadIdx.x] += parts[threadIdx.x + half];
    __syncthreads();
  }
  if (threadIdx.x == 0) out[blockIdx.x] = parts[0];
}

void run(const float *in, float *out, int n, int blocks, int threads) {
  sum<<<blocks, threads>>>(in, out, n);
}
