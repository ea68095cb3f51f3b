__global__ void clear(float *volume, unsigned pitch, unsigned width, unsigned height) {
  const unsigned tiles = (width + 31) / 32;
  const unsigned x = blockIdx.x % tiles * 32 + threadIdx.x, y = blockIdx.x / tiles;
  // The witness has a pitch that is at least the width.
  if (x < width) volume[(blockIdx.y * height + y) * (pitch / 4) + x] = 0; // expect: index-overflow warning
}

void run(float *volume, unsigned pitch, unsigned width, unsigned height, unsigned depth) {
  clear<<<dim3((width + 31) / 32 * height, depth), 32>>>(volume, pitch, width, height);
}
