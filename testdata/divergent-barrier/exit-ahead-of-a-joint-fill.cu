// Those that leave had a share of the table to fill.
__global__ void weighRows(const float *weights, float *out, int rows, int width) {
  extern __shared__ float table[];
  const int row = blockIdx.x * 8 + threadIdx.y;
  if (row >= rows) return;
  for (int i = threadIdx.y * 32 + threadIdx.x; i < width; i += 256) table[i] = weights[i];
  __syncthreads(); // expect: divergent-barrier warning
  float sum = 0;
  for (int i = threadIdx.x; i < width; i += 32) sum += table[i];
  out[row * 32 + threadIdx.x] = sum;
}

// The last block has as few columns as rows, but its neighbour has not.
__global__ void pairs(const float *boxes, float *total, int n) {
  __shared__ float others[64];
  const int rows = min(n - int(blockIdx.y) * 64, 64), columns = min(n - int(blockIdx.x) * 64, 64);
  if (int(threadIdx.x) >= rows) return;
  if (int(threadIdx.x) < columns) others[threadIdx.x] = boxes[blockIdx.x * 64 + threadIdx.x];
  __syncthreads(); // expect: divergent-barrier warning
  for (int i = 0; i < columns; ++i) atomicAdd(total, others[i]);
}

void run(const float *x, float *out, int rows, int width) {
  if (width <= 1024) weighRows<<<(rows + 7) / 8, dim3(32, 8), width * sizeof(float)>>>(x, out, rows, width);
}

void run(const float *x, float *out, int n) { pairs<<<dim3((n + 63) / 64, (n + 63) / 64), 64>>>(x, out, n); }
