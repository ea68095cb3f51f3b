__global__ void mirror(int *out, int loaders) {
  extern __shared__ int slots[];
  slots[threadIdx.x] = out[threadIdx.x];
  out[threadIdx.x] = slots[0]; // expect: shared-race warning
}
void run(int *out, int workers, int groups) {
  const int loaders = 32 * groups;
  mirror<<<1, workers + loaders, (workers + loaders) * sizeof(int)>>>(out, loaders);
}
