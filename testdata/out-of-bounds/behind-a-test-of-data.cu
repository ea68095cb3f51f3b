// Data may keep out the threads that would overrun, but not if every thread would.
__global__ void allOutside(const int *keys, int *hits) {
  if (keys[threadIdx.x] < 0) hits[threadIdx.x + 64] = 1; // expect: out-of-bounds warning
}

__global__ void lastOutside(const int *keys, int *hits) {
  if (keys[threadIdx.x] < 0) hits[threadIdx.x + 1] = 1;
}

void run(const int *keys) {
  int *hits;
  cudaMalloc(&hits, 64 * sizeof(int));
  allOutside<<<1, 64>>>(keys, hits);
  lastOutside<<<1, 64>>>(keys, hits);
}
