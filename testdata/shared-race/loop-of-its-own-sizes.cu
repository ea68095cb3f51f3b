// No sizes take both loops round twice, so each is tried with its own.
__global__ void smooth(const float *in, float *out, int rows) {
  __shared__ float tile[64];
  int t = threadIdx.x;
  for (int row = rows; row < 4; ++row) {
    tile[t] = in[t];
    __syncthreads();
    out[t] = tile[63 - t];
    __syncthreads();
  }
  for (int row = 0; row < rows / 5000; ++row) {
    tile[t] = in[row * 64 + t]; // expect: shared-race warning
    __syncthreads();
    out[row * 64 + t] = tile[63 - t];
  }
}

cudaError_t run(const float *in, float *out, int rows) {
  smooth<<<1, 64>>>(in, out, rows);
  return cudaGetLastError();
}
