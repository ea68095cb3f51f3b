// A loop that ends only at a multiple of the block pads the size. One for a smaller multiple does not.
__global__ void clear(float *cells) { cells[blockIdx.x * 64 + threadIdx.x] = 0; }

void padded(float *cells, int width, int height) {
  while (width * height % 64 != 0) ++width;
  clear<<<width * height / 64, 64>>>(cells);
}

void paddedTooLittle(float *cells, int count) {
  count = (count + 1) / 2 * 2;
  clear<<<count / 64, 64>>>(cells); // expect: incomplete-grid warning
}
