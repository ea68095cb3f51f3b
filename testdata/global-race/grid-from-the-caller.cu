// A second row of blocks would add to the same sums, but only a known grid shows that there is one.
__global__ void byCaller(float *sums, const float *in, int width) {
  const int column = blockIdx.x * 32 + threadIdx.x;
  sums[column] += in[blockIdx.y * width + column];
}
__global__ void byLauncher(float *sums, const float *in, int width) {
  const int column = blockIdx.x * 32 + threadIdx.x;
  sums[column] += in[blockIdx.y * width + column]; // expect: global-race error
}

void forward(dim3 grid, float *sums, const float *in) { byCaller<<<grid, 32>>>(sums, in, 64); }
void launch(float *sums, const float *in) { byLauncher<<<dim3(2, 4), 32>>>(sums, in, 64); }
