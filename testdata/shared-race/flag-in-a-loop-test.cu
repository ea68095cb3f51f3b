// A loop's test reads a flag that one thread sets anew before the others have read it.
__global__ void followCycle(int *finished, int *next) {
  __shared__ int isDone;
  if (threadIdx.x == 0) isDone = finished[blockIdx.x];
  __syncthreads();
  for (int at = blockIdx.x; isDone == 0; at = next[at]) {
    if (threadIdx.x == 0) isDone = atomicExch(&finished[at], 1); // expect: shared-race warning
    __syncthreads();
  }
}

// The first warp stores what it has just loaded from the same place.
__global__ void copyForWarps(const float *in, float *out) {
  __shared__ float levels[4][32];
  if (threadIdx.x < 32) levels[0][threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  levels[threadIdx.x / 32][threadIdx.x % 32] = levels[0][threadIdx.x % 32];
  __syncthreads();
  out[threadIdx.x] = levels[3][threadIdx.x % 32];
}

// Every thread makes the same of the old value and of the new one.
__global__ void clampPosition(const int *in, int *out, int length) {
  __shared__ int position;
  if (threadIdx.x == 0) position = in[0];
  __syncthreads();
  position = min(position, length - 1);
  __syncthreads();
  out[threadIdx.x] = position;
}

// The rounded pointer is still into the block's memory.
__global__ void reverseAligned(float *out) {
  extern __shared__ char bytes[];
  float *row = reinterpret_cast<float *>((size_t(bytes) + 127) & ~size_t(127));
  row[threadIdx.x] = out[threadIdx.x];
  out[threadIdx.x] = row[127 - threadIdx.x]; // expect: shared-race error
}

cudaError_t launchAll(int *finished, int *next, const float *in, float *out, int length) {
  followCycle<<<4, 128>>>(finished, next);
  copyForWarps<<<1, 128>>>(in, out);
  clampPosition<<<1, 128>>>(finished, next, length);
  reverseAligned<<<1, 128, 128 * sizeof(float) + 128>>>(out);
  return cudaGetLastError();
}
