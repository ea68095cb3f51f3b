// The loop's barrier orders the two, so the race takes an input for which it does not run.
__global__ void mirror(float *out, int rounds) {
  __shared__ float tile[64];
  tile[threadIdx.x] = out[threadIdx.x];
  float sum = 0;
  for (int round = 0; round < rounds; ++round) {
    sum += round;
    __syncthreads();
  }
  out[threadIdx.x] = sum + tile[63 - threadIdx.x]; // expect: shared-race warning
}

void run(float *out, int length) { mirror<<<1, 64>>>(out, length / 4096); }
