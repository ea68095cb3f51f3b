enum class Bound { Masked, Tested, Any };

template <Bound How> __device__ bool isInside(int i, int length) {
  if (How == Bound::Tested && length % 128 != 0) return false;
  return i < (How == Bound::Masked ? length & ~127 : length);
}

__global__ void masked(float *values, const int *length) {
  __shared__ float tile[128];
  const int i = blockIdx.x * 128 + threadIdx.x;
  if (isInside<Bound::Masked>(i, *length)) {
    tile[threadIdx.x] = values[i];
    __syncthreads();
  }
  values[i] = 0;
}

__global__ void tested(float *values, const int *length) {
  __shared__ float tile[128];
  const int i = blockIdx.x * 128 + threadIdx.x;
  if (isInside<Bound::Tested>(i, *length)) {
    tile[threadIdx.x] = values[i];
    __syncthreads();
  }
  values[i] = 0;
}

__global__ void ragged(float *values, const int *length) {
  __shared__ float tile[128];
  const int i = blockIdx.x * 128 + threadIdx.x;
  if (isInside<Bound::Any>(i, *length)) {
    tile[threadIdx.x] = values[i];
    __syncthreads(); // expect: divergent-barrier warning
  }
  values[i] = 0;
}

void run(float *values, const int *length) {
  masked<<<4, 128>>>(values, length);
  tested<<<4, 128>>>(values, length);
  ragged<<<4, 128>>>(values, length);
}
