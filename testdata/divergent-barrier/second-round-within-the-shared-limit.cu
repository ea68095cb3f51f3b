__global__ void rotateBins(float *out, int bins, int classes) {
  extern __shared__ float counts[];
  for (int bin = threadIdx.x; bin < max(128, bins); bin += blockDim.x) {
    __syncthreads(); // expect: divergent-barrier warning
    out[bin] = classes;
  }
  out[4096 + threadIdx.x] = 0;
}

void run(float *out, int bins, int classes) {
  if (classes < 11) return;
  rotateBins<<<1, 128, ((bins + 1) * classes + 2 * bins * classes + bins) * sizeof(float)>>>(out, bins, classes);
}
