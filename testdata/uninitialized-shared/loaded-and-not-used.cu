// A slot that nothing has set may be loaded, as long as no thread uses what it got.
__global__ void comparePairs(const float *in, float *out) {
  __shared__ float values[128];
  if (threadIdx.x < 100) values[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  const float other = values[127 - threadIdx.x];
  if (127 - threadIdx.x < 100) out[threadIdx.x] = other;
}

__global__ void compareTooMany(const float *in, float *out) {
  __shared__ float values[128];
  if (threadIdx.x < 100) values[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  const float other = values[127 - threadIdx.x]; // expect: uninitialized-shared error
  if (127 - threadIdx.x <= 100) out[threadIdx.x] = other;
}

cudaError_t launchAll(const float *in, float *out) {
  comparePairs<<<1, 128>>>(in, out);
  compareTooMany<<<1, 128>>>(in, out);
  return cudaGetLastError();
}
