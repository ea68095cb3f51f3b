template <bool CountsWarps>
__device__ float sumOfWarps(float own) {
  __shared__ float sums[32];
  if (threadIdx.x % 32 == 0) sums[threadIdx.x / 32] = own;
  __syncthreads();
  const unsigned warps = CountsWarps ? (blockDim.x + 31) / 32 : 32;
  return threadIdx.x < warps ? sums[threadIdx.x] : 0; // expect: uninitialized-shared warning
}

template <bool CountsWarps>
__global__ void sumRows(float *out, const float *in, int columns) {
  float own = 0;
  for (int column = threadIdx.x; column < columns; column += blockDim.x)
    own += in[size_t{blockIdx.x} * columns + column];
  atomicAdd(out + blockIdx.x, sumOfWarps<CountsWarps>(own));
}

__global__ void inSteps(float *out, int columns) {
  __shared__ float sums[32];
  if (threadIdx.x % 32 == 0) sums[threadIdx.x / 32] = columns;
  __syncthreads();
  if (threadIdx.x < 32) atomicAdd(out, sums[threadIdx.x]); // expect: uninitialized-shared warning
}

__global__ void afterBlocksLeave(float *out, const int *slots) {
  __shared__ float sums[32];
  if (slots[blockIdx.x] < 0) return;
  if (threadIdx.x % 32 == 0) sums[threadIdx.x / 32] = 1;
  __syncthreads();
  if (threadIdx.x < 32) atomicAdd(out, sums[threadIdx.x]); // expect: uninitialized-shared warning
}

void run(float *out, const float *in, const int *slots, int rows, int columns) {
  sumRows<true><<<rows, min(columns, 1024)>>>(out, in, columns);
  sumRows<false><<<rows, min(columns, 1024)>>>(out, in, columns);
  inSteps<<<rows, columns < 512 ? 128 : 1024>>>(out, columns);
  afterBlocksLeave<<<rows, 256>>>(out, slots);
}
