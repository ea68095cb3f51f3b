// The threads beyond `left` add a zero, which no reader can tell from no write at all.
__global__ void sumUpperHalves(float *out) {
  __shared__ float parts[256];
  parts[threadIdx.x] = out[threadIdx.x];
  __syncthreads();
  for (int left = blockDim.x; left > 1; left = (left + 1) / 2) {
    const int half = (left + 1) / 2;
    if (threadIdx.x >= half) {
      float part = 0;
      if (threadIdx.x < left) part = parts[threadIdx.x];
      parts[threadIdx.x - half] += part;
    }
    __syncthreads();
  }
  if (threadIdx.x == 0) out[0] = parts[0];
}

// It may still undo another thread's sum.
__global__ void addToOneSlot(float *out) {
  __shared__ float total;
  if (threadIdx.x == 0) total = 0;
  __syncthreads();
  float part = 0;
  if (threadIdx.x == 0) part = out[0];
  if (threadIdx.x % 32 == 0) total += part; // expect: shared-race error
  __syncthreads();
  if (threadIdx.x == 0) out[0] = total;
}

void run(float *out) {
  sumUpperHalves<<<1, 256>>>(out);
  addToOneSlot<<<1, 64>>>(out);
}
