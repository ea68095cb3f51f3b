// A pipeline for the whole block frees a stage when every thread has released it.
#include <cooperative_groups.h>
#include <cuda/pipeline>
namespace cg = cooperative_groups;

__global__ void releasesEarly(const float *image, float *out) {
  __shared__ float row[128];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 1> state;
  cg::thread_block block = cg::this_thread_block();
  auto pipe = cuda::make_pipeline(block, &state);
  for (int y = 0; y < 8; ++y) {
    pipe.producer_acquire();
    cuda::memcpy_async(block, row, image + y * 128, sizeof(row), pipe); // expect: shared-race error
    pipe.producer_commit();
    pipe.consumer_wait();
    pipe.consumer_release();
    out[y * 128 + threadIdx.x] = row[127 - threadIdx.x];
  }
}

__global__ void releasesLast(const float *image, float *out) {
  __shared__ float row[128];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 1> state;
  cg::thread_block block = cg::this_thread_block();
  auto pipe = cuda::make_pipeline(block, &state);
  for (int y = 0; y < 8; ++y) {
    pipe.producer_acquire();
    cuda::memcpy_async(block, row, image + y * 128, sizeof(row), pipe);
    pipe.producer_commit();
    pipe.consumer_wait();
    out[y * 128 + threadIdx.x] = row[127 - threadIdx.x];
    pipe.consumer_release();
  }
}

void run(const float *image, float *out) {
  releasesEarly<<<1, 128>>>(image, out);
  releasesLast<<<1, 128>>>(image, out);
}
