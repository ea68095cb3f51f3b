__global__ void count(int *locks, int *counts) {
  while (atomicCAS(&locks[threadIdx.x], 0, 1) != 0) {}
  __threadfence();
  counts[threadIdx.x] += 1; // expect: global-race warning
  atomicExch(&locks[threadIdx.x], 0);
}

__global__ void count_fenced(int *locks, int *counts) {
  while (atomicCAS(&locks[threadIdx.x], 0, 1) != 0) {}
  __threadfence();
  counts[threadIdx.x] += 1;
  __threadfence();
  atomicExch(&locks[threadIdx.x], 0);
}

void run(int *locks, int *counts) {
  count<<<8, 64>>>(locks, counts);
  count_fenced<<<8, 64>>>(locks, counts);
}
