// No write can reach these slots, whatever the inputs and the block are.
__global__ void sums(const float *x, float *out, int rows, int columns) {
  __shared__ float partial[128];
  for (int i = threadIdx.x; i < rows * columns; i += 128) partial[threadIdx.x] += x[i]; // expect: uninitialized-shared warning
}

__global__ void offsets(const int *counts, int *out, int n) {
  __shared__ int starts[65];
  if (threadIdx.x == 0)
    for (int i = 0; i < n; ++i) starts[i + 1] = starts[i] + counts[i]; // expect: uninitialized-shared warning
  __syncthreads();
  out[threadIdx.x] = starts[threadIdx.x];
}

void run(const float *x, float *out, int rows, int columns) { sums<<<1, 128>>>(x, out, rows, columns); }

void run(const int *counts, int *out, int n) {
  if (n <= 64) offsets<<<1, n>>>(counts, out, n);
}
