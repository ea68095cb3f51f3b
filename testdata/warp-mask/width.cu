__global__ void thirds(float *values) {
  values[threadIdx.x] = __shfl_sync(0xffffffff, values[threadIdx.x], 0, 12); // expect: warp-mask error
}

void run(float *values) { thirds<<<1, 32>>>(values); }
