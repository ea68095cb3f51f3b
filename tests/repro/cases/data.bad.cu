// Only a sample above the threshold leads to the fault.
__global__ void mark(const float *samples, int *marks) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (samples[i] > 0.5f) marks[i + 100000] = 1;
}

bool markSamples(const float *samples) {
  int *marks;
  if (cudaMalloc(&marks, 1024 * sizeof(int)) != cudaSuccess) return false;
  mark<<<4, 256>>>(samples, marks);
  bool failed = cudaGetLastError() != cudaSuccess;
  failed |= cudaDeviceSynchronize() != cudaSuccess;
  return (cudaFree(marks) == cudaSuccess) & !failed;
}
