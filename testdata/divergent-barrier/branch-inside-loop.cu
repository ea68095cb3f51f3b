// Barriers under a thread's own condition, inside a loop that the whole block takes.
__global__ void drain(float *out, int stages) {
  for (int stage = 0; stage < stages; ++stage)
    if (threadIdx.x > stage) {
      out[threadIdx.x] += 1;
      __syncthreads(); // expect: divergent-barrier error
    }
}

__global__ void scatter(float *out, const int *lengths) {
  for (int start = 0; start < lengths[blockIdx.x]; start += blockDim.x)
    if (start + threadIdx.x < lengths[blockIdx.x]) {
      __syncthreads(); // expect: divergent-barrier warning
      atomicAdd(out, 1);
    }
}

// A thread that leaves the loop has nothing more to do.
__global__ void retire(float *out, int stages) {
  for (int stage = 0; stage < stages; ++stage) {
    if (threadIdx.x <= stage)
      break;
    out[threadIdx.x] += 1;
    __syncthreads();
  }
}

void run(float *out, const int *lengths) {
  drain<<<1, 64>>>(out, 64);
  scatter<<<4, 64>>>(out, lengths);
  retire<<<1, 64>>>(out, 64);
}
