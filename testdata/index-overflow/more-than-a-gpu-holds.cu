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

// An unsigned index lasts for 2^32 elements, which is more than a list of offsets has.
__global__ void clearOffsets(long *offsets, long count) {
  long i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    offsets[i] = 0;
}

__global__ void clearBytes(char *bytes, long count) {
  long i = blockIdx.x * blockDim.x + threadIdx.x; // expect: index-overflow warning
  if (i < count)
    bytes[i] = 0;
}

void clear(long *offsets, char *bytes, long count) {
  clearOffsets<<<(count + 255) / 256, 256>>>(offsets, count);
  clearBytes<<<(count + 255) / 256, 256>>>(bytes, count);
}
