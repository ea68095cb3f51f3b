// Only the first group of lanes feeds the result.
template <int Width> __global__ void total(const float *in, float *out) {
  __shared__ float ofWarp[256];
  if (threadIdx.x % 32 == 0)
    ofWarp[threadIdx.x / 32] = in[threadIdx.x];
  __syncthreads();
  float sum = ofWarp[threadIdx.x];
  for (int step = Width / 2; step > 0; step /= 2)
    sum += __shfl_down_sync(~0u, sum, step, Width);
  if (threadIdx.x == 0)
    *out = sum;
}

__global__ void totalOfWholeWarp(const float *in, float *out) {
  __shared__ float ofWarp[256];
  if (threadIdx.x % 32 == 0)
    ofWarp[threadIdx.x / 32] = in[threadIdx.x];
  __syncthreads();
  float sum = ofWarp[threadIdx.x]; // expect: uninitialized-shared error
  for (int step = 16; step > 0; step /= 2)
    sum += __shfl_down_sync(~0u, sum, step);
  if (threadIdx.x == 0)
    *out = sum;
}

void run(const float *in, float *out) {
  total<8><<<1, 256>>>(in, out);
  totalOfWholeWarp<<<1, 256>>>(in, out);
}
