// The size of the volume and its index wrap at the same sizes, and each needs its own cure.
__global__ void clear(float *volume, int width, int height, int depth) {
  const int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y, z = blockIdx.z;
  const size_t at = z * width * height + y * width + x; // expect: index-overflow warning
  if (x < width) volume[at] = 0;
}

float *makeVolume(int width, int height, int depth) {
  float *volume;
  cudaMalloc(&volume, width * height * depth * sizeof(float)); // expect: index-overflow warning
  clear<<<dim3((width + 31) / 32, height, depth), 32>>>(volume, width, height, depth);
  return volume;
}
