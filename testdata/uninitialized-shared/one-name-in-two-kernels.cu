// Both declarations are one variable, yet each kernel has to fill it.
__global__ void upperHalf(float *data) {
  extern __shared__ float slots[];
  if (threadIdx.x < 32) slots[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = slots[threadIdx.x]; // expect: uninitialized-shared error
}

__global__ void lowerHalf(float *data) {
  extern __shared__ float slots[];
  if (threadIdx.x >= 32) slots[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = slots[threadIdx.x]; // expect: uninitialized-shared error
}

cudaError_t run(float *data) {
  upperHalf<<<1, 64, 64 * sizeof(float)>>>(data);
  lowerHalf<<<1, 64, 64 * sizeof(float)>>>(data);
  return cudaGetLastError();
}
