// A test of the column keeps no spare thread out.
__global__ void clearInner(float *cells, int width) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int x = i - i / width * width;
  if (x < width - 1) cells[i] = 0; // expect: unbounded-index warning
}

__global__ void markImages(int *images, int channels, int pixels) {
  images[(blockIdx.x * blockDim.x + threadIdx.x) / pixels / channels] = 1; // expect: unbounded-index warning
}

// A warp has a row, and its lanes stay in that. Nothing keeps the warps to the rows.
__global__ void clearByWarps(float *cells, int width) {
  const int row = blockIdx.x * 8 + threadIdx.x / 32;
  for (int x = threadIdx.x % 32; x < width; x += 32) cells[size_t(row) * width + x] = 0; // expect: unbounded-index warning
}

void inner(float *cells, int width, int height) { clearInner<<<(width * height + 255) / 256, 256>>>(cells, width); }

void images(int *marks, int count, int channels, int pixels) {
  markImages<<<(count * channels * pixels + 255) / 256, 256>>>(marks, channels, pixels);
}

void byWarps(float *cells, int width, int height) { clearByWarps<<<(height + 7) / 8, 256>>>(cells, width); }
