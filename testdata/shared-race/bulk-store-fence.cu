// Each thread fences its writes for the async proxy, and then the barrier comes.
__device__ void fence_for_copy() { asm volatile("fence.proxy.async.shared::cta;" ::: "memory"); }

#define STORE_TILE(out, tile)                                                                      \
  asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], 512;"                      \
               "cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;" ::"l"(out),               \
               "r"((unsigned)__cvta_generic_to_shared(tile)) : "memory")

__global__ void no_fence(float *out) {
  __shared__ alignas(16) float tile[128];
  tile[threadIdx.x] = threadIdx.x;
  __syncthreads();
  if (threadIdx.x == 0) STORE_TILE(out, tile); // expect: shared-race warning
}

__global__ void late_fence(float *out) {
  __shared__ alignas(16) float tile[128];
  tile[threadIdx.x] = threadIdx.x;
  __syncthreads();
  fence_for_copy();
  if (threadIdx.x == 0) STORE_TILE(out, tile); // expect: shared-race warning
}

__global__ void in_order(float *out) {
  __shared__ alignas(16) float tile[128];
  tile[threadIdx.x] = threadIdx.x;
  fence_for_copy();
  __syncthreads();
  if (threadIdx.x == 0) STORE_TILE(out, tile);
}

cudaError_t run(float *out) {
  no_fence<<<1, 128>>>(out);
  late_fence<<<1, 128>>>(out);
  in_order<<<1, 128>>>(out);
  return cudaGetLastError();
}
