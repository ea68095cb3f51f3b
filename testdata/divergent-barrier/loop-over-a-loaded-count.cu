__global__ void rowSums(const int *lengths, const float *in, float *out) {
  __shared__ float parts[64];
  parts[threadIdx.x] = 0;
  for (int i = threadIdx.x; i < lengths[blockIdx.x]; i += 64) {
    parts[threadIdx.x] += in[i];
    __syncthreads(); // expect: divergent-barrier warning
  }
  __syncthreads();
  out[threadIdx.x] = parts[63 - threadIdx.x];
}

void run(const int *lengths, const float *in, float *out) { rowSums<<<4, 64>>>(lengths, in, out); }
