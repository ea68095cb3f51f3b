__global__ void swapped(float *out, int rows, int columns) {
  const int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y;
  if (x < columns && y < rows) out[y * rows + x] = 0; // expect: inconsistent-access warning
}

__global__ void right(float *out, int rows, int columns, int pitch) {
  const int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y;
  if (x < rows && y < columns) out[y * rows + x] = 0;
  if (x < rows && y < rows) out[y * rows + x] = 1;
  if (x < columns && y < rows) out[y * pitch + x] = 2;
}

__global__ void partOfSquare(float *out, int side, int columns) {
  const int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y;
  if (x < columns && y < side) out[y * side + x] = 0;
}

void run(float *out, int rows, int columns, int pitch) {
  swapped<<<dim3(8, 8), dim3(32, 32)>>>(out, rows, columns);
  right<<<dim3(8, 8), dim3(32, 32)>>>(out, rows, columns, pitch);
  if (columns <= rows) partOfSquare<<<dim3(8, 8), dim3(32, 32)>>>(out, rows, columns);
}
