// The callers choose the grid, so only the kernels' own guards say where the buffers end.
struct Shape {
  int rows, cols, stride;
};

__global__ void columnSums(const float *matrix, Shape shape, float *sums) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  if (column > shape.cols) return; // expect: out-of-bounds warning
  float sum = 0.0f;
  for (int row = 0; row < shape.rows; ++row)
    sum += matrix[row * shape.stride + column];
  sums[column] = sum;
}

__global__ void shiftOffsets(const int *offsets, int *shifted, int rows, int total) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row <= rows) shifted[row] = row == rows ? total : offsets[row] + 1;
}

__global__ void fromOne(const float *in, float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= 1 && i <= n) out[i - 1] = in[i - 1];
}

__global__ void upTo(const float *in, float *out, int last) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= last) out[i] = in[i];
}

void sumColumns(dim3 grid, dim3 block, const float *matrix, Shape shape, float *sums) {
  columnSums<<<grid, block>>>(matrix, shape, sums);
}
