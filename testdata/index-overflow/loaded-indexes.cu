__global__ void embed(const int *tokens, const float *table, float *out, int width) {
  out[threadIdx.x] = table[tokens[blockIdx.x] * width + threadIdx.x]; // expect: index-overflow warning
}

// A coordinate is no larger than its image.
__global__ void sample(const float *rows, const float *image, float *out, int width) {
  out[threadIdx.x] = image[static_cast<int>(rows[blockIdx.x]) * width + threadIdx.x];
}

// The row's number fits as long as the volume fits any GPU.
__global__ void clearVolume(float *volume, unsigned height, size_t pitch) {
  volume[(blockIdx.x * height + blockIdx.y) * pitch + threadIdx.x] = 0;
}

void run(const int *tokens, const float *data, float *out, int n, int width, size_t pitch) {
  embed<<<n, 128>>>(tokens, data, out, width);
  sample<<<n, 128>>>(data, data, out, width);
  clearVolume<<<dim3(n, width), 128>>>(out, width, pitch);
}

// A row of a triangle, which a square root finds, picks one of a few entries.
__global__ void byRowOfTriangle(const int *chosen, const float *in, float *out, int points) {
  const int row = floor((sqrt(8.0 * (blockIdx.x * blockDim.x + threadIdx.x) + 1) - 1) / 2);
  out[threadIdx.x] = in[chosen[row] * points];
}
void launchTriangle(const int *chosen, const float *in, float *out, int blocks, int points) {
  byRowOfTriangle<<<blocks, 32>>>(chosen, in, out, points);
}
