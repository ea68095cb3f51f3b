// Each half of the block has a barrier in its own branch. That of one does not order the other's work.
__global__ void play_roles(const float *in, float *out) {
  __shared__ float tile[64];
  float sum = 0;
  for (int round = 0; round < 4; ++round) {
    if (threadIdx.x < 64) {
      if (round > 0) sum += tile[63 - threadIdx.x]; // expect: shared-race error
      __syncthreads();
      tile[threadIdx.x] = in[round * 64 + threadIdx.x];
    } else {
      sum += in[threadIdx.x];
      __syncthreads();
    }
  }
  out[threadIdx.x] = sum;
}

void run(const float *in, float *out) { play_roles<<<1, 128>>>(in, out); }
