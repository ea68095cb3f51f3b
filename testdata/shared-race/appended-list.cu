// Threads append to a list at the places that a vote or a ticket gives them.
template <bool Waits>
__device__ int sum_of_positive(int value, int *list) {
  int lane = threadIdx.x % 32;
  unsigned vote = __ballot_sync(~0u, value > 0);
  if (value > 0) list[__popc(vote & ((1u << lane) - 1))] = value;
  if (Waits) __syncwarp();
  return lane < __popc(vote) ? list[lane] : 0; // expect: shared-race warning
}

__global__ void by_vote(const int *in, int *out) {
  __shared__ int lists[128];
  out[threadIdx.x] = sum_of_positive<false>(in[threadIdx.x], lists + threadIdx.x / 32 * 32);
}

__global__ void by_vote_in_order(const int *in, int *out) {
  __shared__ int lists[128];
  int lane = threadIdx.x % 32, *list = lists + threadIdx.x / 32 * 32;
  unsigned vote = __ballot_sync(~0u, in[threadIdx.x] > 0);
  if (in[threadIdx.x] > 0) list[__popc(vote & ((1u << lane) - 1))] = in[threadIdx.x];
  __syncwarp();
  out[threadIdx.x] = lane < __popc(vote) ? list[lane] : 0;
}

__global__ void by_ticket(const int *in, int *out, int kept) {
  __shared__ int list[128], count;
  if (threadIdx.x == 0) count = 0;
  __syncthreads();
  if (in[threadIdx.x] > 0) list[atomicAdd(&count, 1)] = in[threadIdx.x];
  if (threadIdx.x < kept) out[threadIdx.x] = list[threadIdx.x]; // expect: shared-race warning
}

cudaError_t run(const int *in, int *out, int kept) {
  by_vote<<<1, 128>>>(in, out);
  by_vote_in_order<<<1, 128>>>(in, out);
  by_ticket<<<1, 128>>>(in, out, kept);
  return cudaGetLastError();
}
