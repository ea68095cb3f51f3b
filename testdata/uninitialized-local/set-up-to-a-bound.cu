// The threads past the end skip the load, and go on with what the register held.
#include <cub/cub.cuh>

__global__ void sum(const float *x, float *total, int n) {
  __shared__ cub::BlockReduce<float, 256>::TempStorage storage;
  const int i = blockIdx.x * 256 + threadIdx.x;
  float own;
  if (i < n) own = x[i];
  const float part = cub::BlockReduce<float, 256>(storage).Sum(own); // expect: uninitialized-local warning
  if (threadIdx.x == 0) atomicAdd(total, part);
}

__global__ void sumOfValid(const float *x, float *total, int n) {
  __shared__ cub::BlockReduce<float, 256>::TempStorage storage;
  float own;
  if (threadIdx.x < n) own = x[threadIdx.x];
  const float part = cub::BlockReduce<float, 256>(storage).Sum(own, n);
  if (threadIdx.x == 0) *total = part;
}

__global__ void slopes(const float *x, float *out) {
  float next;
  if (threadIdx.x < 31) next = x[threadIdx.x + 1];
  out[threadIdx.x] = next - x[threadIdx.x]; // expect: uninitialized-local error
}

__global__ void slopesInside(const float *x, float *out) {
  float next;
  if (threadIdx.x < 31) next = x[threadIdx.x + 1];
  __syncthreads();
  if (threadIdx.x + 1 != 32) out[threadIdx.x] = next - x[threadIdx.x];
}

__global__ void flags(float *out) {
  int isTaken[2];
  if (isTaken[threadIdx.x % 2]) out[threadIdx.x] = 0; // expect: uninitialized-local error
}

void run(const float *x, float *out, int n) {
  sum<<<(n + 255) / 256, 256>>>(x, out, n);
  sumOfValid<<<1, 256>>>(x, out, n);
  slopes<<<1, 32>>>(x, out);
  slopesInside<<<1, 32>>>(x, out);
  flags<<<1, 32>>>(out);
}
