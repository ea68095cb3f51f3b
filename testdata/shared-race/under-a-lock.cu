#include <cuda/semaphore>

__global__ void count(int *out, cuda::binary_semaphore<cuda::thread_scope_block> *turn) {
  __shared__ int total;
  if (threadIdx.x == 0)
    total = 0;
  __syncthreads();
  turn->acquire();
  total += 1;
  turn->release();
  __syncthreads();
  *out = total;
}

void run(int *out, cuda::binary_semaphore<cuda::thread_scope_block> *turn) { count<<<1, 64>>>(out, turn); }
