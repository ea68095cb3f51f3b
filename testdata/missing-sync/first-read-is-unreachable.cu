// The read that cannot happen is on the same line as the one that does.
__global__ void mark(int *flags) { flags[threadIdx.x] = 1; }

static int first(const int *flags) {
  return flags[0]; // expect: missing-sync error
}

int run(int n) {
  int *flags;
  cudaMallocManaged(&flags, 128);
  mark<<<1, 32>>>(flags);
  int sum = 0;
  if (n % 4 == 1 && n % 2 == 0)
    sum += first(flags);
  sum += first(flags);
  cudaFree(flags);
  return sum;
}
