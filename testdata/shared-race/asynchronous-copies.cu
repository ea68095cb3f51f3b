#include <cuda_pipeline.h>

__device__ void copy16(void *target, const void *source) {
  const unsigned address = __cvta_generic_to_shared(target);
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(address), "l"(source));
}

__global__ void neverWaits(const float4 *in, float *out) {
  __shared__ float4 tile[64];
  copy16(&tile[threadIdx.x], in + threadIdx.x);
  asm volatile("cp.async.commit_group;");
  __syncthreads();
  out[threadIdx.x] = tile[threadIdx.x].x; // expect: shared-race error
}

__global__ void waitsAlone(const float *in, float *out) {
  __shared__ float tile[64];
  __pipeline_memcpy_async(&tile[threadIdx.x], in + threadIdx.x, 4);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  out[threadIdx.x] = tile[63 - threadIdx.x]; // expect: shared-race error
}

template <int spared>
__device__ void twoStages(const float *in, float *out) {
  __shared__ float stages[2][64];
  __pipeline_memcpy_async(&stages[0][threadIdx.x], in + threadIdx.x, 4);
  __pipeline_commit();
  for (int tile = 0; tile < 8; ++tile) {
    __pipeline_memcpy_async(&stages[(tile + 1) % 2][threadIdx.x], in + 64 * tile + threadIdx.x, 4);
    __pipeline_commit();
    __pipeline_wait_prior(spared);
    __syncthreads();
    out[threadIdx.x] += stages[tile % 2][63 - threadIdx.x];
    __syncthreads();
  }
}

__global__ void pipelined(const float *in, float *out) { twoStages<1>(in, out); }

void run(const float *in, float *out) {
  neverWaits<<<1, 64>>>(reinterpret_cast<const float4 *>(in), out);
  waitsAlone<<<1, 64>>>(in, out);
  pipelined<<<1, 64>>>(in, out);
}
