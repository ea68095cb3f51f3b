// Freeing memory waits for the GPU, but freeing a null pointer does nothing.
__global__ void count(int *total) { *total = 1; }

int afterFreeing() {
  int *total, *scratch;
  cudaMallocManaged(&total, sizeof(int));
  cudaMalloc(&scratch, sizeof(int));
  count<<<1, 1>>>(total);
  cudaFree(scratch);
  const int first = *total;
  count<<<1, 1>>>(total);
  cudaFree(0);
  return first + *total; // expect: missing-sync error
}
