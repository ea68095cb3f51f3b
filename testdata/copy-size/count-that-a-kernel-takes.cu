// Nothing says how long the buffers are, but the kernel takes the count for one of elements.
template <class T>
__global__ void increment(T *values, int n) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  if (i < n) values[i] += 1;
}

void floats(float *values, int n) {
  cudaMemset(values, 0, n); // expect: copy-size warning
  increment<<<(n + 255) / 256, 256>>>(values, n);
}

void bytes(char *values, int n) {
  cudaMemset(values, 0, n);
  increment<<<(n + 255) / 256, 256>>>(values, n);
}

void countedInBytes(float *values, int size) {
  cudaMemset(values, 0, size);
  increment<<<(size / 4 + 255) / 256, 256>>>(values, size / 4);
}

void eitherType(void *values, int n, bool isFloat) {
  if (isFloat)
    increment<<<(n + 255) / 256, 256>>>((float *)values, n);
  else
    cudaMemset(values, 1, n);
}
