// The witness has an even width: with an odd one, the buffer has room for the spare threads.
__global__ void swapPairs(float *values) {
  const int pair = blockIdx.x * blockDim.x + threadIdx.x;
  values[2 * pair] = values[2 * pair + 1]; // expect: unbounded-index warning
}

void run(float *values, int rows, int width) {
  swapPairs<<<(rows * (width / 2) + 255) / 256, 256>>>(values);
}
