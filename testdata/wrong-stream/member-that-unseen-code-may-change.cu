__global__ void mark(int *flags) { flags[threadIdx.x] = 1; }

struct Selector {
  void log();
  void select(int *flags, bool isVerbose);
  cudaStream_t stream;
};

void Selector::select(int *flags, bool isVerbose) {
  if (isVerbose) log();
  mark<<<1, 32, 0, stream>>>(flags);
  cudaMemsetAsync(flags, 0, 4); // expect: wrong-stream warning
}
