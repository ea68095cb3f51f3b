__global__ void whileAnyLaneHasWork(float *out, const float *in, int rows) {
  __shared__ volatile float pivots[128];
  for (int row = threadIdx.x / 16; __any_sync(~0U, row < rows); row += 8) {
    pivots[threadIdx.x] = row < rows ? in[row * 16 + threadIdx.x % 16] : 1;
    const float first = pivots[threadIdx.x / 16 * 16]; // expect: shared-race warning
    if (row < rows) out[row * 16 + threadIdx.x % 16] = first;
  }
}

// The first iteration does not depend on the height of the grid.
__global__ void overwritesInFirstTile(const float *in, float *out, int n) {
  __shared__ float tile[128];
  const int own = 32 * threadIdx.y + threadIdx.x;
  tile[own] = -1;
  for (int start = blockIdx.y * 128; start < n; start += gridDim.y * 128) {
    if (threadIdx.x == 0) tile[threadIdx.y] = in[start + threadIdx.y]; // expect: shared-race warning
    __syncthreads();
    out[start + own] = tile[own];
    __syncthreads();
  }
}

void run(const float *in, float *out, int n, int wave) {
  whileAnyLaneHasWork<<<1, 128>>>(out, in, n);
  int parts = 1;
  for (int tried = 1, best = 0; tried <= n / 128; ++tried)
    if (const int fill = 100 * tried / ((tried + wave - 1) / wave * wave); fill > best) {
      best = fill;
      parts = tried;
    }
  overwritesInFirstTile<<<dim3(1, parts), dim3(32, 4)>>>(in, out, n);
}
