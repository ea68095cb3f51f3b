__global__ void clear(double *sums) { sums[threadIdx.x] = 0; } // expect: misaligned-access warning
__global__ void clearPadded(double *sums) { sums[threadIdx.x] = 0; }

void run(int count) {
  char *space;
  cudaMalloc(&space, 4 * count + 4096);
  clear<<<1, 32>>>(reinterpret_cast<double *>(space + 4 * count));
  clearPadded<<<1, 32>>>(reinterpret_cast<double *>(space + (4 * count + 7) / 8 * 8));
  cudaFree(space);
}
