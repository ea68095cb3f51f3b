__global__ void rotateRow(float *values, const int *lengths) {
  __shared__ float row[128];
  float *own = values + blockIdx.x * 128;
  row[threadIdx.x] = 0;
  __syncthreads();
  if (threadIdx.x < lengths[blockIdx.x]) {
    row[threadIdx.x] = own[threadIdx.x];
    __syncthreads(); // expect: divergent-barrier warning
  }
  own[threadIdx.x] = row[(threadIdx.x + 1) % 128];
}

// Those beyond the row do nothing more, which is as good as leaving.
__global__ void mirrorRow(float *values, const int *lengths) {
  __shared__ float row[128];
  float *own = values + blockIdx.x * 128;
  const int length = lengths[blockIdx.x];
  if (threadIdx.x < length) {
    row[threadIdx.x] = own[threadIdx.x];
    __syncthreads();
    own[threadIdx.x] = row[length - 1 - threadIdx.x];
  }
}

// The lanes that skip the barrier wait in the shuffle for those that wait at the barrier.
__global__ void sumSome(float *total, const float *values) {
  __shared__ float staged[20];
  float own = 0;
  if (threadIdx.x < 20) {
    staged[threadIdx.x] = values[threadIdx.x];
    __syncthreads(); // expect: divergent-barrier error
    own = staged[19 - threadIdx.x];
  }
  own += __shfl_down_sync(0xffffffff, own, 16);
  if (threadIdx.x == 0) *total = own;
}

void run(float *values, const int *lengths, int rows) {
  rotateRow<<<rows, 128>>>(values, lengths);
  mirrorRow<<<rows, 128>>>(values, lengths);
  sumSome<<<1, 32>>>(values, values + 1);
}
