// The launch that cannot happen has the same arguments as the one that does.
__global__ void mark(int *flags) {
  flags[threadIdx.x] = 1; // expect: unbounded-index error
}

static void start(int *flags) { mark<<<1, 32>>>(flags); }

void run(int n) {
  int *flags;
  cudaMalloc(&flags, 64);
  if (n % 4 == 1 && n % 2 == 0)
    start(flags);
  start(flags);
  cudaFree(flags);
}
