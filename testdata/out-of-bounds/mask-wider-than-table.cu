// Masks on loaded data that let through more than the table holds.
__global__ void count(const unsigned *words) {
  __shared__ int bins[32];
  bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[words[threadIdx.x] & 31], 1);
  atomicAdd(&bins[words[threadIdx.x] & 255], 1);
  atomicAdd(&bins[(words[threadIdx.x] >> 8) & 63], 1); // expect: out-of-bounds warning
}

void run(const unsigned *words) { count<<<1, 32>>>(words); }
