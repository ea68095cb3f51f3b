// Kernels that are launched from another language.
extern "C" __global__ void reverse(float *values) {
  __shared__ float tile[256];
  tile[threadIdx.x] = values[threadIdx.x];
  values[threadIdx.x] = tile[255 - threadIdx.x]; // expect: shared-race warning
}

extern "C" __global__ void total(float *values) {
  extern __shared__ float sums[];
  sums[threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  for (unsigned half = blockDim.x / 2; half > 0; half /= 2)
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half]; // expect: shared-race warning
  if (threadIdx.x == 0) values[0] = sums[0];
}

// One warp fills four rows, which a larger block would do twice over.
extern "C" __global__ void rowsOfOneWarp(float *values) {
  __shared__ float tile[256];
  for (int row = 0; row < 4; ++row) tile[row * 32 + threadIdx.x] = values[threadIdx.x] + row;
  __syncthreads();
  values[threadIdx.x] = tile[127 - threadIdx.x % 128];
}
