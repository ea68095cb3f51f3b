// A `wgmma` reads its matrices until its group has been waited for.
#include <cstdint>
#include <cuda_fp16.h>

__device__ uint64_t describe(const half *matrix) {
  const uint32_t address = __cvta_generic_to_shared(matrix);
  return (address & 0x3FFFF) >> 4 | uint64_t{8} << 16 | uint64_t{16} << 32;
}

#define MULTIPLY(sums, left, right)                                                                \
  asm volatile("wgmma.fence.sync.aligned;"                                                         \
               "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%0, %1, %2, %3}, %4, %5, 1, 1, 1, 0, 0;" \
               "wgmma.commit_group.sync.aligned;"                                                  \
               : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])                        \
               : "l"(left), "l"(right))

template <int spared>
__device__ void awaitProducts() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(spared));
}

__device__ void fenceForMatrices() { asm volatile("fence.proxy.async;"); }

// A descriptor moves on by a stage, and one product stays in flight.
__global__ void twoStages(const half *weights, float *out) {
  __shared__ alignas(128) half left[64 * 16], right[2][128];
  for (int i = threadIdx.x; i < 64 * 16; i += 128)
    left[i] = weights[i];
  float sums[4] = {};
  for (int k = 0; k < 4; ++k) {
    right[k % 2][threadIdx.x] = weights[k * 128 + threadIdx.x];
    fenceForMatrices();
    __syncthreads();
    MULTIPLY(sums, describe(left), describe(right[0]) + k % 2 * 16);
    awaitProducts<1>();
    __syncthreads();
  }
  awaitProducts<0>();
  out[threadIdx.x] = sums[0];
}

__global__ void oneStage(const half *weights, float *out) {
  __shared__ alignas(128) half left[64 * 16], right[128];
  for (int i = threadIdx.x; i < 64 * 16; i += 128)
    left[i] = weights[i];
  float sums[4] = {};
  for (int k = 0; k < 4; ++k) {
    right[threadIdx.x] = weights[k * 128 + threadIdx.x]; // expect: shared-race error
    fenceForMatrices();
    __syncthreads();
    MULTIPLY(sums, describe(left), describe(right));
    awaitProducts<1>();
    // Copies have groups of their own.
    asm volatile("cp.async.wait_all;");
    __syncthreads();
  }
  awaitProducts<0>();
  out[threadIdx.x] = sums[0];
}

// An instruction with no meaning orders nothing.
__global__ void besideOtherInstructions(float *everywhere, float *out) {
  __shared__ float row[128];
  row[threadIdx.x] = threadIdx.x;
  asm volatile("multimem.st.relaxed.sys.global.f32 [%0], %1;" ::"l"(everywhere), "f"(1.0f));
  out[threadIdx.x] = row[127 - threadIdx.x]; // expect: shared-race error
}

cudaError_t launchAll(const half *weights, float *everywhere, float *out) {
  twoStages<<<1, 128>>>(weights, out);
  oneStage<<<1, 128>>>(weights, out);
  besideOtherInstructions<<<1, 128>>>(everywhere, out);
  return cudaGetLastError();
}
