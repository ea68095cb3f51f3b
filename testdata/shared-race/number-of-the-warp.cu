__global__ void readsTooEarly(float *out, const float *in) {
  __shared__ float firsts[8];
  const int warp = __shfl_sync(~0U, threadIdx.x / 32, 0);
  if (threadIdx.x % 32 == 0) firsts[warp] = in[threadIdx.x];
  out[threadIdx.x] = firsts[threadIdx.x % 8]; // expect: shared-race error
}

__global__ void ownSlot(float *out, const float *in) {
  __shared__ float firsts[8];
  const int warp = __shfl_sync(~0U, threadIdx.x / 32, 0);
  if (threadIdx.x % 32 == 0) firsts[warp] = in[threadIdx.x];
  __syncwarp();
  out[threadIdx.x] = firsts[warp];
}

void run(float *out, const float *in) {
  readsTooEarly<<<1, 256>>>(out, in);
  ownSlot<<<1, 256>>>(out, in);
}
