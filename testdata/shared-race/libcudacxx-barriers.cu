// libcu++'s means of waiting order what comes before them, and nothing after.
#include <cooperative_groups.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/latch>
#include <cuda/pipeline>

template <int threads> __global__ void waitsTooEarly(float *out) {
  __shared__ cuda::barrier<cuda::thread_scope_block> ready;
  __shared__ float tile[threads];
  if (threadIdx.x == 0) init(&ready, threads);
  __syncthreads();
  ready.arrive_and_wait();
  tile[threadIdx.x] = out[threadIdx.x];
  out[threadIdx.x] = tile[threads - 1 - threadIdx.x]; // expect: shared-race error
}

__global__ void waitsInTime(float *out) {
  __shared__ cuda::barrier<cuda::thread_scope_block> ready;
  __shared__ float tile[64];
  if (threadIdx.x == 0) init(&ready, 64);
  __syncthreads();
  tile[threadIdx.x] = out[threadIdx.x];
  ready.wait(ready.arrive());
  out[threadIdx.x] = tile[63 - threadIdx.x];
}

__global__ void waitsOnALatch(float *out, cuda::latch<cuda::thread_scope_block> *ready) {
  __shared__ float tile[64];
  tile[threadIdx.x] = out[threadIdx.x];
  ready->arrive_and_wait();
  out[threadIdx.x] = tile[63 - threadIdx.x];
}

__global__ void copiesInAPipeline(float *out) {
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  __shared__ float tile[64];
  auto block = cooperative_groups::this_thread_block();
  auto pipeline = cuda::make_pipeline(block, &state);
  pipeline.producer_acquire();
  cuda::memcpy_async(block, tile, out, cuda::aligned_size_t<4>(sizeof tile), pipeline);
  pipeline.producer_commit();
  pipeline.consumer_wait();
  out[threadIdx.x] = tile[63 - threadIdx.x];
  pipeline.consumer_release();
}

__global__ void countsWithoutOrdering(float *out, int *total) {
  __shared__ float tile[64];
  tile[threadIdx.x] = out[threadIdx.x];
  cuda::atomic_ref<int>(*total).fetch_add(1, cuda::memory_order_relaxed);
  out[threadIdx.x] = tile[63 - threadIdx.x]; // expect: shared-race error
}

void run(float *out, int *total, cuda::latch<cuda::thread_scope_block> *latch) {
  waitsTooEarly<64><<<1, 64>>>(out);
  waitsInTime<<<1, 64>>>(out);
  waitsOnALatch<<<1, 64>>>(out, latch);
  copiesInAPipeline<<<1, 64>>>(out);
  countsWithoutOrdering<<<1, 64>>>(out, total);
}
