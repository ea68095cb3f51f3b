// Only with the flag do some threads leave before they fill their slots.
__global__ void mirror(float *values, bool isShort) {
  __shared__ float tile[128];
  if (isShort && threadIdx.x >= 100) return;
  tile[threadIdx.x] = values[threadIdx.x];
  __syncthreads(); // expect: divergent-barrier warning
  values[threadIdx.x] = tile[127 - threadIdx.x];
}

void run(float *values, bool isShort) { mirror<<<1, 128>>>(values, isShort); }
