// Both declarations are one variable, yet each kernel lacks a barrier of its own, and so does the helper.
__device__ float rotated(float *slots, float value) {
  slots[threadIdx.x] = value;
  return slots[(threadIdx.x + 32) % 64]; // expect: shared-race error
}

__global__ void reverse(float *data) {
  extern __shared__ float slots[];
  slots[threadIdx.x] = data[threadIdx.x];
  data[threadIdx.x] = slots[63 - threadIdx.x]; // expect: shared-race error
}

__global__ void swapHalves(float *data) {
  extern __shared__ float slots[];
  slots[threadIdx.x] = data[threadIdx.x];
  const float other = slots[threadIdx.x ^ 32]; // expect: shared-race error
  __syncthreads();
  data[threadIdx.x] = rotated(slots, other);
}

cudaError_t run(float *data) {
  reverse<<<1, 64, 64 * sizeof(float)>>>(data);
  swapHalves<<<1, 64, 64 * sizeof(float)>>>(data);
  return cudaGetLastError();
}
