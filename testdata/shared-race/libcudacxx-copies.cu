#include <cuda/barrier>

template <bool waits>
__device__ void reverse(const float *in, float *out, float *tile) {
  __shared__ cuda::barrier<cuda::thread_scope_block> ready;
  if (threadIdx.x == 0)
    init(&ready, blockDim.x);
  __syncthreads();
  cuda::memcpy_async(tile + threadIdx.x, in + threadIdx.x, cuda::aligned_size_t<4>(4), ready);
  if (waits)
    ready.arrive_and_wait();
  else
    __syncthreads();
}

__global__ void early(const float *in, float *out) {
  __shared__ float tile[64];
  reverse<false>(in, out, tile);
  out[threadIdx.x] = tile[63 - threadIdx.x]; // expect: shared-race error
}

__global__ void inTime(const float *in, float *out) {
  __shared__ float tile[64];
  reverse<true>(in, out, tile);
  out[threadIdx.x] = tile[63 - threadIdx.x];
}

void run(const float *in, float *out) {
  early<<<1, 64>>>(in, out);
  inTime<<<1, 64>>>(in, out);
}
