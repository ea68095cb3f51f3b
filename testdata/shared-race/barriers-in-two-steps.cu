// The barrier of a block or a cluster orders what comes before its arrival and after its wait.
#include <cooperative_groups.h>
#include <cuda/pipeline>

namespace cg = cooperative_groups;

__global__ void arrivesAfterWrite(float *out) {
  __shared__ float row[128];
  const cg::thread_block block = cg::this_thread_block();
  row[threadIdx.x] = threadIdx.x;
  auto token = block.barrier_arrive();
  out[128 + threadIdx.x] = 0;
  block.barrier_wait(std::move(token));
  out[threadIdx.x] = row[127 - threadIdx.x];
}

__global__ void arrivesBeforeWrite(float *out) {
  __shared__ float row[128];
  const cg::thread_block block = cg::this_thread_block();
  auto token = block.barrier_arrive();
  row[threadIdx.x] = threadIdx.x;
  block.barrier_wait(std::move(token));
  out[threadIdx.x] = row[127 - threadIdx.x]; // expect: shared-race error
}

__device__ unsigned inOtherBlock(const float *own) {
  unsigned address = __cvta_generic_to_shared(own);
  asm("mapa.shared::cluster.u32 %0, %0, %1;" : "+r"(address) : "r"(blockIdx.x % 2 ^ 1));
  return address;
}

#define LOAD_FROM_CLUSTER(value, address)                                                          \
  asm volatile("ld.shared::cluster.f32 %0, [%1];" : "=f"(value) : "r"(address))

__global__ void __cluster_dims__(2, 1, 1) swapInOrder(float *out) {
  __shared__ float row[128];
  row[threadIdx.x] = blockIdx.x;
  asm volatile("barrier.cluster.arrive;");
  out[blockIdx.x * 128 + threadIdx.x] = 0;
  asm volatile("barrier.cluster.wait;");
  float value;
  LOAD_FROM_CLUSTER(value, inOtherBlock(&row[threadIdx.x]));
  out[blockIdx.x * 128 + threadIdx.x] = value;
  asm volatile("barrier.cluster.arrive; barrier.cluster.wait;");
}

__global__ void __cluster_dims__(2, 1, 1) swapTooSoon(float *out) {
  __shared__ float row[128];
  asm volatile("barrier.cluster.arrive;");
  row[threadIdx.x] = blockIdx.x; // expect: shared-race warning
  asm volatile("barrier.cluster.wait;");
  float value;
  LOAD_FROM_CLUSTER(value, inOtherBlock(&row[threadIdx.x]));
  out[blockIdx.x * 128 + threadIdx.x] = value;
  asm volatile("barrier.cluster.arrive; barrier.cluster.wait;");
}

template <bool releasesEarly>
__device__ void produceAndConsume(float (&stages)[2][64], const float *in, float *out, float &last) {
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  const bool produces = threadIdx.x < 64;
  auto pipeline = cuda::make_pipeline(
      cg::this_thread_block(), &state,
      produces ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer);
  for (int k = 0; k < 4; ++k) {
    if (produces) {
      pipeline.producer_acquire();
      if (releasesEarly)
        stages[k % 2][threadIdx.x] = in[k * 64 + threadIdx.x]; // expect: shared-race error
      else
        stages[k % 2][threadIdx.x] = -in[k * 64 + threadIdx.x];
      pipeline.producer_commit();
    } else {
      pipeline.consumer_wait();
      if (releasesEarly)
        pipeline.consumer_release();
      last += stages[k % 2][threadIdx.x % 64];
      if (!releasesEarly)
        pipeline.consumer_release();
    }
  }
  out[threadIdx.x] = last;
}

template <bool releasesEarly>
__global__ void withRoles(const float *in, float *out) {
  __shared__ float stages[2][64];
  float last = 0;
  produceAndConsume<releasesEarly>(stages, in, out, last);
}

cudaError_t launchAll(const float *in, float *out) {
  arrivesAfterWrite<<<1, 128>>>(out);
  arrivesBeforeWrite<<<1, 128>>>(out);
  swapInOrder<<<2, 128>>>(out);
  swapTooSoon<<<2, 128>>>(out);
  withRoles<false><<<1, 192>>>(in, out);
  withRoles<true><<<1, 192>>>(in, out);
  return cudaGetLastError();
}
