__global__ void scale(float *out, size_t rows, int width) {
  int row = blockIdx.x;
  out[row * width + threadIdx.x] *= 2.0f; // expect: index-overflow warning
}

void alone(size_t rows, int width) {
  float *out;
  cudaMalloc(&out, rows * width * sizeof(float));
  scale<<<rows, 32>>>(out, rows, width);
  cudaFree(out);
}

__global__ void halve(float *out, size_t rows, int width) {
  int row = blockIdx.x;
  out[row * width + threadIdx.x] *= 0.5f;
}

// At the size that wraps, these take over 80 GB.
void amongOthers(size_t rows, int width) {
  float *out, *first, *second;
  cudaMalloc(&out, rows * width * sizeof(float));
  cudaMalloc(&first, 2 * rows * width * sizeof(float));
  cudaMalloc(&second, 2 * rows * width * sizeof(float));
  halve<<<rows, 32>>>(out, rows, width);
  cudaFree(out);
  cudaFree(first);
  cudaFree(second);
}
