// The test itself reads what a neighbour may be writing.
__global__ void smallest(const float *in, float *out) {
  __shared__ float best[128];
  best[threadIdx.x] = in[threadIdx.x];
  for (int step = 1; step < 128; step *= 2) {
    __syncthreads();
    if (threadIdx.x + step < 128 && best[threadIdx.x + step] < best[threadIdx.x])
      best[threadIdx.x] = best[threadIdx.x + step]; // expect: shared-race warning
  }
  __syncthreads();
  *out = best[0];
}

__global__ void tiles(const int2 *ranges, const float *in, float *out) {
  __shared__ float tile[128];
  const int2 range = ranges[blockIdx.x];
  float sum = 0;
  for (int first = range.x; first < range.y; first += 128) {
    tile[threadIdx.x] = in[first + threadIdx.x]; // expect: shared-race warning
    __syncthreads();
    for (int i = 0; i < 128; ++i)
      sum += tile[i];
  }
  out[blockIdx.x * 128 + threadIdx.x] = sum;
}

void run(const int2 *ranges, const float *in, float *out) {
  smallest<<<1, 128>>>(in, out);
  tiles<<<4, 128>>>(ranges, in, out);
}
