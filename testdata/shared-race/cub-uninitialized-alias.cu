// `Alias` touches nothing, and what it hands out is the shared variable itself.
#include <cub/cub.cuh>

struct Pair {
  float sum, weight;
};

__global__ void ordered(float *out) {
  __shared__ cub::Uninitialized<Pair> storage;
  Pair &total = storage.Alias();
  if (threadIdx.x == 0) total.sum = out[0];
  __syncthreads();
  out[64 + threadIdx.x] = total.sum;
}

__global__ void unordered(float *out) {
  __shared__ cub::Uninitialized<Pair> storage;
  Pair &total = storage.Alias();
  if (threadIdx.x == 0) total.sum = out[0];
  out[64 + threadIdx.x] = total.sum; // expect: shared-race error
}

cudaError_t run(float *out) {
  ordered<<<1, 64>>>(out);
  unordered<<<1, 64>>>(out);
  return cudaGetLastError();
}
