__global__ void relax(float *x, const int *rounds) {
  __shared__ float tile[64];
  int round = 0;
  do {
    tile[threadIdx.x] = x[threadIdx.x];
    __syncthreads(); // expect: divergent-barrier warning
    x[threadIdx.x] = tile[63 - threadIdx.x];
    if (threadIdx.x == 0) round = round + 1;
    __syncthreads();
  } while (round < *rounds);
}

__global__ void relax_together(float *x, const int *rounds) {
  __shared__ float tile[64];
  int round = 0;
  do {
    tile[threadIdx.x] = x[threadIdx.x];
    __syncthreads();
    x[threadIdx.x] = tile[63 - threadIdx.x];
    round = round + 1;
    __syncthreads();
  } while (round < *rounds);
}

cudaError_t run(float *x, const int *rounds) {
  relax<<<1, 64>>>(x, rounds);
  relax_together<<<1, 64>>>(x, rounds);
  return cudaGetLastError();
}
