// Nothing launches this kernel.
__global__ void reverse(float *values) {
  __shared__ float tile[256];
  int t = threadIdx.x;
  tile[t] = values[t];
  __syncthreads();
  values[threadIdx.x] = tile[255 - t];
}
