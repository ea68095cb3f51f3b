// Thread n gets in, and its elements lie further than all the others.
__global__ void clearPoints(float *xyz, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > n) return;
  xyz[3 * i] = 0; // expect: out-of-bounds warning
}

__global__ void clearRows(float *rows, int n, int width) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  for (int j = 0; i <= n && j < width; ++j) rows[i * width + j] = 0; // expect: out-of-bounds warning
}

// The last thread only closes the segment before it.
__global__ void markEnds(int *ends, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > 0 && i <= n) ends[2 * (i - 1)] = i;
}

void run(float *values, int *ends, int n, int width) {
  clearPoints<<<(n + 255) / 256, 256>>>(values, n);
  clearRows<<<(n + 255) / 256, 256>>>(values, n, width);
  markEnds<<<(n + 255) / 256, 256>>>(ends, n);
}

// The guard ties the table to the rows, whatever else the block is made of.
__global__ void stage(float *out, int rows) {
  extern __shared__ float table[];
  if (threadIdx.x < rows) table[threadIdx.x] = 1; // expect: out-of-bounds warning
}

void runStaged(float *out, int rows, int columns) { stage<<<1, min(columns, 1024), rows * sizeof(short)>>>(out, rows); }
