// The last thread within the width reads the slot of the first beyond it, whatever the width is.
__global__ void pair_up(const int *in, int *out, int width) {
  __shared__ int tile[128];
  int x = blockIdx.x * 128 + threadIdx.x;
  if (x < width) tile[threadIdx.x] = in[x];
  __syncthreads();
  if (x < width && threadIdx.x < 127) out[x] = tile[threadIdx.x + 1]; // expect: uninitialized-shared warning
}

int width_of(const char *image);

cudaError_t run(const int *in, int *out, const char *image) {
  int width = width_of(image);
  pair_up<<<(width + 127) / 128, 128>>>(in, out, width);
  return cudaGetLastError();
}
