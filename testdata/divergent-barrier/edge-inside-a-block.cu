// The grid does not come from the width, so no ragged block shows the edge.
__global__ void blur(float *row, int width) {
  __shared__ float near[129];
  const int x = blockIdx.x * 128 + threadIdx.x;
  near[threadIdx.x] = 0;
  if (x < width) {
    near[threadIdx.x] = row[x];
    __syncthreads(); // expect: divergent-barrier warning
  }
  __syncthreads();
  row[x] = near[threadIdx.x];
}

void run(float *row, int width) { blur<<<1, 128>>>(row, width); }
