// The block is the caller's, but the launcher's test says how wide it is.
template <int Width>
__global__ void stage(float *out) {
  __shared__ float row[Width];
  row[threadIdx.x] = out[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = row[Width - 1];
}

__global__ void stageSixteen(float *out) {
  __shared__ float row[16];
  row[threadIdx.x] = out[threadIdx.x]; // expect: out-of-bounds error
  __syncthreads();
  out[threadIdx.x] = row[15];
}

void run(dim3 block, float *out) {
  if (block.x == 16) stage<16><<<1, block>>>(out);
  if (block.x == 32) stageSixteen<<<1, block>>>(out);
}
